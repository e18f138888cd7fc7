//! One module for each command: its `Args`, and `run`.

pub mod actions;
pub mod certify;
pub mod check;
pub mod completions;
pub mod dev;
pub mod disasm;
pub mod doctor;
pub mod lua;
pub mod new;
pub mod online;
pub mod pack;
pub mod run;
pub mod test;
