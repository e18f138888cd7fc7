//! The order of `pairs`: the sequence, then the other keys as they were inserted.

use super::table::normalize;
use super::{Entry, Heap, TableHeader};
use crate::{Table, Value};

/// A place in a traversal: an index into the sequence or, from `FIELDS` on, into the other keys.
#[derive(Clone, Copy, Default)]
pub struct Cursor(pub u64);

impl Cursor {
    const FIELDS: u64 = 1 << 32;
}

impl TableHeader {
    /// The places outside the sequence, with the empty ones.
    #[inline]
    pub(super) fn field_count(&self) -> usize {
        if self.shape.is_dict() { self.extent as usize } else { self.shape.size() }
    }
}

impl Heap {
    #[inline(always)]
    pub(super) fn field_at(&self, header: &TableHeader, index: usize) -> (Value, Value) {
        let fields = header.fields as usize;
        if header.shape.is_dict() {
            let entry = self.words.at::<Entry>(fields + Entry::WORDS * index);
            (entry.key(), entry.value.get())
        } else {
            (self.state.shapes.keys(header.shape.id())[index].into(), self.words.value(fields + 2 * index))
        }
    }

    /// The keys outside the sequence from place `start` on, each with its place and value.
    #[inline(always)]
    pub(crate) fn fields_from(&self, table: Table, start: usize) -> impl Iterator<Item = (usize, Value, Value)> {
        let header = self.table(table);
        let places = (start..header.field_count()).map(|index| (index, self.field_at(header, index)));
        places.filter(|(_, (_, value))| !value.is_nil()).map(|(index, (key, value))| (index, key, value))
    }

    /// The keys and values of `table`, in the order of `pairs`.
    pub fn entries(&self, table: Table) -> impl Iterator<Item = (Value, Value)> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.advance(table, &mut cursor).0)
    }

    /// The next key and value, and the number of empty places passed on the way.
    #[inline(always)]
    fn advance(&self, table: Table, cursor: &mut Cursor) -> (Option<(Value, Value)>, usize) {
        let mut passed = 0;
        if cursor.0 < Cursor::FIELDS {
            while let Some(slot) = self.table(table).item(cursor.0 as i64 + 1) {
                cursor.0 += 1;
                let value = self.words.value(slot);
                if !value.is_nil() {
                    return (Some(((cursor.0 as i64).into(), value)), passed);
                }
                passed += 1;
            }
            cursor.0 = Cursor::FIELDS;
        }
        let start = (cursor.0 - Cursor::FIELDS) as usize;
        let found = self.fields_from(table, start).next();
        let end = found.map_or(self.table(table).field_count().max(start), |(index, ..)| index);
        cursor.0 = Cursor::FIELDS + end as u64 + 1;
        (found.map(|(_, key, value)| (key, value)), passed + end - start)
    }

    /// The next key and value of a traversal. Long stretches of removed keys are charged for.
    #[inline(always)]
    pub(crate) fn next_entry(&mut self, table: Table, cursor: &mut Cursor) -> Option<(Value, Value)> {
        let (entry, passed) = self.advance(table, cursor);
        self.charge(passed as u64 / 8);
        entry
    }

    /// The place after `key`, if the table has that key or had it earlier in this traversal.
    pub(crate) fn cursor_after(&self, table: Table, key: Value) -> Option<Cursor> {
        let (header, key) = (self.table(table), normalize(key));
        let in_sequence = |room: u32| key.as_int().filter(|index| (1..=room.into()).contains(index));
        if key.is_nil() {
            return Some(Cursor::default());
        }
        if let Some(index) = in_sequence(header.len) {
            return Some(Cursor(index as u64));
        }
        let stride = if header.shape.is_dict() { Entry::WORDS } else { 2 };
        let place = self.slot(table, key).map(|slot| (slot - header.fields as usize) / stride + 1);
        // Clearing the last items shrinks the sequence under the traversal.
        place.or(in_sequence(header.item_room).map(|_| 0)).map(|place| Cursor(Cursor::FIELDS + place as u64))
    }
}
