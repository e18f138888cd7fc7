//! The CAP: limits to measure a cart against, and the evidence. Nothing here can change a game.

mod ledger;

pub use ledger::{Calls, Ledger, Stage, StageCycles};
