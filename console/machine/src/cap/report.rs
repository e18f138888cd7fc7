//! The certification report as data. Serialised, it is the JSON report.

use std::cmp::Reverse;

use serde::Serialize;

use super::problems::Problem;
use super::profiler::BANDS;
use super::{Breakdown, Cadence, CallTree, Cap, Column, FunctionCost, Peak, Profiler, Rule, StageCycles, mean};

/// All that a run showed about a cart under a CAP.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The version of this format.
    pub version: u32,
    /// The cart's title.
    pub cart: String,
    /// The limits.
    pub cap: Cap,
    /// How many frames were measured.
    pub frames: u64,
    /// The number of the first of them.
    pub first_frame: u64,
    /// Whether no frame broke a limit.
    pub passed: bool,
    /// How many frames broke a limit.
    pub problem_frames: u64,
    /// How many frames were over capacity.
    pub slow_frames: u64,
    /// The digest after the last frame.
    pub digest: String,
    /// The cycles of the boot, which is no frame and has no limit.
    pub boot_cycles: u64,
    /// The cycles of a frame.
    pub cycles: Cycles,
    /// Totals over all frames.
    pub stages: StageCycles,
    /// The peak under each rule.
    pub limits: Vec<Limit>,
    /// How many frames fell in each band of cost.
    pub distribution: Vec<Band>,
    /// The cart's functions and the console's stages, by own cycles, which add up to the total.
    pub functions: Vec<Function>,
    /// The calls to the console's API, by cycles.
    pub peripherals: Vec<Function>,
    /// Source lines, by cycles.
    pub lines: Vec<Line>,
    /// The call paths of all frames.
    pub paths: Vec<Path>,
    /// The call paths of the peak frame.
    pub peak_paths: Vec<Path>,
    /// Spikes that spreading the work would remove.
    pub pile_ups: Vec<PileUp>,
    /// Each limit broken in each of the first 100,000 problem frames, and in the peak frame.
    pub violations: Vec<Violation>,
    /// The run from start to end.
    #[serde(skip)]
    pub graph: Vec<Column>,
}

/// Statistics of the cycles of a frame.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields are the statistics' names")]
pub struct Cycles {
    pub total: u64,
    pub average: u64,
    pub p50: u64,
    pub p90: u64,
    pub p99: u64,
    pub peak: u64,
    pub peak_frame: u64,
}

/// One rule, and how near the cart came to it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limit {
    /// The rule.
    pub rule: Rule,
    /// Its limit, if it has one.
    pub limit: Option<u64>,
    /// The most used.
    #[serde(flatten)]
    pub peak: Peak,
}

/// The frames that cost more than `from` percent of the budget, and at most `to`.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "described above")]
pub struct Band {
    pub from: u64,
    pub to: Option<u64>,
    pub frames: u64,
}

/// One function over all frames.
#[derive(Clone, Debug, Serialize)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// Its name for people to read.
    #[serde(skip)]
    pub label: String,
    /// `file:line`, or `built in`.
    pub source: String,
    /// How often it was called.
    pub calls: u64,
    /// Its own cycles.
    pub own: u64,
    /// With the functions that it called.
    pub total: u64,
    /// In how many frames it ran.
    pub runs: u64,
    /// Its total cycles in such a frame, on average.
    pub cycles_per_run: u64,
    /// How those frames are spaced.
    pub cadence: Cadence,
}

/// One source line over all frames.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "a place and its cycles")]
pub struct Line {
    pub file: String,
    pub line: u32,
    pub cycles: u64,
}

/// A [`Span`](super::Span) with its function's name. Its caller is the last path before it that is less deep.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields are those of a span")]
pub struct Path {
    pub name: String,
    pub source: String,
    pub depth: u32,
    pub start: u64,
    pub calls: u64,
    pub own: u64,
    pub total: u64,
}

/// Over-budget frames in which work that does not run every frame landed together.
#[derive(Clone, Debug, Serialize)]
pub struct PileUp {
    /// How many such frames there were.
    pub frames: u64,
    /// The first of them.
    pub first_frame: u64,
    /// The work.
    pub functions: Vec<PiledWork>,
}

/// One function's part in a [`PileUp`], in one of its frames on average.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the fields are those of a function")]
pub struct PiledWork {
    pub name: String,
    #[serde(skip)]
    pub label: String,
    pub cadence: Cadence,
    pub calls: u64,
    pub cycles: u64,
}

/// One limit broken in one frame.
#[derive(Clone, Debug, Serialize)]
pub struct Violation {
    /// The frame.
    pub frame: u64,
    /// The rule.
    pub rule: Rule,
    /// What the frame used.
    pub used: u64,
    /// What the CAP allows.
    pub limit: u64,
    /// The name of the frame's primary cause, if any Lua ran.
    pub cause: Option<String>,
    /// That name for people to read.
    #[serde(skip)]
    pub cause_label: Option<String>,
    /// Its own cycles in the frame.
    pub cause_cycles: u64,
}

impl Profiler {
    /// The report on all that has been recorded.
    pub fn report(&self, title: &str, tree: &CallTree) -> Report {
        let summary = &self.summary;
        let Peak { peak, peak_frame, .. } = summary.peak(Rule::Cycles);
        let [p50, p90, p99] = [50, 90, 99].map(|percent| self.histogram.percentile(percent, summary.frames).min(peak));
        let whole = Breakdown::new(tree, &self.costs);
        let band = |(i, &frames): (usize, &u64)| Band {
            from: BANDS[..i].last().copied().unwrap_or(0),
            to: BANDS.get(i).copied(),
            frames,
        };
        Report {
            version: 1,
            cart: title.to_owned(),
            cap: self.cap.clone(),
            frames: summary.frames,
            first_frame: summary.first_frame,
            passed: summary.problem_frames == 0,
            problem_frames: summary.problem_frames,
            slow_frames: summary.slow_frames,
            digest: format!("{:016x}", self.digest),
            boot_cycles: self.boot.stages.total(),
            cycles: Cycles {
                total: summary.stages.total(),
                average: summary.average(),
                p50,
                p90,
                p99,
                peak,
                peak_frame,
            },
            stages: summary.stages,
            limits: Rule::ALL.map(|rule| Limit { rule, limit: self.cap.limit(rule), peak: summary.peak(rule) }).into(),
            distribution: self.bands.iter().enumerate().map(band).collect(),
            functions: whole.functions.iter().map(|cost| self.function(cost, tree)).collect(),
            peripherals: whole.peripherals.iter().map(|cost| self.function(cost, tree)).collect(),
            lines: self.lines.dearest_first(tree).collect(),
            paths: paths(&whole, tree),
            peak_paths: paths(&Breakdown::new(tree, &self.dearest.costs), tree),
            pile_ups: self.pile_ups(tree),
            violations: self.violations(tree),
            graph: self.graph.columns.clone(),
        }
    }

    fn function(&self, cost: &FunctionCost, tree: &CallTree) -> Function {
        let (function, runs) = (tree.function(cost.function), &self.runs[cost.function as usize]);
        Function {
            name: function.name.clone(),
            label: function.label(),
            source: function.source(),
            calls: cost.calls,
            own: cost.own,
            total: cost.total,
            runs: runs.count,
            cycles_per_run: mean(cost.total, runs.count),
            cadence: runs.cadence(),
        }
    }

    /// Only work that recurs has a schedule to change.
    fn pile_ups(&self, tree: &CallTree) -> Vec<PileUp> {
        let mut found = Vec::new();
        for (functions, pile_up) in self.problems.pile_ups.iter().filter(|(_, pile_up)| pile_up.frames > 1) {
            let work = |(&function, &(calls, cycles)): (&u32, &(u64, u64))| PiledWork {
                name: tree.function(function).name.clone(),
                label: tree.function(function).label(),
                cadence: self.runs[function as usize].cadence(),
                calls: mean(calls, pile_up.frames),
                cycles: mean(cycles, pile_up.frames),
            };
            let functions = functions.iter().zip(&pile_up.work).map(work).collect();
            found.push(PileUp { frames: pile_up.frames, first_frame: pile_up.first_frame, functions });
        }
        found.sort_by_key(|pile_up| Reverse(pile_up.frames));
        found
    }

    fn violations(&self, tree: &CallTree) -> Vec<Violation> {
        let kept = &self.problems.kept;
        let peak_left_out = kept.last().is_some_and(|last| last.frame < self.dearest.frame)
            && (kept.len() as u64) < self.summary.problem_frames;
        let peak = peak_left_out.then(|| Problem::of(&self.dearest, tree));
        let mut violations = Vec::new();
        for problem in kept.iter().chain(&peak) {
            let cause = problem.cause.map(|cause| tree.function(cause.function));
            for (rule, used) in Rule::ALL.into_iter().zip(problem.used) {
                violations.extend(self.cap.limit(rule).filter(|&limit| used > limit).map(|limit| Violation {
                    frame: problem.frame,
                    rule,
                    used,
                    limit,
                    cause: cause.map(|function| function.name.clone()),
                    cause_label: cause.map(|function| function.label()),
                    cause_cycles: problem.cause.map_or(0, |cause| cause.cycles),
                }));
            }
        }
        violations
    }
}

fn paths(breakdown: &Breakdown, tree: &CallTree) -> Vec<Path> {
    let path = |span: &super::Span| {
        let (function, super::Span { depth, start, calls, own, total, .. }) = (tree.function(span.function), *span);
        Path { name: function.name.clone(), source: function.source(), depth, start, calls, own, total }
    };
    breakdown.spans.iter().map(path).collect()
}
