//! The price of the work behind each call, on top of the call's own fixed cost.
//!
//! Work is counted in 256ths of a cycle. Every figure depends only on the cart's calls, never on what the host has
//! cached or shared, and is set so that a cycle takes the host about 12 ns at worst.

use crate::effects::Effects;
use crate::plane::LANES;
use crate::{Blend, Color};

/// 256ths of a cycle.
pub(crate) type Work = u64;

pub(crate) const CYCLE: Work = 256;
/// What one tick can do.
pub(crate) const TICK: Work = 1_000_000 * CYCLE;

pub(crate) const FILLED_PIXEL: Work = 1;
pub(crate) const COPIED_PIXEL: Work = 4;
pub(crate) const WARPED_PIXEL: Work = 32;
/// A warp across a large bitmap misses the host's cache on every pixel.
pub(crate) const SCATTERED_PIXEL: Work = 2 * CYCLE;
/// Any row of any shape or sprite costs at least this.
const ROW: Work = 32;
/// Finding the ends of one row of an ellipse.
pub(crate) const CURVED_ROW: Work = 64;
pub(crate) const WARP_SETUP: Work = 8 * CYCLE;
pub(crate) const POLYGON_CORNER: Work = 2 * CYCLE;
/// Testing one side of a polygon against one row.
pub(crate) const SIDE_TEST: Work = 24;
/// Placing one crossing of a side and a row, for each doubling of the number of sides.
pub(crate) const CROSSING: Work = 48;
pub(crate) const MAP_CELL: Work = CYCLE / 2;
/// A tile that is flipped, shifted, animated, partly transparent or not as high as its cell.
pub(crate) const UNUSUAL_TILE: Work = 3 * CYCLE;
pub(crate) const MAP_OBJECT: Work = 3 * CYCLE;
pub(crate) const ANIMATED_TILE: Work = CYCLE;
pub(crate) const TEXT_BYTE: Work = 128;
/// More for a byte outside ASCII, whose glyph is found by a search.
pub(crate) const WIDE_BYTE: Work = CYCLE;
pub(crate) const TEXT_LINE: Work = 2 * CYCLE;
/// A byte of text with combining accents, which must be composed first.
pub(crate) const COMPOSED_BYTE: Work = 4 * CYCLE;
/// Starting a stretch of commands under another layer, clip or effects, and sorting it.
pub(crate) const RUN: Work = 4 * CYCLE;

/// Bitmaps and images above this many pixels outgrow the host's nearer caches; each of their rows costs a cycle more.
pub(crate) const LARGE_BITMAP: usize = 512 * 256;
/// Sheets above this many pixels outgrow all its caches, so each frame and each pixel comes from main memory.
pub(crate) const LARGE_SHEET: usize = 2048 * 1024;
pub(crate) const FAR_FRAME: Work = 24 * CYCLE;
pub(crate) const FAR_PIXEL: Work = 20;
pub(crate) const FAR_ROW: Work = 3 * CYCLE;
/// An image has two planes, so it outgrows the caches at half that size. Its pixels then cost this many times more.
const FAR_IMAGE_FACTOR: Work = 3;

/// A pixel of an image, the first time in a frame that it becomes the target: the last frame may still show it.
pub(crate) const KEPT_PIXEL: Work = 4;
/// A pixel of a new image, or of a further copy of one that this frame has already shown.
pub(crate) const NEW_PIXEL: Work = 32;
pub(crate) const NEW_CELL: Work = 8;

pub(crate) const DECODED_PIXEL: Work = CYCLE;
pub(crate) const DECODED_BYTE: Work = 2 * CYCLE;
pub(crate) const DECODED_FRAME: Work = 32 * CYCLE;
pub(crate) const OPENED_FILE: Work = 4000 * CYCLE;

/// What drawing costs on the current target under the current effects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    /// The surcharge on a pixel that goes through the shader.
    shader: Work,
    shaded: bool,
    /// An image has a second plane to write, for its transparency.
    planes: Work,
    per_row: Work,
}

impl Rates {
    /// `image` is the size of the target in pixels, unless that is the screen.
    pub fn new(effects: &Effects, image: Option<usize>) -> Self {
        let stages = [
            effects.tint != Color::WHITE,
            effects.flash_amount != 0,
            effects.pattern != 0xFFFF,
            effects.blend != Blend::Normal,
        ];
        let stages = stages.into_iter().filter(|&active| active).count();
        let general = if effects.is_only_opacity() { 0 } else { 4 };
        Self {
            shader: (10 + 4 * stages + general + 4 * effects.swaps().len()) as Work,
            shaded: !effects.is_plain(),
            planes: image.map_or(1, |pixels| if pixels > LARGE_SHEET / 2 { 2 * FAR_IMAGE_FACTOR } else { 2 }),
            per_row: image.map_or(0, |pixels| if pixels > LARGE_BITMAP { CYCLE } else { CYCLE / 4 }),
        }
    }

    /// The rates for a bitmap that needs the shader for its own partial transparency.
    #[inline]
    pub fn shaded_if(self, translucent: bool) -> Self {
        Self { shaded: self.shaded | translucent, ..self }
    }

    /// The rates with no effects.
    pub fn plain(self) -> Self {
        Self { shaded: false, ..self }
    }

    /// The work of `count` rows, each `width` pixels of `pixel` work. Rows are drawn in whole vectors.
    #[inline]
    pub fn rows(self, width: i64, count: i64, pixel: Work) -> Work {
        let pixel = pixel + if self.shaded { self.shader } else { 0 };
        let row = ((width as Work).next_multiple_of(LANES as Work) * pixel).max(ROW);
        (row * self.planes + self.per_row) * count as Work
    }
}
