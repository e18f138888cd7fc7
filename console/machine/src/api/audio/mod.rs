//! The `audio` module.

mod arguments;
mod carry;
mod sounds;
mod voices;

use prometeu_vm::Library;

pub(crate) use self::carry::carry;

pub static LIBRARIES: &[&Library] = &[&sounds::calls::LIBRARY, &voices::calls::LIBRARY];
