//! How cycles are spread over the frames of a run, kept in bounded memory however long it is.

use std::collections::BTreeMap;

use super::{Ledger, StageCycles};

/// Frames of up to 2^17 cycles are counted by their exact cost, dearer ones by their 12 highest bits.
const EXACT_BITS: u32 = 17;
const KEPT_BITS: u32 = 12;
/// The most columns in the graph of a run.
const COLUMNS: usize = 1200;

/// How many frames had each cost.
#[derive(Clone, Default)]
pub(super) struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    pub fn add(&mut self, cycles: u64) {
        let bits = u64::BITS - cycles.leading_zeros();
        let step = if bits > EXACT_BITS { 1 << (bits - KEPT_BITS) } else { 1 };
        *self.0.entry(cycles.next_multiple_of(step)).or_default() += 1;
    }

    /// The least cost that `percent` of the `frames` stayed within.
    pub fn percentile(&self, percent: u64, frames: u64) -> u64 {
        let mut left = (frames * percent).div_ceil(100);
        let reached = self.0.iter().find(|&(_, &count)| {
            left = left.saturating_sub(count);
            left == 0
        });
        reached.map_or(0, |(&cycles, _)| cycles)
    }
}

/// One or more neighbouring frames in the graph of a run, shown by the dearest of them so that no spike is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    /// The dearest frame.
    pub frame: u64,
    /// That frame's cycles.
    pub stages: StageCycles,
    /// How many frames the column stands for.
    pub frames: u64,
    /// How many of them broke a limit.
    pub problems: u64,
}

impl Column {
    fn merge(self, later: Self) -> Self {
        let dearest = if later.stages.total() > self.stages.total() { later } else { self };
        Self { frames: self.frames + later.frames, problems: self.problems + later.problems, ..dearest }
    }
}

/// The graph of a whole run. When it is full, its columns are merged in pairs.
#[derive(Clone, Default)]
pub(super) struct Graph {
    pub columns: Vec<Column>,
    merges: u32,
}

impl Graph {
    pub fn add(&mut self, ledger: &Ledger, problem: bool) {
        let column = Column { frame: ledger.frame, stages: ledger.stages, frames: 1, problems: problem.into() };
        if let Some(last) = self.columns.last_mut().filter(|last| last.frames < 1 << self.merges) {
            *last = last.merge(column);
            return;
        }
        if self.columns.len() == COLUMNS {
            self.columns = self.columns.chunks(2).map(|pair| pair[0].merge(pair[1])).collect();
            self.merges += 1;
        }
        self.columns.push(column);
    }
}
