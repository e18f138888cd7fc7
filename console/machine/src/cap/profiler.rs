//! Gathers the ledgers of a run.

use serde::Serialize;

use super::cadence::Runs;
use super::problems::Problems;
use super::spread::{Graph, Histogram};
use super::{Cadence, CallTree, Cap, Cost, Ledger, LineCost, LineSums, Rule, StageCycles, mean};

/// The upper ends of the bands of the cost distribution, in percent of the budget. One more band has no end.
pub(super) const BANDS: [u64; 12] = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 150, 200];

/// The most that any frame used of one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Peak {
    /// The amount.
    pub peak: u64,
    /// The first frame that used it.
    pub peak_frame: u64,
    /// How many frames were over the limit.
    pub frames_over: u64,
}

/// The headline figures of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many frames were measured.
    pub frames: u64,
    /// The number of the first of them.
    pub first_frame: u64,
    /// How many broke a limit.
    pub problem_frames: u64,
    /// How many were over capacity, and took more than one tick.
    pub slow_frames: u64,
    /// Their cycles by stage.
    pub stages: StageCycles,
    peaks: [Peak; Rule::ALL.len()],
}

impl Summary {
    /// The mean cycles of a frame.
    pub fn average(&self) -> u64 {
        mean(self.stages.total(), self.frames)
    }

    /// The peak under one rule.
    pub fn peak(&self, rule: Rule) -> Peak {
        self.peaks[rule as usize]
    }
}

/// The evidence about one run under one CAP. Its size does not grow with the length of the run.
#[derive(Clone, Default)]
pub struct Profiler {
    pub(super) cap: Cap,
    pub(super) summary: Summary,
    pub(super) boot: Ledger,
    pub(super) dearest: Ledger,
    pub(super) digest: u64,
    pub(super) histogram: Histogram,
    pub(super) bands: [u64; BANDS.len() + 1],
    pub(super) graph: Graph,
    /// By node.
    pub(super) costs: Vec<Cost>,
    pub(super) lines: LineSums,
    /// By function.
    pub(super) runs: Vec<Runs>,
    pub(super) problems: Problems,
}

impl Profiler {
    /// A profiler that has seen nothing.
    pub fn new(cap: Cap) -> Self {
        Self { cap, ..Self::default() }
    }

    /// A profiler for the rest of the same run under another CAP.
    pub fn under(&self, cap: Cap) -> Self {
        Self { boot: self.boot.clone(), ..Self::new(cap) }
    }

    /// The limits being measured against.
    pub fn cap(&self) -> &Cap {
        &self.cap
    }

    /// The headline figures so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// How often each function has run, by index.
    pub fn cadences(&self) -> Vec<Cadence> {
        self.runs.iter().map(Runs::cadence).collect()
    }

    /// Takes in a frame or the boot, and says whether it is a problem frame. The boot never is.
    pub fn record(&mut self, ledger: &Ledger, tree: &CallTree) -> bool {
        self.digest = ledger.digest;
        if ledger.frame == 0 {
            self.boot.clone_from(ledger);
            return false;
        }
        let problem = self.summarise(ledger);
        let cycles = ledger.stages.total();
        if cycles > self.dearest.stages.total() {
            self.dearest.clone_from(ledger);
        }
        self.histogram.add(cycles);
        self.bands[BANDS.partition_point(|&end| self.cap.cycles.saturating_mul(end) / 100 < cycles)] += 1;
        self.graph.add(ledger, problem);
        self.add_costs(&ledger.costs, tree);
        self.add_lines(&ledger.lines, tree);
        if problem {
            self.problems.add(ledger, tree, &self.cap, &self.runs);
        }
        problem
    }

    /// Takes in the line costs of frames that were recorded without them.
    pub fn add_lines(&mut self, lines: &[LineCost], tree: &CallTree) {
        self.lines.add(lines, tree);
    }

    fn summarise(&mut self, ledger: &Ledger) -> bool {
        let summary = &mut self.summary;
        if summary.frames == 0 {
            summary.first_frame = ledger.frame;
        }
        summary.frames += 1;
        summary.stages += ledger.stages;
        summary.slow_frames += u64::from(ledger.ticks > 1);
        for (peak, rule) in summary.peaks.iter_mut().zip(Rule::ALL) {
            if rule.used(ledger) > peak.peak {
                (peak.peak, peak.peak_frame) = (rule.used(ledger), ledger.frame);
            }
        }
        let mut problem = false;
        for (rule, _) in self.cap.broken(ledger) {
            summary.peaks[rule as usize].frames_over += 1;
            problem = true;
        }
        summary.problem_frames += u64::from(problem);
        problem
    }

    fn add_costs(&mut self, costs: &[Cost], tree: &CallTree) {
        self.costs.resize(tree.node_count(), Cost::default());
        self.runs.resize(tree.functions().len(), Runs::default());
        for cost in costs {
            let sum = &mut self.costs[cost.node as usize];
            *sum = Cost { node: cost.node, calls: sum.calls + cost.calls, cycles: sum.cycles + cost.cycles };
            // Frames are counted as they are played, since their numbers go back in a rewind.
            self.runs[tree.function_at(cost.node) as usize].mark(self.summary.frames);
        }
    }
}
