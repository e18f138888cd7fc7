//! Tests of the machine through its facade.

mod cap;
mod digest;
mod input;
mod pipeline;
mod reference;
pub mod rig;
mod snapshots;
