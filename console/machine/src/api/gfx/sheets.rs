//! Sheets, sprites and off-screen images.

use std::collections::BTreeMap;

use prometeu_gfx::{Flip, Pose};
use prometeu_vm::{Context, Error, Result, Str, Table, library};

use super::arguments::{Color, Coord, Made, Name, Real, Sheet, entry, frame_size, or};
use super::{attempt, settle};
use crate::Board;

/// Reads `{r = 0xFF0000, [1] = 0x00FF00, …}`: a digit may be a number.
fn art_colors(cx: &mut Context, table: Table) -> Result<BTreeMap<char, prometeu_gfx::Color>> {
    const MOST: usize = 1024;
    let pair = |(key, color)| {
        let name = cx.describe(key);
        let mut characters = name.chars();
        match (characters.next(), characters.next()) {
            (Some(character), None) => Ok((character, entry::<Color>(cx, color, 2)?.rgb565())),
            _ => Err(Error::argument(2, format!("each key must be one character, not \"{name:.20}\""))),
        }
    };
    let colors: Vec<_> = cx.entries(table).take(MOST + 1).map(pair).collect();
    cx.charge(8 * colors.len() as u64);
    if colors.len() > MOST {
        return Err(Error::argument(2, format!("more than {MOST} colours")));
    }
    colors.into_iter().collect()
}

/// Sheets, sprites and off-screen images.
#[library("gfx")]
pub mod calls {
    use super::*;

    /// Loads a PNG or Aseprite file and cuts it into frames. Without a size: one frame, or the Aseprite file's own.
    #[cost(16, "16 + 2 a byte of the path; the first time, also 4,000 + 2 a byte + 1 a pixel + 32 a frame")]
    fn sheet(
        cx: &mut Context,
        board: &mut Board,
        path: Name,
        frame_w: Option<Coord>,
        frame_h: Option<Coord>,
    ) -> Result<Sheet> {
        let loaded = board.state.gfx.load_sheet(&board.cart, path.text(cx), frame_size(frame_w, frame_h, 2)?, None);
        settle(cx, board, loaded).map(Sheet)
    }

    /// Loads one named layer or group of an Aseprite file, hidden or not.
    #[cost(16, "as gfx.sheet")]
    fn sheet_layer(cx: &mut Context, board: &mut Board, path: Name, layer: Name) -> Result<Sheet> {
        let loaded = board.state.gfx.load_sheet(&board.cart, path.text(cx), None, Some(layer.text(cx)));
        settle(cx, board, loaded).map(Sheet)
    }

    /// Makes a sheet from text, one character a pixel. `colors` gives each character's colour; a dot is transparent.
    #[cost(32, "32 + 8 a colour + 1 per 16 bytes; the first time, also 2 a byte + 32 a frame")]
    fn art(
        cx: &mut Context,
        board: &mut Board,
        text: Str,
        colors: Table,
        frame_w: Option<Coord>,
        frame_h: Option<Coord>,
    ) -> Result<Sheet> {
        let length = cx.bytes(text).len();
        cx.charge(length as u64 / 16);
        let colors = art_colors(cx, colors)?;
        let text = str::from_utf8(cx.bytes(text)).map_err(|_| Error::argument(1, "the art is not UTF-8"))?;
        let made = board.state.gfx.art(text, &colors, frame_size(frame_w, frame_h, 3)?);
        settle(cx, board, made).map(Sheet)
    }

    /// Makes a transparent off-screen image, which is a sheet of one frame that can be drawn to.
    #[cost(32, "32 + 1 per 8 pixels")]
    fn image(cx: &mut Context, board: &mut Board, w: Coord, h: Coord) -> Result<Sheet> {
        attempt(cx, board, |gfx| gfx.new_image(w.0, h.0)).map(Sheet)
    }

    /// Discards an off-screen image, or a map from `gfx.new_map`.
    #[cost(16)]
    fn free(cx: &mut Context, board: &mut Board, made: Made) -> Result<()> {
        attempt(cx, board, |gfx| match made {
            Made::Image(image) => gfx.free_image(image),
            Made::Map(map) => gfx.free_map(map),
        })
    }

    /// Draws a frame with its top left at `x, y`.
    #[cost(8, "8 + 1 per 64 visible pixels")]
    fn sprite(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        frame: Coord,
        x: Coord,
        y: Coord,
        flip_x: bool,
        flip_y: bool,
    ) -> Result<()> {
        attempt(cx, board, |gfx| gfx.sprite(sheet.0, frame.0, x.0, y.0, Flip { x: flip_x, y: flip_y, diagonal: false }))
    }

    /// Draws a frame turned clockwise by `angle` radians and scaled, with its origin (default: the centre) at `x, y`.
    #[cost(8, "16 + 1 per 8 pixels of its visible bounds")]
    fn sprite_ex(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        frame: Coord,
        x: Coord,
        y: Coord,
        angle: Option<Real>,
        scale_x: Option<Real>,
        scale_y: Option<Real>,
        origin_x: Option<Real>,
        origin_y: Option<Real>,
    ) -> Result<()> {
        let [angle, scale_x, scale_y, origin_x, origin_y] =
            [angle, scale_x, scale_y, origin_x, origin_y].map(|real| real.map(|real| real.0));
        let scale = (scale_x.unwrap_or(1.0), scale_y.or(scale_x).unwrap_or(1.0));
        let pose = Pose { angle: angle.unwrap_or(0.0), scale, origin: (origin_x, origin_y) };
        attempt(cx, board, |gfx| gfx.posed_sprite(sheet.0, frame.0, x.0, y.0, pose))
    }

    /// Draws the rectangle `sx, sy, w, h` of a frame with its top left at `x, y`.
    #[cost(8, "8 + 1 per 64 visible pixels")]
    fn region(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        frame: Coord,
        sx: Coord,
        sy: Coord,
        w: Coord,
        h: Coord,
        x: Coord,
        y: Coord,
        flip_x: bool,
        flip_y: bool,
    ) -> Result<()> {
        let flip = Flip { x: flip_x, y: flip_y, diagonal: false };
        attempt(cx, board, |gfx| gfx.region(sheet.0, frame.0, [sx.0, sy.0, w.0, h.0], (x.0, y.0), flip))
    }

    /// Returns the width and height of a sheet's frames, or of the current target.
    #[cost(8)]
    fn size(cx: &mut Context, board: &mut Board, sheet: Option<Sheet>) -> Result<(i64, i64)> {
        attempt(cx, board, |gfx| sheet.map_or(Ok(gfx.target_size()), |sheet| Ok(gfx.sheet(sheet.0)?.size())))
    }

    /// Returns the number of frames of a sheet.
    #[cost(8)]
    fn frames(cx: &mut Context, board: &mut Board, sheet: Sheet) -> Result<usize> {
        attempt(cx, board, |gfx| Ok(gfx.sheet(sheet.0)?.frame_count()))
    }

    /// Returns the colour of a pixel of a sheet or an image, or `nil` if it is transparent or outside.
    #[cost(8)]
    fn read(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        x: Coord,
        y: Coord,
        frame: Option<Coord>,
    ) -> Result<Option<u32>> {
        attempt(cx, board, |gfx| Ok(gfx.read(sheet.0, or(frame, 1), x.0, y.0)?.map(prometeu_gfx::Color::to_rgb)))
    }

    /// Returns the first and last frame of an Aseprite tag.
    #[cost(8)]
    fn tag(cx: &mut Context, board: &mut Board, sheet: Sheet, name: Name) -> Result<(usize, usize)> {
        let frames = board.state.gfx.sheet(sheet.0).and_then(|sheet| sheet.tag(name.text(cx)));
        settle(cx, board, frames)
    }

    /// Returns the frame to show `ticks` into an Aseprite tag, or into all frames if `tag` is `nil`.
    #[cost(8)]
    fn animate(cx: &mut Context, board: &mut Board, sheet: Sheet, tag: Option<Name>, ticks: Coord) -> Result<usize> {
        let (tag, ticks) = (tag.map(|tag| tag.text(cx)), ticks.0.max(0) as u64);
        let frame = board.state.gfx.sheet(sheet.0).and_then(|sheet| sheet.animate(tag, ticks));
        settle(cx, board, frame)
    }

    /// Returns an Aseprite slice as `{x, y, w, h, pivot_x, pivot_y}`, or `nil` on a frame before it appears.
    #[cost(16)]
    #[returns("{x: integer, y: integer, w: integer, h: integer, pivot_x: integer, pivot_y: integer}?")]
    fn slice(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        name: Name,
        frame: Option<Coord>,
    ) -> Result<Option<Table>> {
        let slice = board.state.gfx.sheet(sheet.0).and_then(|sheet| sheet.slice(name.text(cx), or(frame, 1)));
        let Some(prometeu_gfx::Slice { position, size, pivot }) = settle(cx, board, slice)? else { return Ok(None) };
        let numbers: [i64; 6] =
            [position.0.into(), position.1.into(), size.0.into(), size.1.into(), pivot.0.into(), pivot.1.into()];
        let table = cx.new_table(0, numbers.len())?;
        for (field, number) in ["x", "y", "w", "h", "pivot_x", "pivot_y"].into_iter().zip(numbers) {
            cx.set_field(table, field, number)?;
        }
        Ok(Some(table))
    }
}
