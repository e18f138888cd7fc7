//! Shapes of one colour. Each touches a pixel at most once, so that it blends evenly.

use std::ops::Range;

use super::sink::Sink;
use crate::Color;
use crate::geometry::{Area, Rect};
use crate::list::{Ellipse, Line, Side};

#[inline(never)]
pub(super) fn fill(mut sink: impl Sink, area: Area, color: Color) {
    for y in usize::from(area.y)..usize::from(area.y) + usize::from(area.height) {
        sink.span(area.x.into(), y, area.width.into(), color);
    }
}

#[inline(never)]
pub(super) fn line(mut sink: impl Sink, clip: &Rect, line: &Line) {
    let allowed = if line.steep { clip.left..clip.right } else { clip.top..clip.bottom };
    let mut position = line.minor;
    for major in usize::from(line.major)..usize::from(line.major) + usize::from(line.length) {
        let minor = position >> 32;
        if allowed.contains(&minor) {
            let (x, y) = if line.steep { (minor as usize, major) } else { (major, minor as usize) };
            sink.dot(x, y, line.color);
        }
        position += line.slope;
    }
}

#[inline(always)]
fn clipped_span(sink: &mut impl Sink, clip: &Rect, y: u16, columns: Range<i64>, color: Color) {
    let (left, right) = (columns.start.max(clip.left), columns.end.min(clip.right));
    if left < right {
        sink.span(left as usize, y.into(), (right - left) as usize, color);
    }
}

/// The outline of an ellipse. Its arithmetic is IEEE's basic operations, which are the same on every host.
struct Curve {
    rows: i64,
    across_squared: f64,
    aspect_squared: f64,
    /// The last reach found, and squares that certainly have it as their root. Steep stretches share one for many rows.
    latest: (i64, Range<f64>),
}

impl Curve {
    fn new((across, down): (i64, i64)) -> Self {
        // The extra 0.4 rounds small circles well: a plus for radius 1, and no lone pixel at the poles above that.
        let (width, height) = (across as f64 + 0.4, down as f64 + 0.4);
        let aspect = width / height;
        Self {
            rows: if across < 0 { -1 } else { down },
            across_squared: width * width,
            aspect_squared: aspect * aspect,
            latest: (0, 0.0..0.0),
        }
    }

    /// How far the row at `distance` from the centre reaches to each side; -1 beyond the last row.
    #[inline(always)]
    fn reach(&mut self, distance: i64) -> i64 {
        if distance > self.rows {
            return -1;
        }
        let distance = distance as f64;
        let square = self.across_squared - distance * distance * self.aspect_squared;
        if !self.latest.1.contains(&square) {
            // The margin is far wider than the rounding of a square or a root.
            const MARGIN: f64 = 1e-12;
            let reach = square.sqrt() as i64;
            let (low, high) = (reach as f64, reach as f64 + 1.0);
            self.latest = (reach, low * low * (1.0 + MARGIN)..high * high * (1.0 - MARGIN));
        }
        self.latest.0
    }
}

/// [`Curve::reach`] by radius and distance, worked out in fifths of a pixel, for the discs that games draw by the hundred.
static SMALL_DISCS: [[u8; 32]; 32] = {
    let (mut table, mut entry) = ([[0; 32]; 32], 0);
    while entry < 32 * 32 {
        let (radius, distance): (usize, usize) = (entry / 32, entry % 32);
        table[radius][distance] = ((5 * radius + 2).pow(2).saturating_sub((5 * distance).pow(2)).isqrt() / 5) as u8;
        entry += 1;
    }
    table
};

#[inline(never)]
pub(super) fn ellipse(mut sink: impl Sink, clip: &Rect, ellipse: &Ellipse, color: Color) {
    let Ellipse { center: (x, center_y), radii, border, rows } = *ellipse;
    if let (None, Some(reaches)) = (border, SMALL_DISCS.get(radii.0 as usize).filter(|_| radii.0 == radii.1)) {
        for y in rows.0..rows.1 {
            let reach = i64::from(reaches[(i64::from(y) - center_y).unsigned_abs() as usize]);
            clipped_span(&mut sink, clip, y, x - reach..x + reach + 1, color);
        }
        return;
    }
    let mut outer = Curve::new(radii);
    let Some(border) = border else {
        for y in rows.0..rows.1 {
            let reach = outer.reach((i64::from(y) - center_y).abs());
            clipped_span(&mut sink, clip, y, x - reach..x + reach + 1, color);
        }
        return;
    };
    let mut inner = (border > 1).then(|| Curve::new((radii.0 - border, radii.1 - border)));
    for y in rows.0..rows.1 {
        let distance = (i64::from(y) - center_y).abs();
        let reach = outer.reach(distance);
        // The hole stays inside the next row out, so that the outline has no gaps.
        let hole = outer.reach(distance + 1).min(reach - 1);
        let hole = inner.as_mut().map_or(hole, |inner| hole.min(inner.reach(distance)));
        if hole < 0 {
            clipped_span(&mut sink, clip, y, x - reach..x + reach + 1, color);
        } else {
            for columns in [x - reach..x - hole, x + hole + 1..x + reach + 1] {
                clipped_span(&mut sink, clip, y, columns, color);
            }
        }
    }
}

#[inline(never)]
pub(super) fn polygon(mut sink: impl Sink, clip: &Rect, sides: &[Side], rows: Range<u16>, color: Color) {
    let mut crossings = Vec::with_capacity(sides.len());
    for y in rows {
        crossings.clear();
        // Truncation only differs from rounding down left of the target, where the span is clipped anyway.
        let column = |side: &Side| (side.top.0 + side.slope * (f64::from(y) + 0.5 - side.top.1) + 0.5) as i32;
        crossings.extend(sides.iter().filter(|side| side.rows.contains(&y)).map(column));
        if let [a, b] = crossings[..] {
            clipped_span(&mut sink, clip, y, a.min(b).into()..a.max(b).into(), color);
            continue;
        }
        crossings.sort_unstable();
        for &[left, right] in crossings.as_chunks().0 {
            clipped_span(&mut sink, clip, y, left.into()..right.into(), color);
        }
    }
}
