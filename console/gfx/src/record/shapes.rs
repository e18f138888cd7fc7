//! Recording shapes. Points are in the target's pixels.

use super::Recorder;
use crate::Color;
use crate::cost::{self, Work};
use crate::geometry::{Rect, floor};
use crate::list::{Command, Ellipse, Line, Side};
use crate::plane::LANES;

type Point = (i64, i64);

impl Recorder {
    pub fn clear(&mut self, color: Option<Color>) {
        let bounds = self.pen.bounds();
        let work = self.rates.plain().rows(bounds.width() * bounds.height(), 1, cost::FILLED_PIXEL);
        self.emit(Command::Clear(color), work);
    }

    #[inline]
    pub fn fill(&mut self, rect: Rect, color: Color) {
        if let Some(visible) = rect.overlap(self.pen.clip) {
            let work = self.rates.rows(visible.width(), visible.height(), cost::FILLED_PIXEL);
            self.emit(Command::Fill(visible.into(), color), work);
        }
    }

    pub fn frame(&mut self, rect: Rect, thickness: i64, color: Color) {
        let Rect { left, top, right, bottom } = rect;
        let hole =
            Rect { left: left + thickness, top: top + thickness, right: right - thickness, bottom: bottom - thickness };
        if hole.left >= hole.right || hole.top >= hole.bottom {
            return self.fill(rect, color);
        }
        self.fill(Rect { bottom: hole.top, ..rect }, color);
        self.fill(Rect { left, right: hole.left, ..hole }, color);
        self.fill(Rect { left: hole.right, right, ..hole }, color);
        self.fill(Rect { top: hole.bottom, ..rect }, color);
    }

    /// A line one pixel thick. Without `last`, it stops short of `to`, where the next side of an outline starts.
    #[inline]
    pub fn line(&mut self, from: Point, to: Point, last: bool, color: Color) {
        let clip = self.pen.clip;
        let steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        // From here on the line runs along x, left to right, so both directions give the same pixels.
        let (from, to, along, across) = match steep {
            false => (from, to, clip.left..clip.right, clip.top..clip.bottom),
            true => ((from.1, from.0), (to.1, to.0), clip.top..clip.bottom, clip.left..clip.right),
        };
        let short = i64::from(!last);
        let (left, right, start, end) =
            if from.0 <= to.0 { (from, to, from.0, to.0 + 1 - short) } else { (to, from, to.0 + short, from.0 + 1) };
        let (start, end) = (start.max(along.start), end.min(along.end));
        if start >= end || left.1.max(right.1) < across.start || left.1.min(right.1) >= across.end {
            return;
        }
        let Some((minor, slope)) = slope_from(left, right, start) else { return };
        let line = Line { steep, major: start as u16, length: (end - start) as u16, minor, slope, color };
        // Under effects, each pixel waits for the vector that its neighbour wrote, so it pays for two.
        self.emit(Command::Line(line), self.rates.rows(2 * LANES as i64, end - start, cost::FILLED_PIXEL));
    }

    pub fn thick_line(&mut self, from: Point, to: Point, thickness: i64, color: Color) {
        let (dx, dy) = ((to.0 - from.0) as f64, (to.1 - from.1) as f64);
        let length = (dx * dx + dy * dy).sqrt();
        let (along_x, along_y) = if length == 0.0 { (0.5, 0.0) } else { (dx / length / 2.0, dy / length / 2.0) };
        let (out_x, out_y) = (-along_y * thickness as f64, along_x * thickness as f64);
        let (x0, y0) = (from.0 as f64 + 0.5 - along_x, from.1 as f64 + 0.5 - along_y);
        let (x1, y1) = (to.0 as f64 + 0.5 + along_x, to.1 as f64 + 0.5 + along_y);
        let corners =
            [(x0 + out_x, y0 + out_y), (x1 + out_x, y1 + out_y), (x1 - out_x, y1 - out_y), (x0 - out_x, y0 - out_y)];
        self.polygon(&corners, color);
    }

    pub fn outline(&mut self, corners: &[Point], color: Color) {
        self.owed += corners.len() as Work * cost::POLYGON_CORNER;
        for (from, to) in sides(corners) {
            self.line(from, to, false, color);
        }
    }

    /// An ellipse, filled unless it has a `border`.
    #[inline]
    pub fn ellipse(&mut self, center: Point, radii: Point, border: Option<i64>, color: Color) {
        let bounds = Rect::new(center.0 - radii.0, center.1 - radii.1, 2 * radii.0 + 1, 2 * radii.1 + 1);
        let Some(visible) = bounds.overlap(self.pen.clip) else { return };
        let (width, rows) = (visible.width(), visible.height());
        let spans = if border.is_some() { 3 } else { 1 };
        let work = self.rates.rows(width, rows, cost::FILLED_PIXEL);
        // A thin outline touches far fewer pixels than its bounds hold.
        let work = border.map_or(work, |border| {
            let girth = (2 * radii.0.min(1 << 16) / rows + 1).saturating_mul(border).min(width);
            work.min(self.rates.rows(girth, 2 * rows, cost::FILLED_PIXEL))
                + self.rates.rows(1, rows, cost::FILLED_PIXEL)
        });
        let index = self.list.ellipses.len() as u32;
        self.list.ellipses.push(Ellipse { center, radii, border, rows: (visible.top as u16, visible.bottom as u16) });
        self.emit(Command::Ellipse(index, color), work + spans * rows as Work * cost::CURVED_ROW);
    }

    /// Fills the pixels whose centres are inside, by the even-odd rule.
    pub fn polygon(&mut self, corners: &[(f64, f64)], color: Color) {
        self.owed += corners.len() as Work * cost::POLYGON_CORNER;
        let pixel_bounds = |&(x, y): &(f64, f64)| Rect::new(floor(x + 0.5), floor(y + 0.5), 0, 0);
        let bounds = corners.iter().map(pixel_bounds).reduce(Rect::union).unwrap_or_default();
        let Some(visible) = bounds.overlap(self.pen.clip) else { return };
        let row_of = |y: f64| floor(y + 0.5).clamp(visible.top, visible.bottom) as u16;
        let first = self.list.sides.len();
        let mut crossings = 0;
        for (a, b) in sides(corners) {
            let (top, bottom) = if a.1 < b.1 { (a, b) } else { (b, a) };
            let rows = row_of(top.1)..row_of(bottom.1);
            if !rows.is_empty() {
                let slope = (bottom.0 - top.0) / (bottom.1 - top.1);
                crossings += rows.len() as i64;
                self.list.sides.push(Side { rows, top, slope });
            }
        }
        let (count, rows) = ((self.list.sides.len() - first) as Work, visible.height());
        let work = self.rates.rows(visible.width(), rows, cost::FILLED_PIXEL)
            + self.rates.rows(1, (crossings / 2 - rows).max(0), cost::FILLED_PIXEL)
            + count * rows as Work * cost::SIDE_TEST
            + crossings as Work * Work::from(count.max(2).ilog2()) * cost::CROSSING;
        let sides = (first as u32, self.list.sides.len() as u32);
        self.emit(Command::Polygon { sides, rows: (visible.top as u16, visible.bottom as u16), color }, work);
    }
}

fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// A shallow line's `y` at column `x` and its slope, with 32 bits of fraction; `None` if that is far off any target.
#[inline]
fn slope_from(left: Point, right: Point, x: i64) -> Option<(i64, i64)> {
    const SHORT: i64 = 1 << 20;
    const HALF: i64 = 1 << 31;
    let (run, rise, skipped) = ((right.0 - left.0).max(1), right.1 - left.1, x - left.0);
    if run < SHORT {
        let slope = (rise << 32) / run;
        return Some(((left.1 << 32) + HALF + slope * skipped, slope));
    }
    let (run, rise) = (i128::from(run), i128::from(rise));
    let climbed = rise * i128::from(skipped);
    let y = i128::from(left.1) + climbed / run;
    let fraction = ((climbed % run) << 32) / run;
    (y.abs() < SHORT.into()).then(|| (((y << 32) + fraction) as i64 + HALF, ((rise << 32) / run) as i64))
}
