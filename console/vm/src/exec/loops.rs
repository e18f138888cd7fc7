//! The two `for` loops.

use super::Return;
use crate::heap::Cursor;
use crate::native::Natives;
use crate::opcode::{Reg, Target};
use crate::value::Tag;
use crate::{Context, Error, Flow, Heap, Number, Result, Table, Value, arith};

/// The last value of an integer loop, if it runs at all. Stopping on equality cannot overflow.
#[inline(always)]
pub fn last_index(start: i64, limit: i64, step: i64) -> Option<i64> {
    if if step > 0 { start > limit } else { start < limit } {
        return None;
    }
    let overshoot = if step.unsigned_abs() <= 1 { 0 } else { limit.abs_diff(start) % step.unsigned_abs() };
    Some(limit.wrapping_sub((overshoot as i64).wrapping_mul(step.signum())))
}

#[inline(always)]
pub fn float_loop_runs(index: f64, limit: f64, step: f64) -> bool {
    if step > 0.0 { index <= limit } else { limit <= index }
}

/// How a generic `for` gets its values. It rides in the payload of the loop's closing value, when that is nil.
#[derive(Clone, Copy)]
pub struct Iteration(u64);

impl Iteration {
    const CALL: u64 = 0;
    const IPAIRS: u64 = 1;
    /// From here on, the cursor of a `pairs`.
    const PAIRS: u64 = 2;

    /// For a loop with these three values and no closing value.
    #[inline(always)]
    pub fn choose(natives: &Natives, function: Value, state: Value, control: Value) -> Self {
        let is = |native: Value| function.tag == Tag::NATIVE && function.bits == native.bits && state.tag == Tag::TABLE;
        Self(match control.tag {
            Tag::NIL if is(natives.next) => Self::PAIRS,
            Tag::INT if is(natives.ipairs_step) => Self::IPAIRS,
            _ => Self::CALL,
        })
    }

    #[inline(always)]
    pub fn of(closing: Value) -> Self {
        Self(if closing.is_nil() { closing.bits } else { Self::CALL })
    }

    #[inline(always)]
    pub fn as_closing(self) -> Value {
        Value { tag: Tag::NIL, bits: self.0 }
    }

    #[inline(always)]
    pub fn is_ipairs(self) -> bool {
        self.0 == Self::IPAIRS
    }

    /// The next key and value, both nil at the end; or nothing if the iterator must be called for them.
    #[inline(always)]
    pub fn advance(&mut self, heap: &mut Heap, state: Value, control: Value) -> Option<(Value, Value)> {
        let (table, end) = (Table(state.bits as u32), (Value::NIL, Value::NIL));
        match self.0 {
            Self::CALL => None,
            Self::IPAIRS => {
                let index = (control.bits as i64).wrapping_add(1);
                let value = heap.get_index(table, index);
                if value.is_nil() { (heap.table(table).meta == 0).then_some(end) } else { Some((index.into(), value)) }
            }
            _ => {
                let mut cursor = Cursor(self.0 - Self::PAIRS);
                let entry = heap.next_entry(table, &mut cursor);
                self.0 = cursor.0 + Self::PAIRS;
                Some(entry.unwrap_or(end))
            }
        }
    }
}

/// What calling an iterator costs on top of IterCall.
pub const ITERATOR_COST: u64 = 2;

fn plus(base: Reg, offset: u8) -> Reg {
    Reg(base.0 + offset)
}

impl Context<'_> {
    fn loop_number(&mut self, value: Value, what: &str) -> Result<Number> {
        self.coerce(value)
            .ok_or_else(|| Error::new(format!("bad 'for' {what} (number expected, got {})", self.kind_name(value))))
    }

    /// Leaves the index, the last index or limit, the step and the loop's variable.
    pub(super) fn for_prepare(&mut self, base: Reg, exit: Target) -> Result<Flow> {
        let [start, limit, step] = [0, 1, 2].map(|offset| self.reg(plus(base, offset)));
        let (limit, step_number) = (self.loop_number(limit, "limit")?, self.loop_number(step, "step")?);
        let start_number = self.loop_number(start, "initial value")?;
        if step_number.to_float() == 0.0 {
            return Err(Error::new("'for' step is zero"));
        }
        let values = match start.as_int().zip(step.as_int()) {
            Some((start, step)) => {
                let last = int_limit(limit, step).and_then(|limit| last_index(start, limit, step));
                last.map(|last| [start, last, step, start].map(Value::from))
            }
            None => {
                let [start, limit, step] = [start_number, limit, step_number].map(Number::to_float);
                float_loop_runs(start, limit, step).then(|| [start, limit, step, start].map(Value::from))
            }
        };
        (0..).zip(values.iter().flatten()).for_each(|(offset, &value)| self.set_reg(plus(base, offset), value));
        self.jump_if(values.is_none(), exit)
    }

    pub(super) fn for_loop(&mut self, base: Reg, body: Target) -> Result<Flow> {
        let [index, limit, step] = [0, 1, 2].map(|offset| self.reg(plus(base, offset)));
        let next = next_index(index.tag, index.bits, limit.bits, step.bits);
        if let Some(next) = next {
            self.set_reg(base, next);
            self.set_reg(plus(base, 3), next);
        }
        self.jump_if(next.is_some(), body)
    }

    pub(super) fn iter_prepare(&mut self, base: Reg, call: Target) -> Result<Flow> {
        let [function, state, control, closing] = [0, 1, 2, 3].map(|offset| self.reg(plus(base, offset)));
        if closing.is_nil() {
            self.set_reg(plus(base, 3), Iteration::choose(&self.env.natives, function, state, control).as_closing());
        } else {
            self.mark_close(plus(base, 3))?;
        }
        self.jump_if(true, call)
    }

    pub(super) fn iter_call(&mut self, base: Reg, count: u8) -> Result<Flow> {
        let [function, state, control, closing] = [0, 1, 2, 3].map(|offset| self.reg(plus(base, offset)));
        let mut iteration = Iteration::of(closing);
        let Some((key, value)) = iteration.advance(self, state, control) else {
            self.charge(ITERATOR_COST);
            let kind = if count == 1 { Return::One } else { Return::Many };
            return Ok(self.push_call(function, [state, control], kind, self.core.thread.pc));
        };
        self.set_reg(plus(base, 3), iteration.as_closing());
        self.push(key);
        self.push(value);
        self.env.stack.clear(self.core.thread.top, self.address_of(plus(base, 4 + count)));
        self.go_on()
    }

    pub(super) fn iter_loop(&mut self, base: Reg, body: Target) -> Result<Flow> {
        let first = self.reg(plus(base, 4));
        self.set_reg(plus(base, 2), first);
        self.jump_if(!first.is_nil(), body)
    }
}

/// The next value of a numeric loop, from the payloads that `for_prepare` left.
#[inline(always)]
pub fn next_index(tag: Tag, index: u64, limit: u64, step: u64) -> Option<Value> {
    if tag == Tag::INT {
        return (index != limit).then(|| (index.wrapping_add(step) as i64).into());
    }
    let [index, limit, step] = [index, limit, step].map(f64::from_bits);
    float_loop_runs(index + step, limit, step).then(|| (index + step).into())
}

/// A limit rounded towards the start, or none if no integer is on the near side of it.
fn int_limit(limit: Number, step: i64) -> Option<i64> {
    let Number::Float(float) = limit else { return limit.to_int() };
    let (rounded, reachable) = match step > 0 {
        true => (arith::floor(float), arith::less_equal(Number::Int(i64::MIN), limit)),
        false => (-arith::floor(-float), arith::less_equal(limit, Number::Int(i64::MAX))),
    };
    reachable.then_some(rounded as i64)
}
