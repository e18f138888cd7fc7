//! The synthesiser: oscillators, and effects made from them.

mod effect;
mod presets;
mod wave;

pub use effect::Effect;
pub(crate) use presets::Drum;
pub(crate) use wave::{Oscillator, Wave, saturate};
