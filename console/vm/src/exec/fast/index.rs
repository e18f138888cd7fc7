//! Handlers for `table[key]` with a computed key. `b` is the table; the key is register `c`, or the integer `x`.

use super::Input::{A, B, C};
use super::{Cpu, Exit, Source, Then, call, rarely};
use crate::exec::Return;
use crate::heap::MAX_SYMBOL;
use crate::value::Tag;
use crate::{Name, Value};

pub trait Key {
    fn read(cpu: &Cpu<impl Then>) -> Value;
}

pub struct Computed;
pub struct Numeral;

impl Key for Computed {
    #[inline(always)]
    fn read(cpu: &Cpu<impl Then>) -> Value {
        cpu.input(C)
    }
}

impl Key for Numeral {
    #[inline(always)]
    fn read(cpu: &Cpu<impl Then>) -> Value {
        i64::from(cpu.ins.x.get() as i32).into()
    }
}

/// Readies a key, unless it is a long string, which costs more.
#[inline(always)]
fn prepare(cpu: &mut Cpu, key: Value) -> bool {
    let is_short = key.tag != Tag::STRING || cpu.heap().header(key.address()).size as usize <= MAX_SYMBOL;
    if is_short {
        cpu.heap().prepare_key(key);
    }
    is_short
}

/// `a = b[key]`
#[inline(always)]
pub fn get<K: Key>(cpu: Cpu<impl Then>) -> Exit {
    let (heap, object) = (&cpu.core.heap, cpu.input(B));
    if let Some((table, index)) = object.as_table().zip(K::read(&cpu).as_int()) {
        let Some(slot) = heap.table(table).item(index) else { return defer!(cpu, get_sparse::<K>) };
        let value = heap.words.value(slot);
        if !value.is_nil() || rarely(heap.table(table).meta == 0) {
            return cpu.result(value);
        }
    }
    defer!(cpu, get_any::<K>)
}

/// An integer key outside the sequence.
#[inline(always)]
fn get_sparse<K: Key>(cpu: Cpu) -> Exit {
    let (heap, table) = (&cpu.core.heap, crate::Table(cpu.bits(cpu.ins.b) as u32));
    let value = heap
        .sparse_slot(heap.table(table), K::read(&cpu).bits as i64)
        .map_or(Value::NIL, |slot| heap.words.value(slot));
    if value.is_nil() && heap.table(table).meta != 0 { defer!(cpu, get_any::<K>) } else { cpu.result(value) }
}

#[inline(always)]
fn get_any<K: Key>(mut cpu: Cpu) -> Exit {
    let (object, key) = (cpu.input(B), K::read(&cpu));
    let Some(table) = object.as_table().filter(|_| prepare(&mut cpu, key)) else { return cpu.slow() };
    let value = cpu.heap().get(table, key);
    let handler = if value.is_nil() { cpu.heap().metamethod(object, Name::INDEX) } else { Value::NIL };
    if handler.is_nil() { cpu.result(value) } else { call::metamethod(cpu, handler, [object, key], Return::Store) }
}

/// `b[key] = a`
#[inline(always)]
pub fn set<K: Key, S: Source>(mut cpu: Cpu<impl Then>) -> Exit {
    if let Some((table, index)) = cpu.input(B).as_table().zip(K::read(&cpu).as_int())
        && S::tag(&cpu, A) != Tag::NIL
    {
        let header = cpu.core.heap.table(table);
        let Some(slot) = header.item(index) else { return defer!(cpu, set_sparse::<K, S>) };
        if header.meta == 0 || !cpu.heap().words.value(slot).is_nil() {
            let value = S::read(&cpu, A);
            cpu.heap().words.set_value(slot, value);
            return cpu.next();
        }
    }
    defer!(cpu, set_any::<K, S>)
}

/// A value that is not nil, under an integer key outside the sequence.
#[inline(always)]
fn set_sparse<K: Key, S: Source>(mut cpu: Cpu) -> Exit {
    let (table, index) = (crate::Table(cpu.bits(cpu.ins.b) as u32), K::read(&cpu).bits as i64);
    let (heap, value) = (&cpu.core.heap, S::read(&cpu, A));
    let header = heap.table(table);
    if header.shape.is_dict() {
        if let Some(slot) = heap.sparse_slot(header, index).filter(|&slot| !heap.words.value(slot).is_nil()) {
            cpu.heap().words.set_value(slot, value);
            return cpu.next();
        }
    } else if index == i64::from(header.len) + 1 && header.takes_next_item() {
        cpu.heap().push_item(table, value);
        return cpu.next();
    }
    defer!(cpu, set_any::<K, S>)
}

#[inline(always)]
fn set_any<K: Key, S: Source>(mut cpu: Cpu) -> Exit {
    let (object, key, value) = (cpu.input(B), K::read(&cpu), S::read(&cpu, A));
    let Some(table) = object.as_table().filter(|_| prepare(&mut cpu, key)) else { return cpu.slow() };
    let handler = cpu.heap().metamethod(object, Name::NEWINDEX);
    if !handler.is_nil() && cpu.heap().get(table, key).is_nil() {
        return call::metamethod(cpu, handler, [object, key, value], Return::Finish);
    }
    if cpu.metered(|heap| heap.set(table, key, value).is_ok()) { cpu.next_if_fuel() } else { cpu.slow() }
}
