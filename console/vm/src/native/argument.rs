//! Lua values to the parameters of natives.

use super::Context;
use crate::{Error, Function, Heap, Number, Result, Str, Table, Thread, Value};
use std::ops::Range;

/// Why a value does not fit a parameter.
#[derive(Debug)]
pub enum Mismatch {
    /// It is of another type.
    Type,
    /// It is of the right type, but this is wrong with it.
    Invalid(String),
}

/// A type that a native's parameter can have.
pub trait Argument<'a>: Sized {
    /// The type as LuaLS spells it.
    const TYPE: &'static str;
    /// Whether the argument may be left out.
    const OPTIONAL: bool = false;

    /// Converts `value`.
    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch>;

    /// Does whatever needs to change the heap or charge cycles, before any argument is borrowed.
    #[inline(always)]
    fn prepare(_cx: &mut Context, _index: usize) -> Result<()> {
        Ok(())
    }

    /// Converts argument number `index`, from 0.
    #[inline(always)]
    fn take(cx: &'a Context, index: usize) -> Result<Self> {
        Self::read(cx, cx.slot(index)).map_err(|mismatch| cx.mismatch(index, Self::TYPE, mismatch))
    }
}

impl Context<'_> {
    /// The error for argument number `index`, from 0, which should have been of type `expected`.
    #[cold]
    pub fn mismatch(&self, index: usize, expected: &str, mismatch: Mismatch) -> Error {
        let expected = if expected == "integer" { "number" } else { expected };
        let got = if index < self.count() { self.kind_name(self.slot(index)) } else { "no value".into() };
        match mismatch {
            Mismatch::Type => Error::argument(index + 1, format!("{expected} expected, got {got}")),
            Mismatch::Invalid(problem) => Error::argument(index + 1, problem),
        }
    }

    /// Argument number `index`, from 0.
    #[inline(always)]
    pub fn argument<'a, T: Argument<'a>>(&'a self, index: usize) -> Result<T> {
        T::take(self, index)
    }

    /// Turns a number in slot `index` into a string.
    #[inline(always)]
    fn spell_number(&mut self, index: usize) -> Result<()> {
        let value = self.slot(index);
        if value.as_number().is_some() {
            let text = self.plain_string(value)?;
            self.set_slot(index, text.into());
        }
        Ok(())
    }
}

impl Argument<'_> for Value {
    const TYPE: &'static str = "any";

    #[inline(always)]
    fn read(_: &Heap, value: Value) -> Result<Self, Mismatch> {
        Ok(value)
    }

    #[inline(always)]
    fn take(cx: &Context, index: usize) -> Result<Self> {
        if index < cx.count() { Ok(cx.slot(index)) } else { Err(Error::argument(index + 1, "value expected")) }
    }
}

impl Argument<'_> for bool {
    const TYPE: &'static str = "boolean";
    const OPTIONAL: bool = true;

    #[inline(always)]
    fn read(_: &Heap, value: Value) -> Result<Self, Mismatch> {
        Ok(value.is_truthy())
    }
}

/// The longest string that is taken for a number where one is expected, since reading it is not charged for.
const MAX_NUMERAL: usize = 64;

impl Argument<'_> for Number {
    const TYPE: &'static str = "number";

    #[inline(always)]
    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        #[cold]
        fn spelled(heap: &Heap, value: Value) -> Option<Number> {
            value.as_str().filter(|&text| heap.bytes(text).len() <= MAX_NUMERAL).and_then(|_| heap.to_number(value))
        }
        value.as_number().or_else(|| spelled(heap, value)).ok_or(Mismatch::Type)
    }
}

impl Argument<'_> for f64 {
    const TYPE: &'static str = "number";

    #[inline(always)]
    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        Number::read(heap, value).map(Number::to_float)
    }
}

impl Argument<'_> for i64 {
    const TYPE: &'static str = "integer";

    #[inline(always)]
    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        #[cold]
        fn converted(heap: &Heap, value: Value) -> Result<i64, Mismatch> {
            let int = Number::read(heap, value)?.to_int();
            int.ok_or_else(|| Mismatch::Invalid("number has no integer representation".into()))
        }
        value.as_int().map_or_else(|| converted(heap, value), Ok)
    }
}

macro_rules! plain_arguments {
    ($($kind:ty, $name:literal, $convert:expr;)*) => {$(
        impl Argument<'_> for $kind {
            const TYPE: &'static str = $name;

            #[inline(always)]
            fn read(_: &Heap, value: Value) -> Result<Self, Mismatch> {
                $convert(value).ok_or(Mismatch::Type)
            }
        }
    )*};
}

plain_arguments! {
    Table, "table", Value::as_table;
    Thread, "thread", Value::as_thread;
    Function, "function", |value: Value| value.is_function().then_some(Function(value));
}

macro_rules! string_arguments {
    ($($kind:ty, |$heap:pat_param, $text:ident| $convert:expr;)*) => {$(
        impl<'a> Argument<'a> for $kind {
            const TYPE: &'static str = "string";

            #[inline(always)]
            fn read($heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
                value.as_str().ok_or(Mismatch::Type).and_then(|$text| $convert)
            }

            #[inline(always)]
            fn prepare(cx: &mut Context, index: usize) -> Result<()> {
                cx.spell_number(index)
            }
        }
    )*};
}

string_arguments! {
    Str, |_, text| Ok(text);
    &'a [u8], |heap, text| Ok(heap.bytes(text));
    &'a str, |heap, text| str::from_utf8(heap.bytes(text)).map_err(|_| Mismatch::Invalid("text is not UTF-8".into()));
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    const TYPE: &'static str = T::TYPE;
    const OPTIONAL: bool = true;

    #[inline(always)]
    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        if value.is_nil() { Ok(None) } else { T::read(heap, value).map(Some) }
    }

    #[inline(always)]
    fn prepare(cx: &mut Context, index: usize) -> Result<()> {
        T::prepare(cx, index)
    }
}

/// The arguments from here on: a native's `...`.
#[derive(Clone, Copy, Debug)]
pub struct Rest {
    start: usize,
    end: usize,
}

impl Rest {
    /// Their slots.
    #[inline(always)]
    pub fn slots(self) -> Range<usize> {
        self.start..self.end
    }
}

impl Argument<'_> for Rest {
    const TYPE: &'static str = "...";
    const OPTIONAL: bool = true;

    fn read(_: &Heap, _: Value) -> Result<Self, Mismatch> {
        Err(Mismatch::Type)
    }

    #[inline(always)]
    fn take(cx: &Context, index: usize) -> Result<Self> {
        Ok(Self { start: index, end: cx.count().max(index) })
    }
}
