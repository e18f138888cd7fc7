//! Lines of built-in text.

use std::array::from_fn;

use wide::u16x8;

use super::sink::Sink;
use crate::list::Stencil;
use crate::plane::{LANES, first_lanes, load};

/// How many vectors of columns fit the processor's registers.
const BLOCK: usize = 4;

#[inline(never)]
pub(super) fn stencil<S: Sink>(mut sink: S, columns: &[u16], stencil: &Stencil) {
    let width = usize::from(stencil.area.width);
    if S::IS_LIGHT && stencil.scale == 1 && width >= BLOCK * LANES {
        // The last block overlaps the one before it.
        for offset in (0..width).step_by(BLOCK * LANES).map(|offset| offset.min(width - BLOCK * LANES)) {
            let vectors = &columns[offset..offset + BLOCK * LANES];
            block::<BLOCK>(&mut sink, from_fn(|vector| load(vectors, vector * LANES)), offset, stencil, 1);
        }
        return;
    }
    for offset in (0..width).step_by(LANES) {
        block(&mut sink, [load(columns, offset) & first_lanes(width - offset)], offset, stencil, stencil.scale);
    }
}

/// Draws all the rows of the `columns` that start at `offset`.
#[inline(always)]
fn block<const N: usize>(sink: &mut impl Sink, columns: [u16x8; N], offset: usize, stencil: &Stencil, scale: u16) {
    let Stencil { area, skipped_rows, color, .. } = *stencil;
    let (x, top, color) = (usize::from(area.x) + offset, usize::from(area.y), u16x8::splat(color.0));
    let (mut bit, mut rows_left) = (u16x8::splat(1 << (skipped_rows / scale)), scale - skipped_rows % scale);
    for y in top..top + usize::from(area.height) {
        sink.put_many::<N>(x, y, |vector| (color, (columns[vector] & bit).simd_eq(bit)));
        rows_left -= 1;
        if rows_left == 0 {
            (bit, rows_left) = (bit + bit, scale);
        }
    }
}
