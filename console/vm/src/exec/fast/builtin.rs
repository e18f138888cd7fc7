//! The usual cases of the shortest library functions, without a frame.
//!
//! A call that first meets one of them takes its handler, and keeps the function's number in `d`. All other cases go
//! to the function itself, which must give the same result for the same cycles.

use super::call::{self, OPEN, count_from};
use super::{Cpu, Exit, Handler};
use crate::opcode::Op;
use crate::value::Tag;
use crate::{Heap, Name, Number, Value, arith};

/// In `d`: the call has met no function yet, or one that is not here.
pub const UNTRIED: u16 = u16::MAX;
const OTHER: u16 = u16::MAX - 1;

/// A function's handlers: for a call with a fixed number of arguments and at most one result, and for any call.
#[derive(Clone, Copy)]
pub struct Builtin {
    arguments: u16,
    fixed: Handler,
    open: Option<Handler>,
}

macro_rules! builtins {
    ($($name:literal, $cycles:literal, $results:literal, |$heap:pat_param, $($argument:ident),+| $usual:expr;)*) => {
        impl Builtin {
            /// For the native of this qualified name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => {
                        const COUNT: usize = [$(stringify!($argument)),+].len();
                        #[inline(always)]
                        fn usual($heap: &mut Heap, [$($argument),+]: [Value; COUNT]) -> Option<Value> {
                            $usual
                        }
                        #[inline(always)]
                        fn body<const IS_OPEN: bool>(mut cpu: Cpu) -> Exit {
                            match arguments::<COUNT, IS_OPEN>(&cpu) {
                                Some(arguments) if let Some(result) = usual(cpu.heap(), arguments) => {
                                    finish::<IS_OPEN>(cpu, result, $cycles)
                                }
                                _ => defer!(cpu, missed),
                            }
                        }
                        let open = ($results == 1).then_some(handler!(body::<true>));
                        Some(Self { arguments: COUNT as u16, fixed: handler!(body::<false>), open })
                    })*
                    _ => None,
                }
            }
        }
    };
}

// The name, the cycles, the number of results, and the usual case.
builtins! {
    "type", 0, 1, |_, value| Some(Name::of_type(value).into());
    "setmetatable", 1, 1, |heap, table, meta| {
        let (plain, meta) = (table.as_table().filter(|&table| heap.table(table).meta == 0)?, meta.as_table()?);
        heap.set_metatable(plain, Some(meta));
        Some(table)
    };
    "math.floor", 1, 1, |_, x| whole(x, arith::floor_to_int);
    "math.ceil", 1, 1, |_, x| whole(x, |float| arith::floor_to_int(-float).map(|int| -int));
    "math.abs", 1, 1, |_, x| Some(arith::absolute(x.as_number()?).into());
    "math.sqrt", 1, 1, |_, x| Some(libm::sqrt(x.as_number()?.to_float()).into());
    "math.min", 1, 1, |_, x, y| Some(if arith::less(y.as_number()?, x.as_number()?) { y } else { x });
    "math.max", 1, 1, |_, x, y| Some(if arith::less(x.as_number()?, y.as_number()?) { y } else { x });
    "string.byte", 1, 1, |heap, s, i| Some(i64::from(byte_at(heap, s, i)?).into());
    "string.sub", 1, 1, |heap, s, i, j| {
        byte_at(heap, s, i).filter(|_| j.as_int() == i.as_int()).map(|byte| Name::byte(byte).into())
    };
    "table.insert", 1, 0, |heap, list, value| {
        let list = list.as_table().filter(|&list| !value.is_nil() && heap.table(list).takes_next_item())?;
        heap.push_item(list, value);
        Some(Value::NIL)
    };
}

#[inline(always)]
fn whole(x: Value, round: impl Fn(f64) -> Option<i64>) -> Option<Value> {
    match x.as_number()? {
        Number::Int(_) => Some(x),
        Number::Float(float) => round(float).map(Value::from),
    }
}

#[inline(always)]
fn byte_at(heap: &Heap, text: Value, position: Value) -> Option<u8> {
    heap.byte_of(text.as_str()?, (position.as_int()? as u64).wrapping_sub(1))
}

/// The arguments, if the call is still to the same function and has that many.
#[inline(always)]
fn arguments<const COUNT: usize, const IS_OPEN: bool>(cpu: &Cpu) -> Option<[Value; COUNT]> {
    let is_same = cpu.tag(cpu.ins.a) == Tag::NATIVE && cpu.bits(cpu.ins.a) == cpu.ins.d.get().into();
    let fits = is_same && (!IS_OPEN || count_from(cpu, cpu.after_a(1)) == COUNT);
    fits.then(|| std::array::from_fn(|index| cpu.get(cpu.after_a(1 + index as u8))))
}

#[inline(always)]
fn finish<const IS_OPEN: bool>(mut cpu: Cpu, result: Value, cycles: u64) -> Exit {
    if IS_OPEN {
        cpu.core.thread.top = cpu.base() + cpu.after_a(1);
    }
    cpu.set(cpu.ins.a, result);
    cpu.metered(|heap| heap.charge(cycles));
    cpu.next_if_fuel()
}

/// A tail call of a Lua function must not grow the stack, so that case is left to its own handler.
#[inline(always)]
fn missed(cpu: Cpu) -> Exit {
    match cpu.env.sites[cpu.pc()].op {
        Op::TailCall { .. } => defer!(cpu, call::tail_call),
        _ => defer!(cpu, call::call_any),
    }
}

#[inline(always)]
pub fn is_untried(cpu: &Cpu) -> bool {
    cpu.ins.d.get() == UNTRIED
}

#[inline(always)]
pub fn try_out(cpu: Cpu) -> Exit {
    let (ins, function) = (cpu.ins, cpu.get(cpu.ins.a));
    let builtin = Some(function).filter(|function| function.tag == Tag::NATIVE);
    let handler =
        builtin.and_then(|function| cpu.env.natives.builtins[function.address()]).and_then(|builtin| {
            match (ins.b, ins.c.get()) {
                (arguments, 0 | 1) if arguments == builtin.arguments => Some(builtin.fixed),
                (arguments, 0 | 1 | OPEN) if arguments == builtin.arguments || arguments == OPEN => builtin.open,
                _ => None,
            }
        });
    ins.d.set(OTHER);
    if let Some(handler) = handler {
        ins.d.set(function.bits as u16);
        cpu.adopt(handler, None);
    }
    defer!(cpu, call::call_any)
}
