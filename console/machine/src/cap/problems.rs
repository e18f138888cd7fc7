//! Frames that broke a limit, and spikes that come from work landing on the same frames.

use std::collections::BTreeMap;

use super::cadence::Runs;
use super::{CallTree, Cap, FunctionKind, Ledger, Rule};

/// The most problem frames that are kept one by one. Later ones are only counted.
const KEPT_PROBLEMS: usize = 100_000;
/// The most different pile-ups that are followed.
const KEPT_PILE_UPS: usize = 256;

/// The Lua function with the most own cycles in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// Its index in the [`CallTree`].
    pub function: u32,
    /// Its own cycles in that frame.
    pub cycles: u64,
}

impl Cause {
    /// The primary cause of a frame, if any Lua ran in it.
    pub fn of(ledger: &Ledger, tree: &CallTree) -> Option<Self> {
        let mut own: Vec<_> = ledger.costs.iter().map(|cost| (tree.owner_of(cost.node), cost.cycles)).collect();
        own.sort_unstable();
        own.chunk_by(|a, b| a.0 == b.0)
            .map(|paths| Self { function: paths[0].0, cycles: paths.iter().map(|path| path.1).sum() })
            .filter(|cause| tree.function(cause.function).kind == FunctionKind::Lua)
            .min_by_key(|cause| std::cmp::Reverse(cause.cycles))
    }
}

/// A frame that broke at least one limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Problem {
    /// The frame's number.
    pub frame: u64,
    /// What it used under each of [`Rule::ALL`].
    pub used: [u64; Rule::ALL.len()],
    /// Its primary cause.
    pub cause: Option<Cause>,
}

impl Problem {
    pub(super) fn of(ledger: &Ledger, tree: &CallTree) -> Self {
        Self { frame: ledger.frame, used: Rule::ALL.map(|rule| rule.used(ledger)), cause: Cause::of(ledger, tree) }
    }
}

/// The over-budget frames in which one set of occasional functions ran together.
#[derive(Clone, Debug, Default)]
pub(super) struct PileUp {
    pub frames: u64,
    pub first_frame: u64,
    /// The functions' calls and cycles over all those frames, in the order of the key.
    pub work: Vec<(u64, u64)>,
}

#[derive(Clone, Default)]
pub(super) struct Problems {
    pub kept: Vec<Problem>,
    pub pile_ups: BTreeMap<Vec<u32>, PileUp>,
}

impl Problems {
    pub fn add(&mut self, ledger: &Ledger, tree: &CallTree, cap: &Cap, runs: &[Runs]) {
        if self.kept.len() < KEPT_PROBLEMS {
            self.kept.push(Problem::of(ledger, tree));
        }
        // Work that ran in the previous frame too cannot be moved off this one.
        let occasional =
            |function: u32| tree.function(function).kind == FunctionKind::Lua && runs[function as usize].gap != 1;
        let cycles = ledger.stages.total();
        if cycles <= cap.cycles {
            return;
        }
        let mut work: BTreeMap<u32, (u64, u64)> = BTreeMap::new();
        for cost in &ledger.costs {
            if let Some(outermost) = tree.upwards(cost.node).filter(|&node| occasional(tree.function_at(node))).last() {
                let (calls, cycles) = work.entry(tree.function_at(outermost)).or_default();
                *calls += if outermost == cost.node { cost.calls } else { 0 };
                *cycles += cost.cycles;
            }
        }
        work.retain(|_, (_, cycles)| *cycles >= cap.cycles / 20);
        // Spreading is the cure only if the steady work fits with the dearest single call beside it.
        let movable: u64 = work.values().map(|&(_, cycles)| cycles).sum();
        let dearest_call = work.values().map(|&(calls, cycles)| cycles / calls.max(1)).max().unwrap_or(0);
        if cycles - movable + dearest_call <= cap.cycles {
            self.add_pile_up(ledger.frame, &work);
        }
    }

    fn add_pile_up(&mut self, frame: u64, work: &BTreeMap<u32, (u64, u64)>) {
        let functions: Vec<u32> = work.keys().copied().collect();
        if self.pile_ups.len() == KEPT_PILE_UPS && !self.pile_ups.contains_key(&functions) {
            return;
        }
        let fresh = || PileUp { frames: 0, first_frame: frame, work: vec![(0, 0); work.len()] };
        let pile_up = self.pile_ups.entry(functions).or_insert_with(fresh);
        pile_up.frames += 1;
        for (sum, more) in pile_up.work.iter_mut().zip(work.values()) {
            *sum = (sum.0 + more.0, sum.1 + more.1);
        }
    }
}
