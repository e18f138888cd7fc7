//! `collectgarbage`, and the calling of finalizers.

use crate::exec::Return;
use crate::{Context, Error, Flow, Name, Result, Results, Str, Value, library};

/// Lua's basic functions.
#[library("")]
pub mod natives {
    use super::*;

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
