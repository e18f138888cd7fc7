//! A cart's own tests. A test file runs inside the cart's VM, as a coroutine that is resumed between frames, so it
//! reads and changes the cart's state directly. What it spends is in no frame's ledger.

mod failure;
mod requests;

use prometeu_cart::{Cart, File};
use prometeu_vm::{Value, compile};

use crate::input::TickInput;
use crate::{Effect, Fault, Machine, Options, Picture, Snapshot, hints};

/// The source of the `test` module. Its annotations are the module's editor stubs.
pub const LIBRARY: &str = include_str!("library.lua");
const RUNNER: &str = include_str!("runner.lua");
/// The file name of those two in a traceback, and the registry key of the runner.
const OWN_NAME: &str = "(test library)";

/// The most frames that one test may run: an hour of play.
const MAX_FRAMES: u64 = 216_000;
/// The ticks that a frame, or a test's own code between two frames, may take.
const MAX_TICKS: u64 = 600;

/// What a test needs of the world outside the machine.
pub trait Examiner {
    /// Shows what the cart or the test printed.
    fn print(&mut self, line: &str);

    /// Compares a picture with the golden one of that name, and says how they differ.
    fn screenshot(&mut self, name: &str, picture: &Picture) -> Result<(), String>;
}

/// The test files of a cart: those directly in tests/. Its folders are free for the modules that they share.
pub fn files(cart: &Cart) -> impl Iterator<Item = &File> {
    cart.files_under("tests").filter(|file| file.has_extension(&["lua"]) && file.path().matches('/').count() == 1)
}

/// A cart that has booted. Every test starts from there, so its assets are decoded only once.
pub struct Suite {
    machine: Machine,
    booted: Snapshot,
    boot_effects: Vec<Effect>,
}

impl Suite {
    /// Boots the cart. A fault in the boot is that of each test.
    pub fn new(cart: Cart, seed: u64) -> Self {
        let mut machine = Machine::new(cart, Options { seed, max_ticks: Some(MAX_TICKS), ..Options::default() });
        let mut boot_effects = Vec::new();
        while !machine.is_between_frames() && machine.fault().is_none() {
            boot_effects.extend(machine.tick(&TickInput::default()).effects);
        }
        Self { booted: machine.snapshot(), machine, boot_effects }
    }

    /// Runs one test file, and gives the number of frames that it ran.
    pub fn run(&mut self, file: &File, examiner: &mut dyn Examiner) -> Result<u64, Box<Fault>> {
        let machine = &mut self.machine;
        machine.restore(&self.booted);
        let mut trial = Trial { machine, examiner, input: TickInput::default(), last_cycles: 0, peak_cycles: 0 };
        trial.publish(&self.boot_effects);
        trial.run(file).map_err(|mut fault| {
            hints::complete(&mut fault, self.booted.cart());
            fault
        })
    }
}

struct Trial<'a> {
    machine: &'a mut Machine,
    examiner: &'a mut dyn Examiner,
    input: TickInput,
    last_cycles: u64,
    peak_cycles: u64,
}

impl Trial<'_> {
    fn run(&mut self, file: &File) -> Result<u64, Box<Fault>> {
        self.check_fault()?;
        self.load(file)?;
        let mut answer = Vec::new();
        loop {
            let heap = self.machine.vm.heap();
            let request = self.call(heap.get_field(heap.registry(), OWN_NAME), &answer)?;
            let word = |index: usize| self.machine.vm.heap().describe(*request.get(index).unwrap_or(&Value::NIL));
            let outcome = match word(0).as_str() {
                "passed" => return Ok(self.machine.frame()),
                "failed" => {
                    let in_cart = self.machine.fault().map(|fault| Fault::clone(fault));
                    return Err(failure::located(&word(1), &word(2), self.machine.frame(), in_cart).into());
                }
                kind => self.serve(kind, request.get(1..).unwrap_or_default()),
            };
            answer = match outcome {
                Ok(results) => [true.into()].into_iter().chain(results.into_iter().map(Value::from)).collect(),
                Err(problem) => {
                    let text = self.machine.vm.heap_mut().new_string(problem.as_bytes());
                    vec![false.into(), text.map_err(|_| Fault::new(problem))?.into()]
                }
            };
        }
    }

    /// Leaves the runner of `file` in the registry.
    fn load(&mut self, file: &File) -> Result<(), Box<Fault>> {
        let vm = &mut self.machine.vm;
        let no_room = |error: prometeu_vm::Error| Fault::new(error.to_string());
        let script = vm.load_among_locals(file.path(), &file.text().map_err(Fault::from)?).map_err(Fault::from)?;
        let [runner, library] = [RUNNER, LIBRARY]
            .map(|source| vm.load(&compile(OWN_NAME, source.as_bytes()).expect("the test library compiles")));
        let runner = self.call(runner.map_err(no_room)?, &[library.map_err(no_room)?, script])?[0];
        let heap = self.machine.vm.heap_mut();
        Ok(heap.set_field(heap.registry(), OWN_NAME, runner).map_err(no_room)?)
    }

    fn call(&mut self, function: Value, arguments: &[Value]) -> Result<Vec<Value>, Box<Fault>> {
        let outcome = self.machine.unobserved(|machine| {
            machine.vm.start(function, arguments);
            machine.finish_call("the test's own code", MAX_TICKS)
        });
        let effects = std::mem::take(&mut self.machine.board.effects);
        self.publish(&effects);
        outcome.map_err(|fault| failure::without_library(*fault, self.machine.frame()))?;
        Ok(self.machine.vm.results())
    }

    /// Ticks until the next frame is over.
    fn finish_frame(&mut self) -> Result<(), Box<Fault>> {
        loop {
            let tick = self.machine.tick(&self.input.take());
            self.publish(&tick.effects);
            self.check_fault()?;
            if let Some(ledger) = tick.ledger {
                self.last_cycles = ledger.stages.total();
                self.peak_cycles = self.peak_cycles.max(self.last_cycles);
                return Ok(());
            }
        }
    }

    fn check_fault(&self) -> Result<(), Box<Fault>> {
        self.machine.fault().map_or(Ok(()), |fault| Err(Box::new(Fault::clone(fault))))
    }

    fn publish(&mut self, effects: &[Effect]) {
        for effect in effects {
            if let Effect::Print(line) = effect {
                self.examiner.print(line);
            }
        }
    }
}
