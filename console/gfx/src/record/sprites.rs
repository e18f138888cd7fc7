//! Recording sprites. Points are in the target's pixels.

use std::sync::Arc;

use super::Recorder;
use crate::bitmap::Coverage;
use crate::cost::{self, Rates, Work};
use crate::geometry::{Rect, floor};
use crate::list::{Blit, Command, Source, Warp};
use crate::sheet::Frame;
use crate::{Flip, Pose, Sheet};

/// A sheet that the display list holds on to.
#[derive(Clone, Copy)]
pub(crate) struct Pinned<'a> {
    pub sheet: &'a Sheet,
    pub(super) index: u32,
}

impl Pinned<'_> {
    #[inline]
    pub(super) fn source(self, frame: usize) -> Source {
        let translucent = self.sheet.frames[frame].bitmap.coverage == Coverage::Translucent;
        Source { sheet: self.index, frame: frame as u16, translucent }
    }

    #[inline]
    fn is_far(self) -> bool {
        self.sheet.weight > cost::LARGE_SHEET
    }

    #[inline]
    fn fetch_work(self) -> Work {
        if self.is_far() { cost::FAR_FRAME } else { 0 }
    }
}

/// Takes a frame's point `origin` to `position`, and a step right or down in the frame to `across` or `down`.
struct Mapping {
    origin: (f64, f64),
    position: (f64, f64),
    across: (f64, f64),
    down: (f64, f64),
}

impl Recorder {
    #[inline]
    pub fn pin<'a>(&mut self, sheet: &'a Arc<Sheet>) -> Pinned<'a> {
        // Pins of sprites that turn out to be invisible must not pile up unseen.
        self.list.work += cost::CYCLE;
        Pinned { sheet, index: self.list.pin(sheet) }
    }

    /// Draws a whole frame.
    #[inline(always)]
    pub fn sprite(&mut self, sheet: Pinned<'_>, index: usize, x: i64, y: i64, flip: Flip) {
        let frame = &sheet.sheet.frames[index];
        if flip.diagonal {
            self.warp(sheet, index, &transposed(frame, x, y, flip));
        } else {
            self.blit(sheet, index, None, (x, y), flip);
        }
    }

    /// Draws the `window` of a frame with its top left at `at`.
    #[inline(always)]
    pub fn blit(&mut self, sheet: Pinned<'_>, index: usize, window: Option<Rect>, at: (i64, i64), flip: Flip) {
        if let Some(blit) =
            Blit::clipped(&self.pen.clip, &sheet.sheet.frames[index], sheet.source(index), window, at, flip)
        {
            self.emit(Command::Blit(blit), blit_work(self.rates, sheet, &blit));
        }
    }

    /// Draws a frame turned and scaled, with its origin at `x, y`.
    pub fn posed(&mut self, sheet: Pinned<'_>, index: usize, x: i64, y: i64, pose: Pose) {
        const LARGEST_SCALE: f64 = 1e6;
        let frame = &sheet.sheet.frames[index];
        let center = (f64::from(frame.width) / 2.0, f64::from(frame.height) / 2.0);
        let origin = (pose.origin.0.unwrap_or(center.0), pose.origin.1.unwrap_or(center.1));
        // Reducing a huge angle exactly is slow, and its fraction of a turn means nothing.
        let (sin, cos) = libm::sincos(pose.angle.clamp(-1e6, 1e6));
        let [scale_x, scale_y] = [pose.scale.0, pose.scale.1].map(|scale| scale.clamp(-LARGEST_SCALE, LARGEST_SCALE));
        let (across, down) = ((cos * scale_x, sin * scale_x), (-sin * scale_y, cos * scale_y));
        self.warp(sheet, index, &Mapping { origin, position: (x as f64, y as f64), across, down });
    }

    fn warp(&mut self, sheet: Pinned<'_>, index: usize, mapping: &Mapping) {
        /// Settles samples that fall exactly between two pixels, whatever the rounding of the steps.
        const NUDGE: f64 = 1.0 / 65_536.0;
        /// Keeps the rasteriser's fixed-point sums from overflowing. Only an invisibly thin sprite steps further.
        const LONGEST_STEP: f64 = 16_384.0;
        self.owed += cost::WARP_SETUP;
        let frame = &sheet.sheet.frames[index];
        let Mapping { position, across, down, .. } = *mapping;
        let origin = (mapping.origin.0 - f64::from(frame.left), mapping.origin.1 - f64::from(frame.top));
        let (width, height) = (frame.bitmap.width() as f64, frame.bitmap.height() as f64);
        let corner = |(u, v): (f64, f64)| {
            let (u, v) = (u - origin.0, v - origin.1);
            let (x, y) = (position.0 + u * across.0 + v * down.0, position.1 + u * across.1 + v * down.1);
            let (left, top) = (floor(x + 0.49), floor(y + 0.49));
            Rect { left, top, right: floor(x + 0.51), bottom: floor(y + 0.51) }
        };
        let [a, b, c, d] = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)].map(corner);
        let Some(visible) = a.union(b).union(c).union(d).overlap(self.pen.clip) else { return };

        let area = across.0 * down.1 - across.1 * down.0;
        let (per_column, per_row) = ((down.1 / area, -across.1 / area), (-down.0 / area, across.0 / area));
        let (x, y) = (visible.left as f64 + 0.5 - position.0, visible.top as f64 + 0.5 - position.1);
        let from = (origin.0 + x * per_column.0 + y * per_row.0, origin.1 + x * per_column.1 + y * per_row.1);
        let within = |(u, v): (f64, f64), limit: f64| u.abs() <= limit && v.abs() <= limit;
        if !(within(per_column, LONGEST_STEP) && within(per_row, LONGEST_STEP) && within(from, 1e9)) {
            return;
        }
        let fixed = |(u, v): (f64, f64)| ((u * 4_294_967_296.0) as i64, (v * 4_294_967_296.0) as i64);
        self.list.warps.push(Warp {
            source: sheet.source(index),
            area: visible.into(),
            from: fixed((from.0 + NUDGE, from.1 + NUDGE)),
            across: fixed(per_column),
            down: fixed(per_row),
        });

        let pixels = frame.bitmap.pixels();
        let scattered = (pixels > cost::LARGE_BITMAP && !within(per_column, 2.0))
            || (pixels > cost::LARGE_SHEET / 2 && per_column.1 != 0.0);
        let pixel = if scattered { cost::SCATTERED_PIXEL } else { cost::WARPED_PIXEL };
        let rates = self.rates.shaded_if(sheet.source(index).translucent);
        let work = rates.rows(visible.width(), visible.height(), pixel) + sheet.fetch_work();
        self.emit(Command::Warp(self.list.warps.len() as u32 - 1), work);
    }
}

#[inline(always)]
pub(super) fn blit_work(rates: Rates, sheet: Pinned<'_>, blit: &Blit) -> Work {
    let pixels = sheet.sheet.frames[usize::from(blit.source.frame)].bitmap.pixels();
    let (width, height) = (blit.area.width.into(), blit.area.height.into());
    let rates = rates.shaded_if(blit.source.translucent);
    let (pixel, row) =
        if sheet.is_far() { (cost::FAR_PIXEL, cost::FAR_ROW) } else { (cost::COPIED_PIXEL, cost::CYCLE) };
    let work = rates.rows(width, height, pixel) + if pixels > cost::LARGE_BITMAP { height as Work * row } else { 0 };
    work.max(cost::CYCLE) + sheet.fetch_work()
}

fn transposed(frame: &Frame, x: i64, y: i64, flip: Flip) -> Mapping {
    let (half_width, half_height) = (f64::from(frame.width) / 2.0, f64::from(frame.height) / 2.0);
    let sign = |flipped| if flipped { -1.0 } else { 1.0 };
    Mapping {
        origin: (half_width, half_height),
        position: (x as f64 + half_height, y as f64 + half_width),
        across: (0.0, sign(flip.y)),
        down: (sign(flip.x), 0.0),
    }
}
