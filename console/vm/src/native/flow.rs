//! What a step of a native tells the VM to do next.

use super::Context;
use crate::value::Tag;
use crate::{Result, Value};

/// What happens after a step of a native.
// A single result, or an order under a tag that no value has. Either comes back in two machine registers.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Flow(Value);

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// The thread's registers already say what runs next.
    Done,
    ReturnOne(Value),
    /// Return this many slots.
    Return(usize),
    /// Go on at a stage, after the driver has had its turn.
    Proceed(u32),
    /// Go on at a stage at once. Only an instruction leads to this, so the driver has just had its turn.
    Resume(u32),
    /// Enter the function at this stack address, whose link is set.
    Call(usize),
    /// Raise the core's `error`.
    Raise,
    /// The error on top of the stack ends the run.
    Fail,
    Exit(i32),
}

impl From<Action> for Flow {
    #[inline(always)]
    fn from(action: Action) -> Self {
        let (tag, bits) = match action {
            Action::ReturnOne(value) => return Self(value),
            Action::Done => return Self::DONE,
            Action::Return(count) => (17, count as u64),
            Action::Proceed(stage) => (18, stage.into()),
            Action::Resume(stage) => (19, stage.into()),
            Action::Call(slot) => (20, slot as u64),
            Action::Fail => (21, 0),
            Action::Raise => (23, 0),
            Action::Exit(status) => (22, status as u64),
        };
        Self(Value { tag: Tag(tag), bits })
    }
}

impl Flow {
    pub(crate) const DONE: Self = Self(Value { tag: Tag(16), bits: 0 });

    #[inline(always)]
    pub(crate) fn action(self) -> Action {
        let bits = self.0.bits;
        match self.0.tag.0 {
            ..=15 => Action::ReturnOne(self.0),
            17 => Action::Return(bits as usize),
            18 => Action::Proceed(bits as u32),
            19 => Action::Resume(bits as u32),
            20 => Action::Call(bits as usize),
            21 => Action::Fail,
            22 => Action::Exit(bits as i32),
            23 => Action::Raise,
            _ => Action::Done,
        }
    }

    /// Returns `value`.
    #[inline(always)]
    pub fn result(value: Value) -> Self {
        Action::ReturnOne(value).into()
    }

    /// Returns the top `count` slots.
    #[inline(always)]
    pub fn results(count: usize) -> Self {
        Action::Return(count).into()
    }

    /// Goes on at `stage` of the native's `resume` function, once the VM has had a chance to pause or collect.
    #[inline(always)]
    pub fn proceed(stage: u32) -> Self {
        Action::Proceed(stage).into()
    }

    /// Ends the run with [`Outcome::Exited`](crate::Outcome::Exited).
    pub fn exit(status: i32) -> Self {
        Action::Exit(status).into()
    }
}

impl Context<'_> {
    /// Runs `step`, the first of a native.
    #[doc(hidden)]
    #[inline(always)]
    pub fn conclude(mut self, step: impl FnOnce(&mut Self) -> Result<Flow>) -> Flow {
        self.attempt(step)
    }

    /// Runs `step`, and puts its error aside. A `Result` would travel through memory, and stall whoever copies it.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<Flow>) -> Flow {
        step(self).unwrap_or_else(|error| {
            self.core.error = Some(error);
            Action::Raise.into()
        })
    }
}
