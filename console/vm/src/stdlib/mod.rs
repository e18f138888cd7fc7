//! Lua's standard library, without `io` and `os`.

mod base;
mod control;
mod coroutine;
mod debug;
mod load;
mod package;

pub(crate) mod math {
    pub fn seed(heap: &mut crate::Heap, seed: u64) {
        heap.random = [seed, 0xff, 0, 0];
    }
}

use crate::Library;

/// The libraries that every VM has.
pub static STANDARD: &[&Library] = &[
    &base::natives::LIBRARY,
    &control::natives::LIBRARY,
    &load::natives::LIBRARY,
    &package::globals::LIBRARY,
    &package::natives::LIBRARY,
    &coroutine::natives::LIBRARY,
    &debug::natives::LIBRARY,
];
