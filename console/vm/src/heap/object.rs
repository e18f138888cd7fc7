//! The headers that objects start with, and the simple objects: closures, boxes and lists of values.

use super::Heap;
use crate::value::Tag;
use crate::{Result, Slot, Value};
use bytemuck::{Pod, Zeroable};

pub const HEADER_WORDS: usize = 2;

/// The start of a string, a buffer or a list. Every other header keeps `kind` and `serial` in the same places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// The object's tag in the low four bits.
    pub kind: u32,
    /// Its bytes, or its values.
    pub size: u32,
    /// A string's hash, a buffer's length, a bound native's number, a coroutine's status.
    pub extra: u32,
    /// Stands for the address in hashes and in `tostring`. It is given when first needed; until then it is 0.
    pub serial: u32,
}

impl Header {
    #[inline(always)]
    pub fn new(tag: Tag, size: usize, extra: u32) -> Self {
        Self { kind: tag.0.into(), size: size as u32, extra, serial: 0 }
    }

    #[inline(always)]
    pub fn tag(&self) -> Tag {
        Tag(self.kind as u8 & 15)
    }
}

/// The start of a Lua function. The address of each upvalue's box follows, a word each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Closure {
    pub kind: u32,
    /// Its first instruction.
    pub entry: u32,
    /// The list of its unit's long strings.
    pub unit: u32,
    serial: u32,
}

impl Closure {
    const VARARG: u32 = 1 << 31;

    #[inline(always)]
    pub fn new(kind: u32, entry: u32, unit: u32) -> Self {
        Self { kind, entry, unit, serial: 0 }
    }

    pub fn kind(upvalues: u8, params: u8, vararg: bool) -> u32 {
        let vararg = if vararg { Self::VARARG } else { 0 };
        u32::from(Tag::CLOSURE.0) | u32::from(upvalues) << 8 | u32::from(params) << 16 | vararg
    }

    #[inline(always)]
    pub fn upvalues(&self) -> usize {
        usize::from((self.kind >> 8) as u8)
    }

    #[inline(always)]
    pub fn params(&self) -> usize {
        usize::from((self.kind >> 16) as u8)
    }

    #[inline(always)]
    pub fn is_vararg(&self) -> bool {
        self.kind & Self::VARARG != 0
    }

    /// What starting it with `arguments` costs on top of the call: its parameters may have to be cleared or moved.
    #[inline(always)]
    pub fn adjustment_cost(&self, arguments: usize) -> u64 {
        if self.is_vararg() || arguments < self.params() { self.params() as u64 / 8 } else { 0 }
    }

    /// Whether a call with fewer than 256 `arguments` can start as it is: none is missing, and there is no `...`.
    #[inline(always)]
    pub fn is_satisfied_by(&self, arguments: u16) -> bool {
        (self.kind >> 16) as u16 <= arguments
    }
}

impl Heap {
    #[inline(always)]
    pub(crate) fn header(&self, address: usize) -> &Header {
        self.words.at(address)
    }

    #[inline(always)]
    pub(crate) fn header_mut(&mut self, address: usize) -> &mut Header {
        self.words.at_mut(address)
    }

    #[inline(always)]
    pub(crate) fn closure(&self, address: usize) -> &Closure {
        self.words.at(address)
    }

    /// The box of upvalue number `index` of the closure at `closure`.
    #[inline(always)]
    pub(crate) fn upvalue(&self, closure: usize, index: usize) -> usize {
        self.words.at::<[u64; HEADER_WORDS + 256]>(closure)[HEADER_WORDS + index % 256] as usize
    }

    #[inline(always)]
    pub(crate) fn set_upvalue(&mut self, closure: usize, index: usize, cell: usize) {
        *self.words.at_mut(closure + HEADER_WORDS + index) = cell as u64;
    }

    /// Value number `index` of a list, a box, a bound native or a coroutine.
    #[inline(always)]
    pub(crate) fn member(&self, list: usize, index: usize) -> Value {
        self.words.value(list + HEADER_WORDS + 2 * index)
    }

    #[inline(always)]
    pub(crate) fn set_member(&mut self, list: usize, index: usize, value: Value) {
        self.words.set_value(list + HEADER_WORDS + 2 * index, value);
    }

    /// A new list of `count` nils.
    pub(crate) fn new_members(&mut self, tag: Tag, count: usize, extra: u32) -> Result<Value> {
        let address = self.allocate(HEADER_WORDS + 2 * count)?;
        *self.header_mut(address) = Header::new(tag, count, extra);
        self.words.run_mut(address + HEADER_WORDS, count).fill(Slot::from(Value::NIL));
        Ok(Value::object(tag, address))
    }

    /// The value in a box.
    #[inline(always)]
    pub(crate) fn boxed(&self, cell: usize) -> Value {
        self.words.at::<[Slot; 2]>(cell)[1].get()
    }

    #[inline(always)]
    pub(crate) fn set_boxed(&mut self, cell: usize, value: Value) {
        self.words.at_mut::<[Slot; 2]>(cell)[1].set(value);
    }

    pub(crate) const BOX_WORDS: usize = HEADER_WORDS + 2;

    /// Makes the words at `address` a box that holds `value`.
    #[inline(always)]
    pub(crate) fn init_box(&mut self, address: usize, value: Value) -> Value {
        *self.header_mut(address) = Header::new(Tag::BOX, 1, 0);
        self.set_boxed(address, value);
        Value::object(Tag::BOX, address)
    }

    /// The serial number of the object at `address`, which gets one now if it has none.
    pub(crate) fn serial(&mut self, address: usize) -> u32 {
        if self.header(address).serial == 0 {
            self.state.serial = self.state.serial.checked_add(1).unwrap_or(1);
            self.header_mut(address).serial = self.state.serial;
        }
        self.header(address).serial
    }
}
