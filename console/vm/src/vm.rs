//! The VM as its host sees it.

use crate::debug::Stops;
use crate::exec::{Core, Env, Link, Next, Return, Status, Thread};
use crate::heap::Image;
use crate::native::{Natives, install};
use crate::profile::{LineSample, Profile, Sample};
use crate::{Chunk, Context, Failure, Flow, Heap, Host, Library, Result, Value, stdlib};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How a VM starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The seed of `math.random`.
    pub seed: u64,
    /// For tests: collect after every allocation.
    pub collect_always: bool,
    /// For tests: run and count one instruction at a time, without the fast handlers or their caches.
    pub reference: bool,
}

/// Why [`Vm::run`] came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The call returned; see [`Vm::results`].
    Finished,
    /// The cycles ran out. Running again goes on, and the program cannot tell.
    Paused,
    /// An error ended the call.
    Failed(Failure),
    /// A native ended the call with this status.
    Exited(i32),
}

/// All that a VM's future depends on.
///
/// Its serialised form suits only the build that wrote it, and is not checked: whoever stores one must guard it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    heap: Image,
    stack: Vec<u64>,
    thread: Thread,
}

impl Snapshot {
    /// The host memory that it alone holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.heap.bytes() + 8 * self.stack.capacity()
    }
}

/// A Lua 5.4 machine that counts every cycle, can pause anywhere and can be copied whole.
pub struct Vm {
    pub(crate) core: Box<Core>,
    env: Env,
    reference: bool,
    /// The bytes that the built-in tables take.
    built_in: usize,
}

impl Vm {
    /// A VM with the standard library and `libraries`.
    pub fn new(libraries: &[&'static Library], options: Options) -> Self {
        let libraries: Vec<_> = stdlib::STANDARD.iter().chain(libraries).copied().collect();
        let boot = || -> Result<Self> {
            let heap = Heap::new(options.collect_always)?;
            let core = Core {
                heap,
                thread: Thread::default(),
                profiling: false,
                profile: Profile::default(),
                stops: Stops::default(),
                pending: Flow::DONE,
                error: None,
            };
            let mut vm = Self {
                core: Box::new(core),
                env: Env::new(Natives::new(&libraries)),
                reference: options.reference,
                built_in: 0,
            };
            let cx = &mut vm.context();
            let main = cx.new_thread(Value::NIL, Status::Active)?;
            cx.state.roots[crate::heap::Root::MainThread as usize] = main;
            install(cx, &libraries)?;
            stdlib::math::seed(cx, options.seed);
            cx.collect_garbage()?;
            cx.set_meter(0, 0);
            vm.built_in = vm.heap().used_bytes();
            Ok(vm)
        };
        boot().expect("the libraries fit in an empty heap")
    }

    pub(crate) fn context(&mut self) -> Context<'_> {
        self.core.link_news(&mut self.env);
        Context { core: &mut self.core, env: &self.env }
    }

    /// The heap, to look at.
    pub fn heap(&self) -> &Heap {
        &self.core.heap
    }

    /// The heap, to change. What is allocated is charged.
    pub fn heap_mut(&mut self) -> &mut Heap {
        &mut self.core.heap
    }

    /// The main function of `chunk`, with the globals as its `_ENV`.
    pub fn load(&mut self, chunk: &Arc<Chunk>) -> Result<Value> {
        let globals = self.heap().globals().into();
        self.core.heap.load(chunk, globals)
    }

    /// Makes calling `function` what [`run`](Self::run) does next. A call in progress is dropped.
    pub fn start(&mut self, function: Value, arguments: &[Value]) {
        let mut cx = self.context();
        cx.abandon();
        cx.core.stops.begin_call();
        cx.push(function);
        arguments.iter().take(crate::exec::MAX_ARGUMENTS).for_each(|&argument| cx.push(argument));
        cx.env.stack.set_link(0, Link::new(Return::Host, 0, 0));
        cx.core.thread.next = Next::Start;
    }

    /// Runs the call in progress until it ends or [`cycles`](Self::cycles) reaches `until`. A step that costs many
    /// cycles at once may pass that.
    pub fn run(&mut self, host: &mut dyn Host, until: u64) -> Outcome {
        self.core.run(&mut self.env, host, until.min(1 << 62), self.reference)
    }

    /// What the call that has just finished returned.
    pub fn results(&self) -> Vec<Value> {
        let count = if self.core.thread.next == Next::Idle { self.core.thread.top / 2 } else { 0 };
        self.env.stack.values(0, count).collect()
    }

    /// Ends a paused call with `message`, which `pcall` never sees.
    pub fn interrupt(&mut self, message: &str) -> Failure {
        self.context().fail_with(message)
    }

    /// The cycles spent since the VM was made.
    pub fn cycles(&self) -> u64 {
        self.core.heap.cycles()
    }

    /// The bytes that the program can still reach, without the built-in tables and its code. This takes as long as
    /// a collection, but changes nothing.
    pub fn live_bytes(&mut self) -> u64 {
        let top = self.context().live_top();
        self.core.heap.measure(&self.env.stack.words()[..top]).saturating_sub(self.built_in) as u64
    }

    /// The bytes allocated so far, freed or not.
    pub fn allocated_bytes(&self) -> u64 {
        self.core.heap.allocated_bytes()
    }

    /// A copy of the whole state, also of a paused call.
    pub fn snapshot(&self) -> Snapshot {
        self.copy_state(None)
    }

    /// As [`snapshot`](Self::snapshot), into the memory of an old one.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        *snapshot = self.copy_state(Some(&mut snapshot.heap));
    }

    fn copy_state(&self, recycled: Option<&mut Image>) -> Snapshot {
        let thread = self.core.thread.clone();
        let stack = self.env.stack.words()[..thread.live_top(&self.env)].iter().map(|word| word.get()).collect();
        Snapshot { heap: self.core.heap.image(recycled), stack, thread }
    }

    /// Goes back to `snapshot`, which may be from another VM with the same libraries.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let profiling = self.core.profiling;
        self.set_profiling(false);
        self.core.heap.restore(&snapshot.heap);
        self.core.thread.clone_from(&snapshot.thread);
        self.env.stack.words().iter().zip(&snapshot.stack).for_each(|(word, &saved)| word.set(saved));
        self.core.link_news(&mut self.env);
        self.set_profiling(profiling);
    }

    /// Empties every cache, which must change nothing but speed.
    pub fn flush_caches(&mut self) {
        self.core.heap.flush_caches();
        self.context();
        self.env.relink(&self.core.heap.state.units);
    }

    /// Starts or stops attributing cycles. Cycles spent while it is off are in no sample.
    pub fn set_profiling(&mut self, on: bool) {
        let cycles = self.cycles();
        match (std::mem::replace(&mut self.core.profiling, on), on) {
            (true, false) => self.core.profile.leave_all(cycles),
            (false, true) => {
                self.core.profile.skip_to(cycles);
                self.context().restart_profile();
            }
            _ => {}
        }
    }

    /// The functions and call paths that samples refer to.
    pub fn profile(&self) -> &Profile {
        &self.core.profile
    }

    /// Appends what ran on each call path since this was last called.
    pub fn take_calls(&mut self, out: &mut Vec<Sample>) {
        let cycles = self.cycles();
        if !self.core.profiling {
            self.core.profile.skip_to(cycles);
        }
        self.core.profile.take_calls(cycles, out);
    }

    /// Appends what ran on each line since this was last called. It looks at every instruction that is loaded.
    pub fn take_lines(&mut self, out: &mut Vec<LineSample>) {
        self.core.profile.take_lines(&self.env, out);
    }
}
