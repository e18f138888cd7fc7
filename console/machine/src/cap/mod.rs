//! The CAP: limits to measure a cart against, and the evidence. Nothing here can change a game.
//!
//! The machine closes a [`Ledger`] for each frame. A [`Profiler`] gathers ledgers in bounded memory and writes a
//! [`Report`]; a [`Breakdown`] explains any one ledger.

mod breakdown;
mod cadence;
mod ledger;
mod limits;
mod lines;
mod problems;
mod profiler;
pub mod report;
mod spread;
mod tree;

pub use breakdown::{Breakdown, FunctionCost, Span};
pub use cadence::Cadence;
pub use ledger::{Calls, Ledger, Stage, StageCycles};
pub use limits::{Cap, Rule};
pub use lines::LineSums;
pub use problems::Cause;
pub use profiler::{Peak, Profiler, Summary};
pub use report::Report;
pub use spread::Column;
pub use tree::{CallTree, Cost, Function, FunctionKind, LineCost};

/// A number with commas between its thousands.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A count and its noun.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// `part` as a percentage of `whole`, which may be 0.
pub fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// The mean of `count` things that add up to `total`, to the nearest whole number.
pub fn mean(total: u64, count: u64) -> u64 {
    (total + count / 2) / count.max(1)
}
