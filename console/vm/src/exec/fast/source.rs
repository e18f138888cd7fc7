//! Where a handler finds an operand.

use super::{Cpu, Instr, Then};
use crate::Value;
use crate::value::Tag;

/// A field of an instruction that holds a register, or else the tag of the constant in `k`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    A,
    B,
    C,
}

impl Instr {
    #[inline(always)]
    pub(super) fn field(&self, input: Input) -> u16 {
        match input {
            Input::A => self.a,
            Input::B => self.b,
            Input::C => self.c.get(),
        }
    }
}

pub trait Source {
    fn tag(cpu: &Cpu<impl Then>, input: Input) -> Tag;

    #[inline(always)]
    fn bits(cpu: &Cpu<impl Then>, _: Input) -> u64 {
        cpu.ins.k
    }

    #[inline(always)]
    fn read(cpu: &Cpu<impl Then>, input: Input) -> Value {
        Value { tag: Self::tag(cpu, input), bits: Self::bits(cpu, input) }
    }
}

pub struct Register;
pub struct Constant;
/// A constant whose tag is known when the handler is compiled.
pub struct Tagged<const TAG: u8>;
pub type Int = Tagged<{ Tag::INT.0 }>;
pub type Float = Tagged<{ Tag::FLOAT.0 }>;
pub type Symbol = Tagged<{ Tag::SYMBOL.0 }>;
pub type Nil = Tagged<{ Tag::NIL.0 }>;

impl Source for Register {
    #[inline(always)]
    fn tag(cpu: &Cpu<impl Then>, input: Input) -> Tag {
        if cpu.is_forwarded(input) { cpu.previous.tag } else { cpu.tag(cpu.ins.field(input)) }
    }

    #[inline(always)]
    fn bits(cpu: &Cpu<impl Then>, input: Input) -> u64 {
        if cpu.is_forwarded(input) { cpu.previous.bits } else { cpu.bits(cpu.ins.field(input)) }
    }
}

impl Source for Constant {
    #[inline(always)]
    fn tag(cpu: &Cpu<impl Then>, input: Input) -> Tag {
        Tag(cpu.ins.field(input) as u8)
    }
}

impl<const TAG: u8> Source for Tagged<TAG> {
    #[inline(always)]
    fn tag(_: &Cpu<impl Then>, _: Input) -> Tag {
        Tag(TAG)
    }
}
