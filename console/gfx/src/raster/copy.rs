//! Sprites, tiles and text.

use wide::u16x8;

use super::sink::{OPAQUE, Sink};
use crate::bitmap::{Bitmap, Coverage};
use crate::geometry::Area;
use crate::list::{Blit, Stencil, Warp};
use crate::plane::{LANES, load};

/// Draws an area from a `source` of eight pixels at a column and row of it.
#[inline(always)]
fn cover(mut sink: impl Sink, area: Area, source: impl Fn(usize, usize) -> (u16x8, u16x8)) {
    let (x, y) = (usize::from(area.x), usize::from(area.y));
    for row in 0..usize::from(area.height) {
        sink.row(
            x,
            y + row,
            area.width.into(),
            #[inline(always)]
            |column| source(column, row),
        );
    }
}

#[inline(always)]
fn reversed(lanes: u16x8) -> u16x8 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    u16x8::from_array([h, g, f, e, d, c, b, a])
}

#[inline(never)]
pub(super) fn blit(sink: impl Sink, bitmap: &Bitmap, blit: &Blit) {
    let colors = &*bitmap.color.data;
    let alphas = &bitmap.alpha.data[..colors.len()];
    let first = bitmap.color.index(blit.from.0.into(), blit.from.1.into());
    let stride = if blit.flip_y { bitmap.width().wrapping_neg() } else { bitmap.width() };
    let start = |row: usize| first.wrapping_add(row.wrapping_mul(stride));
    if blit.flip_x {
        cover(sink, blit.area, |column, row| {
            let index = start(row) + 1 - LANES - column;
            (reversed(load(colors, index)), reversed(load(alphas, index)))
        });
    } else if bitmap.coverage == Coverage::Opaque {
        cover(sink, blit.area, |column, row| (load(colors, start(row) + column), OPAQUE));
    } else {
        cover(sink, blit.area, |column, row| (load(colors, start(row) + column), load(alphas, start(row) + column)));
    }
}

#[inline(never)]
pub(super) fn warp(sink: impl Sink, bitmap: &Bitmap, warp: &Warp) {
    let colors = &*bitmap.color.data;
    let alphas = &bitmap.alpha.data[..colors.len()];
    let (width, height) = (bitmap.width(), bitmap.height());
    let Warp { from, across, down, .. } = *warp;
    cover(sink, warp.area, |column, row| {
        let (column, row) = (column as i64, row as i64);
        let mut u = from.0 + column * across.0 + row * down.0;
        let mut v = from.1 + column * across.1 + row * down.1;
        let (mut color, mut alpha) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let (x, y) = ((u >> 32) as usize, (v >> 32) as usize);
            // Outside the bitmap, read its margin, which is transparent.
            let inside = y.wrapping_mul(width).wrapping_add(x).wrapping_add(LANES);
            let index = std::hint::select_unpredictable((x < width) & (y < height), inside, 0);
            (color[lane], alpha[lane]) = (colors[index], alphas[index]);
            (u, v) = (u + across.0, v + across.1);
        }
        (u16x8::from_array(color), u16x8::from_array(alpha))
    });
}

#[inline(never)]
pub(super) fn stencil(mut sink: impl Sink, columns: &[u16], stencil: &Stencil) {
    let Stencil { area, skipped_rows, scale, .. } = *stencil;
    let color = u16x8::splat(stencil.color.0);
    for row in 0..area.height {
        let bit = u16x8::splat(1 << ((skipped_rows + row) / scale));
        let source = |column| (color, (load(columns, column) & bit).simd_eq(bit));
        sink.row(area.x.into(), (area.y + row).into(), area.width.into(), source);
    }
}
