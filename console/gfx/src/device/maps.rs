//! Maps: loading, drawing and editing them.

use std::collections::BTreeMap;
use std::ops::{Add, Sub};
use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic};

use super::sheets::Sheets;
use super::slots::Slots;
use super::{Gfx, SheetId};
use crate::cells::{Cell, grid_weight};
use crate::cost::{self, Work};
use crate::decode::{self, Files, Sources};
use crate::geometry::Rect;
use crate::map::Layer;
use crate::record::{Recorder, Tiles};
use crate::sheet::ticks_to_milliseconds;
use crate::{Flip, Map, Result, limits};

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
pub(super) struct Entry {
    pub map: Arc<Map>,
    pub tiles: SheetId,
    /// The files that it came from, and the map before any edit; none if the cart made it.
    pub loaded: Option<(Sources, Arc<Map>)>,
}

/// What maps take of their limits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    cells: usize,
    pub made_cells: usize,
    bytes: usize,
}

impl Load {
    pub fn with(self, entry: &Entry, count: fn(usize, usize) -> usize) -> Self {
        let cells = entry.map.cell_count();
        let (made_cells, bytes) = entry.loaded.as_ref().map_or((cells, 0), |(sources, _)| (0, sources.text_bytes));
        Self {
            cells: count(self.cells, cells),
            made_cells: count(self.made_cells, made_cells),
            bytes: count(self.bytes, bytes),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Maps {
    pub slots: Slots<Entry>,
    pub loaded: Arc<BTreeMap<String, MapId>>,
    pub load: Load,
}

#[cold]
fn freed() -> Diagnostic {
    Diagnostic::new("the map has been freed")
}

impl Maps {
    #[inline]
    pub fn get(&self, id: MapId) -> Result<&Entry> {
        self.slots.get(id.0).ok_or_else(freed)
    }

    fn layer_mut(&mut self, id: MapId, index: usize) -> Result<&mut Layer> {
        Ok(&mut Arc::make_mut(&mut self.slots.get_mut(id.0).ok_or_else(freed)?.map).layers[index])
    }

    /// Adds a map, or puts it in the place of an `old` one.
    pub fn keep(&mut self, entry: Entry, old: Option<MapId>) -> Result<MapId> {
        let rest = old.and_then(|id| self.slots.get(id.0)).map_or(self.load, |old| self.load.with(old, usize::sub));
        let load = rest.with(&entry, usize::add);
        limits::check("cells in all maps", load.cells, limits::MAP_CELLS)?;
        limits::check("bytes of Tiled files in all maps", load.bytes, limits::MAP_BYTES)?;
        let id = self.slots.put("maps", entry, old.map(|id| id.0))?;
        self.load = load;
        Ok(MapId(id))
    }

    fn remove(&mut self, id: MapId) {
        self.load = self.slots.remove(id.0).map_or(self.load, |entry| self.load.with(&entry, usize::sub));
    }

    fn decode(&mut self, mut files: Files<'_>, path: &str, sheets: &mut Sheets, old: Option<MapId>) -> Result<MapId> {
        let (map, tiles) = decode::tilemap(&mut files, path)?;
        // A map that is refused must not leave its tiles behind.
        let (map, mut with_tiles) = (Arc::new(map), sheets.clone());
        let tiles = with_tiles.keep(tiles, old.map(|id| self.get(id)).transpose()?.map(|old| old.tiles))?;
        let id = self.keep(Entry { map: map.clone(), tiles, loaded: Some((files.into_sources(), map)) }, old)?;
        *sheets = with_tiles;
        Arc::make_mut(&mut self.loaded).insert(path.into(), id);
        Ok(id)
    }

    pub fn reload(&mut self, cart: &Cart, sheets: &mut Sheets) -> Result<()> {
        for (path, &id) in self.loaded.clone().iter() {
            if self.get(id)?.loaded.as_ref().is_some_and(|(sources, _)| sources.differ_in(cart))
                && cart.find(path).is_some()
            {
                self.decode(Files::new(cart, &mut 0), path, sheets, Some(id))?;
            }
        }
        Ok(())
    }

    pub fn keep_only_files(&mut self) {
        for (id, entry) in self.slots.clone().iter() {
            match (&entry.loaded, self.slots.get_mut(id)) {
                (Some((_, unedited)), Some(slot)) => slot.map = unedited.clone(),
                _ => self.remove(MapId(id)),
            }
        }
    }
}

impl Gfx {
    /// Loads a Tiled map. The same file gives the same map.
    pub fn load_map(&mut self, cart: &Cart, path: &str) -> Result<MapId> {
        let mut files = Files::new(cart, &mut self.recorder.owed);
        let path = files.find(path)?.path();
        match self.maps.loaded.get(path) {
            Some(&id) => Ok(id),
            None => self.maps.decode(files, path, &mut self.sheets, None),
        }
    }

    /// Makes an empty map whose tiles are a sheet's frames.
    pub fn new_map(&mut self, tiles: SheetId, columns: i64, rows: i64, layers: i64) -> Result<MapId> {
        let (width, height) = limits::check_size("the map", columns, rows, limits::MAP_SIDE)?;
        if !(1..=limits::LAYERS as i64).contains(&layers) {
            return Err(Diagnostic::new(format!("a map has 1 to {} layers, not {layers}", limits::LAYERS)));
        }
        let (count, tile_size) = (grid_weight(width * height) * layers as usize, self.sheet(tiles)?.size());
        let help = |error: Diagnostic| error.with_help("make each map once and keep it, or gfx.free the old ones");
        limits::check("cells", count, limits::MAP_CELLS)?;
        self.recorder.owed += count as Work * cost::NEW_CELL;
        let map = Map::blank((columns, rows), tile_size, layers as usize);
        self.maps.keep(Entry { map: map.into(), tiles, loaded: None }, None).map_err(help)
    }

    /// Discards a map that the cart made.
    pub fn free_map(&mut self, id: MapId) -> Result<()> {
        if self.maps.get(id)?.loaded.is_some() {
            return Err(Diagnostic::new("only a map from gfx.new_map can be freed; a loaded map stays loaded"));
        }
        self.maps.remove(id);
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
            if entry.loaded.is_some() { entry.map.info.tiles.len() } else { self.sheet(entry.tiles)?.frame_count() };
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
