//! Tests that run the real `prometeu` binary, as its users do.

mod cart_tests;
mod cartridges;
mod certify;
mod dev;
mod duel;
mod gfx;
mod horde;
mod lua;
#[cfg(target_os = "linux")]
mod manual;
mod netplay;
mod new;
mod pcam;
mod rewind;
mod run;
pub mod sandbox;
mod session;
mod shaders;
mod shell;
mod speaker;
#[cfg(target_os = "linux")]
mod window;
