//! All the tilesets of a map, as the frames of one sheet.

use std::path::Path;

use prometeu_cart::{Diagnostic, path};
use tiled::{TileRenderSize, Tileset};

use crate::bitmap::Rgba;
use crate::cost::{self, Work};
use crate::decode::{self, Files};
use crate::geometry::Rect;
use crate::map::Tile;
use crate::sheet::{Frame, Timeline};
use crate::{Result, limits};

#[derive(Default)]
pub(super) struct Atlas {
    pub frames: Vec<Frame>,
    pub tiles: Vec<Tile>,
    /// Each tileset's file, with the number of its first tile.
    origins: Vec<(Option<String>, u32)>,
    pixels: usize,
}

fn key(source: &Path) -> Option<String> {
    path::normalize(&source.to_string_lossy()).ok().map(|path| path.to_lowercase())
}

fn picture(image: &tiled::Image, files: &mut Files<'_>) -> Result<Rgba> {
    let mut picture = decode::picture(files, &image.source.to_string_lossy())?;
    if let Some(key) = image.transparent_colour {
        let keyed = picture.pixels.iter_mut().filter(|pixel| pixel[..3] == [key.red, key.green, key.blue]);
        keyed.for_each(|pixel| pixel[3] = 0);
    }
    Ok(picture)
}

impl Atlas {
    pub fn new(map: &tiled::Map, first_tiles: &[u32], files: &mut Files<'_>) -> Result<Self> {
        let mut atlas = Self::default();
        for (tileset, &first) in map.tilesets().iter().zip(first_tiles) {
            atlas.add_tileset(tileset, first.max(1) as usize - 1, files)?;
            atlas.origins.push((key(&tileset.source), first.max(1)));
        }
        Ok(atlas)
    }

    fn add_tileset(&mut self, tileset: &Tileset, first_frame: usize, files: &mut Files<'_>) -> Result<()> {
        if tileset.tile_render_size == TileRenderSize::Grid {
            let cause =
                format!("the tileset \"{}\" scales its tiles to the grid, which is not supported", tileset.name);
            return Err(Diagnostic::new(cause).with_help("set its Tile Render Size to Tile Size"));
        }
        let mut tiles: Vec<_> = tileset.tiles().collect();
        tiles.sort_by_key(|&(id, _)| id);
        let end = first_frame + tiles.last().map_or(0, |&(id, _)| id as usize + 1);
        limits::check("tiles", end, limits::FRAMES)?;
        *files.owed += (tiles.len() + end.saturating_sub(self.frames.len())) as Work * cost::DECODED_FRAME;
        self.frames.resize(end.max(self.frames.len()), Frame::blank(0, 0));
        self.tiles.resize(self.frames.len(), Tile::default());

        let shared = tileset.image.as_ref().map(|image| picture(image, files)).transpose()?;
        // Neighbouring tiles of a collection are often parts of one picture.
        let mut latest: Option<(tiled::Image, Rgba)> = None;
        for (id, tile) in tiles {
            if let Some(image) =
                tile.image.as_ref().filter(|&image| latest.as_ref().is_none_or(|last| last.0 != *image))
            {
                latest = Some((image.clone(), picture(image, files)?));
            }
            let frame = match (&shared, &latest, &tile.image_rect) {
                (Some(picture), ..) => self.cut(picture, place_in_grid(tileset, id), files)?,
                (_, Some((_, picture)), Some(rect)) => {
                    let rect = Rect::new(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into());
                    self.cut(picture, rect, files)?
                }
                _ => Frame::blank(0, 0),
            };
            let steps = |frames: &[tiled::Frame]| {
                Timeline::new(frames.iter().map(|step| (first_frame + step.tile_id as usize, step.duration))).into()
            };
            self.frames[first_frame + id as usize] = frame;
            self.tiles[first_frame + id as usize] = Tile {
                shift: (tileset.offset_x, tileset.offset_y),
                animation: tile.animation.as_deref().filter(|frames| !frames.is_empty()).map(steps),
                properties: super::properties(&tile.properties, &tile.user_type),
            };
        }
        Ok(())
    }

    fn cut(&mut self, picture: &Rgba, rect: Rect, files: &mut Files<'_>) -> Result<Frame> {
        let (width, height) = limits::check_size("a tile", rect.width(), rect.height(), limits::PICTURE_SIDE)?;
        self.pixels += width * height;
        limits::check("pixels in the map's tiles and pictures", self.pixels, limits::LOADED_PIXELS)?;
        *files.owed += (width * height) as Work * cost::WARPED_PIXEL;
        Ok(Frame::cut(picture, rect))
    }

    /// Adds the picture of an image layer, and returns its frame.
    pub fn add_picture(&mut self, image: &tiled::Image, files: &mut Files<'_>) -> Result<usize> {
        limits::check("tiles", self.frames.len() + 1, limits::FRAMES)?;
        let picture = picture(image, files)?;
        let frame = self.cut(&picture, picture.bounds(), files)?;
        self.frames.push(frame);
        Ok(self.frames.len() - 1)
    }

    /// The map's number for a tile of its tileset at `index`.
    pub fn number(&self, index: usize, id: u32) -> Option<u32> {
        self.origins.get(index)?.1.checked_add(id)
    }

    /// Which of the map's tilesets a template's is.
    pub fn index_of(&self, tileset: &Tileset) -> Option<usize> {
        let wanted = key(&tileset.source);
        self.origins.iter().position(|(source, _)| *source == wanted)
    }

    /// How far any tile, turned or not, reaches from the top left of a cell of this height.
    pub fn reach(&self, cell_height: i64) -> Rect {
        let reach = |(frame, tile): (&Frame, &Tile)| {
            let side = i64::from(frame.width.max(frame.height));
            Rect::new(tile.shift.0.into(), cell_height - side + i64::from(tile.shift.1), side, side)
        };
        let drawn = self.frames.iter().zip(&self.tiles).filter(|(frame, _)| frame.bitmap.pixels() > 0);
        drawn.map(reach).reduce(Rect::union).unwrap_or_default()
    }
}

fn place_in_grid(tileset: &Tileset, id: u32) -> Rect {
    let [width, height, spacing, margin, columns, id] =
        [tileset.tile_width, tileset.tile_height, tileset.spacing, tileset.margin, tileset.columns.max(1), id]
            .map(i64::from);
    Rect::new(margin + id % columns * (width + spacing), margin + id / columns * (height + spacing), width, height)
}
