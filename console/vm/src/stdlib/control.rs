//! The basic functions for errors and for the collector.

use crate::exec::Return;
use crate::{Context, Error, Flow, Function, Name, Rest, Result, Results, Str, Value, library};

/// The stage at which a protected call goes on after an error.
const FAILED: u32 = 1;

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

    /// Calls the `__gc` of each dead table. Their errors are dropped.
    #[cost(0)]
    #[hidden]
    #[resume(finalize_next)]
    fn finalize(cx: &mut Context) -> Result<Flow> {
        finalize_next(cx, 0)
    }

    fn finalize_next(cx: &mut Context, _: u32) -> Result<Flow> {
        let table = cx.state.to_finalize.pop_front();
        cx.core.thread.finalizer = table.map(|_| cx.core.thread.base);
        cx.set_count(0);
        let Some(table) = table else { return Ok(Flow::results(0)) };
        cx.charge(8);
        let handler = cx.metamethod(table, Name::GC);
        Ok(if handler.is_function() { cx.push_call(handler, [table], Return::Guarded, 0) } else { Flow::proceed(0) })
    }

    /// Controls the collector: `"collect"` (the default) and `"step"` collect everything, and `"count"` gives the
    /// KiB in use. `"stop"`, `"restart"` and `"isrunning"` work as in Lua; the tuning options change nothing.
    #[cost(2, "2; a collection + 1 for each 8 bytes that it keeps and each 64 that it looks at")]
    #[returns("any")]
    #[resume(collected)]
    fn collectgarbage(cx: &mut Context, option: Option<Str>, argument: Option<i64>) -> Result<Flow> {
        let option = option.map_or("collect".into(), |option| cx.excerpt(option));
        match option.as_str() {
            _ if cx.core.thread.finalizer.is_some() => Value::NIL.deliver(cx),
            "collect" | "step" => {
                let examined = cx.used_bytes() as u64;
                cx.charge(examined / 64);
                cx.collect_garbage()?;
                cx.charge_collection();
                cx.call_on(cx.native("finalize"), [], u32::from(option == "step"))
            }
            "count" => (cx.used_bytes() as f64 / 1024.0).deliver(cx),
            "isrunning" => (!cx.state.schedule.stopped).deliver(cx),
            "stop" | "restart" => {
                cx.state.schedule.stopped = option == "stop";
                cx.plan_collection();
                0.deliver(cx)
            }
            "incremental" | "generational" => {
                let was_generational = std::mem::replace(&mut cx.state.schedule.generational, option == "generational");
                (if was_generational { "generational" } else { "incremental" }).deliver(cx)
            }
            "setpause" | "setstepmul" => {
                let setting = &mut cx.core.heap.state.schedule.tuning[usize::from(option == "setstepmul")];
                std::mem::replace(setting, argument.unwrap_or(0)).deliver(cx)
            }
            _ => Err(Error::argument(1, format!("invalid option '{option}'"))),
        }
    }

    fn collected(cx: &mut Context, was_step: u32) -> Result<Flow> {
        if was_step == 1 { true.deliver(cx) } else { 0.deliver(cx) }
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
