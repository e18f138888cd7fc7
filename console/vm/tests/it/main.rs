//! The PVM, tested through its embedding interface. Most of the tests are the Lua files in tests/lua.

mod costs;
mod debug;
mod fuzzing;
#[cfg(target_os = "linux")]
mod generated;
mod limits;
mod profile;
mod reload;
mod rig;
mod topics;
