//! The `coroutine` library.

use super::control::{protected, with_place};
use crate::exec::Status;
use crate::heap::Root;
use crate::{Context, Error, Flow, Function, Name, Rest, Result, Results, Str, Thread, Value, library};

/// Coroutines. One that runs out of cycles is paused with everything else, and cannot tell.
#[library("coroutine")]
pub mod natives {
    use super::*;

    /// A new coroutine that will run `f`.
    #[cost(2)]
    #[returns("thread")]
    fn create(cx: &mut Context, f: Function) -> Result<Value> {
        cx.new_thread(f.into(), Status::Fresh)
    }

    /// Runs `co` until it yields or ends. Returns true and its values, or false and its error.
    #[cost(4, "4 + 1 for each 4 values on its stack")]
    #[returns("boolean", "...")]
    #[resume(protected)]
    fn resume(cx: &mut Context, co: Thread, _values: Rest) -> Result<Flow> {
        match cx.refusal(co) {
            Some(refusal) => (false, refusal).deliver(cx),
            None => cx.resume(co, 1, 0),
        }
    }

    /// Suspends the running coroutine. Returns the values that it is resumed with.
    #[cost(4, "4 + 1 for each 4 values on its stack")]
    #[name("yield")]
    fn suspend(cx: &mut Context, _values: Rest) -> Result<Flow> {
        cx.suspend()
    }

    /// A function that resumes a new coroutine running `f`, and raises its errors.
    #[cost(4)]
    #[returns("function")]
    fn wrap(cx: &mut Context, f: Function) -> Result<Value> {
        let thread = cx.new_thread(f.into(), Status::Fresh)?;
        cx.bind("coroutine.wrapped", &[thread])
    }

    /// What `wrap` returns.
    #[cost(4)]
    #[hidden]
    #[resume(unwrapped)]
    fn wrapped(cx: &mut Context, _values: Rest) -> Result<Flow> {
        let thread = Thread(cx.bound(0).bits as u32);
        cx.refusal(thread).map_or_else(|| cx.resume(thread, 0, 0), |refusal| Err(Error::new(refusal)))
    }

    fn unwrapped(cx: &mut Context, stage: u32) -> Result<Flow> {
        const FAILED: u32 = 1;
        let thread = Thread(cx.bound(0).bits as u32);
        let error = match stage {
            0 => return Ok(Flow::results(cx.count() - 1)),
            FAILED if cx.status(thread) == Status::Failed => return cx.close_coroutine(thread, FAILED),
            FAILED => cx.pop(),
            _ => cx.finish_closing().unwrap_or(Value::NIL),
        };
        let is_memory = error.as_str() == Some(Name::NO_MEMORY);
        Err(Error::value(if is_memory { error } else { with_place(cx, error, 1)? }))
    }

    /// `"running"`, `"normal"`, `"suspended"` or `"dead"`.
    #[cost(1)]
    fn status(cx: &Context, co: Thread) -> Str {
        status_name(cx, co)
    }

    /// The running coroutine, and whether it is the main one.
    #[cost(1)]
    #[returns("thread", "boolean")]
    fn running(cx: &Context) -> (Value, bool) {
        (cx.running(), cx.core.thread.resumers.is_empty())
    }

    /// Whether `co`, or the running coroutine, can yield.
    #[cost(1 + (cx.core.thread.base - cx.core.thread.resumers.last().unwrap_or(&cx.core.thread.base)) as u64 / 8, "1 + 1 for each 4 values on its stack")]
    fn isyieldable(cx: &Context, co: Option<Thread>) -> bool {
        match co.filter(|&co| Some(co) != cx.running().as_thread()) {
            Some(other) => Some(other) != cx.root(Root::MainThread).as_thread(),
            None => !cx.core.thread.resumers.is_empty() && cx.is_yieldable(),
        }
    }

    /// Ends a suspended or dead coroutine, and closes its variables. Returns true, or false and an error.
    #[cost(4, "4 + 1 for each 4 values on its stack")]
    #[returns("boolean", "any")]
    #[resume(closed)]
    fn close(cx: &mut Context, co: Thread) -> Result<Flow> {
        match cx.status(co) {
            Status::Active => Err(Error::new(format!("cannot close a {} coroutine", cx.excerpt(status_name(cx, co))))),
            Status::Suspended | Status::Failed => cx.close_coroutine(co, 0),
            Status::Fresh | Status::Dead => {
                cx.discard(co);
                true.deliver(cx)
            }
        }
    }

    fn closed(cx: &mut Context, _: u32) -> Result<Flow> {
        match cx.finish_closing() {
            Some(error) => (false, error).deliver(cx),
            None => true.deliver(cx),
        }
    }
}

fn status_name(cx: &Context, thread: Thread) -> Str {
    match cx.status(thread) {
        Status::Fresh | Status::Suspended => Name::SUSPENDED,
        Status::Active if cx.running().as_thread() == Some(thread) => Name::RUNNING,
        Status::Active => Name::NORMAL,
        Status::Dead | Status::Failed => Name::DEAD,
    }
}
