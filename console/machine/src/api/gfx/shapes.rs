//! Shapes.

use prometeu_gfx::limits;
use prometeu_vm::{Context, Error, Result, Table, library};

use super::arguments::{Color, Coord, Real, entry, or};
use super::{attempt, draw};
use crate::Board;

/// Reads `{x0, y0, x1, y1, …}`.
fn corners(cx: &mut Context, points: Table) -> Result<Vec<(i64, i64)>> {
    let count = cx.len(points);
    if !count.is_multiple_of(2) || count > 2 * limits::CORNERS {
        let most = limits::CORNERS;
        return Err(Error::argument(1, format!("x and y for up to {most} corners expected, got {count} values")));
    }
    cx.charge(count as u64);
    let coordinate = |index| entry::<Coord>(cx, cx.get_index(points, index), 1).map(|coord| coord.0);
    (0..count as i64 / 2).map(|corner| Ok((coordinate(2 * corner + 1)?, coordinate(2 * corner + 2)?))).collect()
}

/// Drawing on the 320×180 screen. Prices are for plain drawing; graphics.md adds those of effects and images.
#[library("gfx")]
pub mod calls {
    use super::*;

    /// Fills the whole target, whatever the camera, clip and effects. Without a colour, an image turns transparent.
    #[cost(8, "8 + 1 per 256 pixels")]
    fn clear(cx: &mut Context, board: &mut Board, color: Option<Color>) {
        draw(cx, board, |gfx| gfx.clear(color.map(Color::rgb565)));
    }

    /// Veils all that is drawn so far with a colour, by an amount from 0 to 1.
    #[cost(8, "8 + 11 per 256 pixels")]
    fn fade(cx: &mut Context, board: &mut Board, color: Color, amount: Real) {
        draw(cx, board, |gfx| gfx.fade(color.rgb565(), amount.0));
    }

    /// Draws one pixel.
    #[cost(8)]
    fn pixel(cx: &mut Context, board: &mut Board, x: Coord, y: Coord, color: Color) {
        draw(cx, board, |gfx| gfx.rect(x.0, y.0, 1, 1, color.rgb565()));
    }

    /// Draws a line, both ends included.
    #[cost(8, "8 + 1 per 8 pixels; a thick line as a polygon")]
    fn line(
        cx: &mut Context,
        board: &mut Board,
        x0: Coord,
        y0: Coord,
        x1: Coord,
        y1: Coord,
        color: Color,
        thickness: Option<Coord>,
    ) {
        draw(cx, board, |gfx| gfx.line((x0.0, y0.0), (x1.0, y1.0), color.rgb565(), or(thickness, 1)));
    }

    /// Fills a rectangle.
    #[cost(8, "8 + 1 per 256 visible pixels")]
    fn rect(cx: &mut Context, board: &mut Board, x: Coord, y: Coord, w: Coord, h: Coord, color: Color) {
        draw(cx, board, |gfx| gfx.rect(x.0, y.0, w.0, h.0, color.rgb565()));
    }

    /// Draws the border of a rectangle, growing inwards.
    #[cost(8, "8 + 1 per 256 visible pixels")]
    fn rect_outline(
        cx: &mut Context,
        board: &mut Board,
        x: Coord,
        y: Coord,
        w: Coord,
        h: Coord,
        color: Color,
        thickness: Option<Coord>,
    ) {
        draw(cx, board, |gfx| gfx.rect_outline(x.0, y.0, w.0, h.0, color.rgb565(), or(thickness, 1)));
    }

    /// Fills a circle.
    #[cost(8, "8 + 1 per 256 pixels of its visible bounds + 1 per 4 rows")]
    fn disc(cx: &mut Context, board: &mut Board, x: Coord, y: Coord, r: Coord, color: Color) {
        draw(cx, board, |gfx| gfx.ellipse((x.0, y.0), (r.0, r.0), color.rgb565(), None));
    }

    /// Draws the border of a circle, growing inwards.
    #[cost(8, "8 + about 1 a visible row")]
    fn circle(
        cx: &mut Context,
        board: &mut Board,
        x: Coord,
        y: Coord,
        r: Coord,
        color: Color,
        thickness: Option<Coord>,
    ) {
        draw(cx, board, |gfx| gfx.ellipse((x.0, y.0), (r.0, r.0), color.rgb565(), Some(or(thickness, 1))));
    }

    /// Fills an ellipse.
    #[cost(8, "8 + 1 per 256 pixels of its visible bounds + 1 per 4 rows")]
    fn ellipse(cx: &mut Context, board: &mut Board, x: Coord, y: Coord, rx: Coord, ry: Coord, color: Color) {
        draw(cx, board, |gfx| gfx.ellipse((x.0, y.0), (rx.0, ry.0), color.rgb565(), None));
    }

    /// Draws the border of an ellipse, growing inwards.
    #[cost(8, "8 + about 1 a visible row")]
    fn ellipse_outline(
        cx: &mut Context,
        board: &mut Board,
        x: Coord,
        y: Coord,
        rx: Coord,
        ry: Coord,
        color: Color,
        thickness: Option<Coord>,
    ) {
        draw(cx, board, |gfx| gfx.ellipse((x.0, y.0), (rx.0, ry.0), color.rgb565(), Some(or(thickness, 1))));
    }

    /// Fills a triangle.
    #[cost(8, "14 + 1 per 256 pixels of its visible bounds + 3 per 4 rows")]
    fn triangle(
        cx: &mut Context,
        board: &mut Board,
        x0: Coord,
        y0: Coord,
        x1: Coord,
        y1: Coord,
        x2: Coord,
        y2: Coord,
        color: Color,
    ) -> Result<()> {
        attempt(cx, board, |gfx| gfx.polygon(&[(x0.0, y0.0), (x1.0, y1.0), (x2.0, y2.0)], color.rgb565()))
    }

    /// Draws the sides of a triangle.
    #[cost(8, "14 + 1 per 8 pixels")]
    fn triangle_outline(
        cx: &mut Context,
        board: &mut Board,
        x0: Coord,
        y0: Coord,
        x1: Coord,
        y1: Coord,
        x2: Coord,
        y2: Coord,
        color: Color,
    ) -> Result<()> {
        attempt(cx, board, |gfx| gfx.polygon_outline(&[(x0.0, y0.0), (x1.0, y1.0), (x2.0, y2.0)], color.rgb565()))
    }

    /// Fills the polygon `{x0, y0, x1, y1, …}` by the even-odd rule.
    #[cost(8, "8 + 4 a corner + 1 per 256 pixels of its visible bounds + about 1 per 2 rows of each side")]
    fn polygon(cx: &mut Context, board: &mut Board, points: Table, color: Color) -> Result<()> {
        let corners = corners(cx, points)?;
        attempt(cx, board, |gfx| gfx.polygon(&corners, color.rgb565()))
    }

    /// Draws the sides of the polygon `{x0, y0, x1, y1, …}`.
    #[cost(8, "8 + 4 a corner + 1 per 8 pixels")]
    fn polygon_outline(cx: &mut Context, board: &mut Board, points: Table, color: Color) -> Result<()> {
        let corners = corners(cx, points)?;
        attempt(cx, board, |gfx| gfx.polygon_outline(&corners, color.rgb565()))
    }
}
