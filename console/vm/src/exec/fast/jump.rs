//! Handlers for tests and loops.

use super::Input::A;
use super::{Cpu, Exit, Then, call};
use crate::exec::loops::{ITERATOR_COST, Iteration, last_index, next_index};
use crate::value::Tag;
use crate::{Table, Value};

/// Jumps if the truth of `a` is `WHEN`.
#[inline(always)]
pub fn test<const WHEN: bool>(cpu: Cpu<impl Then>) -> Exit {
    let truth = cpu.input(A).is_truthy();
    cpu.jump_if(truth == WHEN)
}

/// Starts the integer loop at `a`.
#[inline(always)]
pub fn for_prepare(cpu: Cpu<impl Then>) -> Exit {
    let int = |index| cpu.get(cpu.after_a(index)).as_int();
    let (Some(start), Some(limit), Some(step @ (..=-1 | 1..))) = (int(0), int(1), int(2)) else { return cpu.slow() };
    let Some(last) = last_index(start, limit, step) else { return cpu.jump() };
    cpu.set(cpu.after_a(1), last.into());
    cpu.set(cpu.after_a(3), start.into());
    cpu.next()
}

/// Steps the loop at `a`.
#[inline(always)]
pub fn for_loop(cpu: Cpu<impl Then>) -> Exit {
    #[inline(always)]
    fn step(cpu: Cpu<impl Then>, tag: Tag) -> Exit {
        let Some(index) = next_index(tag, cpu.bits(cpu.ins.a), cpu.bits(cpu.after_a(1)), cpu.bits(cpu.after_a(2)))
        else {
            return cpu.next();
        };
        cpu.regs[cpu.after_a(0) + 1].set(index.bits);
        cpu.set(cpu.after_a(3), index);
        cpu.jump()
    }
    #[inline(always)]
    fn step_float(cpu: Cpu) -> Exit {
        step(cpu, Tag::FLOAT)
    }
    if cpu.tag(cpu.ins.a) == Tag::INT { step(cpu, Tag::INT) } else { defer!(cpu, step_float) }
}

/// Starts the generic loop at `a`, if it has nothing to close.
#[inline(always)]
pub fn iter_prepare(cpu: Cpu) -> Exit {
    let value = |index| cpu.get(cpu.after_a(index));
    if !value(3).is_nil() {
        return cpu.slow();
    }
    cpu.set(cpu.after_a(3), Iteration::choose(&cpu.env.natives, value(0), value(1), value(2)).as_closing());
    cpu.jump()
}

/// Takes at most two values from the iterator at `a`. An `ipairs` inside the sequence also does the IterLoop.
#[inline(always)]
pub fn iter_call(cpu: Cpu<impl Then>) -> Exit {
    if Iteration::of(cpu.get(cpu.after_a(3))).is_ipairs() {
        let (heap, index) = (&cpu.core.heap, (cpu.bits(cpu.after_a(2)) as i64).wrapping_add(1));
        let slot = heap.table(Table(cpu.bits(cpu.after_a(1)) as u32)).item(index);
        if let Some(value) = slot.map(|slot| heap.words.value(slot)).filter(|value| !value.is_nil()) {
            cpu.set(cpu.after_a(5), value);
            cpu.set(cpu.after_a(4), index.into());
            cpu.set(cpu.after_a(2), index.into());
            return then!(cpu, Cpu::jump);
        }
    }
    defer!(cpu, iter_advance)
}

/// Takes `c` values from the iterator at `a`.
#[inline(always)]
pub fn iter_advance(mut cpu: Cpu) -> Exit {
    let (state, control) = (cpu.get(cpu.after_a(1)), cpu.get(cpu.after_a(2)));
    let mut iteration = Iteration::of(cpu.get(cpu.after_a(3)));
    let Some((key, value)) = cpu.metered(|heap| iteration.advance(heap, state, control)) else {
        return defer!(cpu, call_iterator);
    };
    cpu.set(cpu.after_a(3), iteration.as_closing());
    cpu.set(cpu.after_a(4), key);
    cpu.set(cpu.after_a(5), value);
    for index in 2..cpu.ins.c.get() as u8 {
        cpu.set(cpu.after_a(4) + 2 * usize::from(index), Value::NIL);
    }
    if cpu.core.heap.fuel < 0 { cpu.next_if_fuel() } else { then!(cpu, iter_loop) }
}

#[inline(always)]
fn call_iterator(cpu: Cpu) -> Exit {
    for index in 0..3 {
        cpu.set(cpu.after_a(4 + index), cpu.get(cpu.after_a(index)));
    }
    let (callee, link) = (cpu.after_a(4), crate::exec::Link(cpu.ins.k));
    call::any(cpu, callee, 2, link, ITERATOR_COST)
}

/// Goes back to the body of the generic loop at `a`, unless it is over.
#[inline(always)]
pub fn iter_loop(cpu: Cpu) -> Exit {
    let first = cpu.get(cpu.after_a(4));
    cpu.set(cpu.after_a(2), first);
    cpu.jump_if(!first.is_nil())
}
