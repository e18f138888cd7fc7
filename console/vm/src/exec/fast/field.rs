//! Handlers for fields, methods and globals. Each instruction adapts its handler to the tables that it meets.
//!
//! `b` is where the table is, and `x` the name. `y` is the cached shape, `d` the cached offset, and `c` counts how
//! often the instruction has changed its mind.

use super::Input::{A, B};
use super::data::{Shared, Upvalue};
use super::{Cpu, Exit, Form, Handler, Source, Then, call, rarely};
use crate::exec::Return;
use crate::heap::{Entry, Shape, TableHeader};
use crate::{Name, Role, Str, Value};

/// An instruction that has changed its mind this often stops caching for itself.
const FICKLE: u16 = 4;

/// Where a handler finds its table.
pub trait Owner {
    /// Whether the table is also the first argument of a call.
    const IS_METHOD: bool = false;

    #[inline(always)]
    fn read(cpu: &Cpu<impl Then>) -> Value {
        cpu.input(B)
    }
}

pub struct Object;
pub struct Receiver;
pub struct Globals;

impl Owner for Object {}

impl Owner for Receiver {
    const IS_METHOD: bool = true;
}

impl Owner for Globals {
    #[inline(always)]
    fn read(cpu: &Cpu<impl Then>) -> Value {
        cpu.core.heap.boxed(Upvalue::cell(cpu))
    }
}

/// The address of the field in a record of the cached shape.
pub const ONE_SHAPE: u8 = 0;
/// The address of the field in a dictionary that has it in the cached entry.
pub const ONE_ENTRY: u8 = 1;
/// A field that the record lacks, through the global cache.
pub const INHERITED: u8 = 2;
/// A record of any shape, through the global caches.
pub const ANY_SHAPE: u8 = 3;

#[inline(always)]
fn own_slot<const MODE: u8>(cpu: &Cpu<impl Then>, table: &TableHeader) -> Option<usize> {
    let (ins, heap) = (cpu.ins, &cpu.core.heap);
    let cached = table.fields as usize + usize::from(ins.d.get());
    match MODE {
        ONE_SHAPE => (table.shape.0 == ins.y.get()).then_some(cached),
        ONE_ENTRY => {
            let has_key = || heap.words.at::<Entry>(cached).has_key(Value::symbol(ins.x.get()));
            (table.shape.0 == ins.y.get() && has_key()).then_some(cached + Entry::VALUE)
        }
        ANY_SHAPE => heap.caches.field(table.shape, Str(ins.x.get()))?.slot(table),
        _ => None,
    }
}

#[inline(always)]
fn deliver<O: Owner>(cpu: Cpu<impl Then>, object: Value, value: Value) -> Exit {
    if O::IS_METHOD {
        cpu.set(cpu.after_a(1), object);
    }
    cpu.result(value)
}

/// `a = b[x]`
#[inline(always)]
pub fn get<O: Owner, const MODE: u8>(cpu: Cpu<impl Then>) -> Exit {
    let (heap, object, key) = (&cpu.core.heap, O::read(&cpu), Str(cpu.ins.x.get()));
    if let Some(table) = object.as_table().map(|table| heap.table(table)) {
        if let Some(slot) = own_slot::<MODE>(&cpu, table) {
            let value = heap.words.value(slot);
            if !value.is_nil() || rarely(table.meta == 0) {
                return deliver::<O>(cpu, object, value);
            }
        } else if MODE == ANY_SHAPE && table.meta == 0 && heap.caches.field(table.shape, key).is_some() {
            return deliver::<O>(cpu, object, Value::NIL);
        } else if MODE >= INHERITED
            && let Some(slot) = heap.caches.inherited(table.shape, table.meta, key)
        {
            let value = heap.words.value(slot);
            if !value.is_nil() || rarely(slot == 0) {
                return deliver::<O>(cpu, object, value);
            }
        }
    }
    defer!(cpu, get_missed::<O>)
}

/// A method of a string, or a member of a handle.
#[inline(always)]
fn get_member<O: Owner>(cpu: Cpu) -> Exit {
    let (heap, object) = (&cpu.core.heap, O::read(&cpu));
    let meta = heap.metatable(object).filter(|_| object.as_table().is_none());
    let slot = meta.and_then(|meta| heap.caches.inherited(Shape(0), meta.0, Str(cpu.ins.x.get())));
    match slot.map(|slot| heap.words.value(slot)) {
        Some(value) if !value.is_nil() => deliver_member::<O>(cpu, object, value),
        _ => defer!(cpu, get_missed::<O>),
    }
}

#[inline(always)]
fn deliver_member<O: Owner>(cpu: Cpu, object: Value, value: Value) -> Exit {
    let is_getter = || cpu.env.natives.of(value, &cpu.core.heap).is_some_and(|native| native.role == Role::Getter);
    match object.as_handle() {
        Some(_) if is_getter() && O::IS_METHOD => cpu.slow(),
        Some(_) if is_getter() => call::getter(cpu, value, object),
        _ => deliver::<O>(cpu, object, value),
    }
}

#[inline(always)]
fn get_missed<O: Owner>(mut cpu: Cpu) -> Exit {
    let (object, key) = (O::read(&cpu), Str(cpu.ins.x.get()));
    let modes = || [handler!(get::<O, 0>), handler!(get::<O, 1>), handler!(get::<O, 2>), handler!(get::<O, 3>)];
    let (shape, meta) = match object.as_table() {
        Some(table) => {
            let (header, slot) = (*cpu.heap().table(table), cpu.heap().symbol_slot(table, key));
            adapt(&cpu, &header, slot, modes());
            let value = slot.map_or(Value::NIL, |slot| cpu.heap().words.value(slot));
            if !value.is_nil() || header.meta == 0 {
                return deliver::<O>(cpu, object, value);
            }
            (if slot.is_none() && !header.shape.is_dict() { header.shape } else { Shape(0) }, header.meta)
        }
        None => match cpu.heap().metatable(object) {
            Some(meta) => {
                cpu.adopt(handler!(get_member::<O>), None);
                (Shape(0), meta.0)
            }
            None => return cpu.slow(),
        },
    };
    match cpu.heap().inherited(shape, meta, key) {
        // Only a table may lack `__index`.
        Some(value) if value.is_nil() && object.as_table().is_none() => cpu.slow(),
        Some(value) => deliver_member::<O>(cpu, object, value),
        None if O::IS_METHOD => cpu.slow(),
        None => {
            let handler = cpu.heap().metamethod(object, Name::INDEX);
            call::metamethod(cpu, handler, [object, key.into()], Return::Store)
        }
    }
}

/// Gives the instruction the handler, of one for each mode, that suits a table with its field at `slot`.
#[inline(always)]
fn adapt(cpu: &Cpu, table: &TableHeader, slot: Option<usize>, modes: [Handler; 4]) {
    let (ins, offset) = (cpu.ins, slot.map(|slot| slot - table.fields as usize));
    let (mode, shape, offset) = match offset {
        Some(offset) if table.shape.is_dict() => (ONE_ENTRY, table.shape.0, offset - Entry::VALUE),
        _ if table.shape.is_dict() => return,
        Some(offset) => (ONE_SHAPE, table.shape.0, offset),
        None if table.meta != 0 => (INHERITED, 1, 0),
        None => (ANY_SHAPE, 1, 0),
    };
    let Ok(offset) = u16::try_from(offset) else { return };
    if mode != ONE_ENTRY && ![0, shape].contains(&ins.y.get()) {
        ins.c.set(FICKLE.min(ins.c.get() + 1));
    }
    let mode = if mode != ONE_ENTRY && ins.c.get() == FICKLE { ANY_SHAPE } else { mode };
    cpu.adopt(modes[usize::from(mode)], Form::of_field(&cpu.env.sites[cpu.pc()].op, mode));
    ins.y.set(shape);
    ins.d.set(offset);
}

/// `b[x] = a`. Never for `__index`, which the inherited cache depends on.
#[inline(always)]
pub fn set<O: Owner, const MODE: u8, S: Source>(mut cpu: Cpu<impl Then>) -> Exit {
    if let Some(table) = O::read(&cpu).as_table()
        && let Some(slot) = own_slot::<MODE>(&cpu, cpu.core.heap.table(table))
        && !cpu.heap().words.value(slot).is_nil()
    {
        let value = S::read(&cpu, A);
        cpu.heap().words.set_value(slot, value);
        return cpu.next();
    }
    defer!(cpu, set_missed::<O, S>)
}

#[inline(always)]
pub fn set_missed<O: Owner, S: Source>(mut cpu: Cpu) -> Exit {
    let (key, value) = (Str(cpu.ins.x.get()), S::read(&cpu, A));
    let Some(table) = O::read(&cpu).as_table() else { return cpu.slow() };
    let heap = &cpu.core.heap;
    match heap.symbol_slot(table, key).filter(|&slot| !heap.words.value(slot).is_nil()) {
        Some(_) if key == Name::INDEX => {}
        Some(slot) => {
            let any = handler!(set::<O, 3, S>);
            adapt(&cpu, heap.table(table), Some(slot), [handler!(set::<O, 0, S>), handler!(set::<O, 1, S>), any, any]);
        }
        None => {
            let handler = heap.metamethod(table.into(), Name::NEWINDEX);
            if !handler.is_nil() {
                return call::metamethod(cpu, handler, [table.into(), key.into(), value], Return::Finish);
            }
        }
    }
    match cpu.metered(|heap| heap.set_keyed(table, key.into(), value, true).is_ok()) {
        true => cpu.next_if_fuel(),
        false => cpu.slow(),
    }
}
