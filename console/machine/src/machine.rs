//! The facade that every host drives.

use std::sync::Arc;

use prometeu_audio::TICK_SAMPLES;
use prometeu_cart::Cart;
use prometeu_gfx::Picture;
use prometeu_vm::Vm;

use crate::cap::{CallTree, Ledger, LineCost};
use crate::input::{FrameInput, TickInput};
use crate::probe::{Probe, Profiling};
use crate::state::{Board, State, Step};
use crate::{Card, Fault, Tick, api};

/// What a run starts from, and what its host wants of it.
#[derive(Clone, Default)]
pub struct Options {
    /// The seed of `math.random`.
    pub seed: u64,
    /// The memory card in the slot.
    pub card: Card,
    /// After how many ticks an unfinished frame or boot is a fault. With `None` it may go on for ever.
    pub max_ticks: Option<u64>,
    /// Runs the VM one instruction at a time: the slow, brute-force counter that the fast one is tested against.
    pub reference_vm: bool,
    /// Keeps what [`Machine::reload`] needs. The cart cannot tell.
    pub reloadable: bool,
}

/// The whole state of a machine between two ticks.
#[derive(Clone)]
pub struct Snapshot {
    vm: prometeu_vm::Snapshot,
    state: State,
    /// The version that was playing, which a reload may since have replaced.
    cart: Cart,
}

impl Snapshot {
    /// The last frame that had finished.
    pub fn frame(&self) -> u64 {
        self.state.finished_frame()
    }

    /// The version of the cart that was playing.
    pub fn cart(&self) -> &Cart {
        &self.cart
    }

    /// About how much host memory it holds that no snapshot of another frame shares.
    pub fn bytes(&self) -> u64 {
        self.vm.bytes() as u64 + self.state.gfx.host_bytes() + self.state.pcam.memory() + size_of::<State>() as u64
    }

    /// About how much host memory it adds to an `earlier` one: its own, and all that the cart has edited between them.
    pub fn bytes_after(&self, earlier: &Self) -> u64 {
        let (now, then) = (&self.state, &earlier.state);
        let edited = now.gfx.bytes_edited_since(&then.gfx) + now.audio.bytes_edited_since(&then.audio);
        self.bytes() + edited + now.card.bytes_written_since(&then.card)
    }
}

/// A console with a cart in it.
pub struct Machine {
    pub(crate) vm: Vm,
    pub(crate) board: Board,
    pub(crate) probe: Probe,
    pub(crate) max_ticks: Option<u64>,
    pub(crate) reloadable: bool,
    pub(crate) debugging: bool,
    picture: Picture,
    pub(crate) picture_is_stale: bool,
    mixing: bool,
    samples: Box<[i16; TICK_SAMPLES]>,
}

impl Machine {
    /// Switches the machine on. The cart boots in the first tick, and frame 1 begins in the tick after the boot.
    pub fn new(cart: Cart, options: Options) -> Self {
        let Options { seed, card, max_ticks, reference_vm, reloadable } = options;
        let vm_options = prometeu_vm::Options { seed, reference: reference_vm, ..Default::default() };
        let vm = Vm::new(&api::libraries(), vm_options);
        Self {
            board: Board::new(cart, State::new(card, vm.cycles())),
            vm,
            probe: Probe::default(),
            max_ticks,
            reloadable,
            debugging: true,
            picture: Picture::default(),
            picture_is_stale: false,
            mixing: false,
            samples: Box::new([0; TICK_SAMPLES]),
        }
    }

    /// Runs for one sixtieth of a second of the machine's time: one frame, or as much of it as the capacity allows.
    pub fn tick(&mut self, input: &TickInput) -> Tick {
        self.board.state.input.gather(input);
        self.advance()
    }

    /// Like [`Machine::tick`], but a frame that begins latches exactly `input`. This is how the past is replayed.
    pub fn replay_tick(&mut self, input: &FrameInput) -> Tick {
        self.board.state.input.dictate(input);
        self.advance()
    }

    fn advance(&mut self) -> Tick {
        let begins_frame = self.is_between_frames();
        let ledger = if self.fault().is_none() { self.run_stages() } else { None };
        if self.board.state.frame == 0 || self.fault().is_some() || self.is_stopped() {
            self.samples.fill(0);
        } else {
            self.board.state.audio.tick(self.mixing.then_some(&mut *self.samples));
        }
        let latched = begins_frame.then_some((self.board.state.frame, self.board.state.input.latched));
        Tick { latched, effects: std::mem::take(&mut self.board.effects), ledger }
    }

    /// The cart in the slot.
    pub fn cart(&self) -> &Cart {
        &self.board.cart
    }

    /// The last frame that finished, or 0.
    pub fn frame(&self) -> u64 {
        self.board.state.finished_frame()
    }

    /// The next frame that will latch its input. While a frame is paused, that is the one after it.
    pub fn next_frame(&self) -> u64 {
        self.board.state.frame + 1
    }

    /// Whether the boot is over and no frame is paused, so that the next tick begins a frame.
    pub fn is_between_frames(&self) -> bool {
        self.board.state.step == Step::Input
    }

    /// The account so far of a frame that is paused for being over capacity.
    pub fn unfinished(&self) -> Option<&Ledger> {
        Some(&self.board.state.ledger).filter(|ledger| ledger.ticks > 0 && self.fault().is_none())
    }

    /// Why the cart stopped, if it did.
    pub fn fault(&self) -> Option<&Arc<Fault>> {
        self.board.state.fault.as_ref()
    }

    /// The running hash of the cart's gfx, audio, pcam, save and print calls.
    pub fn digest(&self) -> u64 {
        self.board.state.digest.value()
    }

    /// The last finished frame. It is rasterised when first asked for.
    pub fn picture(&mut self) -> &Picture {
        if std::mem::take(&mut self.picture_is_stale) {
            self.board.state.gfx.render(&mut self.picture);
        }
        &self.picture
    }

    /// Says whether anyone listens. Voices move on alike either way, but are mixed only if so.
    pub fn set_mixing(&mut self, mixing: bool) {
        self.mixing = mixing;
        self.samples.fill(0);
    }

    /// The last tick's sound, as interleaved stereo. It is silence unless the machine is mixing.
    pub fn samples(&self) -> &[i16; TICK_SAMPLES] {
        &self.samples
    }

    /// The graphics peripheral, for tools.
    pub fn gfx(&self) -> &prometeu_gfx::Gfx {
        &self.board.state.gfx
    }

    /// The cart's PCAM worlds.
    pub fn pcam(&self) -> &api::pcam::State {
        &self.board.state.pcam
    }

    /// The cart's PCAM worlds, for tools that swap their actions.
    pub fn pcam_mut(&mut self) -> &mut api::pcam::State {
        &mut self.board.state.pcam
    }

    /// Chooses what the ledgers hold from now on. No choice changes what the cart does or costs.
    pub fn set_profiling(&mut self, profiling: Option<Profiling>) {
        self.probe.set(profiling, &mut self.vm);
    }

    /// The call paths and functions that ledgers refer to.
    pub fn call_tree(&self) -> &Arc<CallTree> {
        &self.probe.tree
    }

    /// The cycles by line that no ledger has carried yet.
    pub fn take_lines(&mut self) -> Vec<LineCost> {
        self.probe.take_lines(&mut self.vm)
    }

    /// Copies the state, even in the middle of a paused frame.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { vm: self.vm.snapshot(), state: self.board.state.clone(), cart: self.board.cart.clone() }
    }

    /// Copies the state over an old snapshot, which saves allocating a new one.
    pub fn snapshot_into(&self, old: &mut Snapshot) {
        self.vm.snapshot_into(&mut old.vm);
        old.state.clone_from(&self.board.state);
        old.cart.clone_from(&self.board.cart);
    }

    /// Goes back, or forward, to a snapshot of this machine. It has no effects.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.probe.forget(&mut self.vm);
        self.vm.restore(&snapshot.vm);
        self.board.state.clone_from(&snapshot.state);
        self.board.cart.clone_from(&snapshot.cart);
        self.picture_is_stale = true;
    }
}
