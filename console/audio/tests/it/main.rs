//! The audio peripheral through its public interface.

mod files;
mod signal;
mod synth;
mod tunes;
mod voices;
