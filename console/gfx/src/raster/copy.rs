//! Sprites and tiles.

use std::array::from_fn;
use std::hint::select_unpredictable;

use wide::u16x8;

use super::sink::{OPAQUE, Sink};
use crate::bitmap::{Bitmap, Coverage};
use crate::geometry::{Area, Flip, Rect};
use crate::list::{Blit, Source, Warp};
use crate::plane::{LANES, first_lanes, load};
use crate::sheet::Frame;

/// Draws an area from a `source` of eight pixels at a column and row of it.
#[inline(always)]
fn cover<S: Sink>(sink: &mut S, area: Area, source: impl Fn(usize, usize) -> (u16x8, u16x8)) {
    match usize::from(area.width).div_ceil(LANES) {
        1 if S::IS_LIGHT => rows(sink, area, 0, source),
        2 if S::IS_LIGHT => rows(sink, area, LANES, source),
        vectors => rows(sink, area, (vectors - 1) * LANES, source),
    }
}

/// `last` is the column of each row's last vector, which is the only one that needs a mask.
#[inline(always)]
fn rows(sink: &mut impl Sink, area: Area, last: usize, source: impl Fn(usize, usize) -> (u16x8, u16x8)) {
    let (x, y, mask) = (usize::from(area.x), usize::from(area.y), first_lanes(usize::from(area.width) - last));
    for row in 0..usize::from(area.height) {
        for column in (0..last / LANES).map(|vector| vector * LANES) {
            let (color, alpha) = source(column, row);
            sink.put(x + column, y + row, color, alpha);
        }
        let (color, alpha) = source(last, row);
        sink.put(x + last, y + row, color, alpha & mask);
    }
}

#[inline(always)]
fn reversed(lanes: u16x8) -> u16x8 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    u16x8::from_array([h, g, f, e, d, c, b, a])
}

#[inline(always)]
pub(super) fn blit(sink: &mut impl Sink, bitmap: &Bitmap, blit: &Blit) {
    let colors = &*bitmap.color.data;
    let alphas = &bitmap.alpha.data[..colors.len()];
    let first = bitmap.color.index(blit.from.0.into(), blit.from.1.into());
    let stride = if blit.flip_y { bitmap.width().wrapping_neg() } else { bitmap.width() };
    let start = |row: usize| first.wrapping_add(row.wrapping_mul(stride));
    if blit.flip_x {
        cover(
            sink,
            blit.area,
            #[inline(always)]
            |column, row| {
                let index = start(row) + 1 - LANES - column;
                (reversed(load(colors, index)), reversed(load(alphas, index)))
            },
        );
    } else if bitmap.coverage == Coverage::Opaque && usize::from(blit.area.width) > LANES {
        cover(sink, blit.area, |column, row| (load(colors, start(row) + column), OPAQUE));
    } else {
        cover(sink, blit.area, |column, row| (load(colors, start(row) + column), load(alphas, start(row) + column)));
    }
}

#[inline(never)]
pub(super) fn strip(mut sink: impl Sink, clip: &Rect, frames: &[Frame], tiles: &[(u16, i16)], y: i64) {
    for &(index, x) in tiles {
        let frame = &frames[usize::from(index)];
        let (bitmap, ink, x) = (&frame.bitmap, frame.ink(), i64::from(x));
        let (left, top) = (x + ink.left, y + ink.top);
        let is_whole =
            (left >= clip.left) & (top >= clip.top) & (x + ink.right <= clip.right) & (y + ink.bottom <= clip.bottom);
        match (is_whole, bitmap.width(), bitmap.height()) {
            (true, 8, 8) => square::<8, 1>(&mut sink, bitmap, left as usize, top as usize),
            (true, 16, 16) => square::<16, 2>(&mut sink, bitmap, left as usize, top as usize),
            _ => {
                if let Some(tile) = Blit::clipped(clip, frame, Source::default(), None, (x, y), Flip::default()) {
                    blit(&mut sink, bitmap, &tile);
                }
            }
        }
    }
}

/// Draws a whole bitmap of `SIDE` rows, each of `VECTORS`. Most tiles are such, and their loops have no tests left.
#[inline(always)]
fn square<const SIDE: usize, const VECTORS: usize>(sink: &mut impl Sink, bitmap: &Bitmap, x: usize, y: usize) {
    let [colors, alphas] = [&bitmap.color, &bitmap.alpha].map(|plane| &plane.data[LANES..LANES + SIDE * SIDE]);
    for row in 0..SIDE {
        let start = |vector| row * SIDE + vector * LANES;
        sink.put_many::<VECTORS>(x, y + row, |vector| (load(colors, start(vector)), load(alphas, start(vector))));
    }
}

#[inline(never)]
pub(super) fn warp(mut sink: impl Sink, bitmap: &Bitmap, warp: &Warp) {
    let colors = &*bitmap.color.data;
    let alphas = &bitmap.alpha.data[..colors.len()];
    let (width, height) = (bitmap.width(), bitmap.height());
    let Warp { from, across, down, .. } = *warp;
    let last = (usize::from(warp.area.width) - 1) / LANES * LANES;
    rows(
        &mut sink,
        warp.area,
        last,
        #[inline(always)]
        |column, row| {
            let (column, row) = (column as i64, row as i64);
            let (u, v) = (from.0 + column * across.0 + row * down.0, from.1 + column * across.1 + row * down.1);
            let point = |lane: usize| {
                (((u + lane as i64 * across.0) >> 32) as usize, ((v + lane as i64 * across.1) >> 32) as usize)
            };
            let is_inside = |(x, y): (usize, usize)| (x < width) & (y < height);
            let index = |(x, y): (usize, usize)| y.wrapping_mul(width).wrapping_add(x).wrapping_add(LANES);
            let indices: [usize; LANES] = if is_inside(point(0)) && is_inside(point(LANES - 1)) {
                from_fn(|lane| index(point(lane)))
            } else {
                // Outside the bitmap, read its margin, which is transparent.
                from_fn(|lane| select_unpredictable(is_inside(point(lane)), index(point(lane)), 0))
            };
            (
                u16x8::from_array(from_fn(|lane| colors[indices[lane]])),
                u16x8::from_array(from_fn(|lane| alphas[indices[lane]])),
            )
        },
    );
}
