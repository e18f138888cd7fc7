//! Handlers that move values and make objects.

use super::Input::{A, B};
use super::{Cpu, Exit, Source, Then};
use crate::Value;
use crate::exec::call::FREE_VALUES;
use crate::exec::operate::is_joinable;
use crate::exec::stack::LIMIT;
use crate::heap::{Closure, HEADER_WORDS, Heap, Shape, TABLE_WORDS, TableHeader};
use crate::value::Tag;

/// `a = b`
#[inline(always)]
pub fn copy<S: Source>(cpu: Cpu<impl Then>) -> Exit {
    let value = S::read(&cpu, B);
    cpu.result(value)
}

/// Where a handler finds a box, by its field `b`.
pub trait Shared {
    fn cell(cpu: &Cpu<impl Then>) -> usize;
}

pub struct Local;
pub struct Upvalue;

impl Shared for Local {
    #[inline(always)]
    fn cell(cpu: &Cpu<impl Then>) -> usize {
        cpu.bits(cpu.ins.b) as usize
    }
}

impl Shared for Upvalue {
    #[inline(always)]
    fn cell(cpu: &Cpu<impl Then>) -> usize {
        cpu.upvalue(cpu.ins.b)
    }
}

/// `a` = the value in the box `b`.
#[inline(always)]
pub fn get_box<H: Shared>(cpu: Cpu<impl Then>) -> Exit {
    let value = cpu.core.heap.boxed(H::cell(&cpu));
    cpu.result(value)
}

/// The value in the box `b` = `a`.
#[inline(always)]
pub fn set_box<H: Shared, S: Source>(mut cpu: Cpu<impl Then>) -> Exit {
    let (cell, value) = (H::cell(&cpu), S::read(&cpu, A));
    cpu.heap().set_boxed(cell, value);
    cpu.next()
}

/// `a` = a box that holds `a`.
#[inline(always)]
pub fn new_box(mut cpu: Cpu) -> Exit {
    if !cpu.heap().has_room(Heap::BOX_WORDS) {
        return cpu.slow();
    }
    let (value, address) = (cpu.input(A), cpu.heap().bump(Heap::BOX_WORDS));
    let cell = cpu.heap().init_box(address, value);
    cpu.result(cell)
}

/// `a` = a table of shape `x` with `c` fields and `d` items from the registers at `b`, and no room to spare.
#[inline(always)]
pub fn new_table<const COUNT: usize>(mut cpu: Cpu) -> Exit {
    let (ins, fields, items) = (cpu.ins, cpu.ins.c.get().into(), cpu.ins.d.get().into());
    let count = if COUNT == ANY { fields + items } else { COUNT };
    let value = |cpu: &Cpu, index: usize| cpu.get(ins.b.wrapping_add(2 * index as u16));
    if !cpu.heap().has_room(TABLE_WORDS + 2 * count) || items > 0 && value(&cpu, count.wrapping_sub(1)).is_nil() {
        return cpu.slow();
    }
    let address = cpu.heap().bump(TABLE_WORDS + 2 * count);
    *cpu.heap().words.at_mut(address) = TableHeader::new(address, Shape(ins.x.get()), fields, items, items);
    for index in 0..count {
        let value = value(&cpu, index);
        cpu.heap().words.set_value(address + TABLE_WORDS + 2 * index, value);
    }
    cpu.result(Value::object(Tag::TABLE, address))
}

/// For the `COUNT` of a constructor that is too long to be unrolled.
pub const ANY: usize = usize::MAX;

/// The most upvalues of a closure that a handler makes.
pub const MAX_CAPTURES: usize = 8;

/// `a` = a closure with kind `y` and entry `x`. Each of its `c` upvalues has a byte in `k`: an upvalue of the running
/// function if its bit in `d` is set, and otherwise a register.
#[inline(always)]
pub fn new_closure(mut cpu: Cpu) -> Exit {
    let (ins, count) = (cpu.ins, usize::from(cpu.ins.c.get()));
    if !cpu.heap().has_room(HEADER_WORDS + count) {
        return cpu.slow();
    }
    let (running, address) = (cpu.bits(0u16) as usize, cpu.heap().bump(HEADER_WORDS + count));
    *cpu.heap().words.at_mut(address) = Closure::new(ins.y.get(), ins.x.get(), cpu.heap().closure(running).unit);
    for (index, source) in ins.k.to_le_bytes().into_iter().enumerate().take(count) {
        let source = u16::from(source);
        let cell = if ins.d.get() >> index & 1 == 1 { cpu.upvalue(source) } else { cpu.bits(2 * source) as usize };
        cpu.heap().set_upvalue(address, index, cell);
    }
    cpu.result(Value::object(Tag::CLOSURE, address))
}

/// `a` = the two registers at `b`, joined.
#[inline(always)]
pub fn concat_two(mut cpu: Cpu) -> Exit {
    let both = cpu.input(B).as_str().zip(cpu.get(usize::from(cpu.ins.b) + 2).as_str());
    let Some(joined) = both.and_then(|(left, right)| cpu.metered(|heap| heap.join_short(left, right))) else {
        return defer!(cpu, concat);
    };
    cpu.set(cpu.ins.a, joined.into());
    cpu.next_if_fuel()
}

/// `a` = the `c` registers at `b`, joined.
#[inline(always)]
pub fn concat(mut cpu: Cpu) -> Exit {
    #[inline(never)]
    fn join(heap: &mut Heap, registers: &[std::cell::Cell<u64>]) -> Option<crate::Str> {
        let values = registers
            .as_chunks::<2>()
            .0
            .iter()
            .map(|pair| Value { tag: Tag(pair[0].get() as u8), bits: pair[1].get() });
        let fuel = heap.fuel;
        let joined = values.clone().all(is_joinable).then(|| heap.join(values).ok()).flatten();
        if joined.is_none() {
            heap.fuel = fuel;
        }
        joined
    }
    let registers =
        cpu.regs.get(cpu.ins.b.into()..usize::from(cpu.ins.b) + 2 * usize::from(cpu.ins.c.get())).unwrap_or_default();
    let Some(joined) = cpu.metered(|heap| join(heap, registers)) else { return cpu.slow() };
    cpu.set(cpu.ins.a, joined.into());
    cpu.next_if_fuel()
}

/// Copies `c` values of `...` to the registers at `a`.
#[inline(always)]
pub fn vararg(cpu: Cpu) -> Exit {
    let (stack, base) = (&cpu.env.stack, cpu.base());
    let (to, (from, available)) = (base + usize::from(cpu.ins.a), stack.varargs(base));
    let wanted = super::call::count_or(cpu.ins.c.get(), available);
    if wanted >= FREE_VALUES || to + 2 * wanted > LIMIT {
        return cpu.slow();
    }
    stack.copy(from, to, wanted.min(available));
    stack.clear(to + 2 * available, to + 2 * wanted);
    cpu.core.thread.top = to + 2 * wanted;
    cpu.next()
}

/// Goes on if there is nothing to close at `a` or above.
#[inline(always)]
pub fn close(cpu: Cpu) -> Exit {
    match cpu.core.thread.closing.last() {
        Some(&variable) if variable >= cpu.base() + usize::from(cpu.ins.a) => cpu.slow(),
        _ => cpu.next(),
    }
}
