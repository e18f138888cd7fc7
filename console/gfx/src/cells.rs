//! The cells of a tile layer. They are shared in small chunks, so that an edit after a snapshot copies little.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Flip;

const CHUNK: usize = 128;

/// The cells that a layer takes room for.
pub(crate) fn grid_weight(cells: usize) -> usize {
    cells.next_multiple_of(CHUNK)
}

/// A tile's number and flips, in Tiled's own layout. Tile 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cell(pub u32);

impl Cell {
    pub fn new(tile: u32, flip: Flip) -> Self {
        Self(tile | u32::from(flip.x) << 31 | u32::from(flip.y) << 30 | u32::from(flip.diagonal) << 29)
    }

    #[inline]
    pub fn tile(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    #[inline]
    pub fn flip(self) -> Flip {
        Flip { x: self.0 >> 31 != 0, y: self.0 >> 30 & 1 != 0, diagonal: self.0 >> 29 & 1 != 0 }
    }
}

/// The cells of one layer, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells(Arc<Vec<Arc<[Cell; CHUNK]>>>);

impl Cells {
    pub fn empty(count: usize) -> Self {
        let nothing = Arc::new([Cell::default(); CHUNK]);
        Self(Arc::new(vec![nothing; count.div_ceil(CHUNK)]))
    }

    pub fn from_slice(cells: &[Cell]) -> Self {
        let chunk = |cells: &[Cell]| Arc::new(std::array::from_fn(|i| cells.get(i).copied().unwrap_or_default()));
        Self(Arc::new(cells.chunks(CHUNK).map(chunk).collect()))
    }

    pub fn to_vec(&self) -> Vec<Cell> {
        self.0.iter().flat_map(|chunk| **chunk).collect()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Cell {
        self.0[index / CHUNK][index % CHUNK]
    }

    /// `count` cells of a row from a column on, wrapping round, in pieces.
    pub fn stretches(&self, row: Range<usize>, column: usize, mut count: usize) -> impl Iterator<Item = &[Cell]> {
        let mut next = row.start + column;
        std::iter::from_fn(move || {
            let length = count.min(row.end - next).min(CHUNK - next % CHUNK);
            let cells = &self.0[next / CHUNK][next % CHUNK..][..length];
            (count, next) = (count - length, if next + length == row.end { row.start } else { next + length });
            (length > 0).then_some(cells)
        })
    }

    /// The host memory that these cells do not share with `earlier`.
    pub fn bytes_beside(&self, earlier: &Self) -> usize {
        if Arc::ptr_eq(&self.0, &earlier.0) {
            return 0;
        }
        let shared = self.0.iter().zip(&*earlier.0).filter(|(chunk, earlier)| Arc::ptr_eq(chunk, earlier)).count();
        size_of_val(&self.0[..]) + (self.0.len() - shared) * size_of::<[Cell; CHUNK]>()
    }

    pub fn set(&mut self, index: usize, cell: Cell) {
        Arc::make_mut(&mut Arc::make_mut(&mut self.0)[index / CHUNK])[index % CHUNK] = cell;
    }
}
