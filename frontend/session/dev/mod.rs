//! What a session does besides playing when its cart is being developed.

mod debug;
mod journal;
mod reload;
mod time;

use std::sync::Arc;

use prometeu_cart::Cart;
use prometeu_machine::input::{Script, TickInput};
use prometeu_machine::{Fault, Place, Snapshot, Tick};

pub use self::journal::{Journal, Line, Tone};
use self::time::Loop;
pub use self::time::Stretch;
use super::{Mode, Session};
use crate::storage::CartWatcher;

/// After this many ticks of one frame the author is told where it is.
const SUSPECT_TICKS: u64 = 60;
const SUSPECT_CALLS: usize = 6;

/// The developer's side of a session. It stays empty in any other.
#[derive(Default)]
pub struct Dev {
    /// Why the files on disk are not what is playing.
    pub refusal: Option<Arc<Fault>>,
    /// Whether `init()` was edited since it ran.
    pub init_is_stale: bool,
    /// The breakpoints.
    pub breakpoints: Vec<Place>,
    watcher: Option<CartWatcher>,
    slowness: usize,
    /// The version that was refused. A restart takes it.
    refused: Option<Cart>,
    /// The machine as the frame in progress found it.
    frame_start: Option<Snapshot>,
    /// Whether that frame's state was edited, so that its input no longer leads to its end.
    frame_was_edited: bool,
    /// Input that was played once and is ahead of the machine again.
    plan: Option<Script>,
    /// The frame that the machine is on its way to at full speed.
    hurry_to: Option<u64>,
    /// Whether that way began at the boot.
    is_replaying: bool,
    looped: Option<Loop>,
}

impl Session {
    /// The developer's side, if this is a session of `prometeu dev`.
    pub fn dev(&self) -> Option<&Dev> {
        (self.setup.developing && self.online.is_none()).then_some(&self.dev)
    }

    /// All that the cart printed and the console said, in a session of `prometeu dev`.
    pub fn journal(&self) -> &Journal {
        &self.terminal.journal
    }

    pub(super) fn tick_developing(&mut self, live: TickInput) -> anyhow::Result<()> {
        if self.fault().is_some() {
            return Ok(());
        }
        if self.dev.hurry_to.is_some() {
            return self.hurry();
        }
        self.begin_lap();
        let mut tick = self.simulate_developing(live);
        if self.is_looping() {
            tick.effects.retain(|effect| !matches!(effect, prometeu_machine::Effect::Save(_)));
        }
        self.publish(tick)?;
        self.close_edited_frame();
        self.say_where();
        Ok(())
    }

    fn simulate_developing(&mut self, live: TickInput) -> Tick {
        self.catch_up();
        let machine = &self.run.machine;
        if machine.is_between_frames() {
            match &mut self.dev.frame_start {
                Some(old) => machine.snapshot_into(old),
                none => *none = Some(machine.snapshot()),
            }
            self.renew_loop_start();
        }
        match self.planned_input(&live) {
            Some(input) => self.run.machine.replay_tick(&input),
            None => self.run.simulate(live),
        }
    }

    fn say_where(&mut self) {
        let machine = &mut self.run.machine;
        let is_suspect = machine.unfinished().is_some_and(|ledger| ledger.frame > 0 && ledger.ticks == SUSPECT_TICKS);
        let frame = machine.next_frame() - 1;
        if machine.fault().is_some() {
            let locals = self.describe_calls(1);
            // A window has them in a panel.
            if !locals.is_empty() && self.setup.mode != Mode::Window {
                self.terminal.diagnose("locals", &locals);
            }
        } else if machine.is_stopped() {
            let at = machine.calls().first().map(ToString::to_string).unwrap_or_default();
            self.terminal.diagnose("stopped", &format!("{at}, in frame {frame}"));
        } else if is_suspect {
            let calls = self.describe_calls(SUSPECT_CALLS);
            self.terminal.diagnose("notice", &format!("frame {frame} may be in an endless loop, at\n{calls}"));
        }
    }

    /// Notes that something other than input has changed the machine.
    fn note_edit(&mut self, what: &str) {
        self.end_recording(what);
        self.run.past.is_broken = true;
        self.dev.frame_was_edited = true;
        self.close_edited_frame();
    }

    fn close_edited_frame(&mut self) {
        if self.machine().is_between_frames() && std::mem::take(&mut self.dev.frame_was_edited) {
            self.run.take_as_present();
        }
    }

    /// Drops all that was about the run that has just been replaced.
    pub(super) fn begin_developing_run(&mut self) {
        let Dev { watcher, breakpoints, refusal, refused, slowness, .. } = std::mem::take(&mut self.dev);
        self.dev = Dev { watcher, breakpoints, refusal, refused, slowness, ..Dev::default() };
        self.run.machine.set_breakpoints(&self.dev.breakpoints);
    }
}
