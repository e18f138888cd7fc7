//! The words of the heap.

use crate::{Slot, Value};
use bytemuck::Pod;

/// The size of the address space. Pages that are never touched cost nothing.
pub const WORDS: usize = 1 << 25;
/// Symbols lie below this address and collected objects from it on.
pub const HEAP_START: usize = WORDS / 4;
/// Lets the largest closure be read at any masked address.
const SLACK: usize = 512;

/// Addresses are masked instead of checked, which is one instruction and cannot fail.
pub struct Arena(Box<[u64; WORDS + SLACK]>);

impl Arena {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn at<T: Pod>(&self, address: usize) -> &T {
        &bytemuck::cast_slice(&self.0[address % WORDS..][..size_of::<T>() / 8])[0]
    }

    #[inline(always)]
    pub fn at_mut<T: Pod>(&mut self, address: usize) -> &mut T {
        &mut bytemuck::cast_slice_mut(&mut self.0[address % WORDS..][..size_of::<T>() / 8])[0]
    }

    #[inline(always)]
    pub fn value(&self, address: usize) -> Value {
        self.at::<Slot>(address).get()
    }

    #[inline(always)]
    pub fn set_value(&mut self, address: usize, value: Value) {
        self.at_mut::<Slot>(address).set(value);
    }

    /// The 32-bit number at `index`, counted in halves of a word.
    #[inline(always)]
    pub fn half(&self, index: usize) -> u32 {
        bytemuck::cast_slice(&self.0[..])[index % (2 * WORDS)]
    }

    #[inline(always)]
    pub fn half_mut(&mut self, index: usize) -> &mut u32 {
        &mut bytemuck::cast_slice_mut(&mut self.0[..])[index % (2 * WORDS)]
    }

    /// `count` of `T`, side by side from `address` on.
    #[inline(always)]
    pub fn run<T: Pod>(&self, address: usize, count: usize) -> &[T] {
        &bytemuck::cast_slice(&self.0[address..][..(count * size_of::<T>()).div_ceil(8)])[..count]
    }

    #[inline(always)]
    pub fn run_mut<T: Pod>(&mut self, address: usize, count: usize) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.0[address..][..(count * size_of::<T>()).div_ceil(8)])[..count]
    }

    #[inline(always)]
    pub fn all(&self) -> &[u64] {
        &self.0[..]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [u64] {
        &mut self.0[..]
    }
}
