//! Going over played ground with the same input: stepping back, replaying from the boot, and loop mode.

use std::sync::Arc;
use std::time::Instant;

use prometeu_machine::input::{Buttons, FrameInput, Script, TickInput};
use prometeu_machine::{Effect, Snapshot};

use crate::session::Session;
use crate::session::run::Run;
use crate::session::travel::LOADING_SLICE;

pub(super) struct Loop {
    start: Snapshot,
    /// `None` until it is marked.
    end: Option<u64>,
}

/// The frames that a developer can go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// The earliest.
    pub first: u64,
    /// The last whose input is known.
    pub last: u64,
    /// The frame after which the loop begins.
    pub loop_start: Option<u64>,
    /// The loop's last frame.
    pub loop_end: Option<u64>,
}

impl Session {
    /// The frames that [`Session::go_to`] can reach, and the loop.
    pub fn stretch(&self) -> Stretch {
        let now = self.machine().frame();
        Stretch {
            first: self.run.past.snapshots.reach().unwrap_or(now).max(1).min(now),
            last: self.dev.plan.as_ref().map_or(now, |plan| plan.last_frame.max(now)),
            loop_start: self.dev.looped.as_ref().map(|looped| looped.start.frame()),
            loop_end: self.dev.looped.as_ref().and_then(|looped| looped.end),
        }
    }

    /// By how many times slow motion stretches a tick.
    pub fn slowness(&self) -> usize {
        self.dev.slowness.max(1)
    }

    /// Sets that.
    pub fn set_slowness(&mut self, slowness: usize) {
        self.dev.slowness = slowness;
    }

    /// Goes to the end of the previous frame, or to the start of an unfinished one. The input is kept for the way
    /// forward.
    pub fn step_back(&mut self) {
        self.go_to(self.machine().next_frame().saturating_sub(2));
    }

    /// Goes back, or over the next ticks forward, to the end of a frame.
    pub fn go_to(&mut self, frame: u64) {
        self.plan_to_repeat();
        match (self.machine().next_frame() - 1).checked_sub(frame) {
            Some(back) => _ = self.rewind(back),
            None => self.dev.hurry_to = Some(frame.min(self.stretch().last)),
        }
    }

    /// Boots the cart again with the same seed and card, and over the next ticks replays the input to this frame.
    pub fn replay(&mut self) {
        self.accept_refused();
        self.plan_to_repeat();
        let target = self.dev.hurry_to.unwrap_or(self.machine().frame());
        let (plan, looped) = (self.dev.plan.take(), self.dev.looped.take());
        let origin = Script { origin: self.run.past.log.origin.clone(), ..Script::default() };
        let mut run = Run::new(&self.setup, Some(Arc::new(origin)), &self.card);
        run.script.clone_from(&self.setup.script);
        self.replace_run(run, "a replay");
        (self.dev.plan, self.dev.looped, self.dev.hurry_to) = (plan, looped, (target > 0).then_some(target));
        self.dev.is_replaying = target > 0;
    }

    /// Marks the start of the frame in progress, or of the next one, as the start of the loop.
    pub fn start_loop(&mut self) {
        let machine = self.machine();
        let start = if machine.is_between_frames() { Some(machine.snapshot()) } else { self.dev.frame_start.clone() };
        let Some(start) = start else { return };
        self.terminal.notice(format!("The loop starts with frame {}.", start.frame() + 1));
        self.dev.looped = Some(Loop { start, end: None });
    }

    /// Marks this frame as the loop's last, and begins to repeat it. If it is repeating, it ends.
    pub fn end_loop(&mut self) {
        let now = self.machine().next_frame() - 1;
        let notice = match &mut self.dev.looped {
            Some(Loop { end: Some(_), .. }) => {
                (self.dev.looped, self.dev.plan) = (None, None);
                "The loop is off.".into()
            }
            Some(Loop { start, end }) if start.frame() < now => {
                *end = Some(now);
                let notice = format!("Looping frames {} to {now}.", start.frame() + 1);
                self.plan_to_repeat();
                notice
            }
            _ => "Mark the start of the loop first, and play on from there.".into(),
        };
        self.terminal.notice(notice);
    }

    pub(super) fn is_looping(&self) -> bool {
        self.dev.looped.as_ref().is_some_and(|looped| looped.end.is_some())
    }

    pub(super) fn begin_lap(&mut self) {
        if let Some(Loop { start, end: Some(end) }) = &self.dev.looped
            && self.machine().is_between_frames()
            && self.machine().frame() >= *end
        {
            self.run.machine.restore(start);
            self.run.take_as_present();
        }
    }

    /// Lets later laps begin from the newest code and from a replayed `init()`.
    pub(super) fn renew_loop_start(&mut self) {
        let machine = &self.run.machine;
        if let Some(looped) = self.dev.looped.as_mut().filter(|looped| looped.start.frame() == machine.frame()) {
            machine.snapshot_into(&mut looped.start);
        }
    }

    /// Keeps the input so far, for when the machine has gone back.
    pub(super) fn plan_to_repeat(&mut self) {
        let log = &self.run.past.log;
        if self.dev.plan.as_ref().is_none_or(|plan| plan.last_frame < log.last_frame) {
            let (timeline, last_frame) = (log.timeline.clone(), log.last_frame);
            self.dev.plan = Some(Script { timeline, last_frame, ..Script::default() });
        }
    }

    /// The input that the next frame had before. Outside a loop, a player who presses a button takes over.
    pub(super) fn planned_input(&mut self, live: &TickInput) -> Option<FrameInput> {
        let (frame, is_looping) = (self.machine().next_frame(), self.is_looping());
        let takes_over = live.pads.iter().chain([&live.pointer.buttons]).any(|pad| pad.tapped != Buttons::NONE);
        self.dev.plan.take_if(|plan| !is_looping && (takes_over || frame > plan.last_frame));
        self.dev.plan.as_ref().map(|plan| plan.timeline.at(frame))
    }

    /// How far a replay has come, from 0 to 1.
    pub(in crate::session) fn hurrying(&self) -> Option<f32> {
        let target = self.dev.hurry_to.filter(|_| self.fault().is_none())?;
        Some(self.machine().frame() as f32 / target.max(1) as f32)
    }

    pub(in crate::session) fn stop_hurrying(&mut self) {
        (self.dev.hurry_to, self.dev.is_replaying) = (None, false);
    }

    /// Replays for a part of a tick. Only the boot's prints and a fault are published.
    pub(super) fn hurry(&mut self) -> anyhow::Result<()> {
        let deadline = Instant::now() + LOADING_SLICE;
        self.run.set_observed(false);
        while let Some(target) = self.dev.hurry_to.filter(|_| self.fault().is_none() && Instant::now() < deadline) {
            let mut tick = self.simulate_developing(TickInput::default());
            let is_boot = self.machine().next_frame() == 1;
            tick.effects.retain(|effect| match effect {
                Effect::Print(_) | Effect::Notice(_) => is_boot,
                Effect::Fault(_) => true,
                Effect::Save(_) => false,
            });
            self.record(&tick)?;
            self.run.past.add(&tick, &self.run.machine);
            self.perform(tick.effects)?;
            if self.machine().frame() >= target && self.machine().is_between_frames() {
                if self.dev.is_replaying {
                    self.terminal.notice(format!("Replayed to frame {target}."));
                }
                self.stop_hurrying();
            }
        }
        self.run.set_observed(true);
        Ok(self.flush()?)
    }
}
