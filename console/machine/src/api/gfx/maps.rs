//! Tile maps.

use prometeu_gfx::Flip;
use prometeu_vm::{Context, Result, Table, Value, library};

use super::arguments::{Coord, Layer, Map, Name, Real, Sheet, or};
use super::{attempt, records, settle};
use crate::Board;
use crate::api::asset_error;
use crate::api::values::list;

/// Tile maps.
#[library("gfx")]
pub mod calls {
    use super::*;

    /// Loads an orthogonal Tiled map with its tilesets.
    #[cost(16, "16 + 2 a byte of the path; the first time, also 4,000 a file + 2 a byte + 1 a pixel or cell")]
    fn tilemap(cx: &mut Context, board: &mut Board, path: Name) -> Result<Map> {
        let loaded = board.state.gfx.load_map(&board.cart, path.text(cx));
        settle(cx, board, loaded).map(Map)
    }

    /// Makes an empty map whose tiles are a sheet's frames.
    #[cost(32, "32 + 1 per 32 cells")]
    fn new_map(
        cx: &mut Context,
        board: &mut Board,
        sheet: Sheet,
        columns: Coord,
        rows: Coord,
        layers: Option<Coord>,
    ) -> Result<Map> {
        attempt(cx, board, |gfx| gfx.new_map(sheet.0, columns.0, rows.0, or(layers, 1))).map(Map)
    }

    /// Draws a layer with its top left at `x, y`, repeated without end on each axis that wraps.
    #[cost(8, "8 + 1 per 64 visible pixels + 1 per 2 visible cells + 1 a row")]
    #[name("map")]
    fn draw_map(
        cx: &mut Context,
        board: &mut Board,
        map: Map,
        layer: Layer,
        x: Coord,
        y: Coord,
        wrap_x: bool,
        wrap_y: bool,
    ) -> Result<()> {
        let drawn = board.state.gfx.draw_layer(map.0, layer.of(cx), (x.0, y.0), (wrap_x, wrap_y));
        settle(cx, board, drawn)
    }

    /// Draws one of a map's tiles with its top left at `x, y`.
    #[cost(8, "8 + 1 per 64 visible pixels")]
    fn draw_tile(
        cx: &mut Context,
        board: &mut Board,
        map: Map,
        tile: Coord,
        x: Coord,
        y: Coord,
        flip_x: bool,
        flip_y: bool,
    ) -> Result<()> {
        attempt(cx, board, |gfx| gfx.draw_tile(map.0, tile.0, x.0, y.0, Flip { x: flip_x, y: flip_y, diagonal: false }))
    }

    /// Sets how far a layer moves with the camera: 1 with the world, 0 not at all.
    #[cost(8)]
    fn parallax(
        cx: &mut Context,
        board: &mut Board,
        map: Map,
        layer: Layer,
        factor_x: Real,
        factor_y: Option<Real>,
    ) -> Result<()> {
        let set = board.state.gfx.set_parallax(map.0, layer.of(cx), (factor_x.0, factor_y.unwrap_or(factor_x).0));
        settle(cx, board, set)
    }

    /// Returns a map's columns and rows, and the width and height of a cell.
    #[cost(8)]
    fn map_size(board: &mut Board, map: Map) -> Result<(i64, i64, i64, i64)> {
        let map = board.state.gfx.map(map.0).map_err(asset_error)?;
        let ((columns, rows), (width, height)) = (map.size(), map.tile_size());
        Ok((columns, rows, width, height))
    }

    /// Returns the tile in a cell, 0 if there is none, and its flips: across, down and diagonal.
    #[cost(8)]
    fn tile(
        cx: &mut Context,
        board: &mut Board,
        map: Map,
        layer: Layer,
        column: Coord,
        row: Coord,
    ) -> Result<(u32, bool, bool, bool)> {
        let cell = board.state.gfx.map(map.0).and_then(|map| map.tile(layer.of(cx), column.0, row.0));
        settle(cx, board, cell).map(|(tile, flip)| (tile, flip.x, flip.y, flip.diagonal))
    }

    /// Changes a cell; tile 0 empties it.
    #[cost(16)]
    fn set_tile(
        cx: &mut Context,
        board: &mut Board,
        map: Map,
        layer: Layer,
        column: Coord,
        row: Coord,
        tile: Coord,
        flip_x: bool,
        flip_y: bool,
        flip_diagonal: bool,
    ) -> Result<()> {
        let flip = Flip { x: flip_x, y: flip_y, diagonal: flip_diagonal };
        let set = board.state.gfx.set_tile(map.0, layer.of(cx), (column.0, row.0), tile.0, flip);
        settle(cx, board, set)
    }

    /// Returns a tile's custom property, or `nil`. The name `"class"` gives its class.
    #[cost(8)]
    fn tile_property(cx: &mut Context, board: &mut Board, map: Map, tile: Coord, name: Name) -> Result<Option<Value>> {
        let property = board.state.gfx.map(map.0).map_err(asset_error)?.tile_property(tile.0, name.text(cx));
        property.map(|property| records::property(cx, property)).transpose()
    }

    /// Returns one of a map's own custom properties, or `nil`.
    #[cost(8)]
    fn map_property(cx: &mut Context, board: &mut Board, map: Map, name: Name) -> Result<Option<Value>> {
        let property = board.state.gfx.map(map.0).map_err(asset_error)?.properties().get(name.text(cx));
        property.map(|property| records::property(cx, property)).transpose()
    }

    /// Lists a map's layers from the bottom, each as `{name, kind, visible, properties}`.
    #[cost(8, "8 + 4 a field, and the tables' memory")]
    #[returns("table[]")]
    fn layers(cx: &mut Context, board: &mut Board, map: Map) -> Result<Table> {
        list(cx, board.state.gfx.map(map.0).map_err(asset_error)?.layers(), records::layer)
    }

    /// Lists the objects of a layer, each as `{id, name, class, shape, x, y, w, h, rotation, visible, properties}`,
    /// with `tile`, `flip_x`, `flip_y`, `points` or `text` where it has them.
    #[cost(8, "8 + 4 a field, and the tables' memory")]
    #[returns("table[]")]
    fn objects(cx: &mut Context, board: &mut Board, map: Map, layer: Layer) -> Result<Table> {
        let objects = board.state.gfx.map(map.0).and_then(|map| map.objects(layer.of(cx))).map_err(asset_error)?;
        list(cx, objects, records::object)
    }
}
