//! Lines of built-in text.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use wide::u16x8;

use super::sink::{Plain, Sink};
use crate::Color;
use crate::list::Stencil;
use crate::plane::{LANES, first_lanes, load};

const BLOCK: usize = 32;

#[inline(never)]
pub(super) fn stencil(mut sink: impl Sink, columns: &[u16], stencil: &Stencil) {
    let Stencil { area, skipped_rows, scale, color, .. } = *stencil;
    let (left, top, width) = (usize::from(area.x), usize::from(area.y), usize::from(area.width));
    if scale == 1 && width >= BLOCK && sink.paint_planes(color, |plane, color| blocks(plane, columns, stencil, color)) {
        return;
    }
    // Row by row: large text on a wide image would miss the host's cache at each step down a column.
    let (mut bit, mut rows_left) = (u16x8::splat(1 << (skipped_rows / scale)), scale - skipped_rows % scale);
    for y in top..top + usize::from(area.height) {
        for offset in (0..width).step_by(LANES) {
            let ink = (load(columns, offset) & bit).simd_eq(bit) & first_lanes(width - offset);
            sink.put(left + offset, y, u16x8::splat(color.0), ink);
        }
        rows_left -= 1;
        if rows_left == 0 {
            (bit, rows_left) = (bit + bit, scale);
        }
    }
}

/// Draws a long line with the widest vectors that the host has. Its last block overlaps the one before.
fn blocks(plane: &mut Plain<'_>, columns: &[u16], stencil: &Stencil, color: Color) {
    let Stencil { area, skipped_rows, .. } = *stencil;
    let (left, top, width) = (usize::from(area.x), usize::from(area.y), usize::from(area.width));
    dispatch!(Level::new(), simd => {
        let (mut plane, color) = (plane.reborrow(), u16x32::splat(simd, color.0));
        for offset in (0..width).step_by(BLOCK).map(|offset| offset.min(width - BLOCK)) {
            let columns = u16x32::from_slice(simd, &columns[offset..offset + BLOCK]);
            let mut bit = u16x32::splat(simd, 1 << skipped_rows);
            for y in top..top + usize::from(area.height) {
                let pixels = plane.stretch(left + offset, y, BLOCK);
                (columns & bit).simd_eq(bit).select(color, u16x32::from_slice(simd, pixels)).store_slice(pixels);
                bit = bit + bit;
            }
        }
    });
}
