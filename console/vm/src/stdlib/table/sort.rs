//! `table.sort`. It sorts a copy and writes that back, so an order function that fails, or that looks at the list or
//! changes it, cannot lose an element.

use super::merge::Merge;
use super::transfer::{self, Transfer};
use super::{DETOUR, MEASURED, kept_table, measured_length, plain_length};
use crate::stdlib::work::{QUANTUM, kept_integer};
use crate::{Context, Error, Flow, Function, Result, Table, Value, arith, library};

// The stages after MEASURED.
const ANSWERED: u32 = 1;
const RESTED: u32 = 2;
const DOUBTED: u32 = 3;
const LOADING: u32 = 4;
const STORING: u32 = LOADING + transfer::STAGES;

// Slots.
const LIST: usize = 0;
const ORDER: usize = 1;
const COPY: usize = 2;
const STATE: usize = 3;

/// Cycles for a comparison, beside the order function.
const COMPARISON: u64 = 2;

/// Lists: tables whose keys are 1 to `#list`.
#[library("table")]
pub mod natives {
    use super::*;

    /// Sorts a list in place, by `<` or by `less(a, b)`, which says whether `a` must come before `b`. Equal elements
    /// keep their order.
    #[cost(4, "4 + 2 per element + 2 per comparison (about n log2 n of them; n when nearly in order)")]
    #[resume(resume)]
    fn sort(cx: &mut Context, list: Table, less: Option<Function>) -> Result<Flow> {
        cx.set_count(COPY);
        cx.set_slot(ORDER, less.map_or(Value::NIL, Value::from));
        match plain_length(cx, list) {
            Some(length) => load(cx, length),
            None => cx.length(list.into(), MEASURED),
        }
    }
}

fn resume(cx: &mut Context, stage: u32) -> Result<Flow> {
    if stage != ANSWERED {
        return resume_rarely(cx, stage);
    }
    let (less, mut merge, copy) = (cx.pop().is_truthy(), unpark(cx), kept_table(cx.slot(COPY)));
    merge.answer(cx.items_mut(copy), less);
    park(cx, &merge);
    match merge.question() {
        Some(pair) => ask(cx, pair, ANSWERED),
        None => advance(cx),
    }
}

#[inline(never)]
fn resume_rarely(cx: &mut Context, stage: u32) -> Result<Flow> {
    match stage {
        RESTED => advance(cx),
        MEASURED => measured_length(cx).and_then(|length| load(cx, length)),
        DOUBTED if cx.pop().is_truthy() => Err(Error::new("invalid order function for sorting")),
        DOUBTED => store(cx, unpark(cx).len()),
        LOADING..STORING => Transfer::resume(cx, stage, LOADING)?.map_or_else(|| advance(cx), Ok),
        _ => Ok(Transfer::resume(cx, stage, STORING)?.unwrap_or(Flow::results(0))),
    }
}

fn load(cx: &mut Context, length: i64) -> Result<Flow> {
    if length < 2 {
        return Ok(Flow::results(0));
    }
    if length >= i32::MAX.into() {
        return Err(Error::argument(1, "array too big"));
    }
    // The filling keeps the copy a list of this size, even if nils are loaded into it.
    let copy = cx.new_list(std::iter::repeat_n(Value::from(false), Merge::room(length as usize)))?;
    cx.push(copy.into());
    cx.set_count(STATE + 4);
    park(cx, &Merge::new(length as usize));
    let transfer = Transfer::new(kept_table(cx.slot(LIST)), 1, length.cast_unsigned(), copy, 1);
    transfer.advance(cx, LOADING)?.map_or_else(|| advance(cx), Ok)
}

fn store(cx: &mut Context, length: usize) -> Result<Flow> {
    let transfer = Transfer::new(kept_table(cx.slot(COPY)), 1, length as u64, kept_table(cx.slot(LIST)), 1);
    Ok(transfer.advance(cx, STORING)?.unwrap_or(Flow::results(0)))
}

fn advance(cx: &mut Context) -> Result<Flow> {
    let mut merge = unpark(cx);
    let rests = cx.slot(ORDER).is_nil() && compare_directly(cx, &mut merge);
    park(cx, &merge);
    match merge.question() {
        Some(_) if rests => Ok(Flow::proceed(RESTED)),
        Some(pair) => ask(cx, pair, ANSWERED),
        // Either the list was in reverse, or the function says "less" to anything. Lua lets that pass below 4 elements.
        None if merge.is_unanimous() && merge.len() >= 4 => ask(cx, (merge.len() - 1, 0), DOUBTED),
        None => store(cx, merge.len()),
    }
}

#[inline(always)]
fn park(cx: &mut Context, merge: &Merge) {
    for (offset, word) in merge.to_words().into_iter().enumerate() {
        cx.set_slot(STATE + offset, word.into());
    }
}

#[inline(always)]
fn unpark(cx: &Context) -> Merge {
    let word = |offset| kept_integer(cx.slot(STATE + offset));
    Merge::from_words([word(0), word(1), word(2), word(3)])
}

/// Has the VM compare two items of the copy.
#[inline(always)]
fn ask(cx: &mut Context, (first, second): (usize, usize), stage: u32) -> Result<Flow> {
    let (items, order) = (cx.items(kept_table(cx.slot(COPY))), cx.slot(ORDER));
    let (first, second) = (items[first].get(), items[second].get());
    if order.is_nil() {
        cx.charge(DETOUR);
        return cx.less(first, second, stage);
    }
    cx.charge(COMPARISON);
    cx.call_on(order, [first, second], stage)
}

/// Sorts for as long as it meets only numbers or only strings, and says whether it stopped for the end of its quantum.
#[inline(always)]
fn compare_directly(cx: &mut Context, merge: &mut Merge) -> bool {
    let (copy, mut spent) = (kept_table(cx.slot(COPY)), 0);
    let items = cx.items_mut(copy);
    while spent < QUANTUM
        && let Some((first, second)) = merge.question()
        && let (Some(first), Some(second)) = (items[first].get().as_number(), items[second].get().as_number())
    {
        merge.answer(items, arith::less(first, second));
        spent += COMPARISON;
    }
    while spent < QUANTUM
        && let Some((first, second)) = merge.question()
        && let [Some(first), Some(second)] = [first, second].map(|item| cx.items(copy)[item].get().as_str())
    {
        let (first, second) = (cx.bytes(first), cx.bytes(second));
        spent += COMPARISON + first.len().min(second.len()) as u64 / 64;
        let less = first < second;
        merge.answer(cx.items_mut(copy), less);
    }
    cx.charge(spent);
    spent >= QUANTUM
}
