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

    /// Draws `N` vectors side by side. `source` gives the colour and alpha of each.
    #[inline(always)]
    fn put_many<const N: usize>(&mut self, x: usize, y: usize, source: impl Fn(usize) -> (u16x8, u16x8)) {
        for vector in 0..N {
            let (color, alpha) = source(vector);
            self.put(x + vector * LANES, y, color, alpha);
        }
    }

    /// If a colour lands unchanged, has `paint` write each plane directly, with the value for it, and returns true.
    #[inline(always)]
    fn paint_planes(&mut self, _: Color, _paint: impl Fn(&mut Plain<'_>, Color)) -> bool {
        false
    }

    /// Fills a row of `width` pixels, at least one.
    #[inline(always)]
    fn span(&mut self, x: usize, y: usize, width: usize, color: Color) {
        let (color, last) = (u16x8::splat(color.0), (width - 1) / LANES);
        for vector in 0..last {
            self.put(x + vector * LANES, y, color, OPAQUE);
        }
        self.put(x + last * LANES, y, color, first_lanes(width - last * LANES));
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

    /// A copy that the compiler can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Plain<'_> {
        Plain { data: self.data, width: self.width }
    }

    #[inline(always)]
    pub fn stretch(&mut self, x: usize, y: usize, length: usize) -> &mut [u16] {
        // Saying that an index fits 32 bits leaves one bounds check.
        let start = self.index(x, y) as u32 as usize;
        &mut self.data[start..start + length]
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

    /// Checks its bounds once.
    #[inline(always)]
    fn put_many<const N: usize>(&mut self, x: usize, y: usize, source: impl Fn(usize) -> (u16x8, u16x8)) {
        for (vector, pixels) in self.stretch(x, y, N * LANES).as_chunks_mut().0.iter_mut().enumerate() {
            let ((color, alpha), beneath) = (source(vector), u16x8::from_array(*pixels));
            *pixels = alpha.bitselect(color, beneath).to_array();
        }
    }

    #[inline(always)]
    fn paint_planes(&mut self, color: Color, paint: impl Fn(&mut Plain<'_>, Color)) -> bool {
        paint(self, color);
        true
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
    fn put_many<const N: usize>(&mut self, x: usize, y: usize, source: impl Fn(usize) -> (u16x8, u16x8)) {
        self.color.put_many::<N>(x, y, &source);
        self.alpha.put_many::<N>(x, y, |vector| (OPAQUE, source(vector).1));
    }

    #[inline(always)]
    fn paint_planes(&mut self, color: Color, paint: impl Fn(&mut Plain<'_>, Color)) -> bool {
        self.color.paint_planes(color, &paint) & self.alpha.paint_planes(Color::WHITE, &paint)
    }

    #[inline(always)]
    fn span(&mut self, x: usize, y: usize, width: usize, color: Color) {
        self.color.span(x, y, width, color);
        self.alpha.span(x, y, width, Color::WHITE);
    }
}
