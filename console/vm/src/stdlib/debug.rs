//! The part of the `debug` library that shows nothing of the host.

use super::base::metatable_argument;
use crate::exec::Activation;
use crate::value::Tag;
use crate::{Context, Error, Flow, Function, Handle, Rest, Result, Results, Str, Table, Thread, Value, library};

/// Looking into calls and closures.
#[library("debug")]
pub mod natives {
    use super::*;

    /// `debug.traceback([co,] [message [, level]])`: `message`, followed by the calls in progress.
    #[cost(40, "40 + 40 for each line + 4 for each call")]
    #[returns("string")]
    fn traceback(cx: &mut Context, _arguments: Rest) -> Result<Value> {
        let (thread, first) = thread_argument(cx);
        let (message, is_running) = (cx.slot(first), cx.running().as_thread() == Some(thread));
        if !message.is_nil() && message.as_str().is_none() && message.as_number().is_none() {
            return Ok(message);
        }
        let level =
            cx.argument::<Option<i64>>(first + 1)?.unwrap_or(is_running.into()).try_into().unwrap_or(usize::MAX);
        let mut passed = 0;
        let frames = cx.traceback(cx.frames_of(thread).inspect(|_| passed += 1).skip(level));
        cx.charge(4 * passed + 40 * frames.len() as u64);
        let start = if message.is_nil() { "stack traceback:" } else { "\nstack traceback:" };
        let text = frames.iter().fold(String::from(start), |text, frame| format!("{text}\n\t{frame}"));
        let text = cx.new_string(text.as_bytes())?.into();
        cx.join([message, text].into_iter().filter(|part| !part.is_nil())).map(Value::from)
    }

    /// `debug.getinfo([co,] f [, what])`: a table about the function `f`, or about the call `f` levels out.
    #[cost(120, "120 + 1 for each level + the memory")]
    fn getinfo(cx: &mut Context, _arguments: Rest) -> Result<Option<Table>> {
        let (thread, first) = thread_argument(cx);
        let what = cx.argument::<Option<Str>>(first + 1)?.map_or("flnSrtu".into(), |what| cx.excerpt(what));
        if what.chars().any(|option| !"flnSrtuL".contains(option)) {
            return Err(Error::argument(first + 2, "invalid option"));
        }
        let (function, call, caller) = match cx.slot(first) {
            function if function.is_function() => (function, None, None),
            _ => {
                let level = usize::try_from(cx.argument::<i64>(first)?).unwrap_or(usize::MAX);
                let mut passed = 0;
                let calls: Vec<_> = cx.frames_of(thread).inspect(|_| passed += 1).skip(level).take(2).collect();
                cx.charge(passed);
                let Some(&call) = calls.first() else { return Ok(None) };
                (call.function, Some(call), calls.get(1).copied())
            }
        };
        describe(cx, function, call, caller, &what).map(Some)
    }

    /// The name and value of upvalue number `index` of `f`.
    #[cost(4)]
    #[returns("string?", "any")]
    fn getupvalue(cx: &mut Context, f: Function, index: i64) -> Result<Flow> {
        let Some((cell, name)) = upvalue(cx, f, index) else { return Ok(Flow::results(0)) };
        (name, cx.boxed(cell)).deliver(cx)
    }

    /// Sets upvalue number `index` of `f`, and returns its name.
    #[cost(4)]
    fn setupvalue(cx: &mut Context, f: Function, index: i64, value: Value) -> Option<Vec<u8>> {
        let (cell, name) = upvalue(cx, f, index)?;
        cx.set_boxed(cell, value);
        Some(name)
    }

    /// A value that is the same for upvalues that are the same variable.
    #[cost(4)]
    fn upvalueid(cx: &mut Context, f: Function, index: i64) -> Option<Handle> {
        let is_bound = f.0.tag == Tag::BOUND && (1..=cx.header(f.0.address()).size.into()).contains(&index);
        let owner = if is_bound { f.0.address() } else { upvalue(cx, f, index)?.0 };
        Some(Handle { class: 0, id: cx.serial(owner) })
    }

    /// Makes upvalue number `index` of `f` the same variable as number `other_index` of `other`.
    #[cost(8)]
    fn upvaluejoin(cx: &mut Context, f: Function, index: i64, other: Function, other_index: i64) -> Result<()> {
        upvalue(cx, f, index).ok_or_else(|| Error::argument(2, "invalid upvalue index"))?;
        let (cell, _) = upvalue(cx, other, other_index).ok_or_else(|| Error::argument(4, "invalid upvalue index"))?;
        cx.set_upvalue(f.0.address(), index as usize - 1, cell);
        Ok(())
    }

    /// The metatable of `value`, even if it has a `__metatable`. That of a handle stays hidden.
    #[cost(1)]
    fn getmetatable(cx: &Context, value: Value) -> Option<Table> {
        cx.metatable(value).filter(|_| value.as_handle().is_none())
    }

    /// Sets the metatable of a table, or of every value of another type, and returns `value`.
    #[cost(1)]
    fn setmetatable(cx: &mut Context, value: Value, _metatable: Option<Value>) -> Result<Value> {
        if value.as_handle().is_some() {
            return Err(Error::new("cannot change a protected metatable"));
        }
        let metatable = metatable_argument(cx)?;
        cx.set_any_metatable(value, metatable);
        Ok(value)
    }
}

/// The coroutine that is meant, and the slot of the first argument after it.
fn thread_argument(cx: &Context) -> (Thread, usize) {
    cx.slot(0).as_thread().map_or((Thread(cx.running().bits as u32), 0), |thread| (thread, 1))
}

/// The box and the name of an upvalue of a Lua function.
fn upvalue(cx: &Context, Function(function): Function, number: i64) -> Option<(usize, Vec<u8>)> {
    let (unit, proto) = (function.tag == Tag::CLOSURE).then(|| cx.proto_of(function.address()))?;
    let index = usize::try_from(number).ok()?.checked_sub(1)?;
    let name = unit.chunk.protos[proto].upvalues.get(index)?.name;
    Some((cx.upvalue(function.address(), index), unit.chunk.text(name).into()))
}

fn describe(
    cx: &mut Context,
    function: Value,
    call: Option<Activation>,
    caller: Option<Activation>,
    what: &str,
) -> Result<Table> {
    let info = cx.new_table(0, 16)?;
    let lua = (function.tag == Tag::CLOSURE).then(|| cx.proto_of(function.address()));
    let lua = lua.map(|(unit, proto)| (unit.clone(), proto));
    let lua = lua.as_ref().map(|(unit, proto)| (unit, &unit.chunk.protos[*proto]));
    if what.contains('S') {
        cx.set_field(info, "source", lua.map_or(b"=[C]".into(), |(unit, _)| unit.chunk.source.clone()))?;
        cx.set_field(info, "short_src", lua.map_or("[C]".into(), |(unit, _)| unit.chunk.file.clone()))?;
        let lines =
            lua.map_or(
                [-1; 2],
                |(_, proto)| if proto.line == 0 { [0; 2] } else { [proto.line, proto.last_line].map(i64::from) },
            );
        cx.set_field(info, "linedefined", lines[0])?;
        cx.set_field(info, "lastlinedefined", lines[1])?;
        cx.set_field(info, "what", lua.map_or("C", |(_, proto)| if proto.line == 0 { "main" } else { "Lua" }))?;
    }
    if what.contains('l') {
        let line = lua.zip(call.and_then(|call| call.pc)).map_or(-1, |((unit, _), pc)| i64::from(unit.line_at(pc)));
        cx.set_field(info, "currentline", line)?;
    }
    if what.contains('u') {
        cx.set_field(info, "nups", lua.map_or(0, |(_, proto)| proto.upvalues.len()))?;
        cx.set_field(info, "nparams", lua.map_or(0, |(_, proto)| proto.params))?;
        cx.set_field(info, "isvararg", lua.is_none_or(|(_, proto)| proto.vararg))?;
    }
    if what.contains('n') {
        let (kind, name) = call.zip(caller).and_then(|(call, caller)| cx.name_of_call(&call, &caller)).unzip();
        cx.set_field(info, "namewhat", kind.unwrap_or(""))?;
        cx.set_field(info, "name", name)?;
    }
    if what.contains('t') {
        cx.set_field(info, "istailcall", call.is_some_and(|call| call.link.is_tail_call()))?;
    }
    if what.contains('f') {
        cx.set_field(info, "func", function)?;
    }
    if let Some((unit, proto)) = lua.filter(|_| what.contains('L')) {
        let lines = cx.new_table(0, 0)?;
        cx.charge(proto.code.len() as u64);
        unit.chunk.code_of(proto).iter().try_for_each(|coded| cx.set_index(lines, coded.line.into(), true))?;
        cx.set_field(info, "activelines", lines)?;
    }
    Ok(info)
}
