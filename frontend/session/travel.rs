//! Rewinding, and saving and loading states. None of it writes to the memory card.

use std::time::{Duration, Instant};

use anyhow::ensure;
use prometeu_cart::Diagnostic;
use prometeu_machine::input::TickInput;

use super::run::Run;
use super::states::{State, Way};
use super::{Session, StateInfo, png};

/// For how long one tick replays a state that is being loaded.
pub(super) const LOADING_SLICE: Duration = Duration::from_millis(14);

pub(super) struct Loading {
    state: State,
    run: Run,
}

impl Session {
    /// Goes back by up to `frames` frames, and says whether it moved. An unfinished or faulted frame counts as one.
    pub fn rewind(&mut self, frames: u64) -> bool {
        self.stop_hurrying();
        let now = self.machine().next_frame() - 1;
        let earliest = self.run.past.snapshots.reach().unwrap_or(now).max(u64::from(self.machine().frame() > 0));
        let target = now.saturating_sub(frames).max(earliest);
        self.loading.is_none() && target < now && self.run.rewind_to(target)
    }

    /// The slots that hold a state.
    pub fn states(&self) -> Vec<StateInfo> {
        self.states.list()
    }

    /// Saves the last finished frame in a slot.
    pub fn save_state(&mut self, slot: u8) -> anyhow::Result<()> {
        let Run { machine, past, .. } = &mut self.run;
        ensure!(!past.is_broken, "a state cannot be saved after an edit; start the cart again");
        ensure!(past.frame > 0, "there is no frame to save yet");
        let state = self.states.write(slot, past.recording(), &png(machine.picture())?)?;
        let earlier = if machine.is_between_frames() { None } else { self.run.at_last_frame(&self.setup) };
        if let Some(machine) = Some(earlier.as_ref().unwrap_or(&self.run.machine)).filter(|it| it.is_between_frames()) {
            self.states.keep(&state, machine);
            self.states.store(&state, machine);
        }
        Ok(())
    }

    /// Loads a state: at once if its snapshot can be used, and otherwise by replaying it over the next ticks.
    /// Whatever goes wrong, the present game is kept.
    pub fn load_state(&mut self, slot: u8) -> anyhow::Result<()> {
        ensure!(self.online.is_none(), "states cannot be loaded in an online match");
        let (state, way) = self.states.read(slot, &self.setup.cart)?;
        let mut run = Run::new(&self.setup, Some(state.recording.clone()), &self.card);
        match way {
            Way::Kept(snapshot) => run.machine.restore(&snapshot),
            // A stored snapshot lacks what a reload needs. One that fails changes nothing.
            Way::Stored(stored) if !self.setup.developing => _ = run.machine.resume(*stored, &mut self.run.machine),
            Way::Stored(_) | Way::Replay => {}
        }
        if run.machine.is_between_frames() {
            run.past.resume(&state.recording, &run.machine);
            self.take_up(Loading { state, run });
        } else {
            run.set_observed(false);
            self.loading = Some(Box::new(Loading { state, run }));
            self.go_on_loading();
        }
        Ok(())
    }

    /// How far the loading of a state, or a developer's replay, has come, from 0 to 1. Each tick takes it further.
    pub fn loading(&self) -> Option<f32> {
        let Some(Loading { state, run }) = self.loading.as_deref() else { return self.hurrying() };
        Some(run.machine.frame() as f32 / state.recording.last_frame as f32)
    }

    pub(super) fn go_on_loading(&mut self) {
        let Some(mut loading) = self.loading.take() else { return };
        match loading.replay(Instant::now() + LOADING_SLICE) {
            Ok(false) => self.loading = Some(loading),
            Ok(true) => {
                self.states.store(&loading.state, &loading.run.machine);
                self.take_up(*loading);
            }
            Err(error) => {
                let slot = loading.state.slot;
                self.terminal.notice(format!("The state in slot {slot} is kept but cannot be loaded: {error}"));
            }
        }
    }

    /// Goes on with a run that has reached its state.
    fn take_up(&mut self, Loading { state, mut run }: Loading) {
        self.states.keep(&state, &run.machine);
        (self.loading, run.script) = (None, None);
        run.set_observed(true);
        self.replace_run(run, "the loading of a state");
    }
}

impl Loading {
    /// Says whether the end was reached.
    fn replay(&mut self, deadline: Instant) -> Result<bool, Diagnostic> {
        let run = &mut self.run;
        while run.machine.frame() < self.state.recording.last_frame {
            if Instant::now() >= deadline {
                return Ok(false);
            }
            let tick = run.simulate(TickInput::default());
            if let Some(fault) = run.machine.fault() {
                return Err(Diagnostic::new(format!("the cart faults in frame {}: {}", fault.frame, fault.message)));
            }
            tick.ledger.iter().try_for_each(|ledger| run.verify(ledger))?;
            run.past.add(&tick, &run.machine);
        }
        Ok(true)
    }
}
