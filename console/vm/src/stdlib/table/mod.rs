//! The `table` library. Each function works on plain lists directly, and goes through the VM, one element at a time,
//! only where a metamethod has a say.

pub mod edit;
pub mod gather;
mod merge;
pub mod sort;
mod transfer;

use crate::{Argument, Context, Error, Name, Result, Table, Value};

/// The stage after a call of `__len`.
const MEASURED: u32 = 0;

/// Cycles for putting a function aside and taking it up again around a metamethod.
const DETOUR: u64 = 4;

/// `#list`, unless `__len` must be called.
#[inline(always)]
fn plain_length(cx: &Context, list: Table) -> Option<i64> {
    cx.metamethod(list.into(), Name::LEN).is_nil().then(|| cx.len(list) as i64)
}

/// Takes what `__len` gave.
fn measured_length(cx: &mut Context) -> Result<i64> {
    let length = cx.pop();
    cx.charge(DETOUR);
    i64::read(cx, length).map_err(|_| Error::new("object length is not an integer"))
}

/// `list[index]`, unless `__index` must be asked.
#[inline(always)]
fn plain_get(cx: &Context, list: Table, index: i64) -> Option<Value> {
    let value = cx.get_index(list, index);
    (!value.is_nil() || cx.metamethod(list.into(), Name::INDEX).is_nil()).then_some(value)
}

/// Does `list[index] = value` and says so, unless `__newindex` must be asked.
#[inline(always)]
fn plain_set(cx: &mut Context, list: Table, index: i64, value: Value) -> Result<bool> {
    let plain = cx.metamethod(list.into(), Name::NEWINDEX).is_nil() || !cx.get_index(list, index).is_nil();
    if plain {
        cx.set_index(list, index, value)?;
    }
    Ok(plain)
}

/// Reads back a table that an earlier step left in a slot.
#[inline(always)]
fn kept_table(value: Value) -> Table {
    value.as_table().expect("an earlier step stored a table")
}
