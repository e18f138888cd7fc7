//! The console's Lua API. Each function is declared once; its binding, errors and reference page come from that.

pub(crate) mod audio;
pub mod gfx;
mod input;
pub mod pcam;
mod save;
mod sys;
pub(crate) mod values;

use prometeu_cart::Diagnostic;
use prometeu_vm::{Error, Library, Role};

/// Every library that the console adds to Lua's own.
pub fn libraries() -> Vec<&'static Library> {
    [gfx::LIBRARIES, audio::LIBRARIES, input::LIBRARIES, pcam::LIBRARIES, save::LIBRARIES, sys::LIBRARIES].concat()
}

/// A native's qualified name as a cart writes it: `gfx.rect`, `actor:stall`, `actor.x field`.
pub(crate) fn usage(qualified_name: &str) -> String {
    let classes = libraries().into_iter().filter(|library| library.class.is_some());
    match classes.flat_map(|class| class.natives).find(|native| native.qualified_name() == qualified_name) {
        Some(method) if method.role == Role::Function => qualified_name.replace('.', ":"),
        Some(_) => format!("{qualified_name} field"),
        None => qualified_name.to_owned(),
    }
}

/// The Lua error for a file of the cart that is missing or cannot be read.
pub(crate) fn asset_error(diagnostic: Diagnostic) -> Error {
    Error::new(one_line(&diagnostic))
}

pub(crate) fn one_line(diagnostic: &Diagnostic) -> String {
    let cause = Diagnostic { help: None, ..diagnostic.clone() };
    diagnostic.help.as_ref().map_or_else(|| cause.to_string(), |help| format!("{cause}; {help}"))
}
