//! Copying a range of elements between tables, or within one, in resumable steps.

use super::{DETOUR, kept_table, plain_get, plain_set};
use crate::stdlib::work::{QUANTUM, kept_integer};
use crate::{Context, Flow, Name, Result, Table, Value};

// Stages, counted from the first that the caller sets aside. Above the transfer's own slots is one more value.
const READ: u32 = 0;
const WRITTEN: u32 = 1;
const RESTED: u32 = 2;
/// How many stages the caller must set aside.
pub const STAGES: u32 = 3;

/// The part of a copy that is still to do.
pub struct Transfer {
    source: Table,
    target: Table,
    from: i64,
    to: i64,
    left: u64,
    /// 1, or -1 where copying forwards would overwrite what is still to be read.
    step: i64,
}

impl Transfer {
    /// Copies `count` elements from `source[from]` on to `target[to]` on.
    #[inline]
    pub fn new(source: Table, from: i64, count: u64, target: Table, to: i64) -> Self {
        let backwards = source == target && to > from && to.abs_diff(from) < count;
        let (first, step) = if backwards { (count - 1, -1) } else { (0, 1) };
        let (from, to) = (from.wrapping_add_unsigned(first), to.wrapping_add_unsigned(first));
        Self { source, target, from, to, left: count, step }
    }

    /// Gives nothing when the copy is complete. Otherwise the caller must return the flow, and call
    /// [`Transfer::resume`] at the stages from `first_stage` on.
    pub fn advance(mut self, cx: &mut Context, first_stage: u32) -> Result<Option<Flow>> {
        let began = cx.cycles();
        while self.left > 0 && !self.finish_as_block(cx)? {
            if cx.cycles() - began >= QUANTUM {
                self.park(cx);
                cx.push(Value::NIL);
                return Ok(Some(Flow::proceed(first_stage + RESTED)));
            }
            cx.charge(2);
            let Some(value) = plain_get(cx, self.source, self.from) else {
                self.park(cx);
                return cx.index(self.source.into(), self.from.into(), first_stage + READ).map(Some);
            };
            if let Some(flow) = self.write(cx, value, first_stage)? {
                return Ok(Some(flow));
            }
        }
        Ok(None)
    }

    /// Goes on as [`Transfer::advance`] does.
    pub fn resume(cx: &mut Context, stage: u32, first_stage: u32) -> Result<Option<Flow>> {
        let answer = cx.pop();
        let [step, left, to, from] = [(); 4].map(|()| kept_integer(cx.pop()));
        let [target, source] = [(); 2].map(|()| kept_table(cx.pop()));
        let mut transfer = Self { source, target, from, to, left: left.cast_unsigned(), step };
        if stage - first_stage == READ
            && let Some(flow) = transfer.write(cx, answer, first_stage)?
        {
            return Ok(Some(flow));
        }
        transfer.advance(cx, first_stage)
    }

    #[inline]
    fn write(&mut self, cx: &mut Context, value: Value, first_stage: u32) -> Result<Option<Flow>> {
        let to = self.to;
        (self.from, self.to, self.left) =
            (self.from.wrapping_add(self.step), to.wrapping_add(self.step), self.left - 1);
        if plain_set(cx, self.target, to, value)? {
            return Ok(None);
        }
        self.park(cx);
        cx.assign(self.target.into(), to.into(), value, first_stage + WRITTEN).map(Some)
    }

    /// Does the rest as one block, if it is between plain lists and either stays inside both or fills an empty one.
    #[inline]
    fn finish_as_block(&self, cx: &mut Context) -> Result<bool> {
        let Self { source, target, left, .. } = *self;
        let before = if self.step < 0 { left } else { 1 };
        let [from, to] = [self.from.cast_unsigned().wrapping_sub(before), self.to.cast_unsigned().wrapping_sub(before)];
        let fills = to == 0 && cx.len(target) == 0;
        let is_inside = |list, start: u64| start.saturating_add(left) <= cx.len(list) as u64;
        if !(is_inside(source, from) && (fills || is_inside(target, to)))
            || !cx.metamethod(source.into(), Name::INDEX).is_nil()
            || !cx.metamethod(target.into(), Name::NEWINDEX).is_nil()
        {
            return Ok(false);
        }
        let (from, to, count) = (from as usize, to as usize, left as usize);
        cx.charge(left / 4);
        if fills {
            cx.set_items(target, 0, std::iter::repeat_n(false.into(), count))?;
        }
        if source == target {
            cx.items_mut(source).copy_within(from..from + count, to);
        } else {
            for offset in 0..count {
                let item = cx.items(source)[from + offset];
                cx.items_mut(target)[to + offset] = item;
            }
        }
        cx.trim(target);
        Ok(true)
    }

    fn park(&self, cx: &mut Context) {
        cx.charge(DETOUR);
        cx.push(self.source.into());
        cx.push(self.target.into());
        for kept in [self.from, self.to, self.left.cast_signed(), self.step] {
            cx.push(kept.into());
        }
    }
}
