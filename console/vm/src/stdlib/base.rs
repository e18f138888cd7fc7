//! The basic functions on values and tables.

use crate::exec::Return;
use crate::{Context, Error, Flow, Host, Mismatch, Name, Number, Rest, Result, Str, Table, Value, library, number};

/// Lua's basic functions.
#[library("")]
pub mod natives {
    use super::*;

    /// The table of global variables.
    #[constant]
    #[name("_G")]
    fn globals(cx: &mut Context) -> Table {
        cx.globals()
    }

    /// `"Lua 5.4"`.
    #[constant]
    #[name("_VERSION")]
    fn version() -> &'static str {
        "Lua 5.4"
    }

    /// The name of the type of `value`.
    #[cost(0)]
    #[name("type")]
    fn type_name(value: Value) -> Str {
        Name::of_type(value)
    }

    /// `value` as a string, through its `__tostring` if it has one.
    #[cost(1, "1, + the text of a number, + 12 for a table or function")]
    #[returns("string")]
    #[resume(spelled)]
    fn tostring(cx: &mut Context, value: Value) -> Result<Flow> {
        let handler = cx.metamethod(value, Name::TOSTRING);
        if !handler.is_nil() {
            cx.charge(4);
            return cx.call_on(handler, [value], 0);
        }
        Ok(Flow::result(cx.plain_string(value)?.into()))
    }

    fn spelled(cx: &mut Context, _: u32) -> Result<Flow> {
        let result = cx.pop();
        if result.as_str().is_none() && result.as_number().is_none() {
            return Err(Error::new("'__tostring' must return a string"));
        }
        Ok(Flow::result(cx.plain_string(result)?.into()))
    }

    /// The number that `value` is or spells, in `base` from 2 to 36 if that is given; otherwise nil.
    #[cost(value.as_str().map_or(0, |text| 2 + cx.bytes(text).len() as u64 / 4), "2 + 1 for each 4 bytes of a string")]
    fn tonumber(cx: &Context, value: Value, base: Option<i64>) -> Result<Option<Number>> {
        let Some(base) = base else { return Ok(cx.to_number(value)) };
        let text = value.as_str().ok_or_else(|| cx.mismatch(0, "string", Mismatch::Type))?;
        let base = u32::try_from(base).ok().filter(|base| (2..=36).contains(base));
        Ok(parse_in_base(cx.bytes(text), base.ok_or_else(|| Error::argument(2, "base out of range"))?))
    }

    /// Shows its arguments as one line, with tabs between them.
    #[cost(20, "20, + 2 and `tostring` for each value, + 1 for each 4 bytes")]
    #[returns()]
    #[resume(print_from)]
    fn print(cx: &mut Context, _values: Rest) -> Result<Flow> {
        print_from(cx, 0)
    }

    /// Stage `n` follows the conversion of argument `n`, from 1; the last follows the output.
    fn print_from(cx: &mut Context, stage: u32) -> Result<Flow> {
        const PRINTED: u32 = (1 << 28) - 1;
        let done = stage as usize;
        if stage == PRINTED {
            return Ok(Flow::results(0));
        }
        if done > 0 {
            let text = cx.pop();
            cx.set_slot(done - 1, text);
        }
        if done < cx.count() {
            cx.charge(2);
            return cx.tostring(cx.slot(done), stage + 1);
        }
        let texts = cx.env.stack.values(cx.slot_address(0), done);
        let line = cx.join(texts.flat_map(|text| [Name::byte(b'\t').into(), text]).skip(1))?;
        cx.call_on(cx.native("print_line"), [line.into()], PRINTED)
    }

    /// Gives a finished line to the host.
    #[cost(line.len() as u64 / 4)]
    #[hidden]
    fn print_line(host: &mut dyn Host, line: &[u8]) {
        host.print(line);
    }

    /// Does nothing: there are no warnings.
    #[cost(parts.slots().len() as u64 / 4, "1 for each 4 arguments")]
    fn warn(cx: &Context, _message: Str, parts: Rest) -> Result<()> {
        let wrong = parts.slots().find(|&at| cx.slot(at).as_str().is_none() && cx.slot(at).as_number().is_none());
        wrong.map_or(Ok(()), |at| Err(cx.mismatch(at, "string", Mismatch::Type)))
    }

    /// The arguments after the `index`th, which may count from the end; or their number, if `index` is `"#"`.
    #[cost(0)]
    fn select(cx: &mut Context, index: Value, values: Rest) -> Result<Flow> {
        let count = values.slots().len() as i64;
        if index.as_str().is_some_and(|text| cx.byte_of(text, 0) == Some(b'#')) {
            return Ok(Flow::result(count.into()));
        }
        match cx.argument::<i64>(0)? {
            index @ 1.. => Ok(Flow::results((count - (index - 1)).max(0) as usize)),
            index @ ..=-1 if index >= -count => Ok(Flow::results(-index as usize)),
            _ => Err(Error::argument(1, "index out of range")),
        }
    }

    /// The metatable of `value`, or its `__metatable`.
    #[cost(1)]
    fn getmetatable(cx: &Context, value: Value) -> Value {
        let shown = cx.metamethod(value, Name::METATABLE);
        if shown.is_nil() { cx.metatable(value).map_or(Value::NIL, Value::from) } else { shown }
    }

    /// Sets or removes the metatable of `table`, and returns `table`.
    #[cost(1)]
    fn setmetatable(cx: &mut Context, table: Table, _metatable: Option<Value>) -> Result<Table> {
        let metatable = metatable_argument(cx)?;
        if !cx.metamethod(table.into(), Name::METATABLE).is_nil() {
            return Err(Error::new("cannot change a protected metatable"));
        }
        cx.set_metatable(table, metatable);
        Ok(table)
    }

    /// `a == b`, without `__eq`.
    #[cost(cx.comparison_cost(a, b), "1 for each 64 bytes of the shorter string")]
    fn rawequal(cx: &Context, a: Value, b: Value) -> bool {
        cx.raw_equal(a, b)
    }

    /// `#value`, without `__len`.
    #[cost(0)]
    fn rawlen(cx: &Context, value: Option<Value>) -> Result<usize> {
        let length = value.and_then(|value| {
            value.as_table().map(|table| cx.len(table)).or(value.as_str().map(|text| cx.bytes(text).len()))
        });
        length.ok_or_else(|| cx.mismatch(0, "table or string", Mismatch::Type))
    }

    /// `table[key]`, without `__index`.
    #[cost(1)]
    fn rawget(cx: &mut Context, table: Table, key: Value) -> Value {
        cx.prepare_key(key);
        cx.get(table, key)
    }

    /// `table[key] = value`, without `__newindex`. Returns `table`.
    #[cost(1, "1, as SetIndex")]
    fn rawset(cx: &mut Context, table: Table, key: Value, value: Value) -> Result<Table> {
        cx.prepare_key(key);
        cx.set(table, key, value).map(|()| table)
    }

    /// The key after `key` in `table`, and its value: first the sequence, then the other keys as they were inserted.
    #[cost(1, "1 + 1 for each 8 empty places passed")]
    #[returns("any", "any")]
    fn next(cx: &mut Context, table: Table, key: Option<Value>) -> Result<Flow> {
        let key = key.unwrap_or(Value::NIL);
        cx.prepare_key(key);
        let mut cursor = cx.cursor_after(table, key).ok_or_else(|| Error::plain("invalid key to 'next'"))?;
        match cx.next_entry(table, &mut cursor) {
            Some(entry) => crate::Results::deliver(entry, cx),
            None => crate::Results::deliver(Value::NIL, cx),
        }
    }

    /// For a loop over every key of `table`, in the order of `next`, or as its `__pairs` says.
    #[cost(1)]
    #[returns("function", "table", "nil")]
    #[resume(three_results)]
    fn pairs(cx: &mut Context, table: Value) -> Result<Flow> {
        let handler = cx.metamethod(table, Name::PAIRS);
        if handler.is_nil() {
            return crate::Results::deliver((cx.env.natives.next, table, Value::NIL), cx);
        }
        cx.set_count(0);
        cx.charge(4);
        Ok(cx.push_call(handler, [table], Return::Yieldable, 0))
    }

    fn three_results(cx: &mut Context, _: u32) -> Result<Flow> {
        cx.set_count(3);
        Ok(Flow::results(3))
    }

    /// For a loop over `table[1]`, `table[2]` and so on, up to the first nil.
    #[cost(1)]
    #[returns("function", "table", "integer")]
    fn ipairs(cx: &Context, table: Value) -> (Value, Value, i64) {
        (cx.env.natives.ipairs_step, table, 0)
    }

    /// The iterator of `ipairs`.
    #[cost(2)]
    #[hidden]
    #[resume(ipairs_found)]
    fn ipairs_step(cx: &mut Context, table: Value, index: i64) -> Result<Flow> {
        let index = index.wrapping_add(1).into();
        cx.push(index);
        cx.index(table, index, 0)
    }

    fn ipairs_found(cx: &mut Context, _: u32) -> Result<Flow> {
        Ok(Flow::results(if cx.slot(cx.count() - 1).is_nil() { 1 } else { 2 }))
    }
}

/// The second argument of either `setmetatable`.
#[inline]
pub(super) fn metatable_argument(cx: &Context) -> Result<Option<Table>> {
    match cx.slot(1).as_table() {
        None if cx.count() < 2 || !cx.slot(1).is_nil() => Err(cx.mismatch(1, "nil or table", Mismatch::Type)),
        metatable => Ok(metatable),
    }
}

fn parse_in_base(text: &[u8], base: u32) -> Option<Number> {
    let (negative, digits) = number::split_sign(number::trim(text));
    let mut digits = digits.iter().map(|&digit| char::from(digit).to_digit(base).map(i64::from));
    let first = digits.next()??;
    let size = digits.try_fold(first, |size, digit| Some(size.wrapping_mul(base.into()).wrapping_add(digit?)))?;
    Some(Number::Int(if negative { size.wrapping_neg() } else { size }))
}
