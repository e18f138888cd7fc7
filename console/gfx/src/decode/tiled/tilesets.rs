//! All the tilesets of a map, as the frames of one sheet.

use std::collections::BTreeSet;
use std::path::Path;

use prometeu_cart::{Diagnostic, path};
use tiled::{TileData, TileRenderSize, Tileset};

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
    cell_height: u32,
    pixels: usize,
}

fn key(source: &Path) -> Option<String> {
    path::key(&source.to_string_lossy()).ok()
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
        let mut atlas = Self { cell_height: map.tile_height, ..Self::default() };
        for (tileset, &first) in map.tilesets().iter().zip(first_tiles) {
            atlas.add_tileset(tileset, first.max(1) as usize - 1, files)?;
        }
        Ok(atlas)
    }

    fn add_tileset(&mut self, tileset: &Tileset, first_frame: usize, files: &mut Files<'_>) -> Result<()> {
        if tileset.tile_render_size == TileRenderSize::Grid {
            let cause =
                format!("the tileset \"{}\" scales its tiles to the grid, which is not supported", tileset.name);
            return Err(Diagnostic::new(cause).with_help("set its Tile Render Size to Tile Size"));
        }
        let shared = tileset.image.as_ref().map(|image| picture(image, files)).transpose()?;
        let grid = shared.as_ref().map(|picture| Grid::new(tileset, picture));
        let mut ids: BTreeSet<u32> = tileset.tiles().map(|(id, _)| id).collect();
        ids.extend(0..grid.as_ref().map_or(0, |grid| grid.count.min(1 + limits::FRAMES as i64) as u32));
        let end = first_frame + ids.last().map_or(0, |&id| id as usize + 1);
        limits::check("tiles", end, limits::FRAMES)?;
        *files.owed += (ids.len() + end.saturating_sub(self.frames.len())) as Work * cost::DECODED_FRAME;
        self.frames.resize(end.max(self.frames.len()), Frame::blank(0, 0));
        self.tiles.resize(self.frames.len(), Tile::default());
        self.origins.push((key(&tileset.source), first_frame as u32 + 1));

        let unremarked = TileData::default();
        // Neighbouring tiles of a collection are often parts of one picture.
        let mut latest: Option<(tiled::Image, Rgba)> = None;
        for id in ids {
            let tile = tileset.get_tile(id);
            let tile = tile.as_deref().unwrap_or(&unremarked);
            if let Some(image) =
                tile.image.as_ref().filter(|&image| latest.as_ref().is_none_or(|last| last.0 != *image))
            {
                latest = Some((image.clone(), picture(image, files)?));
            }
            let frame = match (shared.as_ref().zip(grid.as_ref()), &latest, &tile.image_rect) {
                (Some((picture, grid)), ..) => self.cut(picture, grid.place(id), files)?,
                (_, Some((_, picture)), Some(rect)) => {
                    let rect = Rect::new(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into());
                    self.cut(picture, if rect.width() == 0 { picture.bounds() } else { rect }, files)?
                }
                _ => Frame::blank(0, 0),
            };
            let steps = |frames: &[tiled::Frame]| {
                Timeline::new(frames.iter().map(|step| (first_frame + step.tile_id as usize, step.duration))).into()
            };
            let shift = (tileset.offset_x, tileset.offset_y);
            let is_ordinary =
                u32::from(frame.height) == self.cell_height && shift == (0, 0) && tile.animation.is_none();
            self.frames[first_frame + id as usize] = frame;
            self.tiles[first_frame + id as usize] = Tile {
                is_ordinary,
                shift,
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

    /// Which tileset a template's is. One that the map does not list is added after the others.
    pub fn index_of(&mut self, tileset: &Tileset, files: &mut Files<'_>) -> Result<usize> {
        let wanted = key(&tileset.source);
        if let Some(index) = self.origins.iter().position(|(source, _)| *source == wanted) {
            return Ok(index);
        }
        self.add_tileset(tileset, self.frames.len(), files)?;
        Ok(self.origins.len() - 1)
    }

    /// How far any tile, turned or not, reaches from the top left of its cell.
    pub fn reach(&self) -> Rect {
        let reach = |(frame, tile): (&Frame, &Tile)| {
            let side = i64::from(frame.width.max(frame.height));
            Rect::new(tile.shift.0.into(), i64::from(self.cell_height) - side + i64::from(tile.shift.1), side, side)
        };
        let drawn = self.frames.iter().zip(&self.tiles).filter(|(frame, _)| frame.bitmap.pixels() > 0);
        drawn.map(reach).reduce(Rect::union).unwrap_or_default()
    }
}

/// Where the tiles of a tileset lie in its picture.
struct Grid {
    size: (i64, i64),
    margin: i64,
    spacing: i64,
    columns: i64,
    count: i64,
}

impl Grid {
    fn new(tileset: &Tileset, picture: &Rgba) -> Self {
        let size = (i64::from(tileset.tile_width), i64::from(tileset.tile_height));
        let (margin, spacing) = (i64::from(tileset.margin), i64::from(tileset.spacing));
        let fitting = |length: usize, side: i64| (length as i64 - margin + spacing).max(0) / (side + spacing).max(1);
        let stated = |figure: u32| (figure > 0).then_some(i64::from(figure));
        let columns = stated(tileset.columns).unwrap_or(fitting(picture.width, size.0)).max(1);
        let count = stated(tileset.tilecount).unwrap_or(columns * fitting(picture.height, size.1));
        Self { size, margin, spacing, columns, count }
    }

    fn place(&self, id: u32) -> Rect {
        let Self { size: (width, height), margin, spacing, columns, .. } = *self;
        let (column, row) = (i64::from(id) % columns, i64::from(id) / columns);
        Rect::new(margin + column * (width + spacing), margin + row * (height + spacing), width, height)
    }
}
