//! The stack. A frame is a function's slot followed by its registers; the slot's tag word also links to the caller.

use crate::value::Tag;
use crate::{Slot, Value};
use std::cell::Cell;

/// The stack holds a million values.
pub const LIMIT: usize = 2_000_000;
/// The most arguments that fit on the stack.
pub const MAX_ARGUMENTS: usize = LIMIT / 2;
/// More words, for the handler of a stack overflow.
pub const HANDLER_ROOM: usize = 16_384;
/// The registers of a frame. Any 16-bit offset, and a few words more, fall inside it: no access needs a check.
pub type Window = [Cell<u64>; (1 << 16) + 16];
/// Addresses are masked to this instead of checked, as the heap's are.
const REACH: usize = (LIMIT + HANDLER_ROOM + 1024).next_power_of_two();
const WORDS: usize = REACH + size_of::<Window>() / 8;

/// What a caller does with the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Return {
    /// A call instruction that wants at most one.
    One,
    /// A call instruction that wants more, or all.
    Many,
    /// An instruction that called a metamethod, and stores the result in a register.
    Store,
    /// An instruction that called a metamethod, and has more to do.
    Finish,
    /// An instruction that runs again, with the results dropped.
    Retry,
    /// Not a caller: the same function's first frame, which holds its `...`.
    Vararg,
    /// A native that wants one.
    NativeOne,
    /// A native that wants all, and lets a coroutine yield inside the call.
    Yieldable,
    /// A native that catches errors. It then goes on at the next stage instead, as for the next three.
    Protected,
    /// The same, with a message handler in its first slot.
    Handled,
    /// As `Protected`, but nothing may yield inside the call.
    Guarded,
    /// A native that resumed a coroutine, of which this is the first frame.
    Coroutine,
    /// The error that is being raised takes the result as its value.
    Handler,
    /// The result is the message of an error that nothing catches.
    Fatal,
    /// The host.
    Host,
}

/// From the lowest bit: the function's tag (8), a [`Return`] (4), whether a tail call replaced the first function
/// (1), the distance to the caller's frame (23), and the caller's instruction or stage (28).
#[derive(Clone, Copy)]
pub struct Link(pub u64);

impl Link {
    const TAIL: u64 = 1 << 12;

    #[inline(always)]
    pub fn new(kind: Return, distance: usize, pc: usize) -> Self {
        Self(u64::from(Tag::CLOSURE.0) | (kind as u64) << 8 | (distance as u64) << 13 | (pc as u64) << 36)
    }

    #[inline(always)]
    pub fn is(self, kind: Return) -> bool {
        self.0 & 0xF00 == (kind as u64) << 8
    }

    #[inline(always)]
    pub fn kind(self) -> Return {
        // Unlike a table, this compiles to nothing.
        macro_rules! among {
            ($($kind:ident)*) => {
                match self.0 >> 8 & 15 {
                    $(number if number == Return::$kind as u64 => Return::$kind,)*
                    _ => Return::Host,
                }
            };
        }
        among!(
            One Many Store Finish Retry Vararg NativeOne Yieldable Protected Handled Guarded Coroutine Handler Fatal
        )
    }

    #[inline(always)]
    pub fn distance(self) -> usize {
        (self.0 >> 13) as usize & ((1 << 23) - 1)
    }

    #[inline(always)]
    pub fn pc(self) -> usize {
        (self.0 >> 36) as usize
    }

    #[inline(always)]
    pub fn after_tail_call(self) -> Self {
        Self(self.0 | Self::TAIL)
    }

    pub fn is_tail_call(self) -> bool {
        self.0 & Self::TAIL != 0
    }

    #[inline(always)]
    pub fn for_function(self, tag: Tag) -> Self {
        Self(self.0 & !0xFF | u64::from(tag.0))
    }
}

/// Cells, because a frame's window and the whole stack are in use at once.
pub struct Stack(Box<[Cell<u64>; WORDS]>);

impl Stack {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn words(&self) -> &[Cell<u64>] {
        &self.0[..]
    }

    #[inline(always)]
    pub fn window(&self, base: usize) -> Option<&Window> {
        self.0.get(base..)?.first_chunk()
    }

    #[inline(always)]
    pub fn base_of(&self, window: &Window) -> usize {
        (window.as_ptr().addr() - self.0.as_ptr().addr()) / 8
    }

    #[inline(always)]
    pub fn get(&self, address: usize) -> Value {
        let pair = &self.0[address % REACH..][..2];
        Slot([pair[0].get(), pair[1].get()]).get()
    }

    #[inline(always)]
    pub fn set(&self, address: usize, value: Value) {
        let pair = &self.0[address % REACH..][..2];
        value.store([&pair[0], &pair[1]]);
    }

    #[inline(always)]
    pub fn values(&self, address: usize, count: usize) -> impl ExactSizeIterator<Item = Value> + Clone {
        self.0[address..][..2 * count].as_chunks::<2>().0.iter().map(|pair| Slot([pair[0].get(), pair[1].get()]).get())
    }

    #[inline(always)]
    pub fn link(&self, base: usize) -> Link {
        Link(self.0[base % REACH].get())
    }

    /// Links the function at `base` to its caller.
    #[inline(always)]
    pub fn set_link(&self, base: usize, link: Link) {
        self.0[base % REACH].set(link.for_function(self.get(base).tag).0);
    }

    /// Puts another function in the frame at `base`, which keeps its caller.
    pub fn replace_function(&self, base: usize, function: Value) {
        let link = self.link(base);
        self.set(base, function);
        self.set_link(base, link);
    }

    /// Fills the words from `start` up to `end`, if any, with nil.
    #[inline(always)]
    pub fn clear(&self, mut start: usize, end: usize) {
        while start < end {
            self.set(start, Value::NIL);
            start += 2;
        }
    }

    /// Copies `count` values; the two places may overlap.
    #[inline(always)]
    pub fn copy(&self, from: usize, to: usize, count: usize) {
        // One loop for both directions, which LLVM does not unroll: the usual count is below four.
        let (mut offset, step) = if to <= from { (0, 2) } else { ((2 * count).wrapping_sub(2), -2) };
        let end = offset.wrapping_add_signed(step * count as isize);
        while offset != end {
            self.set(to + offset, self.get(from + offset));
            offset = offset.wrapping_add_signed(step);
        }
    }

    /// Readies the frame at `base` for a function of `params` parameters that was given `arguments`, and gives the
    /// base that it runs at. A vararg function runs in a second frame above its arguments, and leaves its `...` below.
    #[inline(always)]
    pub fn open_frame(&self, base: usize, arguments: usize, params: usize, vararg: bool) -> usize {
        self.clear(base + 2 + 2 * arguments, base + 2 + 2 * params);
        if !vararg {
            return base;
        }
        let distance = 2 + 2 * arguments.max(params);
        self.copy(base, base + distance, 1 + params);
        self.clear(base + 2, base + 2 + 2 * params);
        self.set_link(base + distance, Link::new(Return::Vararg, distance, params));
        base + distance
    }

    /// The address and number of the values of `...` of the vararg function that runs at `base`.
    #[inline(always)]
    pub fn varargs(&self, base: usize) -> (usize, usize) {
        let link = self.link(base);
        let count = link.distance() / 2 - 1 - link.pc();
        (base - 2 * count, count)
    }

    /// The first frame of the function that runs at `base`, which is where its results go.
    #[inline(always)]
    pub fn origin(&self, base: usize) -> usize {
        let link = self.link(base);
        if link.is(Return::Vararg) { base - link.distance() } else { base }
    }
}
