//! A grid of 16-bit values that is read and written eight at a time.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::u16x8;

/// The pixels in one vector.
pub(crate) const LANES: usize = 8;

/// Rows one after another, between two margins of [`LANES`] zeros. Thanks to the margins, a vector that starts or
/// ends at any pixel is in bounds, and no row loop needs a scalar tail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plane {
    pub width: u16,
    pub height: u16,
    pub data: Box<[u16]>,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width: width as u16, height: height as u16, data: vec![0; width * height + 2 * LANES].into() }
    }

    #[inline]
    pub fn index(&self, x: usize, y: usize) -> usize {
        LANES + y * usize::from(self.width) + x
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> u16 {
        self.data[self.index(x, y)]
    }

    pub fn values(&self) -> &[u16] {
        &self.data[LANES..self.data.len() - LANES]
    }

    pub fn values_mut(&mut self) -> &mut [u16] {
        let end = self.data.len() - LANES;
        &mut self.data[LANES..end]
    }

    /// Copies a short stretch over and over, as the system's copy has wider stores than portable code.
    pub fn fill(&mut self, value: u16) {
        const STRETCH: usize = 1024;
        let values = self.values_mut();
        let (first, rest) = values.split_at_mut(STRETCH.min(values.len()));
        first.fill(value);
        rest.chunks_mut(STRETCH).for_each(|chunk| chunk.copy_from_slice(&first[..chunk.len()]));
    }
}

/// Every index fits 32 bits. Saying so proves that the end cannot overflow, which halves the bounds checks.
#[inline(always)]
fn window(index: usize) -> Range<usize> {
    let start = index as u32 as usize;
    start..start + LANES
}

#[inline(always)]
pub(crate) fn load(data: &[u16], index: usize) -> u16x8 {
    let mut lanes = [0; LANES];
    lanes.copy_from_slice(&data[window(index)]);
    u16x8::from_array(lanes)
}

#[inline(always)]
pub(crate) fn store(data: &mut [u16], index: usize, lanes: u16x8) {
    data[window(index)].copy_from_slice(&lanes.to_array());
}

/// A mask of the first `count` lanes.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u16x8 {
    const ONES_THEN_ZEROS: [u16; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    load(&ONES_THEN_ZEROS, LANES - count.min(LANES))
}
