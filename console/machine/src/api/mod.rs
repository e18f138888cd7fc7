//! The console's Lua API. Each function is declared once; its binding, errors and reference page come from that.

mod audio;
pub mod gfx;
mod input;
pub mod pcam;
mod save;
mod sys;

use prometeu_cart::Diagnostic;
use prometeu_vm::{Error, Library};

/// Every library that the console adds to Lua's own.
pub fn libraries() -> Vec<&'static Library> {
    [gfx::LIBRARIES, audio::LIBRARIES, input::LIBRARIES, pcam::LIBRARIES, save::LIBRARIES, sys::LIBRARIES].concat()
}

/// The Lua error for a file of the cart that is missing or cannot be read.
pub(crate) fn asset_error(diagnostic: Diagnostic) -> Error {
    Error::new(one_line(&diagnostic))
}

pub(crate) fn one_line(diagnostic: &Diagnostic) -> String {
    let cause = Diagnostic { help: None, ..diagnostic.clone() };
    diagnostic.help.as_ref().map_or_else(|| cause.to_string(), |help| format!("{cause}; {help}"))
}
