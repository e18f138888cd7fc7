//! Tile maps: their layers, objects and properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::Diagnostic;

use crate::cells::{Cells, grid_weight};
use crate::geometry::Rect;
use crate::sheet::{Timeline, unknown_name};
use crate::{Blend, Color, Flip, LayerRef, Result};

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// A `bool`.
    Flag(bool),
    /// An `int`, an object's id, or a colour as `0xRRGGBB`.
    Integer(i64),
    /// A `float`.
    Number(f64),
    /// A `string` or a `file`.
    Text(String),
    /// A `list`.
    List(Vec<Property>),
    /// The members of a `class`.
    Class(Properties),
}

impl Property {
    /// About the bytes that it takes in a file.
    pub(crate) fn weight(&self) -> usize {
        32 + match self {
            Self::Flag(_) | Self::Integer(_) | Self::Number(_) => 0,
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Class(members) => members.iter().map(|(name, value)| name.len() + value.weight()).sum(),
        }
    }
}

/// An object of an object layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique in its map.
    pub id: u32,
    /// May be empty.
    pub name: String,
    /// Its own, or else its tile's; may be empty.
    pub class: String,
    /// `rect`, `ellipse`, `capsule`, `point`, `polygon`, `polyline`, `text` or `tile`.
    pub shape: &'static str,
    /// The top left before rotation, in the map's pixels.
    pub position: (f64, f64),
    /// The width and height.
    pub size: (f64, f64),
    /// Degrees, clockwise.
    pub rotation: f64,
    /// Whether it is shown in Tiled.
    pub visible: bool,
    /// The tile that it shows.
    pub tile: Option<(u32, Flip)>,
    /// The corners of a polygon or polyline, in the map's pixels.
    pub points: Vec<(f64, f64)>,
    /// The words of a text object.
    pub text: Option<String>,
    /// Its own, over its tile's.
    pub properties: Properties,
    /// The point that it turns about.
    pub(crate) pivot: (f64, f64),
    pub(crate) opacity: f64,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// Objects, in the file's order.
    Objects {
        /// The objects.
        objects: Vec<Object>,
        /// Indices of the visible tile objects, in drawing order.
        shown: Vec<usize>,
    },
    /// One picture.
    Image {
        /// Its frame in the map's sheet, after the tiles.
        frame: Option<usize>,
        /// Whether it repeats across and down.
        repeat: (bool, bool),
    },
}

/// What does not change about a layer.
#[derive(Clone, Debug)]
pub struct LayerInfo {
    /// As in Tiled.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// Whether it and its groups are shown in Tiled.
    pub visible: bool,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) offset: (f64, f64),
    pub(crate) opacity: f64,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
}

impl LayerInfo {
    pub(crate) fn plain(name: String) -> Self {
        Self {
            name,
            kind: LayerKind::Tiles,
            visible: true,
            properties: Properties::new(),
            offset: (0.0, 0.0),
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub info: Arc<LayerInfo>,
    pub parallax: (f64, f64),
    pub cells: Cells,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tile {
    /// Whether it is as high as a cell, and neither shifted nor animated.
    pub is_ordinary: bool,
    pub shift: (i32, i32),
    pub animation: Option<Box<Timeline>>,
    pub properties: Properties,
}

/// What does not change about a map.
#[derive(Debug, Default)]
pub(crate) struct MapInfo {
    /// By frame, which is the tile's number less one. Empty for a map that a cart made.
    pub tiles: Vec<Tile>,
    pub properties: Properties,
    pub layer_numbers: BTreeMap<String, usize>,
    /// How far the pixels of any tile reach from the top left of its cell.
    pub reach: Rect,
}

/// Layers over one grid.
#[derive(Clone, Debug)]
pub struct Map {
    /// In cells. An infinite map's may start left of or above zero.
    pub(crate) bounds: Rect,
    pub(crate) tile_size: (i64, i64),
    pub(crate) layers: Vec<Layer>,
    pub(crate) info: Arc<MapInfo>,
}

impl Map {
    pub(crate) fn blank((columns, rows): (i64, i64), tile_size: (i64, i64), layers: usize) -> Self {
        let cells = Cells::empty((columns * rows) as usize);
        let layer = Layer { info: LayerInfo::plain(String::new()).into(), parallax: (1.0, 1.0), cells };
        let longest = tile_size.0.max(tile_size.1);
        let info = MapInfo { reach: Rect::new(0, tile_size.1 - longest, longest, longest), ..MapInfo::default() };
        Self { bounds: Rect::new(0, 0, columns, rows), tile_size, layers: vec![layer; layers], info: info.into() }
    }

    /// The columns and rows, counted from zero.
    pub fn size(&self) -> (i64, i64) {
        (self.bounds.right, self.bounds.bottom)
    }

    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> (i64, i64) {
        self.tile_size
    }

    /// The layers, from the bottom.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = &LayerInfo> {
        self.layers.iter().map(|layer| &*layer.info)
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.info.properties
    }

    /// One of a tile's properties; `class` is its class.
    pub fn tile_property(&self, tile: i64, name: &str) -> Option<&Property> {
        self.info.tiles.get(usize::try_from(tile).ok()?.checked_sub(1)?)?.properties.get(name)
    }

    /// The tile in a cell, with its flips; 0 in an empty cell or outside the map.
    pub fn tile(&self, layer: LayerRef<'_>, column: i64, row: i64) -> Result<(u32, Flip)> {
        let cells = &self.layers[self.tile_layer(layer)?].cells;
        let cell = self.cell_index(column, row).map(|index| cells.get(index)).unwrap_or_default();
        Ok((cell.tile(), cell.flip()))
    }

    /// The objects of an object layer.
    pub fn objects(&self, layer: LayerRef<'_>) -> Result<&[Object]> {
        let info = &self.layers[self.layer_index(layer)?].info;
        match &info.kind {
            LayerKind::Objects { objects, .. } => Ok(objects),
            _ => Err(Diagnostic::new(format!("the layer \"{}\" is not an object layer", info.name))),
        }
    }

    pub(crate) fn cell_count(&self) -> usize {
        let grids = self.layers().filter(|layer| layer.kind == LayerKind::Tiles).count();
        grid_weight((self.bounds.width() * self.bounds.height()) as usize) * grids
    }

    #[inline]
    pub(crate) fn cell_index(&self, column: i64, row: i64) -> Option<usize> {
        let bounds = self.bounds;
        bounds.contains(column, row).then(|| ((row - bounds.top) * bounds.width() + column - bounds.left) as usize)
    }

    pub(crate) fn layer_index(&self, layer: LayerRef<'_>) -> Result<usize> {
        let (count, names) = (self.layers.len(), &self.info.layer_numbers);
        match layer {
            LayerRef::Number(number) if (1..=count as i64).contains(&number) => Ok(number as usize - 1),
            LayerRef::Number(number) => {
                Err(Diagnostic::new(format!("the map has no layer {number}: its layers are 1 to {count}")))
            }
            LayerRef::Name(name) => {
                let missing = || unknown_name("the map", "layer", name, names.keys().map(String::as_str));
                names.get(name).copied().ok_or_else(missing)
            }
        }
    }

    pub(crate) fn tile_layer(&self, layer: LayerRef<'_>) -> Result<usize> {
        let index = self.layer_index(layer)?;
        match &*self.layers[index].info {
            LayerInfo { kind: LayerKind::Tiles, .. } => Ok(index),
            LayerInfo { name, .. } => Err(Diagnostic::new(format!("the layer \"{name}\" is not a tile layer"))),
        }
    }
}
