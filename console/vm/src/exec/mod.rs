//! The interpreter.
//!
//! `step` defines what each instruction does. The handlers in `fast` do the common cases quickly and leave all others
//! to it; both give the same results and the same cycle counts.

mod blame;
mod call;
mod code;
mod coroutine;
mod driver;
mod fast;
mod frames;
mod loops;
mod operate;
mod stack;
mod step;
mod traceback;
mod unwind;

pub(crate) use code::Env;
pub(crate) use coroutine::Status;
pub(crate) use fast::Builtin;
pub(crate) use frames::Activation;
pub(crate) use operate::Lookup;
pub(crate) use stack::{Link, MAX_ARGUMENTS, Return};
pub(crate) use unwind::NO_ERROR;

use crate::debug::Stops;
use crate::profile::Profile;
use crate::{Error, Flow, Heap};
use serde::{Deserialize, Serialize};

/// The half of the VM that running code changes. The other half, [`Env`], it only borrows.
pub(crate) struct Core {
    pub heap: Heap,
    pub thread: Thread,
    pub profiling: bool,
    pub profile: Profile,
    pub stops: Stops,
    /// What a fast handler has left to the driver.
    pub pending: Flow,
    /// The error that is about to be raised.
    pub error: Option<Error>,
}

/// Where execution stands. Coroutines run on top of whatever resumed them, so there is only one stack.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Thread {
    /// The stack address of the running function.
    pub base: usize,
    /// The first free stack address. The fast handlers keep it only while a call has left any number of values.
    pub top: usize,
    /// The instruction that runs next, or is running.
    pub pc: usize,
    pub next: Next,
    /// The addresses of the `<close>` variables, in order.
    pub closing: Vec<usize>,
    /// The frames that have resumed a coroutine, innermost last. Each holds its coroutine in its first slot.
    pub resumers: Vec<usize>,
    /// The call that overflowed the stack, while that error is being handled.
    pub overflow: Option<usize>,
    /// The frame that is calling finalisers.
    pub finalizer: Option<usize>,
    /// Whether the debugger has stopped it here.
    pub stopped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Next {
    #[default]
    Idle,
    /// The function at the bottom of the stack.
    Start,
    Instruction,
    /// A stage of the native that is running.
    Stage(u32),
    /// Nothing: an error ended the call, whose frames are left for a debugger.
    Failed,
}

impl Thread {
    #[inline]
    pub fn stack_limit(&self) -> usize {
        if self.overflow.is_some() { stack::LIMIT + stack::HANDLER_ROOM } else { stack::LIMIT }
    }
}
