//! Sums of cycles by source line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::report::Line;
use super::{CallTree, LineCost};

/// The cycles of each line over any number of frames.
#[derive(Clone, Default)]
pub struct LineSums {
    /// By function, and by line from the function's first.
    sums: Vec<Vec<u64>>,
}

impl LineSums {
    /// Takes in more costs.
    pub fn add(&mut self, costs: &[LineCost], tree: &CallTree) {
        self.sums.resize(tree.functions().len(), Vec::new());
        for cost in costs {
            let offset = cost.line.saturating_sub(tree.function(cost.function).line) as usize;
            let sums = &mut self.sums[cost.function as usize];
            if offset >= sums.len() {
                sums.resize(offset + 1, 0);
            }
            sums[offset] += cost.cycles;
        }
    }

    /// Each line that cost anything, the dearest first. Functions that share a line are summed.
    pub fn dearest_first(&self, tree: &CallTree) -> impl Iterator<Item = Line> {
        let mut by_place: BTreeMap<(u32, &str), u64> = BTreeMap::new();
        for (function, sums) in tree.functions().iter().zip(&self.sums) {
            for (line, cycles) in (function.line..).zip(sums).filter(|&(_, &cycles)| cycles > 0) {
                *by_place.entry((line, &function.file)).or_default() += cycles;
            }
        }
        let mut lines = Vec::from_iter(by_place);
        lines.sort_by_key(|&(_, cycles)| Reverse(cycles));
        lines.into_iter().map(|((line, file), cycles)| Line { file: file.to_owned(), line, cycles })
    }
}
