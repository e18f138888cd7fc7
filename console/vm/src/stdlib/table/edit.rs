//! `table.insert`, `table.remove` and `table.move`.

use super::transfer::Transfer;
use super::{MEASURED, kept_table, measured_length, plain_get, plain_length, plain_set};
use crate::stdlib::work::kept_integer;
use crate::{Context, Error, Flow, Rest, Result, Table, Value, library};

// The stages after MEASURED.
const FETCHED: u32 = 1;
const STORED: u32 = 2;
const SHIFTING: u32 = 3;

// The slots of `insert` and `remove` once the arguments are checked.
const LIST: usize = 0;
const POSITION: usize = 1;
const VALUE: usize = 2;

/// Lists: tables whose keys are 1 to `#list`.
#[library("table")]
pub mod natives {
    use super::*;

    /// `table.insert(list, value)` appends. `table.insert(list, position, value)` moves later elements up.
    #[cost(1, "1; with a position 3 + 1 per 4 elements moved")]
    #[resume(resume_insert)]
    fn insert(cx: &mut Context, list: Table, arguments: Rest) -> Result<Flow> {
        match plain_length(cx, list) {
            Some(length) => make_room(cx, list, length, arguments.slots().len()),
            None => cx.length(list.into(), MEASURED),
        }
    }

    /// Takes out and returns the element at `position`, or the last one, and moves later elements down.
    #[cost(2, "2 + 1 per 4 elements moved")]
    #[resume(resume_remove)]
    #[returns("any")]
    fn remove(cx: &mut Context, list: Table, position: Option<i64>) -> Result<Flow> {
        match plain_length(cx, list) {
            Some(length) => take_out(cx, list, length, position),
            None => cx.length(list.into(), MEASURED),
        }
    }

    /// Copies `source[first]` to `source[last]` into `target`, or into `source`, from position `to` on. The ranges may
    /// overlap. Returns the table that was written.
    #[cost(2, "2 + 1 per 4 elements inside lists or into an empty one, otherwise 2 per element")]
    #[name("move")]
    #[resume(resume_move)]
    #[returns("table")]
    fn copy(cx: &mut Context, source: Table, first: i64, last: i64, to: i64, target: Option<Table>) -> Result<Flow> {
        let count = i64::try_from((i128::from(last) - i128::from(first) + 1).max(0));
        let count = count.map_err(|_| Error::argument(3, "too many elements to move"))?;
        if count > 0 && to.checked_add(count - 1).is_none() {
            return Err(Error::argument(4, "destination wrap around"));
        }
        let target = target.unwrap_or(source);
        cx.push(target.into());
        let transfer = Transfer::new(source, first, count.cast_unsigned(), target, to);
        Ok(transfer.advance(cx, SHIFTING)?.unwrap_or(Flow::results(1)))
    }
}

fn resume_move(cx: &mut Context, stage: u32) -> Result<Flow> {
    Ok(Transfer::resume(cx, stage, SHIFTING)?.unwrap_or(Flow::results(1)))
}

/// Refuses a position outside 1 to `length + 1`, and says how many elements are at it or after it.
#[inline(always)]
fn elements_from(position: i64, length: i64) -> Result<u64> {
    if position < 1 || position - 1 > length {
        return Err(Error::argument(2, "position out of bounds"));
    }
    Ok(length.abs_diff(position - 1))
}

#[inline(always)]
fn make_room(cx: &mut Context, list: Table, length: i64, arguments: usize) -> Result<Flow> {
    match arguments {
        1 => store(cx, list, length.wrapping_add(1), cx.slot(1), 0),
        2 => {
            let position = cx.argument::<i64>(POSITION)?;
            cx.set_slot(POSITION, position.into());
            let shift = Transfer::new(list, position, elements_from(position, length)?, list, position.wrapping_add(1));
            shift.advance(cx, SHIFTING)?.map_or_else(|| store(cx, list, position, cx.slot(VALUE), 0), Ok)
        }
        _ => Err(Error::new("wrong number of arguments to 'insert'")),
    }
}

/// Does the last assignment of a function, which then returns the values in its top slots.
#[inline(always)]
fn store(cx: &mut Context, list: Table, index: i64, value: Value, results: usize) -> Result<Flow> {
    if plain_set(cx, list, index, value)? {
        return Ok(Flow::results(results));
    }
    cx.assign(list.into(), index.into(), value, STORED)
}

fn resume_insert(cx: &mut Context, stage: u32) -> Result<Flow> {
    let list = kept_table(cx.slot(LIST));
    match stage {
        MEASURED => {
            let length = measured_length(cx)?;
            make_room(cx, list, length, cx.count() - 1)
        }
        STORED => Ok(Flow::results(0)),
        _ => match Transfer::resume(cx, stage, SHIFTING)? {
            Some(flow) => Ok(flow),
            None => store(cx, list, kept_integer(cx.slot(POSITION)), cx.slot(VALUE), 0),
        },
    }
}

#[inline(always)]
fn take_out(cx: &mut Context, list: Table, length: i64, position: Option<i64>) -> Result<Flow> {
    let position = position.unwrap_or(length);
    if position != length {
        elements_from(position, length)?;
    }
    let last = length.max(position);
    match plain_get(cx, list, position) {
        Some(value) => close_gap(cx, list, position, last, value),
        None => {
            cx.push(position.into());
            cx.push(last.into());
            cx.index(list.into(), position.into(), FETCHED)
        }
    }
}

/// Moves the elements up to `last` down over `position`, where `value` was.
#[inline(always)]
fn close_gap(cx: &mut Context, list: Table, position: i64, last: i64, value: Value) -> Result<Flow> {
    if position < last {
        cx.set_count(POSITION);
        cx.push(last.into());
        cx.push(value);
        if let Some(flow) =
            Transfer::new(list, position + 1, last.abs_diff(position), list, position).advance(cx, SHIFTING)?
        {
            return Ok(flow);
        }
    } else {
        cx.push(value);
    }
    store(cx, list, last, Value::NIL, 1)
}

fn resume_remove(cx: &mut Context, stage: u32) -> Result<Flow> {
    let list = kept_table(cx.slot(LIST));
    match stage {
        MEASURED => {
            let (length, position) = (measured_length(cx)?, cx.argument(POSITION)?);
            take_out(cx, list, length, position)
        }
        FETCHED => {
            let (value, last, position) = (cx.pop(), kept_integer(cx.pop()), kept_integer(cx.pop()));
            close_gap(cx, list, position, last, value)
        }
        STORED => {
            cx.pop();
            Ok(Flow::results(1))
        }
        _ => match Transfer::resume(cx, stage, SHIFTING)? {
            Some(flow) => Ok(flow),
            None => store(cx, list, kept_integer(cx.slot(POSITION)), Value::NIL, 1),
        },
    }
}
