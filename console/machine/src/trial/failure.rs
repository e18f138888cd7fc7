//! A failed test as a fault that points into the author's files.

use super::OWN_NAME;
use crate::{Fault, Place, TraceEntry};

/// The fault for an error that ended the test's coroutine after `frame`, from the text of `debug.traceback`.
/// If the cause is a fault `in_cart`, the test's calls are added below the cart's.
pub fn located(message: &str, traceback: &str, frame: u64, in_cart: Option<Fault>) -> Fault {
    let entries = traceback.lines().filter_map(|line| {
        let (place, function) = line.trim_start().split_once(": in ")?;
        let (file, line) = place.rsplit_once(':')?;
        Some(TraceEntry {
            function: function.into(),
            place: Some(Place { file: file.into(), line: line.parse().ok()? }),
        })
    });
    let mut fault = without_library(Fault { traceback: entries.collect(), ..Fault::new(message) }, frame);
    if let Some(mut in_cart) = in_cart.filter(|in_cart| message.ends_with(&in_cart.message)) {
        in_cart.traceback.append(&mut fault.traceback);
        return in_cart;
    }
    if let Some(bare) = fault.place.as_ref().and_then(|place| message.strip_prefix(&format!("{place}: "))) {
        fault.message = bare.into();
    }
    fault
}

/// Points `fault` at the innermost call that is not the test library's own.
pub fn without_library(mut fault: Fault, frame: u64) -> Fault {
    fault.traceback.retain(|entry| entry.place.as_ref().is_some_and(|place| place.file != OWN_NAME));
    if let Some(outermost) = fault.traceback.last_mut() {
        outermost.function = "the test".into();
    }
    let place = fault.traceback.first().and_then(|entry| entry.place.clone());
    Fault { place, frame, ..fault }
}
