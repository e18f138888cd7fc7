//! The limits that keep a cart from exhausting the host.

use prometeu_cart::Diagnostic;

use crate::Result;

/// The longest side of a picture in a file, in pixels.
pub const PICTURE_SIDE: usize = 16_384;
/// The pixels of one sheet, or of all the tilesets of one map.
pub const SHEET_PIXELS: usize = 4096 * 4096;
/// The pixels of all loaded sheets together.
pub const LOADED_PIXELS: usize = 4 * SHEET_PIXELS;
/// The frames of a sheet, or the tiles of a map.
pub const FRAMES: usize = 65_535;
/// The longest side of an off-screen image.
pub const IMAGE_SIDE: usize = 4096;
/// The pixels of all off-screen images together.
pub const IMAGE_PIXELS: usize = 2048 * 2048;
/// Sheets and images at one time; also maps, and bitmap fonts.
pub const HANDLES: usize = 4096;
/// The longest side of a map, in cells.
pub const MAP_SIDE: usize = 65_536;
/// The cells of all layers of all maps together.
pub const MAP_CELLS: usize = 8 << 20;
/// The layers of a map or an Aseprite file.
pub const LAYERS: usize = 1024;
/// The bytes of all Tiled files read for the loaded maps.
pub const MAP_BYTES: usize = 64 << 20;
/// The bytes of one text to draw or measure.
pub const TEXT_BYTES: usize = 65_536;
/// The bytes of one picture written as text.
pub const ART_BYTES: usize = 1 << 20;
/// The largest scale of text.
pub const TEXT_SCALE: usize = 64;
/// The corners of a polygon.
pub const CORNERS: usize = 1024;
/// The colours of a palette swap.
pub const SWAPS: usize = 32;

/// Refuses an `amount` of `what` above `limit`.
pub(crate) fn check(what: &str, amount: usize, limit: usize) -> Result<()> {
    if amount > limit {
        return Err(Diagnostic::new(format!("too many {what}: {amount}, and the limit is {limit}")));
    }
    Ok(())
}

/// Refuses a size that is empty or has a side above `longest`.
pub(crate) fn check_size(what: &str, width: i64, height: i64, longest: usize) -> Result<(usize, usize)> {
    let sides = 1..=longest as i64;
    if !sides.contains(&width) || !sides.contains(&height) {
        return Err(Diagnostic::new(format!("{what} is {width}×{height}, but each side must be 1 to {longest}")));
    }
    Ok((width as usize, height as usize))
}
