//! The global lookup caches. A hit or a miss changes nothing that a program can see, its cycles included.

use super::{FREE_HOPS, Heap, Name, Shape, TableHeader};
use crate::{Str, Table, Value};
use std::cell::Cell;

const SIZE: usize = 1024;

/// What is known about one field name in one shape.
#[derive(Clone, Copy, Default)]
pub struct Field {
    shape: u32,
    key: u32,
    /// The field's distance from the first, in words, or `ABSENT`.
    pub offset: u32,
    /// The shape that adding the field leads to, or 0 if that is not known.
    pub grown: u32,
}

impl Field {
    pub const ABSENT: u32 = u32::MAX;

    /// The field's address in `table`, if its shape has it.
    #[inline(always)]
    pub fn slot(self, table: &TableHeader) -> Option<usize> {
        (self.offset != Self::ABSENT).then(|| table.fields as usize + self.offset as usize)
    }
}

/// Where `__index` tables lead for a key that a table of this shape and metatable lacks.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Inherited {
    /// The shape and the metatable.
    class: u64,
    /// The key, plus the epoch in which this was found.
    key: u64,
    /// The address of the value; 0, which reads as nil, if no table on the way has the key.
    slot: u32,
}

pub struct Caches {
    fields: [Cell<Field>; SIZE],
    inherited: [Inherited; SIZE],
    /// Counts in the high half, above any key. Entries from an earlier epoch are void.
    epoch: u64,
}

impl Default for Caches {
    fn default() -> Self {
        Self { fields: std::array::from_fn(|_| Cell::default()), inherited: [Inherited::default(); SIZE], epoch: 0 }
    }
}

#[inline(always)]
fn place(mixed: u32) -> usize {
    (mixed.wrapping_mul(0x9E37_79B1) >> (32 - SIZE.ilog2())) as usize
}

/// A shape and a metatable as one word, as they lie in a table, and their place with `key` in the inherited cache.
#[inline(always)]
fn locate(shape: Shape, meta: u32, key: Str) -> (u64, usize) {
    let class = u64::from(meta) << 32 | u64::from(shape.0);
    (class, ((class ^ u64::from(key.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SIZE.ilog2())) as usize)
}

impl Caches {
    /// Call it when objects move, or when a watched table's keys or metatable change.
    #[inline]
    pub fn forget_inherited(&mut self) {
        self.epoch = self.epoch.wrapping_add(1 << 32);
        if self.epoch == 0 {
            self.inherited.fill(Inherited::default());
        }
    }

    #[inline(always)]
    pub fn field(&self, shape: Shape, key: Str) -> Option<Field> {
        Some(self.fields[place(shape.0 ^ key.0)].get()).filter(|field| field.shape == shape.0 && field.key == key.0)
    }

    pub fn remember_field(&self, shape: Shape, key: Str, offset: u32, grown: u32) -> Field {
        let field = Field { shape: shape.0, key: key.0, offset, grown };
        self.fields[place(shape.0 ^ key.0)].set(field);
        field
    }

    /// The address of an inherited value. For a record, a hit also proves that it has no such field of its own.
    #[inline(always)]
    pub fn inherited(&self, shape: Shape, meta: u32, key: Str) -> Option<usize> {
        let (class, place) = locate(shape, meta, key);
        let entry = &self.inherited[place];
        (entry.class == class && entry.key == self.epoch + u64::from(key.0)).then_some(entry.slot as usize)
    }
}

impl Heap {
    /// The value that `key` inherits through `meta`, unless finding it takes a call or a long chain. `shape` is that
    /// of a record with no such field, or else any that no record has.
    #[inline]
    pub(crate) fn inherited(&mut self, shape: Shape, meta: u32, key: Str) -> Option<Value> {
        let hit = self.caches.inherited(shape, meta, key).map(|slot| (slot, self.words.value(slot)));
        match hit {
            Some((slot, value)) if slot == 0 || !value.is_nil() => Some(value),
            _ => self.find_inherited(shape, meta, key),
        }
    }

    #[inline(never)]
    fn find_inherited(&mut self, shape: Shape, meta: u32, key: Str) -> Option<Value> {
        let slot = self.watch_chain(meta, key)?;
        let (class, place) = locate(shape, meta, key);
        self.caches.inherited[place] =
            Inherited { class, key: self.caches.epoch + u64::from(key.0), slot: slot as u32 };
        Some(self.words.value(slot))
    }

    /// Follows `__index` tables to `key`, and marks each table that the answer depends on.
    fn watch_chain(&mut self, mut meta: u32, key: Str) -> Option<usize> {
        for _ in 0..FREE_HOPS {
            self.table_mut(Table(meta)).shape.0 |= Shape::WATCHED;
            let index = self.get_symbol(Table(meta), Name::INDEX);
            if index.is_nil() {
                return Some(0);
            }
            let class = index.as_table()?;
            self.table_mut(class).shape.0 |= Shape::WATCHED;
            let slot = self.symbol_slot(class, key).filter(|&slot| !self.words.value(slot).is_nil());
            meta = self.table(class).meta;
            if slot.is_some() || meta == 0 {
                return Some(slot.unwrap_or(0));
            }
        }
        None
    }

    pub(crate) fn flush_caches(&mut self) {
        self.caches.fields.iter().for_each(|field| field.set(Field::default()));
        self.caches.forget_inherited();
    }
}
