//! Handlers for operators and comparisons.

use super::Input::{A, B, C};
use super::{Cpu, Exit, Source, Then, call};
use crate::arith::{self, Operator};
use crate::exec::Return;
use crate::opcode::Relation;
use crate::value::Tag;
use crate::{Heap, Name, Number, Table, Value};

/// `a = b operator c`
#[inline(always)]
pub fn binary<const OPERATOR: usize, L: Source, R: Source>(cpu: Cpu<impl Then>) -> Exit {
    let operator = Operator::ALL[OPERATOR];
    let (left, right) = (L::tag(&cpu, B), R::tag(&cpu, C));
    if left == Tag::INT && right == Tag::INT {
        return match operator.on_ints(L::bits(&cpu, B) as i64, R::bits(&cpu, C) as i64) {
            Some(result) => cpu.result(result),
            None => cpu.slow(),
        };
    }
    if !operator.is_bitwise() && operator != Operator::Mod {
        let (float, int) = (f64::from_bits, |bits: u64| bits as i64 as f64);
        let operands = match (left, right) {
            (Tag::FLOAT, Tag::FLOAT) => Some((float(L::bits(&cpu, B)), float(R::bits(&cpu, C)))),
            (Tag::FLOAT, Tag::INT) => Some((float(L::bits(&cpu, B)), int(R::bits(&cpu, C)))),
            (Tag::INT, Tag::FLOAT) => Some((int(L::bits(&cpu, B)), float(R::bits(&cpu, C)))),
            _ => None,
        };
        if let Some((left, right)) = operands {
            return cpu.result(operator.on_floats(left, right));
        }
    }
    defer!(cpu, rare_binary::<L, R>)
}

/// Float remainders, bitwise operators on floats, and metamethods. `x` is the operator.
#[inline(always)]
fn rare_binary<L: Source, R: Source>(mut cpu: Cpu) -> Exit {
    let operator = Operator::ALL[cpu.ins.x.get() as usize % Operator::ALL.len()];
    let (left, right) = (L::read(&cpu, B), R::read(&cpu, C));
    let Some((left, right)) = left.as_number().zip(right.as_number()) else {
        let handler = cpu.heap().either_metamethod(left, right, Name::of_operator(operator));
        return call::metamethod(cpu, handler, [left, right], Return::Store);
    };
    let Some(result) = cpu.metered(|heap| heap.plain_arith(operator, left, right)) else { return cpu.slow() };
    cpu.set(cpu.ins.a, result.into());
    cpu.next_if_fuel()
}

/// `a = -b`
#[inline(always)]
pub fn minus(cpu: Cpu) -> Exit {
    match cpu.input(B).as_number() {
        Some(number) => cpu.result(arith::negate(number)),
        None => defer!(cpu, object_minus),
    }
}

#[inline(always)]
fn object_minus(cpu: Cpu) -> Exit {
    let value = cpu.input(B);
    let handler = cpu.core.heap.metamethod(value, Name::UNM);
    call::metamethod(cpu, handler, [value, value], Return::Store)
}

/// `a = ~b`
#[inline(always)]
pub fn bit_not(cpu: Cpu) -> Exit {
    match cpu.input(B).as_number() {
        Some(Number::Int(int)) => cpu.result(!int),
        _ => cpu.slow(),
    }
}

/// `a = not b`
#[inline(always)]
pub fn not(cpu: Cpu) -> Exit {
    let truth = cpu.input(B).is_truthy();
    cpu.result(!truth)
}

/// `a = #b`
#[inline(always)]
pub fn length(cpu: Cpu<impl Then>) -> Exit {
    let (heap, value) = (&cpu.core.heap, cpu.input(B));
    let length = match value.as_table().map(|table| heap.table(table)) {
        Some(table) if table.meta == 0 => table.len,
        Some(_) => return defer!(cpu, object_length),
        None if value.as_str().is_some() => heap.header(value.address()).size,
        None => return cpu.slow(),
    };
    cpu.result(i64::from(length))
}

#[inline(always)]
fn object_length(mut cpu: Cpu) -> Exit {
    let value = cpu.input(B);
    match (cpu.heap().metamethod(value, Name::LEN), value.as_table()) {
        (handler, Some(table)) if handler.is_nil() => {
            let length = cpu.heap().len(table);
            cpu.result(length as i64)
        }
        (handler, _) => call::metamethod(cpu, handler, [value, value], Return::Store),
    }
}

const RELATIONS: [Relation; 3] = [Relation::Equal, Relation::Less, Relation::LessEqual];

/// Jumps if the truth of `a relation b` is `WHEN`.
#[inline(always)]
pub fn compare<const RELATION: usize, const WHEN: bool, L: Source, R: Source>(cpu: Cpu<impl Then>) -> Exit {
    let relation = RELATIONS[RELATION];
    let (left, right) = (L::tag(&cpu, A), R::tag(&cpu, B));
    let bits = |cpu: &Cpu<_>| (L::bits(cpu, A), R::bits(cpu, B));
    // An integer of up to 53 bits is a float exactly.
    let (float, exact) =
        (f64::from_bits, |bits: u64| (bits.wrapping_add(1 << 53) < 1 << 54).then_some(bits as i64 as f64));
    let outcome = if left == Tag::INT && right == Tag::INT {
        Some(relation.holds(bits(&cpu).0 as i64, bits(&cpu).1 as i64))
    } else {
        match (left, right) {
            (Tag::FLOAT, Tag::FLOAT) => Some(relation.holds(float(bits(&cpu).0), float(bits(&cpu).1))),
            (Tag::FLOAT, Tag::INT) => exact(bits(&cpu).1).map(|right| relation.holds(float(bits(&cpu).0), right)),
            (Tag::INT, Tag::FLOAT) => exact(bits(&cpu).0).map(|left| relation.holds(left, float(bits(&cpu).1))),
            _ if relation == Relation::Equal => is_same(&cpu.core.heap, L::read(&cpu, A), R::read(&cpu, B)),
            _ => None,
        }
    };
    match outcome {
        Some(outcome) => cpu.jump_if(outcome == WHEN),
        None => defer!(cpu, rare_compare::<L, R>),
    }
}

/// Whether two values that are not both numbers are equal, unless that takes their bytes or their metatables.
#[inline(always)]
fn is_same(heap: &Heap, left: Value, right: Value) -> Option<bool> {
    let is_plain = |table: Value| heap.table(Table(table.bits as u32)).meta == 0;
    match left.tag {
        _ if left.tag != right.tag => (left.as_str().is_none() || right.as_str().is_none()).then_some(false),
        Tag::STRING | Tag::HANDLE => None,
        Tag::TABLE if left.bits != right.bits => (is_plain(left) && is_plain(right)).then_some(false),
        _ => Some(left.bits == right.bits),
    }
}

/// Strings, tables with metatables and very large integers. `c` is the relation, and `d` is `when`.
#[inline(always)]
fn rare_compare<L: Source, R: Source>(cpu: Cpu) -> Exit {
    let (relation, when) = (RELATIONS[usize::from(cpu.ins.c.get()) % 3], cpu.ins.d.get() == 1);
    let (left, right) = (L::read(&cpu, A), R::read(&cpu, B));
    let heap = &cpu.core.heap;
    if heap.comparison_cost(left, right) != 0 {
        return cpu.slow();
    }
    match heap.plain_order(relation, left, right) {
        Ok(outcome) => cpu.jump_if(outcome == when),
        Err(handler) => call::metamethod(cpu, handler, [left, right], Return::Finish),
    }
}

/// Jumps if it is `WHEN` that `a` is the nil or boolean whose tag is `b`.
#[inline(always)]
pub fn has_tag<const WHEN: bool>(cpu: Cpu<impl Then>) -> Exit {
    let same = cpu.input(A).tag == Tag(cpu.ins.b as u8);
    cpu.jump_if(same == WHEN)
}
