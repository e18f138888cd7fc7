//! The loop that runs a call: slices of fast handlers, single generic steps, collections and the pause.

use super::code::SPAN;
use super::fast::{self, Exit};
use super::{Core, Env, Next, Return};
use crate::native::Action;
use crate::{Context, Flow, Host, Outcome, Result};

/// The handlers call each other in tail position, but Rust does not promise to make those jumps. Coming back here
/// this often bounds the host's stack even in a build that makes none.
const SLICE: u64 = 1000;

impl Core {
    /// Runs until the call ends, or until the first instruction that would start at or after cycle `until`.
    pub fn run(&mut self, env: &mut Env, host: &mut dyn Host, until: u64, reference: bool) -> Outcome {
        self.stops.leaving = std::mem::take(&mut self.thread.stopped);
        loop {
            self.link_news(env);
            if let Some(outcome) = (Context { core: self, env }).run_linked(host, until, reference) {
                return outcome;
            }
        }
    }

    /// Brings the linked code up to date with what the heap has loaded, freed or restored.
    pub fn link_news(&mut self, env: &mut Env) {
        let added = std::mem::take(&mut self.heap.news.added);
        if std::mem::take(&mut self.heap.news.replaced) {
            self.profile.forget_code(env);
            self.stops.forget_code();
            env.relink(&self.heap.state.units);
        } else {
            added.iter().for_each(|unit| env.link(unit));
        }
        if self.profiling {
            self.profile.cover(env.code.len());
        }
    }
}

impl Context<'_> {
    /// Gives nothing when there is code to link.
    fn run_linked(&mut self, host: &mut dyn Host, until: u64, reference: bool) -> Option<Outcome> {
        let debugging = self.core.stops.is_active();
        let single_steps = reference || debugging;
        while !matches!(self.core.thread.next, Next::Idle | Next::Failed) {
            if self.attention && (self.news.replaced || !self.news.added.is_empty()) {
                return None;
            }
            let mut room = 0;
            if !self.attention || self.attend_later() {
                room = until.saturating_sub(self.cycles());
                if room == 0 || debugging && self.core.thread.next == Next::Instruction && self.must_stop() {
                    return Some(Outcome::Paused);
                }
            }
            // The handlers may pass their fuel by a span, so the end of the time is reached in single steps. That puts
            // the pause at the same instruction whatever they do.
            let is_fast = self.core.thread.next == Next::Instruction && room > SPAN.into() && !single_steps;
            if is_fast {
                self.core.heap.set_meter(self.cycles(), (room - u64::from(SPAN) - 1).min(SLICE) as i64);
            }
            loop {
                let pending = match is_fast.then(|| self.run_fast()) {
                    Some(Exit::Fuel) => break,
                    Some(Exit::Pending) => Some(self.core.pending),
                    Some(Exit::Slow) | None => None,
                };
                if let Some(outcome) = self.generic_step(pending, host) {
                    return Some(outcome);
                }
                if !is_fast || self.fuel < 0 || self.attention || self.core.thread.next != Next::Instruction {
                    break;
                }
            }
        }
        Some(Outcome::Finished)
    }

    #[inline(always)]
    fn run_fast(&mut self) -> Exit {
        let (core, env) = (&mut *self.core, self.env);
        core.heap.fuel += i64::from(env.sites[core.thread.pc].before);
        if core.profiling {
            core.profile.arrive(core.thread.pc);
        }
        let exit = fast::run(core, env);
        core.heap.fuel -= i64::from(env.sites[core.thread.pc].before);
        if core.profiling {
            core.profile.depart(core.thread.pc);
        }
        exit
    }

    /// Whether nothing that asked for attention can be done now.
    fn attend_later(&mut self) -> bool {
        let thread = &self.core.thread;
        let can_finalize = thread.next == Next::Instruction && thread.finalizer.is_none();
        let finalizers = !self.state.to_finalize.is_empty();
        let now = self.is_collection_due() || finalizers && can_finalize;
        self.attention = now || finalizers && self.core.thread.finalizer.is_none();
        !now
    }

    /// Finishes what a native asked for, or else does the one thing that is next.
    #[inline(always)]
    fn generic_step(&mut self, pending: Option<Flow>, host: &mut dyn Host) -> Option<Outcome> {
        let metered = self.core.profiling.then(|| {
            let pc = if pending.is_some() {
                Some(self.core.thread.pc - 1)
            } else if self.core.thread.next == Next::Instruction {
                Some(self.core.thread.pc)
            } else {
                self.frames().find_map(|frame| frame.pc)
            };
            (pc, self.cycles())
        });
        let flow = pending.unwrap_or_else(|| self.attempt(Self::next_step));
        let outcome = self.drive(flow, host);
        if let Some((Some(pc), before)) = metered {
            self.core.profile.add_extra(pc, self.core.heap.cycles() - before);
        }
        outcome
    }

    #[inline(always)]
    fn next_step(&mut self) -> Result<Flow> {
        self.core.thread.top = self.live_top();
        if self.attention && !self.attend_later() {
            return self.attend();
        }
        match self.core.thread.next {
            Next::Instruction => self.step(),
            Next::Stage(stage) => self.resume_native(stage),
            Next::Start | Next::Idle | Next::Failed => Ok(Action::Call(0).into()),
        }
    }

    #[inline(never)]
    fn attend(&mut self) -> Result<Flow> {
        if self.is_collection_due() {
            return self.collect_garbage().map(|()| Flow::DONE);
        }
        Ok(self.push_call(self.native("finalize"), [], Return::Retry, self.core.thread.pc))
    }

    /// Collects now. No heap address may be held outside the stack.
    pub(crate) fn collect_garbage(&mut self) -> Result<()> {
        self.core.heap.collect(&self.env.stack.words()[..self.core.thread.top])
    }

    /// The end of the part of the stack that holds values.
    #[inline(always)]
    pub(crate) fn live_top(&self) -> usize {
        self.core.thread.live_top(self.env)
    }

    /// Does what `flow` asks, and what that leads to, until the registers say what runs next.
    #[inline(always)]
    fn drive(&mut self, mut flow: Flow, host: &mut dyn Host) -> Option<Outcome> {
        loop {
            flow = match flow.action() {
                Action::Done => return None,
                Action::ReturnOne(value) => {
                    self.push(value);
                    self.leave_native(1)
                }
                Action::Return(count) => self.leave_native(count),
                Action::Call(slot) => self.attempt(|cx| cx.enter(slot, host)),
                Action::Resume(stage) => {
                    self.core.thread.next = Next::Stage(stage);
                    self.attempt(|cx| cx.resume_native(stage))
                }
                Action::Proceed(stage) => {
                    self.core.thread.next = Next::Stage(stage);
                    return None;
                }
                Action::Raise => {
                    let error = self.core.error.take().expect("an error was put aside");
                    self.attempt(|cx| cx.raise(error))
                }
                Action::Fail => {
                    let error = self.pop();
                    return Some(Outcome::Failed(self.fail(error)));
                }
                Action::Exit(status) => {
                    self.abandon();
                    return Some(Outcome::Exited(status));
                }
            }
        }
    }

    /// Drops the call in progress.
    pub(crate) fn abandon(&mut self) {
        for frame in std::mem::take(&mut self.core.thread).resumers {
            self.core.heap.set_status(self.env.stack.get(frame + 2), super::Status::Dead);
        }
        self.restart_profile();
    }

    /// Makes the profile's idea of the calls in progress that of the stack.
    pub(crate) fn restart_profile(&mut self) {
        if self.core.profiling {
            self.core.profile.leave_all(self.core.heap.cycles());
            if !matches!(self.core.thread.next, Next::Start | Next::Failed) {
                self.reenter_frames(0);
            }
        }
    }

    /// Tells the profile of the Lua calls at and above `floor`, which began earlier.
    pub(super) fn reenter_frames(&mut self, floor: usize) {
        let frames: Vec<_> =
            self.frames().take_while(|frame| frame.origin >= floor).filter(|frame| frame.pc.is_some()).collect();
        let Core { heap, profile, .. } = &mut *self.core;
        for frame in frames.iter().rev() {
            profile.enter_lua(heap.closure(frame.function.address()).entry, 0, heap.cycles(), &heap.state.units);
        }
    }

    /// Tells the profile that the Lua calls at and above `floor` are leaving the stack.
    pub(super) fn exit_frames(&mut self, floor: usize) {
        if self.core.profiling {
            for _ in self.frames().take_while(|frame| frame.origin >= floor).filter_map(|frame| frame.pc) {
                self.core.profile.leave(self.core.heap.cycles());
            }
        }
    }
}

impl super::Thread {
    #[inline(always)]
    pub fn live_top(&self, env: &Env) -> usize {
        let live = if self.next == Next::Instruction { env.sites[self.pc].live_words() } else { None };
        live.map_or(self.top, |words| self.base + words)
    }
}
