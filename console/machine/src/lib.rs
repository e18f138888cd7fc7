//! The PROMETEU machine: a deterministic 60 Hz console that counts every cycle.

#![forbid(unsafe_code)]

pub mod api;
pub mod cap;
mod card;
mod digest;
mod effects;
mod fault;
mod hints;
pub mod input;
mod machine;
mod modules;
mod pipeline;
mod probe;
pub mod reload;
mod state;
mod stored;
pub mod trial;

pub use card::{Card, SlotWrite};
pub use effects::{Effect, Tick};
pub use fault::{Fault, Place, TraceEntry};
pub use machine::{Machine, Options, Snapshot};
use modules::compile_file;
pub use modules::find_module;
pub use pipeline::{INPUT_CYCLES, SYNC_CYCLES};
pub use probe::Profiling;
pub use prometeu_gfx::{HEIGHT, Picture, WIDTH};
use state::Board;
pub use stored::Stored;

/// Ticks in a second, on every host.
pub const TICKS_PER_SECOND: u32 = 60;
/// The cycles that the hardware runs in one tick.
pub const CAPACITY: u64 = 1_000_000;
