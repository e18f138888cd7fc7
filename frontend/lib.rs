//! The host side of the PROMETEU console: all that touches files, devices and clocks.

pub mod audio;
pub mod bundled;
pub mod cli;
pub mod commands;
mod help;
pub mod input;
pub mod netplay;
pub mod panels;
pub mod report;
pub mod session;
pub mod storage;
pub mod video;
pub mod window;
