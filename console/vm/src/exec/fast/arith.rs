//! Handlers for operators and comparisons.

use super::{Cpu, Exit, Source, call};
use crate::arith::{self, Operator};
use crate::opcode::Relation;
use crate::value::Tag;
use crate::{Name, Number, Value};

/// `a = b operator c`
#[inline(always)]
pub fn binary<const OPERATOR: usize, L: Source, R: Source>(cpu: Cpu) -> Exit {
    let (operator, b, c) = (Operator::ALL[OPERATOR], cpu.ins.b, cpu.ins.c.get());
    let (left, right) = (L::tag(&cpu, b), R::tag(&cpu, c));
    if left == Tag::INT && right == Tag::INT {
        return match operator.on_ints(L::bits(&cpu, b) as i64, R::bits(&cpu, c) as i64) {
            Some(result) => cpu.result(result),
            None => cpu.slow(),
        };
    }
    if !operator.is_bitwise() && operator != Operator::Mod {
        let (float, int) = (f64::from_bits, |bits: u64| bits as i64 as f64);
        let operands = match (left, right) {
            (Tag::FLOAT, Tag::FLOAT) => Some((float(L::bits(&cpu, b)), float(R::bits(&cpu, c)))),
            (Tag::FLOAT, Tag::INT) => Some((float(L::bits(&cpu, b)), int(R::bits(&cpu, c)))),
            (Tag::INT, Tag::FLOAT) => Some((int(L::bits(&cpu, b)), float(R::bits(&cpu, c)))),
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
    let (left, right) = (L::read(&cpu, cpu.ins.b), R::read(&cpu, cpu.ins.c.get()));
    let Some((left, right)) = left.as_number().zip(right.as_number()) else {
        let handler = cpu.heap().either_metamethod(left, right, Name::of_operator(operator));
        return call::metamethod(cpu, handler.unwrap_or(Value::NIL), [left, right]);
    };
    let Some(result) = cpu.metered(|heap| heap.plain_arith(operator, left, right)) else { return cpu.slow() };
    cpu.set(cpu.ins.a, result.into());
    cpu.next_if_fuel()
}

/// `a = -b`
#[inline(always)]
pub fn minus(cpu: Cpu) -> Exit {
    match cpu.get(cpu.ins.b).as_number() {
        Some(number) => cpu.result(arith::negate(number)),
        None => cpu.slow(),
    }
}

/// `a = ~b`
#[inline(always)]
pub fn bit_not(cpu: Cpu) -> Exit {
    match cpu.get(cpu.ins.b).as_number() {
        Some(Number::Int(int)) => cpu.result(!int),
        _ => cpu.slow(),
    }
}

/// `a = not b`
#[inline(always)]
pub fn not(cpu: Cpu) -> Exit {
    let truth = cpu.get(cpu.ins.b).is_truthy();
    cpu.result(!truth)
}

/// `a = #b`
#[inline(always)]
pub fn length(cpu: Cpu) -> Exit {
    let (heap, value) = (&cpu.core.heap, cpu.get(cpu.ins.b));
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
    let value = cpu.get(cpu.ins.b);
    match (cpu.heap().metamethod(value, Name::LEN), value.as_table()) {
        (handler, Some(table)) if handler.is_nil() => {
            let length = cpu.heap().len(table);
            cpu.result(length as i64)
        }
        (handler, _) => call::metamethod(cpu, handler, [value, value]),
    }
}

const RELATIONS: [Relation; 3] = [Relation::Equal, Relation::Less, Relation::LessEqual];

/// Jumps if the truth of `a relation b` is `WHEN`.
#[inline(always)]
pub fn compare<const RELATION: usize, const WHEN: bool, L: Source, R: Source>(cpu: Cpu) -> Exit {
    let (relation, a, b) = (RELATIONS[RELATION], cpu.ins.a, cpu.ins.b);
    let (left, right) = (L::tag(&cpu, a), R::tag(&cpu, b));
    let bits = |cpu: &Cpu| (L::bits(cpu, a), R::bits(cpu, b));
    if left == Tag::INT && right == Tag::INT {
        let (left, right) = bits(&cpu);
        return cpu.jump_if(relation.holds(left as i64, right as i64) == WHEN);
    }
    // An integer of up to 53 bits is a float exactly.
    let (float, exact) =
        (f64::from_bits, |bits: u64| (bits.wrapping_add(1 << 53) < 1 << 54).then_some(bits as i64 as f64));
    let floats = match (left, right) {
        (Tag::FLOAT, Tag::FLOAT) => Some((float(bits(&cpu).0), float(bits(&cpu).1))),
        (Tag::FLOAT, Tag::INT) => exact(bits(&cpu).1).map(|right| (float(bits(&cpu).0), right)),
        (Tag::INT, Tag::FLOAT) => exact(bits(&cpu).0).map(|left| (left, float(bits(&cpu).1))),
        _ if relation == Relation::Equal => {
            let is_string = |tag| tag == Tag::SYMBOL || tag == Tag::STRING;
            if left != right && !(is_string(left) && is_string(right)) {
                return cpu.jump_if(!WHEN);
            }
            if left == right && left != Tag::STRING && left != Tag::HANDLE {
                let (ours, theirs) = bits(&cpu);
                let is_plain = |bits| cpu.core.heap.table(crate::Table(bits as u32)).meta == 0;
                if ours == theirs || left != Tag::TABLE || is_plain(ours) && is_plain(theirs) {
                    return cpu.jump_if((ours == theirs) == WHEN);
                }
            }
            None
        }
        _ => None,
    };
    match floats {
        Some((left, right)) => cpu.jump_if(relation.holds(left, right) == WHEN),
        None => defer!(cpu, rare_compare::<L, R>),
    }
}

/// Strings, tables with metatables and very large integers. `c` is the relation, and `d` is `when`.
#[inline(always)]
fn rare_compare<L: Source, R: Source>(mut cpu: Cpu) -> Exit {
    let (relation, when) = (RELATIONS[usize::from(cpu.ins.c.get()) % 3], cpu.ins.d.get() == 1);
    let (left, right) = (L::read(&cpu, cpu.ins.a), R::read(&cpu, cpu.ins.b));
    let is_free = cpu.heap().comparison_cost(left, right) == 0;
    match is_free.then(|| cpu.heap().plain_compare(relation, left, right)).flatten() {
        Some(outcome) => cpu.jump_if(outcome == when),
        None => cpu.slow(),
    }
}

/// Jumps if it is `WHEN` that `a` is the nil or boolean whose tag is `b`.
#[inline(always)]
pub fn has_tag<const WHEN: bool>(cpu: Cpu) -> Exit {
    let same = cpu.tag(cpu.ins.a) == Tag(cpu.ins.b as u8);
    cpu.jump_if(same == WHEN)
}
