//! `prometeu dev`, with real saves of real files.

mod assets;
mod code;
mod faults;
mod saving;
mod studio;
mod tools;
#[cfg(target_os = "linux")]
mod tutorial;
#[cfg(target_os = "linux")]
mod window;
