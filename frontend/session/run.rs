//! One run of a cart, from its boot: the machine, what feeds it, and what is remembered of it.

use std::sync::Arc;

use prometeu_cart::Diagnostic;
use prometeu_machine::cap::{Cap, Ledger, Report};
use prometeu_machine::input::{Origin, Script, TickInput};
use prometeu_machine::{Card, Machine, Options, Profiling, Tick};

use super::past::Past;
use super::{Evidence, Mode, Setup};

pub(super) struct Run {
    pub machine: Machine,
    pub evidence: Evidence,
    pub past: Past,
    pub script: Option<Arc<Script>>,
    mode: Mode,
    mixing: bool,
}

impl Run {
    /// A recording brings its own seed and card; any other run starts from `card`.
    pub fn new(setup: &Setup, script: Option<Arc<Script>>, card: &Card) -> Self {
        let recorded = script.as_ref().and_then(|script| script.origin.clone());
        let mut origin = recorded.unwrap_or_else(|| Origin {
            cart: None,
            seed: setup.pick_seed(),
            card: card.slots().map(|(slot, bytes)| (slot, bytes.to_vec())).collect(),
        });
        origin.cart = Some(setup.cart.hash().to_string());
        let watched = setup.mode == Mode::Window;
        let is_online = setup.plan.is_some();
        let goes_back = watched || setup.developing;
        let mut run = Self {
            machine: Machine::new(setup.cart.clone(), options(&origin, setup)),
            evidence: Evidence::new(setup.cap.clone(), watched),
            past: Past::new(origin, goes_back && !is_online, goes_back || is_online || setup.args.record.is_some()),
            script,
            mode: setup.mode,
            mixing: (watched && !is_online) || setup.mode == Mode::Rendered || setup.args.wav.is_some(),
        };
        run.set_observed(true);
        run
    }

    /// Switches on, or off, all the work that only serves those who watch and listen.
    pub fn set_observed(&mut self, observed: bool) {
        let memory_limit = self.evidence.profiler.cap().memory;
        let profiling = Profiling { memory_limit, watched: self.mode == Mode::Window };
        self.machine.set_profiling((observed && self.is_measured()).then_some(profiling));
        self.machine.set_mixing(observed && self.mixing);
        self.machine.set_debugging(observed);
    }

    fn is_measured(&self) -> bool {
        matches!(self.mode, Mode::Window | Mode::Certify)
    }

    pub fn set_cap(&mut self, cap: Cap) {
        self.evidence.switch(cap, self.machine.call_tree());
        self.set_observed(true);
    }

    /// A script adds to what the players hold. A recording overrides them, until it ends and they take over.
    pub fn simulate(&mut self, live: TickInput) -> Tick {
        let frame = self.machine.next_frame();
        match self.script.as_deref() {
            Some(script) if script.origin.is_none() => {
                let input = live.with(&script.timeline.at(frame), self.machine.is_between_frames());
                self.machine.tick(&input)
            }
            Some(recording) if frame <= recording.last_frame || self.mode != Mode::Window => {
                self.machine.replay_tick(&recording.timeline.at(frame))
            }
            _ => self.machine.tick(&live),
        }
    }

    /// Takes a tick as having really happened.
    pub fn confirm(&mut self, tick: Tick) -> Result<(), Diagnostic> {
        self.past.add(&tick, &self.machine);
        let Some(ledger) = tick.ledger else { return Ok(()) };
        self.verify(&ledger)?;
        if self.is_measured() {
            self.evidence.record(ledger, self.machine.call_tree());
        }
        Ok(())
    }

    pub fn verify(&self, ledger: &Ledger) -> Result<(), Diagnostic> {
        let Some(Script { digests, .. }) = self.script.as_deref().filter(|_| !self.past.is_broken) else {
            return Ok(());
        };
        let Some(recorded) = digests.get(&ledger.frame).filter(|&&digest| digest != ledger.digest) else {
            return Ok(());
        };
        let agreed = digests.range(..ledger.frame).next_back();
        Err(Diagnostic::new(format!(
            "the run has diverged from the recording by frame {}: the digest is {:016x}, not {recorded:016x}{}",
            ledger.frame,
            ledger.digest,
            agreed.map_or_else(String::new, |(frame, _)| format!(", though they agreed at frame {frame}"))
        )))
    }

    /// Goes back to the end of an earlier frame, if it is still within reach.
    pub fn rewind_to(&mut self, frame: u64) -> bool {
        let step = (self.machine.next_frame() - 1).saturating_sub(frame).max(1);
        let Some(snapshot) = self.past.rewind_to(frame) else { return false };
        self.machine.restore(snapshot);
        self.set_observed(false);
        while let Some(stone) = self.next_stone(frame, step) {
            self.past.replay(&mut self.machine, stone);
            if !self.machine.is_between_frames() || self.machine.fault().is_some() {
                break;
            }
            self.past.snapshots.keep_stone(&self.machine);
        }
        self.past.replay(&mut self.machine, frame);
        self.set_observed(true);
        self.past.digest = self.machine.digest();
        self.evidence.rewind_to(frame);
        true
    }

    /// Where to leave a snapshot on the way to `frame`. A held key asks next for the frames that lie whole `step`s
    /// before it, so each of those gets one, or as many as fit, evenly spread.
    fn next_stone(&self, frame: u64, step: u64) -> Option<u64> {
        let stops = (frame - self.machine.frame()).div_ceil(step);
        let steps_back = stops - stops.div_ceil(self.past.snapshots.room_for_stones() + 1);
        (steps_back > 0).then(|| frame - steps_back * step)
    }

    /// Another machine, at the end of the last finished frame.
    pub fn at_last_frame(&self, setup: &Setup) -> Option<Machine> {
        let mut machine = Machine::new(setup.cart.clone(), self.options(setup));
        machine.restore(self.past.snapshots.latest()?);
        self.past.replay(&mut machine, self.past.frame);
        Some(machine)
    }

    /// Takes the machine as it is between two frames, however it got there, and forgets what came after that.
    pub fn take_as_present(&mut self) {
        self.past.amend(&self.machine);
        self.evidence.rewind_to(self.machine.frame());
    }

    /// What the machine was made with.
    pub fn options(&self, setup: &Setup) -> Options {
        self.past.log.origin.as_ref().map(|origin| options(origin, setup)).unwrap_or_default()
    }

    pub fn report(&mut self) -> Report {
        if self.mode == Mode::Certify {
            let lines = self.machine.take_lines();
            self.evidence.profiler.add_lines(&lines, self.machine.call_tree());
        }
        self.evidence.profiler.report(self.machine.cart().title(), self.machine.call_tree())
    }
}

fn options(origin: &Origin, setup: &Setup) -> Options {
    Options {
        seed: origin.seed,
        card: Card::from_slots(origin.card.clone()),
        max_ticks: setup.max_ticks(),
        reloadable: setup.developing,
        ..Options::default()
    }
}
