//! The window, the speaker and the pads, on simulated hardware.

mod console;
mod controls;
mod online;
mod overlay;
mod painter;
mod picture;
pub mod rig;
mod sound;
mod time;
