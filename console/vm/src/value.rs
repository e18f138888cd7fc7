//! Lua values: a tag and a payload word.

use crate::heap::HEAP_START;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::sync::atomic::{Ordering, compiler_fence};

/// What a value's payload means. From `STRING` on, it is the address of an object that the collector moves, and the
/// same number starts that object's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Tag(pub u8);

impl Tag {
    pub const NIL: Self = Self(0);
    pub const FALSE: Self = Self(1);
    pub const TRUE: Self = Self(2);
    pub const INT: Self = Self(3);
    pub const FLOAT: Self = Self(4);
    pub const NATIVE: Self = Self(5);
    pub const HANDLE: Self = Self(6);
    /// An interned string, which never moves.
    pub const SYMBOL: Self = Self(7);
    pub const STRING: Self = Self(8);
    pub const TABLE: Self = Self(9);
    pub const CLOSURE: Self = Self(10);
    /// A native function with values of its own.
    pub const BOUND: Self = Self(11);
    pub const THREAD: Self = Self(12);
    /// A local variable that closures share.
    pub const BOX: Self = Self(13);
    pub const BUFFER: Self = Self(14);
    /// A fixed run of values, for the VM's own use.
    pub const LIST: Self = Self(15);
}

/// Any Lua value. One that lives on the heap is valid until the VM next runs, because the collector moves objects.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Value {
    pub(crate) tag: Tag,
    pub(crate) bits: u64,
}

/// A value, ready to be matched on.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the variants are Lua's types")]
pub enum View {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(Str),
    Table(Table),
    Function(Function),
    Thread(Thread),
    Handle(Handle),
}

/// A Lua number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// An integer.
    Int(i64),
    /// A float.
    Float(f64),
}

impl Number {
    /// The nearest float.
    #[inline]
    pub fn to_float(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }

    /// The integer with exactly this value, if there is one.
    #[inline]
    pub fn to_int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::Float(float) => crate::number::float_to_int(float),
        }
    }
}

/// A string. Two that differ here may still hold the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Str(pub(crate) u32);

/// A table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table(pub(crate) u32);

/// A coroutine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thread(pub(crate) u32);

/// Growable bytes on the heap, in which a native function keeps work between its steps.
#[derive(Clone, Copy, Debug)]
pub struct Buffer(pub(crate) u32);

/// A Lua or native function.
#[derive(Clone, Copy, Debug)]
pub struct Function(pub(crate) Value);

/// Userdata: the name of something that the host owns. It is never collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    /// Which library gives it its members. Class 0 has none.
    pub class: u16,
    /// Which one of its class it is.
    pub id: u32,
}

impl Value {
    /// `nil`.
    pub const NIL: Self = Self { tag: Tag::NIL, bits: 0 };

    #[inline(always)]
    pub(crate) fn object(tag: Tag, address: usize) -> Self {
        Self { tag, bits: address as u64 }
    }

    #[inline(always)]
    pub(crate) fn symbol(address: u32) -> Self {
        Self { tag: Tag::SYMBOL, bits: address.into() }
    }

    #[inline(always)]
    pub(crate) fn address(self) -> usize {
        self.bits as usize
    }

    /// Writes the tag word and then the payload word. The fence keeps LLVM from merging a copy into one 16-byte move,
    /// which would stall on the two separate stores that made the value.
    #[inline(always)]
    pub(crate) fn store(self, [tag, payload]: [&Cell<u64>; 2]) {
        tag.set(self.tag.0.into());
        compiler_fence(Ordering::SeqCst);
        payload.set(self.bits);
    }

    /// Whether the collector moves what this refers to.
    #[inline(always)]
    pub(crate) fn is_object(self) -> bool {
        self.tag >= Tag::STRING
    }

    /// Whether this is `nil`.
    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.tag == Tag::NIL
    }

    /// Whether this is neither `nil` nor `false`.
    #[inline(always)]
    pub fn is_truthy(self) -> bool {
        self.tag > Tag::FALSE
    }

    /// Whether this is a Lua or native function.
    #[inline]
    pub fn is_function(self) -> bool {
        matches!(self.tag, Tag::CLOSURE | Tag::NATIVE | Tag::BOUND)
    }

    /// The number that this is. Strings are not converted.
    #[inline(always)]
    pub fn as_number(self) -> Option<Number> {
        match self.tag {
            Tag::INT => Some(Number::Int(self.bits as i64)),
            Tag::FLOAT => Some(Number::Float(f64::from_bits(self.bits))),
            _ => None,
        }
    }

    /// The integer that this is. Floats are not converted.
    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        (self.tag == Tag::INT).then_some(self.bits as i64)
    }

    /// The string that this is.
    #[inline(always)]
    pub fn as_str(self) -> Option<Str> {
        matches!(self.tag, Tag::SYMBOL | Tag::STRING).then_some(Str(self.bits as u32))
    }

    /// The table that this is.
    #[inline(always)]
    pub fn as_table(self) -> Option<Table> {
        (self.tag == Tag::TABLE).then_some(Table(self.bits as u32))
    }

    /// The coroutine that this is.
    pub fn as_thread(self) -> Option<Thread> {
        (self.tag == Tag::THREAD).then_some(Thread(self.bits as u32))
    }

    /// The handle that this is.
    #[inline]
    pub fn as_handle(self) -> Option<Handle> {
        (self.tag == Tag::HANDLE).then_some(Handle { class: (self.bits >> 32) as u16, id: self.bits as u32 })
    }

    /// The buffer that this is.
    #[inline]
    pub fn as_buffer(self) -> Option<Buffer> {
        (self.tag == Tag::BUFFER).then_some(Buffer(self.bits as u32))
    }

    /// This value as an enum.
    #[inline]
    pub fn view(self) -> View {
        let low = self.bits as u32;
        match self.tag {
            Tag::FALSE => View::Bool(false),
            Tag::TRUE => View::Bool(true),
            Tag::INT => View::Int(self.bits as i64),
            Tag::FLOAT => View::Float(f64::from_bits(self.bits)),
            Tag::SYMBOL | Tag::STRING => View::Str(Str(low)),
            Tag::TABLE => View::Table(Table(low)),
            Tag::CLOSURE | Tag::NATIVE | Tag::BOUND => View::Function(Function(self)),
            Tag::THREAD => View::Thread(Thread(low)),
            Tag::HANDLE => View::Handle(Handle { class: (self.bits >> 32) as u16, id: low }),
            _ => View::Nil,
        }
    }

    /// What `type` gives for this value.
    pub fn type_name(self) -> &'static str {
        TYPE_NAMES[self.type_index()]
    }

    #[inline]
    pub(crate) fn type_index(self) -> usize {
        const BY_TAG: [u8; 16] = [0, 1, 1, 2, 2, 5, 7, 3, 3, 4, 5, 5, 6, 0, 0, 0];
        BY_TAG[usize::from(self.tag.0 & 15)].into()
    }
}

pub(crate) const TYPE_NAMES: [&str; 8] =
    ["nil", "boolean", "number", "string", "table", "function", "thread", "userdata"];

macro_rules! into_value {
    ($($name:ident: $kind:ty => $tag:expr, $bits:expr;)*) => {$(
        impl From<$kind> for Value {
            #[inline(always)]
            fn from($name: $kind) -> Self {
                Self { tag: $tag, bits: $bits }
            }
        }
    )*};
}

into_value! {
    truth: bool => Tag(Tag::FALSE.0 + u8::from(truth)), 0;
    int: i64 => Tag::INT, int as u64;
    float: f64 => Tag::FLOAT, float.to_bits();
    text: Str => if (text.0 as usize) < HEAP_START { Tag::SYMBOL } else { Tag::STRING }, text.0.into();
    table: Table => Tag::TABLE, table.0.into();
    thread: Thread => Tag::THREAD, thread.0.into();
    buffer: Buffer => Tag::BUFFER, buffer.0.into();
    function: Function => function.0.tag, function.0.bits;
    handle: Handle => Tag::HANDLE, u64::from(handle.class) << 32 | u64::from(handle.id);
}

impl From<Number> for Value {
    #[inline(always)]
    fn from(number: Number) -> Self {
        match number {
            Number::Int(int) => int.into(),
            Number::Float(float) => float.into(),
        }
    }
}

/// A value as it lies in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(pub(crate) [u64; 2]);

impl Slot {
    /// The value held.
    #[inline(always)]
    pub fn get(self) -> Value {
        Value { tag: Tag(self.0[0] as u8), bits: self.0[1] }
    }

    /// Replaces the value held.
    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        value.store(self.0.each_mut().map(Cell::from_mut));
    }
}

impl From<Value> for Slot {
    #[inline(always)]
    fn from(value: Value) -> Self {
        Self([value.tag.0.into(), value.bits])
    }
}
