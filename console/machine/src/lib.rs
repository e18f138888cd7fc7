//! The PROMETEU machine: a deterministic 60 Hz console that counts every cycle.

#![forbid(unsafe_code)]

pub mod cap;
mod card;
mod effects;
mod fault;
pub mod input;

pub use card::{Card, SlotWrite};
pub use effects::{Effect, Tick};
pub use fault::{Fault, Place, TraceEntry};

/// Ticks in a second, on every host.
pub const TICKS_PER_SECOND: u32 = 60;
/// The cycles that the hardware runs in one tick.
pub const CAPACITY: u64 = 1_000_000;
/// The picture's width in pixels.
pub const WIDTH: usize = 320;
/// The picture's height in pixels.
pub const HEIGHT: usize = 180;
