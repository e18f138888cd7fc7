//! What a debugger needs: stops, a view of the state, and code that runs among the program's variables.

mod inspect;
mod snippet;
mod stops;

pub use inspect::{Child, Key};
pub use stops::Step;
pub(crate) use stops::Stops;

/// The most calls that a debugger is shown.
pub(crate) const MAX_CALLS: usize = 200;
