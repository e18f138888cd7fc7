//! How one actor moves through its actions: the first two parts of a step, and the jumps between steps.

use alloc::vec::Vec;

use super::actor::{Request, Run};
use crate::{
    ActionId, Actor, ActorId, Cancel, Ending, Event, LAST_PHASE, Library, Obstacle, PHASES, Phases, Pose, Refusal, Wrap,
};

/// What an actor left behind during a step. The windows that these runs passed are still to be judged.
#[derive(Default)]
pub(super) struct Trail {
    /// The cycle that wrapped.
    pub wrapped: Option<Run>,
    /// The action that gave way to a new one.
    pub replaced: Option<Run>,
    /// Whether the request started.
    pub granted: bool,
}

/// Changes one actor, and reports each change.
pub(super) struct Driver<'a> {
    pub library: &'a Library,
    pub events: &'a mut Vec<Event>,
    pub serial: &'a mut u32,
    pub id: ActorId,
    pub actor: &'a mut Actor,
}

impl Driver<'_> {
    /// Advances, wraps, and starts what was requested.
    pub fn step(&mut self) -> Trail {
        let mut trail = Trail::default();
        if let Some(run) = &mut self.actor.run {
            run.idle |= Some(run.root) == self.actor.idle;
        }
        if self.actor.stall > 0 {
            self.actor.stall -= 1;
            return trail;
        }
        trail.wrapped = self.advance();
        let requested = self.take_request(trail.wrapped);
        let in_wrong_idle = self.actor.is_free() && self.actor.root() != self.actor.idle;
        if requested.is_some() || in_wrong_idle {
            trail.replaced = self.actor.run;
            trail.granted = requested.is_some();
            self.end(Ending::Cancelled);
            if let Some(action) = requested.or(self.actor.idle) {
                self.begin(action, None);
            }
        }
        trail
    }

    /// Returns the cycle that wrapped, if one did.
    fn advance(&mut self) -> Option<Run> {
        let mut run = self.actor.run?;
        let timing = run.timing(self.library);
        run.tick = run.tick.saturating_add(1).min(timing.ticks());
        let phase = timing.phase_at(run.tick, run.phase);
        self.cross(run.action, run.phase + 1, phase);
        run.phase = phase;
        self.actor.run = Some(run);
        if run.tick < timing.ticks() {
            return None;
        }
        match &self.library[run.action].wrap {
            Wrap::Clamp => return None,
            Wrap::Nest(child) => {
                self.events.push(Event::Started(self.id, child.id));
                self.open_cycle(Run { action: child.id, stretch: None, ..run });
                return Some(run);
            }
            Wrap::Terminate => self.end(Ending::Finished),
            Wrap::Loop => {
                self.leave(Pose { action: run.action, phase });
                self.open_cycle(Run { cycle: run.cycle.wrapping_add(1), hit: false, blocked: false, ..run });
            }
        }
        // Phase 23 is behind it too.
        Some(Run { phase: PHASES, ..run })
    }

    /// The request, if it may start now. Otherwise it ages.
    fn take_request(&mut self, wrapped: Option<Run>) -> Option<ActionId> {
        let Request { action, waits } = self.actor.request.take()?;
        let Some(run) = self.actor.run.filter(|run| !run.idle) else { return Some(action) };
        let Some(obstacle) = self.obstacle(run, wrapped, action) else { return Some(action) };
        match waits.checked_sub(1) {
            Some(waits) => self.actor.request = Some(Request { action, waits }),
            None => {
                let during = Pose { action: run.action, phase: run.phase };
                self.events.push(Event::Refused(Refusal { actor: self.id, action, during, obstacle }));
            }
        }
        None
    }

    /// What keeps `run` from being cancelled into `wanted`. Of several, the one nearest to being overcome.
    fn obstacle(&self, run: Run, wrapped: Option<Run>, wanted: ActionId) -> Option<Obstacle> {
        let cancels = |action: ActionId| self.library[action].cancels.iter().filter(|cancel| cancel.leads_to(wanted));
        let crossed = |run: &Run, cancel: &Cancel| run.passed(cancel.phases) && cancel.on.allow(run.hit, run.blocked);
        if [Some(run), wrapped].iter().flatten().any(|run| cancels(run.action).any(|cancel| crossed(run, cancel))) {
            return None;
        }
        let mut nearest = Obstacle::NoCancel;
        for Pose { action, phase } in run.levels(self.library) {
            for &Cancel { phases, on, .. } in cancels(action) {
                nearest = match nearest {
                    _ if phases.contains(phase) && on.allow(run.hit, run.blocked) => return None,
                    _ if phases.contains(phase) => Obstacle::Needs(on),
                    Obstacle::NoCancel | Obstacle::TooLate(_) if phase < phases.first() => Obstacle::TooEarly(phases),
                    Obstacle::NoCancel => Obstacle::TooLate(phases),
                    nearer => nearer,
                };
            }
        }
        Some(nearest)
    }

    /// Starts an action on an actor that has none.
    pub fn begin(&mut self, action: ActionId, stretch: Option<u16>) {
        *self.serial = self.serial.wrapping_add(1);
        self.events.push(Event::Started(self.id, action));
        self.open_cycle(Run {
            serial: *self.serial,
            cycle: 0,
            root: action,
            action,
            phase: 0,
            tick: 0,
            stretch,
            unjudged: 0,
            landed: false,
            idle: Some(action) == self.actor.idle,
            hit: false,
            blocked: false,
        });
    }

    fn open_cycle(&mut self, run: Run) {
        let phase = run.timing(self.library).phase_at(0, 0);
        self.cross(run.action, 0, phase);
        self.actor.run = Some(Run { phase, tick: 0, unjudged: 0, landed: false, ..run });
    }

    /// Ends every level of the action, innermost first.
    pub fn end(&mut self, ending: Ending) {
        let Some(run) = self.actor.run.take() else { return };
        for depth in (0..run.levels(self.library).count()).rev() {
            if let Some(level) = run.levels(self.library).nth(depth) {
                self.leave(level);
                self.events.push(Event::Ended(self.id, level.action, ending));
            }
        }
    }

    /// Jumps forward. Returns false, and does nothing, if `phase` is not ahead.
    pub fn skip(&mut self, phase: u8) -> bool {
        let Some(run) = self.actor.run.filter(|run| run.phase < phase && phase <= LAST_PHASE) else { return false };
        self.report(run.action, Event::Left, |phases| phases.contains(run.phase) && !phases.contains(phase));
        self.report(run.action, Event::Entered, |phases| !phases.contains(run.phase) && phases.contains(phase));
        let tick = run.timing(self.library).start(phase);
        self.actor.run = Some(Run { phase, tick, unjudged: phase, landed: true, ..run });
        true
    }

    /// Reports the windows left and entered on the way through the phases `first..=last`.
    fn cross(&mut self, action: ActionId, first: u8, last: u8) {
        if first > last {
            return;
        }
        let closes = |phases: Phases| (first..=last).contains(&(phases.last() + 1));
        self.report(action, Event::Left, |phases| phases.first() < first && closes(phases));
        for (id, window) in self.library.windows(action) {
            if (first..=last).contains(&window.phases.first()) {
                self.events.push(Event::Entered(self.id, id));
                self.events.extend(closes(window.phases).then_some(Event::Left(self.id, id)));
            }
        }
    }

    fn leave(&mut self, level: Pose) {
        self.report(level.action, Event::Left, |phases| phases.contains(level.phase));
    }

    fn report(
        &mut self,
        action: ActionId,
        event: fn(ActorId, crate::WindowId) -> Event,
        when: impl Fn(Phases) -> bool,
    ) {
        let windows = self.library.windows(action).filter(|(_, window)| when(window.phases));
        self.events.extend(windows.map(|(id, _)| event(self.id, id)));
    }
}
