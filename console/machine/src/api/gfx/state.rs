//! The drawing state.

use prometeu_gfx::{Gfx, limits};
use prometeu_vm::{Context, Error, Result, Table, library};

use super::arguments::{Blend, Color, Coord, Real, Sheet, entry, or};
use super::{attempt, draw};
use crate::Board;

/// The drawing state, which each frame starts afresh.
#[library("gfx")]
pub mod calls {
    use super::*;

    /// Sets the point of the world that appears at the top left.
    #[cost(8)]
    fn camera(board: &mut Board, x: Option<Coord>, y: Option<Coord>) {
        board.state.gfx.set_camera(or(x, 0), or(y, 0));
    }

    /// Limits drawing to a rectangle of the target, or lifts the limit.
    #[cost(8)]
    fn clip(board: &mut Board, x: Option<Coord>, y: Option<Coord>, w: Option<Coord>, h: Option<Coord>) -> Result<()> {
        let clip = match [x, y, w, h] {
            [Some(x), Some(y), Some(w), Some(h)] => Some([x.0, y.0, w.0, h.0]),
            [None, None, None, None] => None,
            _ => return Err(Error::new("gfx.clip takes x, y, w and h, or nothing")),
        };
        board.state.gfx.set_clip(clip);
        Ok(())
    }

    /// Sets the layer of the screen to draw on. Higher layers cover lower ones; the default is 0.
    #[cost(8)]
    fn layer(board: &mut Board, n: Option<Coord>) {
        board.state.gfx.set_layer(or(n, 0));
    }

    /// Sets how what is drawn combines with what is beneath, and its opacity from 0 to 1.
    #[cost(8)]
    fn blend(board: &mut Board, mode: Option<Blend>, opacity: Option<Real>) {
        board
            .state
            .gfx
            .set_blend(mode.map(|mode| mode.0).unwrap_or_default(), opacity.map_or(1.0, |opacity| opacity.0));
    }

    /// Sets a palette swap, `{[from] = to, …}`, of up to 32 colours.
    #[cost(12, "12 + 2 a colour")]
    fn swap(cx: &mut Context, board: &mut Board, colors: Option<Table>) -> Result<()> {
        let color = |value| entry::<Color>(cx, value, 1).map(Color::rgb565);
        let pairs = colors.into_iter().flat_map(|colors| cx.entries(colors)).take(limits::SWAPS + 1);
        let swaps = pairs.map(|(from, to)| Ok((color(from)?, color(to)?))).collect::<Result<Vec<_>>>()?;
        cx.charge(2 * swaps.len() as u64);
        attempt(cx, board, |gfx| gfx.set_swaps(&swaps))
    }

    /// Sets a colour that multiplies what is drawn.
    #[cost(8)]
    fn tint(board: &mut Board, color: Option<Color>) {
        board.state.gfx.set_tint(color.map_or(prometeu_gfx::Color::WHITE, Color::rgb565));
    }

    /// Sets a colour that replaces what is drawn, wholly or by an amount from 0 to 1.
    #[cost(8)]
    fn flash(board: &mut Board, color: Option<Color>, amount: Option<Real>) {
        let amount = color.map_or(0.0, |_| amount.map_or(1.0, |amount| amount.0));
        board.state.gfx.set_flash(color.map(Color::rgb565).unwrap_or_default(), amount);
    }

    /// Sets a 4×4 stencil of 16 bits, row by row from the highest. Only its ones are drawn.
    #[cost(8)]
    fn pattern(board: &mut Board, bits: Option<i64>) -> Result<()> {
        let bits = u16::try_from(bits.unwrap_or(0xFFFF)).map_err(|_| Error::argument(1, "a pattern is 0 to 0xFFFF"))?;
        board.state.gfx.set_pattern(bits);
        Ok(())
    }

    /// Draws to an off-screen image from now on, or to the screen again. Resets the camera and the clip.
    #[cost(16, "16 + 1 per 64 pixels the first time in a frame, or per 8 if the frame has shown the image")]
    fn target(cx: &mut Context, board: &mut Board, image: Option<Sheet>) -> Result<()> {
        attempt(cx, board, |gfx| gfx.set_target(image.map(|image| image.0)))
    }

    /// Returns the target, camera, clip, layer and effects to their defaults.
    #[cost(8)]
    fn reset(cx: &mut Context, board: &mut Board) {
        draw(cx, board, Gfx::reset);
    }
}
