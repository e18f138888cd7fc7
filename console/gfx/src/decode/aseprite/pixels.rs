//! The pixels of cels and tilesets.

use std::collections::BTreeMap;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::decompress;

use super::{damaged, unsupported};
use crate::bitmap::Rgba;
use crate::cost::{self, Work};
use crate::{Result, limits};

/// An image in the file's colour depth. On a background layer, the palette's transparent entry is a colour too.
pub(super) fn decode(
    file: &File<'_>,
    data: &[u8],
    is_compressed: bool,
    (width, height): (usize, usize),
    is_background: bool,
) -> Result<Rgba> {
    let length = width * height * file.header.color_depth.pixel_size().ok_or_else(damaged)?;
    let bytes = if is_compressed { &inflate(data, length)? } else { data };
    let pixels = match (file.header.color_depth, &file.palette) {
        _ if bytes.len() != length => return Err(damaged()),
        (ColorDepth::Rgba, _) => bytes.as_chunks().0.to_vec(),
        (_, None) => bytes.as_chunks().0.iter().map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect(),
        (_, Some(palette)) => {
            let mut colors = palette.colors.map(|color| [color.red, color.green, color.blue, color.alpha]);
            colors[usize::from(file.header.transparent_index)][3] = 255 * u8::from(is_background);
            bytes.iter().map(|&index| colors[usize::from(index)]).collect()
        }
    };
    Ok(Rgba { width, height, pixels })
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    decompress(data, &mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}

/// Tiles, each below the one before.
pub(super) struct Tileset {
    tiles: Rgba,
    tile_height: usize,
}

/// By id.
pub(super) type Tilesets = BTreeMap<u32, Tileset>;

/// The tilesets that the file's layers use.
pub(super) fn tilesets(bytes: &[u8], file: &File<'_>, owed: &mut Work) -> Result<Tilesets> {
    let (mut tilesets, mut pixels) = (Tilesets::new(), 0usize);
    if file.layers.iter().all(|layer| layer.tileset_index.is_none()) {
        return Ok(tilesets);
    }
    for chunk in parse_raw_file(bytes).map_err(|_| damaged())?.frames.iter().flat_map(|frame| &frame.chunks) {
        let Chunk::Tileset(tileset) = chunk else { continue };
        let elsewhere = || unsupported("tilesets kept in another file", "use Layer > Convert To > Layer");
        let data = tileset.tiles.as_ref().ok_or_else(elsewhere)?.data;
        let (width, tile_height) =
            limits::check_size("a tile", tileset.width.into(), tileset.height.into(), limits::PICTURE_SIDE)?;
        let height = tile_height.saturating_mul(tileset.number_of_tiles as usize);
        pixels = pixels.saturating_add(width.saturating_mul(height));
        limits::check("pixels in all tilesets", pixels, limits::SHEET_PIXELS)?;
        *owed += (width * height) as Work * cost::DECODED_PIXEL + 1000 * cost::CYCLE;
        tilesets.insert(tileset.id, Tileset { tiles: decode(file, data, true, (width, height), false)?, tile_height });
    }
    Ok(tilesets)
}

impl Tileset {
    /// The pixels that a tilemap of this size covers.
    pub fn pixels_of(&self, columns: u16, rows: u16) -> Result<usize> {
        let (width, height) = (i64::from(columns) * self.tiles.width as i64, i64::from(rows) * self.tile_height as i64);
        limits::check_size("a tilemap", width, height, u16::MAX.into()).map(|(width, height)| width * height)
    }

    /// The picture of a tilemap cel.
    pub fn lay_out(&self, cel: &CelContent<'_>) -> Result<Rgba> {
        // The library reads the masks of the two flips into each other's fields.
        let &CelContent::CompressedTilemap {
            width: columns,
            height: rows,
            bits_per_tile: 32,
            bitmask_tile_id,
            bitmask_x_flip: flip_y,
            bitmask_y_flip: flip_x,
            bitmask_diagonal_flip: flip_diagonal,
            data,
        } = cel
        else {
            return Err(damaged());
        };
        let (columns, rows, width, height) =
            (usize::from(columns), usize::from(rows), self.tiles.width, self.tile_height);
        let mut picture = Rgba::transparent(columns * width, rows * height);
        for (index, &cell) in inflate(data, 4 * columns * rows)?.as_chunks().0.iter().enumerate() {
            let cell = u32::from_le_bytes(cell);
            // Old files mark an empty cell with a number past the last tile.
            let Some(tile) = self.tiles.pixels.chunks(width * height).nth((cell & bitmask_tile_id) as usize) else {
                continue;
            };
            let corner = index / columns * height * picture.width + index % columns * width;
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let across = if cell & flip_x == 0 { x } else { width - 1 - x };
                let down = if cell & flip_y == 0 { y } else { height - 1 - y };
                let (across, down) = if cell & flip_diagonal == 0 { (across, down) } else { (down, across) };
                if across < width && down < height {
                    picture.pixels[corner + y * picture.width + x] = tile[down * width + across];
                }
            }
        }
        Ok(picture)
    }
}
