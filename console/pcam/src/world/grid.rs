//! Finds the hurtboxes near an attack without trying them all.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Bounds;

/// Below this many pairs, trying them all is quicker than building the grid.
const FEW_PAIRS: usize = 256;

/// A box, and the slot of its actor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hurtbox {
    pub bounds: Bounds,
    pub slot: u16,
}

/// Hurtboxes filed by the cell of their top left corner, in a hash table made by counting sort.
#[derive(Default)]
pub(super) struct Grid {
    pub boxes: Vec<Hurtbox>,
    /// A cell is `1 << shift` wide and high, and no filed box is larger.
    shift: u32,
    /// Where each bucket starts in `filed`. The last bucket holds the boxes too large for a cell.
    starts: Vec<u32>,
    filed: Vec<u32>,
}

impl Grid {
    /// Files `boxes`, if that pays for so many searches.
    pub fn build(&mut self, searches: usize) {
        self.starts.clear();
        if searches * self.boxes.len() <= FEW_PAIRS || searches < 4 {
            return;
        }
        let mean = self.boxes.iter().map(|hurtbox| extent(hurtbox.bounds)).sum::<u64>() / self.boxes.len() as u64;
        self.shift = (mean + mean / 2).max(1).next_power_of_two().ilog2();
        self.starts.resize(self.boxes.len().next_power_of_two() * 2 + 2, 0);
        self.filed.resize(self.boxes.len(), 0);
        for index in 0..self.boxes.len() {
            let bucket = self.home(self.boxes[index].bounds);
            self.starts[bucket] += 1;
        }
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        for index in 0..self.boxes.len() {
            let bucket = self.home(self.boxes[index].bounds);
            self.starts[bucket] -= 1;
            self.filed[self.starts[bucket] as usize] = index as u32;
        }
    }

    /// Calls `visit` with the index and overlap of each box that touches `area`, perhaps more than once.
    /// Returns how many cells and boxes it looked at.
    pub fn search(&self, area: Bounds, mut visit: impl FnMut(usize, Bounds)) -> usize {
        let mut test = |index: usize| {
            if let Some(overlap) = self.boxes[index].bounds.overlap(area) {
                visit(index, overlap);
            }
        };
        // A box filed in the cell before the area's first can still reach into it.
        let cells = |from: i32, to: i32| (i64::from(from) >> self.shift) - 1..(i64::from(to) >> self.shift) + 1;
        let (columns, rows) = (cells(area.left, area.right), cells(area.top, area.bottom));
        let mut looked = (columns.end - columns.start).saturating_mul(rows.end - rows.start).max(0) as usize;
        if self.starts.is_empty() || looked >= self.boxes.len() {
            (0..self.boxes.len()).for_each(test);
            return self.boxes.len();
        }
        let near = rows.flat_map(|row| columns.clone().map(move |column| self.bucket(column, row)));
        near.chain([self.oversize()]).for_each(|bucket| {
            let filed = &self.filed[self.span(bucket)];
            looked += filed.len();
            filed.iter().for_each(|&index| test(index as usize));
        });
        looked
    }

    fn span(&self, bucket: usize) -> Range<usize> {
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }

    fn oversize(&self) -> usize {
        self.starts.len() - 2
    }

    fn home(&self, bounds: Bounds) -> usize {
        if extent(bounds) > 1 << self.shift {
            return self.oversize();
        }
        self.bucket(i64::from(bounds.left) >> self.shift, i64::from(bounds.top) >> self.shift)
    }

    /// Cells next to each other in a row get buckets next to each other.
    fn bucket(&self, column: i64, row: i64) -> usize {
        let scattered = (row as u32).wrapping_mul(0x9e37_79b9) >> 8;
        scattered.wrapping_add(column as u32) as usize & (self.oversize() - 1)
    }
}

fn extent(bounds: Bounds) -> u64 {
    bounds.width().max(bounds.height()).max(0) as u64
}
