//! Where pixels land when there are no effects.

use wide::u16x8;

use crate::Color;
use crate::plane::{LANES, Plane, first_lanes, load, store};

pub(super) const OPAQUE: u16x8 = u16x8::from_array([0xFFFF; LANES]);

pub(super) trait Sink {
    /// Whether `put` is so short that narrow rows are worth loops of their own.
    const IS_LIGHT: bool = true;

    /// Draws eight pixels from `x, y`. Lanes of zero alpha are left alone, and may lie past the end of the row.
    fn put(&mut self, x: usize, y: usize, color: u16x8, alpha: u16x8);

    /// Draws a row of `width` pixels, at least one. `source` gives the colour and alpha of eight from an offset.
    #[inline(always)]
    fn row(&mut self, x: usize, y: usize, width: usize, mut source: impl FnMut(usize) -> (u16x8, u16x8)) {
        let mut done = 0;
        while done + LANES < width {
            let (color, alpha) = source(done);
            self.put(x + done, y, color, alpha);
            done += LANES;
        }
        let (color, alpha) = source(done);
        self.put(x + done, y, color, alpha & first_lanes(width - done));
    }

    /// Fills a row of `width` pixels, at least one.
    #[inline(always)]
    fn span(&mut self, x: usize, y: usize, width: usize, color: Color) {
        self.row(x, y, width, |_| (u16x8::splat(color.0), OPAQUE));
    }

    #[inline(always)]
    fn dot(&mut self, x: usize, y: usize, color: Color) {
        self.span(x, y, 1, color);
    }
}

/// One plane, written with masks that are all or nothing.
pub(super) struct Plain<'a> {
    data: &'a mut [u16],
    width: usize,
}

impl<'a> Plain<'a> {
    #[inline(always)]
    pub fn new(plane: &'a mut Plane) -> Self {
        Self { data: &mut plane.data, width: plane.width.into() }
    }

    #[inline(always)]
    fn index(&self, x: usize, y: usize) -> usize {
        LANES + y * self.width + x
    }

    #[inline(always)]
    pub fn get(&self, x: usize, y: usize) -> u16x8 {
        load(self.data, self.index(x, y))
    }

    #[inline(always)]
    pub fn set(&mut self, x: usize, y: usize, lanes: u16x8) {
        store(self.data, self.index(x, y), lanes);
    }
}

impl Sink for Plain<'_> {
    #[inline(always)]
    fn put(&mut self, x: usize, y: usize, color: u16x8, alpha: u16x8) {
        self.set(x, y, alpha.bitselect(color, self.get(x, y)));
    }

    /// Writes without reading, in stores that overlap where the width is not a multiple of their size.
    #[inline(always)]
    fn span(&mut self, x: usize, y: usize, width: usize, color: Color) {
        let start = self.index(x, y);
        let row = &mut self.data[start..start + width];
        match width {
            ..2 => row.fill(color.0),
            2..4 => fill_both_ends::<2>(row, color),
            4..8 => fill_both_ends::<4>(row, color),
            8..=16 => fill_both_ends::<8>(row, color),
            17..=32 => fill_both_ends::<16>(row, color),
            _ => {
                row.as_chunks_mut::<32>().0.fill([color.0; 32]);
                row[width - 32..].fill(color.0);
            }
        }
    }
}

#[inline(always)]
fn fill_both_ends<const N: usize>(row: &mut [u16], color: Color) {
    let width = row.len();
    row[..N].copy_from_slice(&[color.0; N]);
    row[width - N..].copy_from_slice(&[color.0; N]);
}

/// An image: whatever is drawn also becomes opaque.
pub(super) struct WithAlpha<'a> {
    pub color: Plain<'a>,
    pub alpha: Plain<'a>,
}

impl Sink for WithAlpha<'_> {
    #[inline(always)]
    fn put(&mut self, x: usize, y: usize, color: u16x8, alpha: u16x8) {
        self.color.put(x, y, color, alpha);
        self.alpha.put(x, y, OPAQUE, alpha);
    }

    #[inline(always)]
    fn span(&mut self, x: usize, y: usize, width: usize, color: Color) {
        self.color.span(x, y, width, color);
        self.alpha.span(x, y, width, Color::WHITE);
    }
}
