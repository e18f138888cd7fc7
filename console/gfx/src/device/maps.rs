//! Maps: loading, drawing and editing them.

use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic};

use super::sheets::Sheets;
use super::slots::Slots;
use super::{Gfx, SheetId};
use crate::cost::{self, Work};
use crate::decode::{self, Files, Sources};
use crate::geometry::Rect;
use crate::map::{Cell, Cells, Layer, MapInfo, grid_weight};
use crate::record::{Recorder, Tiles};
use crate::sheet::ticks_to_milliseconds;
use crate::{Flip, LayerInfo, Map, Result, limits};

/// A handle to a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapId(pub u32);

/// A layer of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerRef<'a> {
    /// Counted from 1, at the bottom.
    Number(i64),
    /// The lowest layer of this name.
    Name(&'a str),
}

#[derive(Clone, Debug)]
struct Entry {
    map: Arc<Map>,
    tiles: SheetId,
    /// The files that it came from; none if the cart made it.
    sources: Option<Sources>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Maps {
    slots: Slots<Entry>,
    loaded: Arc<BTreeMap<String, MapId>>,
    loaded_bytes: usize,
    cells: usize,
    pub made_cells: usize,
}

#[cold]
fn freed() -> Diagnostic {
    Diagnostic::new("the map has been freed")
}

impl Maps {
    #[inline]
    fn get(&self, id: MapId) -> Result<&Entry> {
        self.slots.get(id.0).ok_or_else(freed)
    }

    fn layer_mut(&mut self, id: MapId, index: usize) -> Result<&mut Layer> {
        Ok(&mut Arc::make_mut(&mut self.slots.get_mut(id.0).ok_or_else(freed)?.map).layers[index])
    }

    /// Decodes a map and its tiles, which take the place of the `old` sheet if there is one.
    fn decode(&mut self, mut files: Files<'_>, path: &str, sheets: &mut Sheets, old: Option<SheetId>) -> Result<Entry> {
        let (map, tiles) = decode::tilemap(&mut files, path)?;
        let sources = files.into_sources();
        let (cells, bytes) = (self.cells + map.cell_count(), self.loaded_bytes + sources.text_bytes);
        limits::check("cells in all maps", cells, limits::MAP_CELLS)?;
        limits::check("bytes of Tiled files in all maps", bytes, limits::MAP_BYTES)?;
        let tiles = sheets.keep(tiles, old)?;
        (self.cells, self.loaded_bytes) = (cells, bytes);
        Ok(Entry { map: map.into(), tiles, sources: Some(sources) })
    }

    pub fn reload(&mut self, cart: &Cart, sheets: &mut Sheets) -> Result<()> {
        for (path, &id) in self.loaded.clone().iter() {
            let old = self.get(id)?.clone();
            let Some(sources) = old.sources.filter(|sources| sources.differ_in(cart)) else { continue };
            self.cells -= old.map.cell_count();
            self.loaded_bytes -= sources.text_bytes;
            let entry = self.decode(Files::new(cart, &mut 0), path, sheets, Some(old.tiles))?;
            *self.slots.get_mut(id.0).ok_or_else(freed)? = entry;
        }
        Ok(())
    }
}

impl Gfx {
    /// Loads a Tiled map. The same file gives the same map.
    pub fn load_map(&mut self, cart: &Cart, path: &str) -> Result<MapId> {
        let mut files = Files::new(cart, &mut self.recorder.owed);
        let path = files.find(path)?.path();
        if let Some(&id) = self.maps.loaded.get(path) {
            return Ok(id);
        }
        let entry = self.maps.decode(files, path, &mut self.sheets, None)?;
        let id = MapId(self.maps.slots.insert("maps", entry)?);
        Arc::make_mut(&mut self.maps.loaded).insert(path.into(), id);
        Ok(id)
    }

    /// Makes an empty map whose tiles are a sheet's frames.
    pub fn new_map(&mut self, tiles: SheetId, columns: i64, rows: i64, layers: i64) -> Result<MapId> {
        let (width, height) = limits::check_size("the map", columns, rows, limits::MAP_SIDE)?;
        if !(1..=limits::LAYERS as i64).contains(&layers) {
            return Err(Diagnostic::new(format!("a map has 1 to {} layers, not {layers}", limits::LAYERS)));
        }
        let (count, tile_size) = (grid_weight(width * height) * layers as usize, self.sheet(tiles)?.size());
        let help = |error: Diagnostic| error.with_help("make each map once and keep it, or gfx.free the old ones");
        limits::check("cells in all maps", self.maps.cells + count, limits::MAP_CELLS).map_err(help)?;
        self.recorder.owed += count as Work * cost::NEW_CELL;
        let info = LayerInfo::plain(String::new()).into();
        let layer = Layer { info, parallax: (1.0, 1.0), cells: Cells::empty(width * height) };
        let longest = tile_size.0.max(tile_size.1);
        let info = MapInfo { reach: Rect::new(0, tile_size.1 - longest, longest, longest), ..MapInfo::default() };
        let layers = vec![layer; layers as usize];
        let map = Map { bounds: Rect::of_size(width, height), tile_size, layers, info: info.into() };
        let id = self.maps.slots.insert("maps", Entry { map: map.into(), tiles, sources: None }).map_err(help)?;
        self.maps.cells += count;
        self.maps.made_cells += count;
        Ok(MapId(id))
    }

    /// Discards a map that the cart made.
    pub fn free_map(&mut self, id: MapId) -> Result<()> {
        if self.maps.get(id)?.sources.is_some() {
            return Err(Diagnostic::new("only a map from gfx.new_map can be freed; a loaded map stays loaded"));
        }
        let count = self.maps.slots.remove(id.0).map_or(0, |entry| entry.map.cell_count());
        self.maps.cells -= count;
        self.maps.made_cells -= count;
        Ok(())
    }

    /// A map's size, layers, tiles, objects and properties.
    #[inline]
    pub fn map(&self, id: MapId) -> Result<&Map> {
        self.maps.get(id).map(|entry| &*entry.map)
    }

    /// Draws a layer with its top left at `at`, repeated without end on each axis that wraps.
    pub fn draw_layer(&mut self, id: MapId, layer: LayerRef<'_>, at: (i64, i64), wrap: (bool, bool)) -> Result<()> {
        let (recorder, tiles) = self.tiles(id)?;
        recorder.layer(tiles, &tiles.map.layers[tiles.map.layer_index(layer)?], at, wrap)
    }

    /// Draws one tile, or nothing for tile 0, with its top left at `x, y`.
    pub fn draw_tile(&mut self, id: MapId, tile: i64, x: i64, y: i64, flip: Flip) -> Result<()> {
        let tile = self.check_tile(id, tile)?;
        let (recorder, tiles) = self.tiles(id)?;
        let (x, y) = recorder.place(x, y);
        if let Some(frame) = recorder.frame_of(tiles, tile) {
            recorder.sprite(tiles.sheet, frame, x, y, flip);
        }
        Ok(())
    }

    /// Changes a cell; tile 0 empties it.
    pub fn set_tile(&mut self, id: MapId, layer: LayerRef<'_>, at: (i64, i64), tile: i64, flip: Flip) -> Result<()> {
        let (map, (column, row)) = (self.map(id)?, at);
        let (layer, tile) = (map.tile_layer(layer)?, self.check_tile(id, tile)?);
        let index = map.cell_index(column, row).ok_or_else(|| {
            let Rect { left, top, right, bottom } = map.bounds;
            let cells = format!("{left}, {top} to {}, {}", right - 1, bottom - 1);
            Diagnostic::new(format!("the cell {column}, {row} is outside the map, which runs from {cells}"))
        })?;
        self.maps.layer_mut(id, layer)?.cells.set(index, Cell::new(tile, flip));
        Ok(())
    }

    /// Sets how far a layer moves with the camera, across and down.
    pub fn set_parallax(&mut self, id: MapId, layer: LayerRef<'_>, factors: (f64, f64)) -> Result<()> {
        let layer = self.map(id)?.layer_index(layer)?;
        self.maps.layer_mut(id, layer)?.parallax = factors;
        Ok(())
    }

    fn check_tile(&self, id: MapId, tile: i64) -> Result<u32> {
        let entry = self.maps.get(id)?;
        let count =
            if entry.sources.is_some() { entry.map.info.tiles.len() } else { self.sheet(entry.tiles)?.frame_count() };
        if !(0..=count as i64).contains(&tile) {
            return Err(Diagnostic::new(format!("the map has no tile {tile}: its tiles are 1 to {count}")));
        }
        Ok(tile as u32)
    }

    fn tiles(&mut self, id: MapId) -> Result<(&mut Recorder, Tiles<'_>)> {
        self.prepare(self.maps.get(id)?.tiles)?;
        let entry = self.maps.get(id)?;
        let sheet = self.recorder.pin(self.sheets.get(entry.tiles)?);
        Ok((&mut self.recorder, Tiles { map: &entry.map, sheet, milliseconds: ticks_to_milliseconds(self.frames) }))
    }
}
