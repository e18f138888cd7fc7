//! The `audio` module.

mod arguments;
mod sounds;
mod voices;

use prometeu_vm::Library;

pub static LIBRARIES: &[&Library] = &[&sounds::calls::LIBRARY, &voices::calls::LIBRARY];
