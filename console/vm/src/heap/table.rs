//! Tables. Each has a sequence for the keys 1 to `#t`, and keeps its other keys in the order of their insertion:
//! as a record while they are all field names, and otherwise as a dictionary.

use super::{Heap, MAX_FIELDS, MEMORY_LIMIT, Name, Shape};
use crate::value::Tag;
use crate::{Error, IntoValue, Number, Result, Str, Table, Value};
use bytemuck::{Pod, Zeroable};

pub const TABLE_WORDS: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TableHeader {
    pub shape: Shape,
    /// The address of the metatable, or 0.
    pub meta: u32,
    /// The address of a record's values or of a dictionary's entries.
    pub fields: u32,
    serial: u32,
    /// `#t`. Item `len` is not nil and key `len + 1` is absent; earlier items may be nil.
    pub len: u32,
    /// The address of the sequence.
    pub items: u32,
    pub item_room: u32,
    /// The fields that a record has room for, or the entries that a dictionary has used.
    pub extent: u32,
}

impl TableHeader {
    /// A table at `address`, followed by room for its fields and then its items.
    #[inline(always)]
    pub fn new(address: usize, shape: Shape, field_room: usize, item_room: usize, len: usize) -> Self {
        let fields = (address + TABLE_WORDS) as u32;
        let (extent, item_room) = (field_room as u32, item_room as u32);
        Self { shape, fields, meta: 0, serial: 0, len: len as u32, items: fields + 2 * extent, item_room, extent }
    }

    /// The address of item `key`, if the sequence reaches it.
    #[inline(always)]
    pub fn item(&self, key: i64) -> Option<usize> {
        let index = (key as u64).wrapping_sub(1);
        (index < self.len.into()).then(|| self.items as usize + 2 * index as usize)
    }

    /// Whether key `len + 1` can simply be stored after the others.
    #[inline(always)]
    pub fn takes_next_item(&self) -> bool {
        self.len < self.item_room && self.meta == 0 && !self.shape.is_dict()
    }

    /// The size of the block at `fields`.
    #[inline(always)]
    pub fn field_words(&self) -> usize {
        if self.shape.is_dict() { super::dict::words_for(self.shape.size()) } else { 2 * self.extent as usize }
    }
}

/// A float with an integer's value is that integer, as a key.
#[inline(always)]
pub(super) fn normalize(key: Value) -> Value {
    match key.as_number() {
        Some(float @ Number::Float(_)) => float.to_int().map_or(key, Value::from),
        _ => key,
    }
}

impl Heap {
    #[inline(always)]
    pub(crate) fn table(&self, table: Table) -> &TableHeader {
        self.words.at(table.0 as usize)
    }

    #[inline(always)]
    pub(crate) fn table_mut(&mut self, table: Table) -> &mut TableHeader {
        self.words.at_mut(table.0 as usize)
    }

    /// An empty table with room for `items` listed values and `fields` named ones.
    pub fn new_table(&mut self, items: usize, fields: usize) -> Result<Table> {
        if items.max(fields) > MEMORY_LIMIT / 16 {
            return Err(Error::memory());
        }
        let field_room = if fields > MAX_FIELDS { 0 } else { fields };
        let address = self.allocate(TABLE_WORDS + 2 * (field_room + items))?;
        let table = Table(address as u32);
        *self.table_mut(table) = TableHeader::new(address, Shape::EMPTY, field_room, items, 0);
        if fields > MAX_FIELDS {
            self.rebuild_dict(table, fields)?;
        }
        Ok(table)
    }

    /// `#table`, without `__len`.
    #[inline(always)]
    pub fn len(&self, table: Table) -> usize {
        self.table(table).len as usize
    }

    /// `table[key]`, without `__index`.
    #[inline]
    pub fn get(&self, table: Table, key: Value) -> Value {
        self.slot(table, normalize(key)).map_or(Value::NIL, |slot| self.words.value(slot))
    }

    /// `table[index]`, without `__index`.
    #[inline]
    pub fn get_index(&self, table: Table, index: i64) -> Value {
        self.int_slot(table, index).map_or(Value::NIL, |slot| self.words.value(slot))
    }

    /// `table[name]`, without `__index`.
    pub fn get_field(&self, table: Table, name: &str) -> Value {
        let (bytes, header) = (name.as_bytes(), self.table(table));
        let hash = self.hash_bytes(bytes);
        let slot = if header.shape.is_dict() {
            self.probe(header, hash, |entry| entry.key().as_str().is_some_and(|key| self.bytes(key) == bytes))
        } else {
            self.find_symbol(bytes, hash).and_then(|symbol| self.record_slot(header, symbol))
        };
        slot.map_or(Value::NIL, |slot| self.words.value(slot))
    }

    #[inline(always)]
    pub(crate) fn get_symbol(&self, table: Table, key: Str) -> Value {
        self.symbol_slot(table, key).map_or(Value::NIL, |slot| self.words.value(slot))
    }

    /// The address of the value under a normalised `key`. A key that was removed may still have one, holding nil.
    #[inline(always)]
    pub(crate) fn slot(&self, table: Table, key: Value) -> Option<usize> {
        let header = self.table(table);
        match key.as_int() {
            Some(index) => self.int_slot(table, index),
            None if header.shape.is_dict() => self.dict_slot(header, key),
            None if header.shape.size() == 0 => None,
            None => self.record_slot(header, self.symbol_for(key)?),
        }
    }

    #[inline(always)]
    pub(crate) fn int_slot(&self, table: Table, index: i64) -> Option<usize> {
        let header = self.table(table);
        header.item(index).or_else(|| self.sparse_slot(header, index))
    }

    #[inline(always)]
    pub(crate) fn symbol_slot(&self, table: Table, key: Str) -> Option<usize> {
        let header = self.table(table);
        if header.shape.is_dict() { self.dict_string_slot(header, key) } else { self.record_slot(header, key) }
    }

    /// `table[key] = value`, without `__newindex`.
    #[inline]
    pub fn set(&mut self, table: Table, key: Value, value: Value) -> Result<()> {
        let key = normalize(key);
        match key.as_number() {
            Some(Number::Int(index)) => self.set_int(table, index, value),
            Some(Number::Float(float)) if float.is_nan() => Err(Error::new("table index is NaN")),
            _ if key.is_nil() => Err(Error::new("table index is nil")),
            _ => self.set_keyed(table, key, value, false),
        }
    }

    /// `table[index] = value`, without `__newindex`.
    #[inline]
    pub fn set_index(&mut self, table: Table, index: i64, value: impl IntoValue) -> Result<()> {
        let value = value.into_value(self)?;
        self.set_int(table, index, value)
    }

    /// `table[name] = value`, without `__newindex`.
    pub fn set_field(&mut self, table: Table, name: &str, value: impl IntoValue) -> Result<()> {
        let (key, value) = (self.intern(name.as_bytes())?, value.into_value(self)?);
        self.set_keyed(table, key.into(), value, true)
    }

    /// Stores under a key that is outside the sequence. Only a key `named` in code may make a new shape: computed
    /// keys would make no end of them.
    #[inline(always)]
    pub(crate) fn set_keyed(&mut self, table: Table, key: Value, value: Value, named: bool) -> Result<()> {
        let slot = self.slot(table, key);
        let old = slot.map_or(Value::NIL, |slot| self.words.value(slot));
        if self.table(table).shape.has(Shape::WATCHED) {
            let same = old.tag == value.tag && old.bits == value.bits;
            if !same && (old.is_nil() || self.symbol_for(key) == Some(Name::INDEX)) {
                self.caches.forget_inherited();
            }
        }
        match slot {
            Some(slot) if !old.is_nil() => self.words.set_value(slot, value),
            _ if value.is_nil() => {}
            _ => self.insert(table, key, value, slot, named)?,
        }
        Ok(())
    }

    /// Adds `key` after all others. `former` is the slot that it had before it was removed.
    #[inline(never)]
    fn insert(&mut self, table: Table, key: Value, value: Value, former: Option<usize>, named: bool) -> Result<()> {
        let symbol = if key.tag == Tag::INT { None } else { self.symbol_for(key) };
        let is_record = !self.table(table).shape.is_dict();
        match symbol {
            Some(symbol) if is_record && self.add_field(table, symbol, value, named)? => {}
            _ => self.add_entry(table, symbol.map_or(key, Value::from), value, former.filter(|_| !is_record))?,
        }
        self.charge(2);
        Ok(())
    }
}
