//! The basic functions that raise and catch errors.

use crate::exec::Return;
use crate::{Context, Error, Flow, Function, Rest, Result, Results, Value, library};

/// The stage at which a protected call goes on after an error.
pub(super) const FAILED: u32 = 1;

/// Lua's basic functions.
#[library("")]
pub mod natives {
    use super::*;

    /// Raises `message` unless `condition` is true; otherwise returns all its arguments.
    #[cost(0)]
    fn assert(cx: &mut Context, condition: Value, message: Rest) -> Result<Flow> {
        match message.slots().next() {
            _ if condition.is_truthy() => Ok(Flow::results(cx.count())),
            Some(message) => Err(Error::value(cx.slot(message))),
            None => Err(Error::new("assertion failed!")),
        }
    }

    /// Raises `message`. A string gets the file and line of the call `level` out: 1 is the caller, and 0 is none.
    #[cost(8, "8 + 1 for each call that it ends, + 16 for a string")]
    #[returns()]
    fn error(cx: &mut Context, message: Option<Value>, level: Option<i64>) -> Result<Flow> {
        let (message, level) = (message.unwrap_or(Value::NIL), level.unwrap_or(1).try_into().unwrap_or(0));
        Err(Error::value(if level > 0 { with_place(cx, message, level)? } else { message }))
    }

    /// Calls `f`, and returns true and its results, or false and the error.
    #[cost(4 + arguments.slots().len() as u64 / 8, "4 + 1 for each 8 arguments")]
    #[returns("boolean", "...")]
    #[resume(protected)]
    fn pcall(cx: &mut Context, _f: Value, arguments: Rest) -> Result<Flow> {
        let (first, count) = (cx.slot_address(0), cx.count());
        cx.env.stack.copy(first, first + 2, count);
        cx.core.thread.top += 2;
        cx.call_with(Return::Protected, arguments.slots().len(), 0)
    }

    /// As `pcall`, but an error goes through `handler` before the calls end.
    #[cost(4)]
    #[returns("boolean", "...")]
    #[resume(protected)]
    fn xpcall(cx: &mut Context, f: Option<Value>, handler: Function, arguments: Rest) -> Result<Flow> {
        cx.set_slot(0, handler.into());
        cx.set_slot(1, f.unwrap_or(Value::NIL));
        cx.call_with(Return::Handled, arguments.slots().len(), 0)
    }

    /// Closes a variable of a call that an error has ended. Its slots are the message handler and the error.
    #[cost(0)]
    #[hidden]
    #[resume(closed)]
    fn unwind() {}

    fn closed(cx: &mut Context, stage: u32) -> Result<Flow> {
        let (error, base) = (if stage == FAILED { cx.pop() } else { cx.slot(1) }, cx.core.thread.base);
        cx.unwind(base, cx.env.stack.link(base), error)
    }
}

/// Ends a native whose first slot is spare and whose other slots are the results of a protected call.
pub(super) fn protected(cx: &mut Context, stage: u32) -> Result<Flow> {
    if stage == FAILED {
        return (false, cx.pop()).deliver(cx);
    }
    cx.set_slot(0, true.into());
    Ok(Flow::results(cx.count()))
}

/// A string `message` with the place of the call `level` out in front; any other value as it is.
pub(super) fn with_place(cx: &mut Context, message: Value, level: usize) -> Result<Value> {
    if message.as_str().is_none() {
        return Ok(message);
    }
    let mut passed = 0;
    let frame = cx.running().as_thread().and_then(|thread| cx.frames_of(thread).inspect(|_| passed += 1).nth(level));
    let place = cx.place_of(frame);
    cx.charge(14 + passed);
    let place = cx.new_string(place.as_bytes())?;
    cx.join([place.into(), message].into_iter()).map(Value::from)
}
