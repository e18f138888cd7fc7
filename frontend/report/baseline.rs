//! What got dearer or cheaper since an earlier report.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use prometeu_machine::cap::{Report, Stage};
use serde::{Deserialize, Serialize};

use crate::session::read_text;

/// A change of less than this many cycles a frame would show as 0.0.
const SMALLEST_CHANGE: f64 = 0.05;

/// The part of a JSON report that every version has.
#[derive(Deserialize)]
pub struct Baseline {
    frames: u64,
    digest: Option<String>,
    cycles: Cycles,
    stages: BTreeMap<String, u64>,
    functions: Vec<Function>,
}

#[derive(Deserialize)]
struct Cycles {
    total: u64,
    peak: u64,
}

#[derive(Deserialize)]
struct Function {
    name: String,
    source: String,
    own: u64,
}

/// The differences from a [`Baseline`]. All are in cycles a frame, so runs of different lengths can be compared.
#[derive(Serialize)]
pub struct Comparison {
    /// Whether the cart did just the same in both runs, as it should after an optimisation.
    pub same_digest: bool,
    /// The average, the peak and the stages.
    pub totals: Vec<Change>,
    /// The own cycles of each function that changed, the greatest change first.
    pub functions: Vec<Change>,
}

/// One figure, then and now.
#[derive(Serialize)]
pub struct Change {
    /// What it measures.
    pub name: String,
    /// In the baseline.
    pub before: f64,
    /// In this run.
    pub after: f64,
}

impl Baseline {
    /// Reads a report that `--json` wrote.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        serde_json::from_str(&read_text(path)?).with_context(|| format!("{} is not a JSON report", path.display()))
    }

    /// Compares a new report with this one.
    pub fn compare(&self, report: &Report) -> Comparison {
        let change = |name: &str, before: u64, after: u64| Change {
            name: name.to_owned(),
            before: before as f64 / self.frames.max(1) as f64,
            after: after as f64 / report.frames.max(1) as f64,
        };
        let mut totals = vec![
            change("average", self.cycles.total, report.cycles.total),
            Change { name: "peak".to_owned(), before: self.cycles.peak as f64, after: report.cycles.peak as f64 },
        ];
        totals.extend(Stage::ALL.map(|stage| {
            let before = self.stages.get(&stage.name().to_lowercase());
            change(stage.name(), before.copied().unwrap_or(0), report.stages[stage])
        }));

        // Edits move functions up and down their files, so lines are left out of the match.
        let mut own: BTreeMap<(&str, &str), [u64; 2]> = BTreeMap::new();
        let before = self.functions.iter().map(|old| (0, &old.name, &old.source, old.own));
        let after = report.functions.iter().map(|new| (1, &new.name, &new.source, new.own));
        for (side, name, source, cycles) in before.chain(after) {
            let sum = &mut own.entry((name, source.rsplit_once(':').map_or("", |(file, _)| file))).or_default()[side];
            *sum = sum.saturating_add(cycles);
        }
        let size = |change: &Change| (change.after - change.before).abs();
        let mut functions: Vec<_> =
            own.into_iter().map(|((name, _), [before, after])| change(name, before, after)).collect();
        functions.retain(|change| size(change) >= SMALLEST_CHANGE);
        functions.sort_by(|a, b| size(b).total_cmp(&size(a)));
        Comparison { same_digest: self.digest.as_ref() == Some(&report.digest), totals, functions }
    }
}
