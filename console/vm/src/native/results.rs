//! What natives return, as Lua values.

use super::{Context, Flow};
use crate::{Function, Handle, Heap, Number, Result, Str, Table, Thread, Value};

/// A Rust value that can become a Lua value.
pub trait IntoValue {
    /// The type as LuaLS spells it.
    const TYPE: &'static str;

    /// Converts it, allocating if need be.
    fn into_value(self, heap: &mut Heap) -> Result<Value>;
}

macro_rules! values {
    ($($kind:ty, $name:literal, |$this:ident, $heap:pat_param| $convert:expr;)*) => {$(
        impl IntoValue for $kind {
            const TYPE: &'static str = $name;

            #[inline(always)]
            fn into_value(self, $heap: &mut Heap) -> Result<Value> {
                let $this = self;
                Ok(Value::from($convert))
            }
        }
    )*};
}

values! {
    Value, "any", |value, _| value;
    bool, "boolean", |truth, _| truth;
    i64, "integer", |int, _| int;
    i32, "integer", |int, _| i64::from(int);
    u8, "integer", |int, _| i64::from(int);
    u16, "integer", |int, _| i64::from(int);
    u32, "integer", |int, _| i64::from(int);
    u64, "integer", |int, _| int as i64;
    usize, "integer", |int, _| int as i64;
    f64, "number", |float, _| float;
    Number, "number", |number, _| number;
    Str, "string", |text, _| text;
    Table, "table", |table, _| table;
    Thread, "thread", |thread, _| thread;
    Function, "function", |function, _| function;
    Handle, "userdata", |handle, _| handle;
    &'static str, "string", |name, heap| heap.intern(name.as_bytes())?;
    String, "string", |text, heap| heap.new_string(text.as_bytes())?;
    Vec<u8>, "string", |bytes, heap| heap.new_string(&bytes)?;
}

impl<T: IntoValue> IntoValue for Option<T> {
    const TYPE: &'static str = T::TYPE;

    #[inline(always)]
    fn into_value(self, heap: &mut Heap) -> Result<Value> {
        self.map_or(Ok(Value::NIL), |value| value.into_value(heap))
    }
}

/// A type that a native can return.
pub trait Results {
    /// The types of the results, as LuaLS spells them.
    const TYPES: &'static [&'static str];

    /// Pushes the results.
    fn deliver(self, cx: &mut Context) -> Result<Flow>;
}

impl<T: IntoValue> Results for T {
    const TYPES: &'static [&'static str] = &[T::TYPE];

    #[inline(always)]
    fn deliver(self, cx: &mut Context) -> Result<Flow> {
        self.into_value(cx).map(Flow::result)
    }
}

impl Results for Flow {
    const TYPES: &'static [&'static str] = &["..."];

    #[inline(always)]
    fn deliver(self, _: &mut Context) -> Result<Flow> {
        Ok(self)
    }
}

impl<T: Results> Results for Result<T> {
    const TYPES: &'static [&'static str] = T::TYPES;

    #[inline(always)]
    fn deliver(self, cx: &mut Context) -> Result<Flow> {
        self?.deliver(cx)
    }
}

macro_rules! tuples {
    ($(($($kind:ident $index:tt),*))*) => {$(
        impl<$($kind: IntoValue),*> Results for ($($kind,)*) {
            const TYPES: &'static [&'static str] = &[$($kind::TYPE),*];

            #[inline(always)]
            fn deliver(self, #[allow(unused_variables)] cx: &mut Context) -> Result<Flow> {
                $(
                    let value = self.$index.into_value(cx)?;
                    cx.push(value);
                )*
                Ok(Flow::results(Self::TYPES.len()))
            }
        }
    )*};
}

tuples! { () (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) }
