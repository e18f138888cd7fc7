//! Shapes: the field names of a record, in order, shared by all records with the same names.

use super::Heap;
use crate::value::Tag;
use crate::{Error, Result, Str};
use bytemuck::{Pod, Zeroable};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A table with more fields becomes a dictionary.
pub const MAX_FIELDS: usize = 64;
/// Once there are this many shapes, only constructors get new ones.
const MAX_GROWN_SHAPES: usize = 16_384;

/// The first word of a table: its tag, its flags and how its fields lie. One comparison checks an inline cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Shape(pub u32);

impl Shape {
    pub const EMPTY: Self = Self(Tag::TABLE.0 as u32);
    /// A cached lookup went through this table, so changing its keys must flush that cache.
    pub const WATCHED: u32 = 1 << 4;
    /// Its `__gc` is to be called.
    pub const FINALIZABLE: u32 = 1 << 5;
    const DICT: u32 = 1 << 6;

    fn record(id: u16, fields: usize) -> Self {
        Self(Self::EMPTY.0 | (fields as u32) << 8 | u32::from(id) << 16)
    }

    /// A dictionary with room for 2^`log` entries.
    pub fn dict(log: u32) -> Self {
        Self(Self::EMPTY.0 | Self::DICT | log << 8)
    }

    #[inline(always)]
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn is_dict(self) -> bool {
        self.has(Self::DICT)
    }

    /// A record's number of fields, or the logarithm of a dictionary's room.
    #[inline(always)]
    pub fn size(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn id(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// `layout` with this shape's flags.
    #[inline(always)]
    pub fn changed_to(self, layout: Self) -> Self {
        Self(layout.0 | self.0 & (Self::WATCHED | Self::FINALIZABLE))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Shapes {
    keys: Vec<Arc<[Str]>>,
    ids: HashMap<Arc<[Str]>, u16>,
    free: Vec<u16>,
    bytes: usize,
}

impl Default for Shapes {
    fn default() -> Self {
        Self { keys: vec![Arc::default()], ids: HashMap::from([(Arc::default(), 0)]), free: Vec::new(), bytes: 0 }
    }
}

fn bytes_of(keys: &[Str]) -> usize {
    64 + 4 * keys.len()
}

impl Shapes {
    #[inline]
    pub fn keys(&self, id: usize) -> &[Str] {
        &self.keys[id]
    }

    pub fn id_count(&self) -> usize {
        self.keys.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn find(&self, keys: &[Str]) -> Option<Shape> {
        self.ids.get(keys).map(|&id| Shape::record(id, keys.len()))
    }

    /// Frees the shapes that are not marked in `used`.
    pub fn retain(&mut self, used: &[bool]) {
        self.ids.retain(|_, id| *id == 0 || used[usize::from(*id)]);
        self.free = (1..self.keys.len()).rev().filter(|&id| !used[id]).map(|id| id as u16).collect();
        self.free.iter().for_each(|&id| self.keys[usize::from(id)] = Arc::default());
        self.bytes = self.ids.keys().map(|keys| bytes_of(keys)).sum();
    }
}

impl Heap {
    /// The shape of a constructor. Its beginnings get shapes too, which lets a copy of such a table share it.
    pub(super) fn constructor_shape(&mut self, keys: &[Str]) -> Result<Shape> {
        if let Some(shape) = self.state.shapes.find(keys) {
            return Ok(shape);
        }
        for len in 1..keys.len() {
            self.grown_shape(&keys[..len], true);
        }
        self.add_shape(keys).ok_or_else(Error::memory)
    }

    /// The shape with `keys`, made now if it is missing, `create` is set and there is room.
    pub(super) fn grown_shape(&mut self, keys: &[Str], create: bool) -> Option<Shape> {
        let shapes = &self.state.shapes;
        let create = create && shapes.ids.len() < MAX_GROWN_SHAPES;
        shapes.find(keys).or_else(|| if create { self.add_shape(keys) } else { None })
    }

    fn add_shape(&mut self, keys: &[Str]) -> Option<Shape> {
        let shapes = Arc::make_mut(&mut self.state.shapes);
        let id = shapes.free.pop().or_else(|| u16::try_from(shapes.keys.len()).ok())?;
        shapes.keys.resize(shapes.keys.len().max(usize::from(id) + 1), Arc::default());
        shapes.keys[usize::from(id)] = keys.into();
        shapes.ids.insert(shapes.keys[usize::from(id)].clone(), id);
        shapes.bytes += bytes_of(keys);
        self.count_program_growth(bytes_of(keys));
        self.charge(16);
        Some(Shape::record(id, keys.len()))
    }
}
