//! The common forms of instructions, which are the ones that [`fuse`](super::fuse) joins.
//!
//! Each row has a name; the inputs through which it takes the result of the instruction before it, with `NONE` if it
//! also follows one whose result it does not use; its body; and the instructions that start in that form. There is a
//! handler for each pair, so each row adds to the time that this crate takes to build.

use super::data::{Local, Upvalue};
use super::field::{ANY_SHAPE, Globals, INHERITED, ONE_ENTRY, ONE_SHAPE, Object, Receiver};
use super::fuse::{A, B, C, Follow, NONE, Step};
use super::index::Computed;
use super::{
    Constant, Cpu, Exit, Float, Handler, Int, Nil, Register, Symbol, Then, arith, call, data, field, index, jump,
};
use crate::arith::Operator::{Add, Div, Mod, Mul, Sub};
use crate::opcode::Operand::{Const, Reg, Text};
use crate::opcode::Relation::{Equal, Less, LessEqual};
use crate::opcode::{Count, Op, UnaryOperator};
use crate::value::Tag;
use crate::{Name, Value};

macro_rules! forms {
    (giving { $($giving:tt)* } acting { $($acting:tt)* } ending { $($ending:tt)* }) => {
        forms!(@leading after_result $($giving)*);
        forms!(@leading after_action $($acting)*);
        forms!(@all $($giving)* $($acting)* $($ending)*);
    };
    (@leading $function:ident $($name:ident $inputs:tt $body:path $(, ($op:pat $(if $guard:expr)?))?;)*) => {
        impl Form {
            /// The handler that goes on to `second`, giving it the result through `input`.
            pub(super) fn $function(self, second: Self, input: u8) -> Option<Handler> {
                match self {
                    $(Self::$name => forms!(@$function steps::$name, second, input),)*
                    _ => None,
                }
            }
        }
    };
    (@after_result $first:path, $second:ident, $input:ident) => { following::<$first, true>($second, $input) };
    (@after_action $first:path, $second:ident, $input:ident) => { following::<$first, false>($second, $input) };
    (@all $($name:ident [$($input:ident),*] $body:path $(, ($op:pat $(if $guard:expr)?))?;)*) => {
        /// A common form of an instruction.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Form {
            $($name),*
        }

        mod steps {
            $(pub struct $name;)*
        }

        $(impl Step for steps::$name {
            #[inline(always)]
            fn run(cpu: Cpu<impl Then>) -> Exit {
                $body(cpu)
            }
        })*

        impl Form {
            /// The form in which `op` starts.
            pub fn of(op: Op) -> Option<Self> {
                match op {
                    $($($op $(if $guard)? => Some(Self::$name),)?)*
                    _ => None,
                }
            }

            pub(super) fn alone(self) -> Handler {
                match self {
                    $(Self::$name => handler!(steps::$name::run)),*
                }
            }
        }

        fn following<First: Step, const GIVES: bool>(second: Form, input: u8) -> Option<Handler> {
            match (second, input) {
                $($((Form::$name, $input) => {
                    if const { GIVES || $input == NONE } {
                        Some(handler!(First::run, Follow<steps::$name, $input>))
                    } else {
                        None
                    }
                })*)*
                _ => None,
            }
        }
    };
}

macro_rules! int {
    () => {
        Const(Value { tag: Tag::INT, .. })
    };
}

macro_rules! float {
    () => {
        Const(Value { tag: Tag::FLOAT, .. })
    };
}

forms! {
    // These store a result in their register `a`.
    giving {
        Copy [NONE] data::copy::<Register>,
            (Op::Move { from: Reg(_), .. });
        Load [NONE] data::copy::<Constant>,
            (Op::Move { .. });
        Upvalue [NONE] data::get_box::<Upvalue>,
            (Op::GetUpvalue { .. });
        Boxed [NONE] data::get_box::<Local>,
            (Op::GetBox { .. });
        Global [NONE] field::get::<Globals, ONE_ENTRY>,
            (Op::GetGlobal { .. });
        Field [B, NONE] field::get::<Object, ONE_SHAPE>,
            (Op::GetIndex { key: Text(_), .. });
        Entry [B] field::get::<Object, ONE_ENTRY>;
        AnyField [NONE] field::get::<Object, ANY_SHAPE>;
        Index [B, C, NONE] index::get::<Computed>,
            (Op::GetIndex { key: Reg(_), .. });
        Length [B, NONE] arith::length,
            (Op::Unary { operator: UnaryOperator::Length, .. });
        Add [B, C, NONE] arith::binary::<{ Add as usize }, Register, Register>,
            (Op::Arith { operator: Add, left: Reg(_), right: Reg(_), .. });
        AddInt [B, NONE] arith::binary::<{ Add as usize }, Register, Int>,
            (Op::Arith { operator: Add, left: Reg(_), right: int!(), .. });
        Sub [B, C, NONE] arith::binary::<{ Sub as usize }, Register, Register>,
            (Op::Arith { operator: Sub, left: Reg(_), right: Reg(_), .. });
        SubInt [B, NONE] arith::binary::<{ Sub as usize }, Register, Int>,
            (Op::Arith { operator: Sub, left: Reg(_), right: int!(), .. });
        Mul [B, C, NONE] arith::binary::<{ Mul as usize }, Register, Register>,
            (Op::Arith { operator: Mul, left: Reg(_), right: Reg(_), .. });
        MulInt [B] arith::binary::<{ Mul as usize }, Register, Int>,
            (Op::Arith { operator: Mul, left: Reg(_), right: int!(), .. });
        MulFloat [B] arith::binary::<{ Mul as usize }, Register, Float>,
            (Op::Arith { operator: Mul, left: Reg(_), right: float!(), .. });
        Div [B, C] arith::binary::<{ Div as usize }, Register, Register>,
            (Op::Arith { operator: Div, left: Reg(_), right: Reg(_), .. });
        DivInt [B] arith::binary::<{ Div as usize }, Register, Int>,
            (Op::Arith { operator: Div, left: Reg(_), right: int!(), .. });
        Mod [B, C] arith::binary::<{ Mod as usize }, Register, Register>,
            (Op::Arith { operator: Mod, left: Reg(_), right: Reg(_), .. });
        ModInt [B] arith::binary::<{ Mod as usize }, Register, Int>,
            (Op::Arith { operator: Mod, left: Reg(_), right: int!(), .. });
    }
    // These give none.
    acting {
        Method [B, NONE] field::get::<Receiver, INHERITED>,
            (Op::Method { .. });
        SetField [A] field::set::<Object, ONE_SHAPE, Register>,
            (Op::SetIndex { key: Text(name), from: Reg(_), .. } if name.0 != Name::INDEX.0);
        SetIndex [A, B, C] index::set::<Computed, Register>,
            (Op::SetIndex { key: Reg(_), from: Reg(_), .. });
        SetUpvalue [A] data::set_box::<Upvalue, Register>,
            (Op::SetUpvalue { from: Reg(_), .. });
        Test [A] jump::test::<false>,
            (Op::Test { when: false, .. });
        Less [A, B] arith::compare::<{ Less as usize }, false, Register, Register>,
            (Op::Compare { relation: Less, left: Reg(_), right: Reg(_), when: false, .. });
        LessEqual [A, B] arith::compare::<{ LessEqual as usize }, false, Register, Register>,
            (Op::Compare { relation: LessEqual, left: Reg(_), right: Reg(_), when: false, .. });
    }
    // These only follow.
    ending {
        TestTrue [A] jump::test::<true>,
            (Op::Test { when: true, .. });
        LessInt [A] arith::compare::<{ Less as usize }, false, Register, Int>,
            (Op::Compare { relation: Less, left: Reg(_), right: int!(), when: false, .. });
        LessIntTrue [A] arith::compare::<{ Less as usize }, true, Register, Int>,
            (Op::Compare { relation: Less, left: Reg(_), right: int!(), when: true, .. });
        IntLess [B] arith::compare::<{ Less as usize }, false, Int, Register>,
            (Op::Compare { relation: Less, left: int!(), right: Reg(_), when: false, .. });
        LessEqualInt [A] arith::compare::<{ LessEqual as usize }, false, Register, Int>,
            (Op::Compare { relation: LessEqual, left: Reg(_), right: int!(), when: false, .. });
        IntLessEqual [B] arith::compare::<{ LessEqual as usize }, false, Int, Register>,
            (Op::Compare { relation: LessEqual, left: int!(), right: Reg(_), when: false, .. });
        EqualInt [A] arith::compare::<{ Equal as usize }, false, Register, Int>,
            (Op::Compare { relation: Equal, left: Reg(_), right: int!(), when: false, .. });
        EqualText [A] arith::compare::<{ Equal as usize }, false, Register, Symbol>,
            (Op::Compare { relation: Equal, left: Reg(_), right: Text(_), when: false, .. });
        Call [NONE] call::call::<false>,
            (Op::Call { arguments: Count::Fixed(_), .. });
        Return [A] call::return_one::<Register, false>,
            (Op::Return { count: Count::Fixed(1), .. });
        ReturnNothing [NONE] call::return_one::<Nil, false>,
            (Op::Return { count: Count::Fixed(0), .. });
        ForLoop [NONE] jump::for_loop,
            (Op::ForLoop { .. });
    }
}

impl Form {
    /// The form of an instruction that finds its field in this `mode`.
    pub(super) fn of_field(op: &Op, mode: u8) -> Option<Self> {
        Some(match (op, mode) {
            (Op::GetGlobal { .. }, ONE_ENTRY) => Self::Global,
            (Op::GetIndex { .. }, ONE_SHAPE) => Self::Field,
            (Op::GetIndex { .. }, ONE_ENTRY) => Self::Entry,
            (Op::GetIndex { .. }, ANY_SHAPE) => Self::AnyField,
            (Op::Method { .. }, INHERITED) => Self::Method,
            (Op::SetIndex { from: Reg(_), .. }, ONE_SHAPE) => Self::SetField,
            _ => return None,
        })
    }
}
