//! Chooses the handler for an instruction, and packs its operands.

use super::call::OPEN;
use super::data::{Local, Upvalue};
use super::field::{Globals, INHERITED, ONE_ENTRY, ONE_SHAPE, Object, Owner, Receiver};
use super::index::{Computed, Key, Numeral};
use super::{
    Constant, Cpu, Float, Handler, Instr, Int, Nil, Register, Source, Symbol, arith, builtin, call, data, field, index,
    jump,
};
use crate::exec::code::Site;
use crate::exec::{Link, Return};
use crate::heap::Unit;
use crate::opcode::{Count, Op, Operand, Reg, Relation, Text, UnaryOperator};
use crate::proto::Capture;
use crate::value::Tag;
use crate::{Name, Value};

/// The handler `$name` with these generic arguments, then the source of `$operand`: a register or any constant.
macro_rules! by_source {
    ($operand:expr, $module:ident::$name:ident $(<$($argument:ident),*>)?) => {
        match $operand {
            Operand::Reg(_) => handler!($module::$name::<$($($argument,)*)? Register>),
            _ => handler!($module::$name::<$($($argument,)*)? Constant>),
        }
    };
}

/// The handler that `$choose::<L, R>` gives for two operands that are registers or numbers.
macro_rules! by_numbers {
    ($left:expr, $right:expr, $choose:ident $arguments:tt) => {
        match (constant($left).map(|value| value.tag), constant($right).map(|value| value.tag)) {
            (None, None) => $choose::<Register, Register> $arguments,
            (None, Some(Tag::INT)) => $choose::<Register, Int> $arguments,
            (None, Some(Tag::FLOAT)) => $choose::<Register, Float> $arguments,
            (Some(Tag::INT), None) => $choose::<Int, Register> $arguments,
            (Some(Tag::FLOAT), None) => $choose::<Float, Register> $arguments,
            _ => handler!(Cpu::slow),
        }
    };
}

fn constant(operand: Operand) -> Option<Value> {
    match operand {
        Operand::Reg(_) => None,
        Operand::Const(value) => Some(value),
        Operand::Text(text) => Some(text.into()),
    }
}

fn offset(reg: Reg) -> u16 {
    reg.offset() as u16
}

fn count(count: Count) -> u16 {
    if let Count::Fixed(count) = count { count.into() } else { OPEN }
}

impl Instr {
    /// The field for `operand`: its register, or the tag of the constant, whose payload goes to `k`.
    fn source(&mut self, operand: Operand) -> u16 {
        let Operand::Reg(reg) = operand else {
            let value = constant(operand).unwrap_or(Value::NIL);
            self.k = value.bits;
            return value.tag.0.into();
        };
        offset(reg)
    }

    /// Packs a key that is a register or a small integer, and says which.
    fn key_is_numeral(&mut self, key: Operand) -> Option<bool> {
        match key {
            Operand::Reg(reg) => self.c.set(offset(reg)),
            _ => *self.x.get_mut() = i32::try_from(constant(key)?.as_int()?).ok()? as u32,
        }
        Some(constant(key).is_some())
    }

    fn set_field<O: Owner, const MODE: u8>(&mut self, owner: u16, name: Text, from: Operand) -> Handler {
        (self.a, self.b, *self.x.get_mut()) = (self.source(from), owner, name.0);
        match name.0 == Name::INDEX.0 {
            true => by_source!(from, field::set_missed<O>),
            false => by_source!(from, field::set<O, MODE>),
        }
    }

    fn call(&mut self, callee: usize, arguments: u16, results: Count, pc: usize) {
        (self.b, self.k) = (arguments, Link::new(Return::wanting(results), callee, pc).0);
        self.c.set(count(results));
        self.d.set(builtin::UNTRIED);
    }
}

pub fn lower(sites: &[Site], pc: usize, unit: &Unit) -> Instr {
    let (site, mut instr) = (&sites[pc], Instr::default());
    let through = site.before + site.cost;
    if let Some(target) = site.op.target() {
        *instr.x.get_mut() = target.0;
        instr.y.set(through.wrapping_sub(sites[target.0 as usize].before));
    }
    if let Op::Call { .. } | Op::TailCall { .. } | Op::IterCall { .. } | Op::Return { .. } = site.op {
        instr.y.set(if site.is_checkpoint { 0 } else { through });
    }
    instr.a = site.op.destination().map_or(0, offset);
    let handler = pack(&mut instr, site.op, pc, unit);
    if !site.is_checkpoint {
        instr.run.set(handler);
    }
    instr
}

/// Fills in the fields that `op`'s handler reads. `a` already holds its destination, and `x` and `y` its jump.
fn pack(instr: &mut Instr, op: Op, pc: usize, unit: &Unit) -> Handler {
    match op {
        Op::Move { from, .. } => {
            instr.b = instr.source(from);
            by_source!(from, data::copy)
        }
        Op::NewBox { file_local: 0, .. } => handler!(data::new_box),
        Op::GetBox { cell, .. } => {
            instr.b = offset(cell);
            handler!(data::get_box::<Local>)
        }
        Op::SetBox { cell, from } => {
            (instr.a, instr.b) = (instr.source(from), offset(cell));
            by_source!(from, data::set_box<Local>)
        }
        Op::GetUpvalue { index, .. } => {
            instr.b = index.into();
            handler!(data::get_box::<Upvalue>)
        }
        Op::SetUpvalue { index, from } => {
            (instr.a, instr.b) = (instr.source(from), index.into());
            by_source!(from, data::set_box<Upvalue>)
        }
        Op::GetGlobal { env, name, .. } => {
            (instr.b, *instr.x.get_mut()) = (env.into(), name.0);
            handler!(field::get::<Globals, ONE_ENTRY>)
        }
        Op::SetGlobal { env, name, from } => instr.set_field::<Globals, ONE_ENTRY>(env.into(), name, from),
        Op::GetIndex { table, key: Operand::Text(name), .. } => {
            (instr.b, *instr.x.get_mut()) = (offset(table), name.0);
            handler!(field::get::<Object, ONE_SHAPE>)
        }
        Op::SetIndex { table, key: Operand::Text(name), from } => {
            instr.set_field::<Object, ONE_SHAPE>(offset(table), name, from)
        }
        Op::Method { to, object, name } => {
            (instr.a, instr.b, *instr.x.get_mut()) = (offset(to), offset(object), name.0);
            handler!(field::get::<Receiver, INHERITED>)
        }
        Op::GetIndex { table, key, .. } => {
            instr.b = offset(table);
            let by_key =
                |numeral| if numeral { handler!(index::get::<Numeral>) } else { handler!(index::get::<Computed>) };
            instr.key_is_numeral(key).map_or(handler!(Cpu::slow), by_key)
        }
        Op::SetIndex { table, key, from } => {
            (instr.a, instr.b) = (instr.source(from), offset(table));
            let by_key = |numeral| if numeral { set_index::<Numeral>(from) } else { set_index::<Computed>(from) };
            instr.key_is_numeral(key).map_or(handler!(Cpu::slow), by_key)
        }
        Op::NewTable { first, layout, fields, items, field_room, item_room, .. } => {
            (instr.b, *instr.x.get_mut()) = (offset(first), unit.shapes[layout as usize].0);
            instr.c.set(fields.into());
            instr.d.set(items.into());
            match fields + items {
                _ if (field_room, item_room) != (fields, items.into()) => handler!(Cpu::slow),
                0 => handler!(data::new_table::<0>),
                1 => handler!(data::new_table::<1>),
                2 => handler!(data::new_table::<2>),
                3 => handler!(data::new_table::<3>),
                4 => handler!(data::new_table::<4>),
                _ => handler!(data::new_table::<{ data::ANY }>),
            }
        }
        Op::Arith { operator, left, right, .. } => {
            (instr.b, *instr.x.get_mut()) = (instr.source(left), operator as u32);
            *instr.c.get_mut() = instr.source(right);
            by_numbers!(left, right, binary(operator as usize))
        }
        Op::Unary { operator, from, .. } => {
            instr.b = offset(from);
            match operator {
                UnaryOperator::Minus => handler!(arith::minus),
                UnaryOperator::BitNot => handler!(arith::bit_not),
                UnaryOperator::Not => handler!(arith::not),
                UnaryOperator::Length => handler!(arith::length),
            }
        }
        Op::Concat { first, count, .. } => {
            instr.b = offset(first);
            instr.c.set(count.into());
            if count == 2 { handler!(data::concat_two) } else { handler!(data::concat) }
        }
        Op::Jump { .. } => handler!(Cpu::jump),
        Op::Test { reg, when, .. } => {
            instr.a = offset(reg);
            if when { handler!(jump::test::<true>) } else { handler!(jump::test::<false>) }
        }
        Op::Compare { relation, left, right, when, .. } => {
            let is_reversible = relation == Relation::Equal && constant(left).is_some();
            let (left, right) = if is_reversible { (right, left) } else { (left, right) };
            (instr.a, instr.b) = (instr.source(left), instr.source(right));
            instr.c.set(relation as u16);
            instr.d.set(when.into());
            match constant(right).map(|value| value.tag).filter(|_| relation == Relation::Equal) {
                Some(Tag::NIL | Tag::FALSE | Tag::TRUE) if when => handler!(arith::has_tag::<true>),
                Some(Tag::NIL | Tag::FALSE | Tag::TRUE) => handler!(arith::has_tag::<false>),
                Some(Tag::SYMBOL) => compare::<Register, Symbol>(relation, when),
                _ => by_numbers!(left, right, compare(relation, when)),
            }
        }
        Op::Call { base, arguments, results } => {
            instr.a = offset(base);
            instr.call(base.offset(), count(arguments), results, pc);
            if arguments == Count::Open { handler!(call::call_any) } else { handler!(call::call::<false>) }
        }
        Op::TailCall { base, arguments } => {
            instr.a = offset(base);
            instr.call(base.offset(), count(arguments), Count::Open, pc);
            handler!(call::tail_call)
        }
        Op::Return { first, count: values } => {
            (instr.a, instr.b) = (offset(first), count(values));
            match values {
                Count::Fixed(0) => handler!(call::return_one::<Nil, false>),
                Count::Fixed(1) => handler!(call::return_one::<Register, false>),
                _ => handler!(call::return_any),
            }
        }
        Op::Vararg { to, count: values } => {
            instr.a = offset(to);
            instr.c.set(count(values));
            handler!(data::vararg)
        }
        Op::Closure { proto, upvalues, .. } if usize::from(upvalues) <= data::MAX_CAPTURES => {
            let proto = &unit.chunk.protos[proto as usize];
            let closure = unit.closure(proto, 0);
            (*instr.x.get_mut(), *instr.y.get_mut(), *instr.c.get_mut()) =
                (closure.entry, closure.kind, upvalues.into());
            for (index, upvalue) in proto.upvalues.iter().enumerate() {
                let (Capture::Local(Reg(source)) | Capture::Upvalue(source)) = upvalue.capture;
                instr.k |= u64::from(source) << (8 * index);
                *instr.d.get_mut() |= u16::from(matches!(upvalue.capture, Capture::Upvalue(_))) << index;
            }
            handler!(data::new_closure)
        }
        Op::ForPrepare { base, .. } => at(instr, base, handler!(jump::for_prepare)),
        Op::ForLoop { base, .. } => at(instr, base, handler!(jump::for_loop)),
        Op::IterPrepare { base, .. } => at(instr, base, handler!(jump::iter_prepare)),
        Op::IterCall { base, count } => {
            instr.call(base.offset() + 8, 2, Count::Fixed(count), pc);
            at(instr, base, if count <= 2 { handler!(jump::iter_call) } else { handler!(jump::iter_advance) })
        }
        Op::IterLoop { base, .. } => at(instr, base, handler!(jump::iter_loop)),
        Op::Close { from } => at(instr, from, handler!(data::close)),
        Op::LoadText { .. } | Op::NewBox { .. } | Op::SetList { .. } | Op::Closure { .. } | Op::MarkClose { .. } => {
            handler!(Cpu::slow)
        }
    }
}

fn at(instr: &mut Instr, reg: Reg, handler: Handler) -> Handler {
    instr.a = offset(reg);
    handler
}

fn set_index<K: Key>(from: Operand) -> Handler {
    by_source!(from, index::set<K>)
}

fn binary<L: Source, R: Source>(operator: usize) -> Handler {
    macro_rules! each {
        ($($operator:literal)*) => { [$(handler!(arith::binary::<$operator, L, R>)),*] };
    }
    each!(0 1 2 3 4 5 6 7 8 9 10 11)[operator]
}

fn compare<L: Source, R: Source>(relation: Relation, when: bool) -> Handler {
    macro_rules! each {
        ($($relation:literal)*) => {
            [$([handler!(arith::compare::<$relation, false, L, R>), handler!(arith::compare::<$relation, true, L, R>)]),*]
        };
    }
    each!(0 1 2)[relation as usize][usize::from(when)]
}
