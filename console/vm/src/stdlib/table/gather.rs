//! `table.concat`, `table.pack` and `table.unpack`.

use super::{DETOUR, MEASURED, kept_table, measured_length, plain_get, plain_length};
use crate::stdlib::work::{Text, kept_integer};
use crate::{Context, Error, Flow, Rest, Result, Str, Table, Value, library};

// The stages after MEASURED.
const FETCHED: u32 = 1;
const RESTED: u32 = 2;

/// Lists: tables whose keys are 1 to `#list`.
#[library("table")]
pub mod natives {
    use super::*;

    /// The strings and numbers from `list[i]` to `list[j]`, or all of them, joined by `separator`.
    #[cost(3, "3 + 1 per element + the text of its numbers")]
    #[resume(resume_concat)]
    #[returns("string")]
    fn concat(cx: &mut Context, list: Table, separator: Option<Str>, i: Option<i64>, j: Option<i64>) -> Result<Flow> {
        let Some(last) = j.or_else(|| plain_length(cx, list)) else { return cx.length(list.into(), MEASURED) };
        Join { list, separator, next: i.unwrap_or(1), last, earlier: Value::NIL }.advance(cx, None)
    }

    /// A list of the values, with their number in the field `n`.
    #[cost(4)]
    fn pack(cx: &mut Context, values: Rest) -> Result<Table> {
        let list = cx.new_table(values.slots().len(), 1)?;
        let items = cx.env.stack.values(cx.slot_address(0), cx.count());
        cx.set_items(list, 0, items)?;
        cx.set_field(list, "n", values.slots().len())?;
        Ok(list)
    }

    /// The values from `list[i]` to `list[j]`, or all of them.
    #[cost(1, "1 + 1 per value")]
    #[resume(resume_unpack)]
    #[returns("any...")]
    fn unpack(cx: &mut Context, list: Table, i: Option<i64>, j: Option<i64>) -> Result<Flow> {
        let Some(last) = j.or_else(|| plain_length(cx, list)) else { return cx.length(list.into(), MEASURED) };
        begin_unpack(cx, list, i.unwrap_or(1), last)
    }
}

/// The part of a `concat` that is still to do.
struct Join {
    list: Table,
    separator: Option<Str>,
    next: i64,
    last: i64,
    /// The output of earlier steps.
    earlier: Value,
}

impl Join {
    /// Goes on from the next element, which `__index` may have given already.
    fn advance(mut self, cx: &mut Context, mut fetched: Option<Value>) -> Result<Flow> {
        Text::compose(cx, |cx, text| {
            let began = cx.cycles();
            while self.next <= self.last {
                let Some(value) = fetched.take().or_else(|| plain_get(cx, self.list, self.next)) else {
                    self.park(cx, text)?;
                    return cx.index(self.list.into(), self.next.into(), FETCHED);
                };
                cx.charge(1);
                if !text.push_value(cx, value)? {
                    return Err(unjoinable(value, self.next));
                }
                if self.next == self.last {
                    break;
                }
                self.next += 1;
                if let Some(separator) = self.separator {
                    text.push(cx.bytes(separator))?;
                }
                if text.fills_step(cx.cycles() - began) {
                    self.park(cx, text)?;
                    return Ok(Flow::proceed(RESTED));
                }
            }
            let joined = text.finish(cx, self.earlier)?;
            cx.push(joined.into());
            Ok(Flow::results(1))
        })
    }

    fn park(&self, cx: &mut Context, text: &mut Text) -> Result<()> {
        let earlier = text.park(cx, self.earlier)?;
        cx.charge(DETOUR);
        cx.set_count(1);
        for kept in [self.separator.map_or(Value::NIL, Value::from), self.next.into(), self.last.into(), earlier] {
            cx.push(kept);
        }
        Ok(())
    }
}

#[cold]
fn unjoinable(value: Value, index: i64) -> Error {
    Error::new(format!("invalid value ({}) at index {index} in table for 'concat'", value.type_name()))
}

fn resume_concat(cx: &mut Context, stage: u32) -> Result<Flow> {
    let fetched = (stage == FETCHED).then(|| cx.pop());
    let (last, earlier) =
        if stage == MEASURED { (measured_length(cx)?, Value::NIL) } else { (kept_integer(cx.slot(3)), cx.slot(4)) };
    let next = cx.argument::<Option<i64>>(2)?.unwrap_or(1);
    Join { list: kept_table(cx.slot(0)), separator: cx.argument(1)?, next, last, earlier }.advance(cx, fetched)
}

/// The values pile up above the list and its first and last index.
const BELOW_VALUES: usize = 3;

#[inline(always)]
fn begin_unpack(cx: &mut Context, list: Table, first: i64, last: i64) -> Result<Flow> {
    if first > last {
        return Ok(Flow::results(0));
    }
    cx.set_count(1);
    cx.push(first.into());
    cx.push(last.into());
    let too_many = || Error::new("too many results to unpack");
    let further = i32::try_from(last.abs_diff(first)).map_err(|_| too_many())?;
    cx.reserve(further as usize + 1).map_err(|_| too_many())?;
    cx.charge(further as u64 + 1);
    push_elements(cx, list, first, last)
}

#[inline(always)]
fn push_elements(cx: &mut Context, list: Table, first: i64, last: i64) -> Result<Flow> {
    for done in (cx.count() - BELOW_VALUES) as i64..last - first + 1 {
        let Some(value) = plain_get(cx, list, first + done) else {
            cx.charge(DETOUR);
            return cx.index(list.into(), (first + done).into(), FETCHED);
        };
        cx.push(value);
    }
    Ok(Flow::results(cx.count() - BELOW_VALUES))
}

fn resume_unpack(cx: &mut Context, stage: u32) -> Result<Flow> {
    let list = kept_table(cx.slot(0));
    if stage == MEASURED {
        let (last, first) = (measured_length(cx)?, cx.argument::<Option<i64>>(1)?);
        return begin_unpack(cx, list, first.unwrap_or(1), last);
    }
    let (first, last) = (kept_integer(cx.slot(1)), kept_integer(cx.slot(2)));
    cx.reserve((last - first) as usize + 1 + BELOW_VALUES - cx.count())?;
    push_elements(cx, list, first, last)
}
