//! What designers write: actions and their windows. None of it changes while a world runs.

mod action;
mod frame_data;
mod library;
mod phase;
mod window;

pub use action::{Action, ActionId, Cancel, Conditions, Data, Link, Stage, Target, Value, Wrap};
pub use frame_data::FrameData;
pub use library::{Flaw, FlawKind, Library, limits};
pub use phase::{LAST_PHASE, PHASES, Phases, Timing};
pub use window::{Counter, Effect, Filter, Impact, Mitigate, Property, Stalls, Tags, Window, WindowId};
