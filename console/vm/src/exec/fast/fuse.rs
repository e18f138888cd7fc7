//! Handlers that run two instructions without a dispatch between them. The first only copies a value, so it cannot
//! fail, and the second keeps its own handler for jumps to it and for every case but the usual one.

use super::data::{Local, Shared, Upvalue};
use super::{Constant, Cpu, Exit, Handler, Register, Source, call, data, field, index};
use crate::Value;
use crate::opcode::{Count, Op, Operand};

/// An instruction that copies a value into register `a`.
trait Lead {
    fn value(cpu: &Cpu) -> Value;
}

struct Copied<S>(S);
struct Unboxed<B>(B);

impl<S: Source> Lead for Copied<S> {
    #[inline(always)]
    fn value(cpu: &Cpu) -> Value {
        S::read(cpu, cpu.ins.b)
    }
}

impl<B: Shared> Lead for Unboxed<B> {
    #[inline(always)]
    fn value(cpu: &Cpu) -> Value {
        cpu.core.heap.boxed(B::cell(cpu))
    }
}

/// Declares a handler that runs a [`Lead`] and then `$body`, which may use the lead's `$value`.
macro_rules! followers {
    ($($name:ident($cpu:ident, $value:pat_param) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name<L: Lead>(cpu: Cpu) -> Exit {
            #[inline(always)]
            fn follow($cpu: Cpu, $value: Value) -> Exit {
                $body
            }
            let value = L::value(&cpu);
            cpu.set(cpu.ins.a, value);
            then!(cpu, follow, value)
        }
    )*};
}

followers! {
    then_copy(cpu, _) => data::copy::<Register>(cpu);
    then_constant(cpu, _) => data::copy::<Constant>(cpu);
    then_upvalue(cpu, _) => data::get_box::<Upvalue>(cpu);
    then_call(cpu, _) => call::call::<false>(cpu);
    then_index(cpu, table) => index::get_from::<index::Computed>(cpu, table);
    then_field(cpu, table) => field::get_cached(cpu, table);
}

/// The handler for `first` that also runs `second`, if there is one.
pub fn fuse(first: Op, second: Op) -> Option<Handler> {
    match first {
        Op::Move { from: Operand::Reg(_), .. } => follower::<Copied<Register>>(first, second),
        Op::Move { .. } => follower::<Copied<Constant>>(first, second),
        Op::GetUpvalue { .. } => follower::<Unboxed<Upvalue>>(first, second),
        Op::GetBox { .. } => follower::<Unboxed<Local>>(first, second),
        _ => None,
    }
}

fn follower<L: Lead>(first: Op, second: Op) -> Option<Handler> {
    Some(match second {
        Op::Move { from: Operand::Reg(_), .. } => handler!(then_copy::<L>),
        Op::Move { .. } => handler!(then_constant::<L>),
        Op::GetUpvalue { .. } => handler!(then_upvalue::<L>),
        Op::Call { arguments: Count::Fixed(_), .. } => handler!(then_call::<L>),
        Op::GetIndex { table, .. } if first.destination() != Some(table) => return None,
        Op::GetIndex { key: Operand::Reg(_), .. } => handler!(then_index::<L>),
        Op::GetIndex { key: Operand::Text(_), .. } => handler!(then_field::<L>),
        _ => return None,
    })
}
