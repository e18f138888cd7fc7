//! Text and fonts.

use prometeu_gfx::TextStyle;
use prometeu_vm::{Context, Result, library};

use super::arguments::{Align, Color, Coord, Font, Sheet, Text, or};
use super::settle;
use crate::Board;

fn style(scale: Option<Coord>, align: Option<Align>, width: Option<Coord>) -> TextStyle {
    TextStyle {
        scale: or(scale, 1),
        align: align.map(|align| align.0).unwrap_or_default(),
        width: width.map(|width| width.0),
    }
}

/// Text and fonts.
#[library("gfx")]
pub mod calls {
    use super::*;

    /// Draws text, white by default. Lines break at `\n` and, given a `width`, between words.
    #[cost(8 + text.cycles(), "8 + 2 a line + 1 per 2 bytes + 1 per 64 visible pixels")]
    #[name("text")]
    fn draw_text(
        cx: &mut Context,
        board: &mut Board,
        text: Text,
        x: Coord,
        y: Coord,
        color: Option<Color>,
        scale: Option<Coord>,
        align: Option<Align>,
        width: Option<Coord>,
    ) -> Result<()> {
        let color = color.map_or(prometeu_gfx::Color::WHITE, Color::rgb565);
        let drawn = board.state.gfx.text(&text.text(cx), x.0, y.0, color, style(scale, align, width));
        settle(cx, board, drawn)
    }

    /// Returns the width and height that `gfx.text` would cover.
    #[cost(8 + text.cycles(), "8 + 2 a line + 1 per 2 bytes")]
    fn measure(
        cx: &mut Context,
        board: &mut Board,
        text: Text,
        scale: Option<Coord>,
        width: Option<Coord>,
    ) -> Result<(i64, i64)> {
        let size = board.state.gfx.measure(&text.text(cx), style(scale, None, width));
        settle(cx, board, size)
    }

    /// Chooses the font for all text from now on, in later frames too.
    #[cost(8)]
    #[name("font")]
    fn set_font(board: &mut Board, font: Option<Font>) {
        board.state.gfx.set_font(font.map(|font| font.0).unwrap_or_default());
    }

    /// Makes a font of a sheet's frames, in the order of `characters`. With a `spacing`, it is proportional.
    #[cost(16 + characters.cycles(), "16 + 1 per 2 bytes; the first time, also 512 + 4 a byte")]
    fn bitmap_font(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        characters: Text,
        spacing: Option<Coord>,
    ) -> Result<Font> {
        let font = board.state.gfx.bitmap_font(sheet.0, &characters.text(cx), spacing.map(|spacing| spacing.0));
        settle(cx, board, font).map(Font)
    }
}
