//! A machine with a small cart in it, and all that it has printed.

use std::path::Path;

use prometeu_cart::Cart;
use prometeu_machine::cap::Ledger;
use prometeu_machine::input::{Script, TickInput};
use prometeu_machine::{Effect, Fault, Machine, Options, Profiling, Tick};

/// The rig.
pub struct Rig {
    /// The machine.
    pub machine: Machine,
    /// Its prints, oldest first.
    pub prints: Vec<String>,
    /// Its notices, oldest first.
    pub notices: Vec<String>,
    /// The ledgers of the boot and of each frame, by frame number.
    pub ledgers: Vec<Ledger>,
}

impl Rig {
    /// A cart that is only a main.lua.
    pub fn new(main: &str) -> Self {
        Self::with(&[("main.lua", main)])
    }

    /// A cart of text files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::of(Cart::new("test", files.iter().map(|(path, text)| (path, text.as_bytes()))).unwrap(), false)
    }

    /// Any cart, fully profiled, on the fast VM or on the brute-force one.
    pub fn of(cart: Cart, reference_vm: bool) -> Self {
        let mut machine = Machine::new(cart, Options { max_ticks: Some(20), reference_vm, ..Options::default() });
        machine.set_profiling(Some(Profiling { memory_limit: 0, watched: true }));
        Self { machine, prints: Vec::new(), notices: Vec::new(), ledgers: Vec::new() }
    }

    /// Runs one tick.
    pub fn tick(&mut self, input: TickInput) {
        let tick = self.machine.tick(&input);
        self.note(tick);
    }

    /// Runs to the end of `frame` with an input script. A fault fails the test.
    #[track_caller]
    pub fn play(mut self, script: &str, frame: u64) -> Self {
        let script: Script = script.parse().unwrap();
        while self.ledgers.len() as u64 <= frame {
            let tick = self.machine.replay_tick(&script.timeline.at(self.machine.next_frame()));
            self.note(tick);
            if let Some(fault) = self.machine.fault() {
                panic!("{fault}");
            }
        }
        self
    }

    /// Runs to the end of `frame` with no input. A fault fails the test.
    #[track_caller]
    pub fn run(self, frame: u64) -> Self {
        self.play("", frame)
    }

    /// Runs until the cart faults, which it must within 100 ticks.
    #[track_caller]
    pub fn fault(mut self) -> Fault {
        (0..100).for_each(|_| self.tick(TickInput::default()));
        Fault::clone(self.machine.fault().expect("the cart should fault"))
    }

    fn note(&mut self, tick: Tick) {
        self.ledgers.extend(tick.ledger);
        for effect in tick.effects {
            match effect {
                Effect::Print(line) => self.prints.push(line),
                Effect::Notice(text) => self.notices.push(text),
                _ => {}
            }
        }
    }
}

/// One of the carts in carts/.
pub fn bundled(name: &str) -> Cart {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../carts").join(name);
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file());
    let named = |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().into_owned();
    Cart::new(name, files.map(|file| (named(file.path()), std::fs::read(file.path()).unwrap()))).unwrap()
}

/// A script that starts a versus match of the duel, in which both players then mash their pads.
pub fn mashing(seed: u64, frames: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut script = "10 p1 start\n12 p1 -\n20 p1 start\n".to_owned();
    for frame in (30..frames).step_by(5) {
        for pad in ["p1", "p2"] {
            let direction = ["", "left", "right", "down", "up", "down+left", "down+right"][random.usize(..7)];
            let button = ["a", "b", "x", "y", "l", "r", "", "", ""][random.usize(..9)];
            script += &format!(
                "{frame} {pad} {}\n",
                if direction.len() + button.len() == 0 { "-".into() } else { [direction, button].join("+") }
            );
        }
    }
    script
}
