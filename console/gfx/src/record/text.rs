//! Recording one line of text. Points are in the target's pixels.

use std::ops::Range;

use super::{Pinned, Recorder};
use crate::cost;
use crate::font::{BitmapFont, BuiltinFont, Line, Metrics};
use crate::geometry::Rect;
use crate::list::{Command, Stencil};
use crate::plane::LANES;
use crate::{Color, Flip, Pose};

impl Recorder {
    /// Lays the visible glyphs side by side as columns of bits, which the rasteriser then draws a row at a time.
    pub fn stencil(&mut self, font: &BuiltinFont, line: Line<'_>, (x, y): (i64, i64), scale: i64, color: Color) {
        let bounds = Rect::new(x, y, line.width * scale, font.line_height() * scale);
        let Some(visible) = bounds.overlap(self.pen.clip) else { return };
        // The strip has room for a glyph that hangs over either end.
        let first_column = (visible.left - x) / scale - LANES as i64;
        let end_column = (visible.right - 1 - x) / scale + 1;
        let columns = &mut self.list.columns;
        let strip = columns.len();
        columns.resize(strip + (end_column - first_column) as usize + LANES, 0);
        let (room, wanted) = (&mut columns[strip..], first_column..end_column);
        let ink = match line.text.is_ascii() {
            true => set_glyphs(font, line.text.bytes().map(char::from), wanted, room),
            false => set_glyphs(font, line.text.chars(), wanted, room),
        };
        let (top, bottom) = (i64::from(ink.trailing_zeros()), i64::from(u16::BITS - ink.leading_zeros()));
        let Some(visible) = visible.overlap(Rect { top: y + top * scale, bottom: y + bottom * scale, ..visible })
        else {
            return columns.truncate(strip);
        };
        let mut start = strip + LANES;
        if scale > 1 {
            let narrow = columns.split_off(strip);
            let widened = narrow[LANES..].iter().flat_map(|&column| std::iter::repeat_n(column, scale as usize));
            columns.extend(widened.skip(((visible.left - x) % scale) as usize).take(visible.width() as usize + LANES));
            start = strip;
            self.owed += visible.width() as cost::Work * cost::WARPED_PIXEL;
        }
        let skipped_rows = (visible.top - y) as u16;
        let stencil = Stencil { area: visible.into(), columns: start as u32, skipped_rows, scale: scale as u16, color };
        // Even one visible row pays for four, as the strip is laid out whole.
        let work = self.rates.rows(visible.width(), visible.height().max(4), cost::COPIED_PIXEL);
        self.emit(Command::Stencil(stencil), work);
    }

    pub fn glyphs(&mut self, font: &BitmapFont, sheet: Pinned<'_>, text: &str, (mut x, y): (i64, i64), scale: i64) {
        for character in text.chars() {
            if self.check_work().is_err() {
                return;
            }
            self.owed += cost::TEXT_BYTE;
            let glyph = font.glyph(character);
            if let Some(frame) = glyph.frame.filter(|&frame| frame < sheet.sheet.frames.len()) {
                let left = x - glyph.bearing * scale;
                if scale == 1 {
                    self.sprite(sheet, frame, left, y, Flip::default());
                } else {
                    let pose = Pose { angle: 0.0, scale: (scale as f64, scale as f64), origin: (Some(0.0), Some(0.0)) };
                    self.posed(sheet, frame, left, y, pose);
                }
            }
            x += glyph.advance * scale;
        }
    }
}

/// Writes the glyphs that start in the `wanted` columns into `strip`, and returns the rows that have any ink.
#[inline(always)]
fn set_glyphs(font: &BuiltinFont, text: impl Iterator<Item = char>, wanted: Range<i64>, strip: &mut [u16]) -> u16 {
    let (mut glyphs, mut pen, mut ink) = (text.map(|character| font.glyph(character)), 0, 0);
    while pen < wanted.start
        && let Some(unseen) = glyphs.next()
    {
        pen += i64::from(unseen.advance);
    }
    let strip = &mut strip[..(wanted.end - wanted.start) as usize + LANES - 1];
    let mut column = (pen - wanted.start) as u32 as usize;
    for glyph in glyphs {
        let Some(place) = strip.get_mut(column..column + LANES) else { break };
        place.copy_from_slice(glyph.columns.as_array());
        ink |= glyph.rows;
        column += usize::from(glyph.advance);
    }
    ink
}
