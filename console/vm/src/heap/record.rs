//! Records: tables whose field names are in their shape, so that they hold only the values.

use super::cache::Field;
use super::{Heap, MAX_FIELDS, Shape, TableHeader};
use crate::{Result, Str, Table, Value};

impl Heap {
    #[inline(always)]
    pub(crate) fn field(&self, shape: Shape, key: Str) -> Field {
        self.caches.field(shape, key).unwrap_or_else(|| self.find_field(shape, key))
    }

    #[inline(never)]
    fn find_field(&self, shape: Shape, key: Str) -> Field {
        let index = self.state.shapes.keys(shape.id()).iter().position(|&field| field == key);
        self.caches.remember_field(shape, key, index.map_or(Field::ABSENT, |index| 2 * index as u32), 0)
    }

    #[inline(always)]
    pub(super) fn record_slot(&self, header: &TableHeader, key: Str) -> Option<usize> {
        self.field(header.shape, key).slot(header)
    }

    /// Adds a field after the others, unless there is no shape for the result.
    #[inline]
    pub(super) fn add_field(&mut self, table: Table, key: Str, value: Value, named: bool) -> Result<bool> {
        let header = *self.table(table);
        let field = self.field(header.shape, key);
        let known = Some(Shape(field.grown)).filter(|shape| shape.0 != 0);
        let Some(grown) = known.or_else(|| self.grow_shape(header.shape, key, field, named)) else { return Ok(false) };
        let (mut fields, used) = (header.fields as usize, 2 * header.shape.size());
        if field.offset != Field::ABSENT {
            let former = fields + field.offset as usize;
            self.words.all_mut().copy_within(former + 2..fields + used, former);
        } else if header.shape.size() == header.extent as usize {
            let room = (2 * header.shape.size()).clamp(4, MAX_FIELDS);
            fields = self.relocate(fields, used, 2 * room)?;
            let header = self.table_mut(table);
            (header.fields, header.extent) = (fields as u32, room as u32);
        }
        self.table_mut(table).shape = header.shape.changed_to(grown);
        self.words.set_value(fields + 2 * (grown.size() - 1), value);
        Ok(true)
    }

    #[inline(never)]
    fn grow_shape(&mut self, shape: Shape, key: Str, field: Field, named: bool) -> Option<Shape> {
        let mut keys = [key; MAX_FIELDS + 1];
        let others = self.state.shapes.keys(shape.id()).iter().filter(|&&other| other != key);
        let count = keys.iter_mut().zip(others).map(|(place, &other)| *place = other).count() + 1;
        let grown = self.grown_shape(keys[..MAX_FIELDS].get(..count)?, named)?;
        self.caches.remember_field(shape, key, field.offset, grown.0);
        Some(grown)
    }

    /// Copies the `used` words at `from` into a new block of `room` words.
    #[inline]
    pub(super) fn relocate(&mut self, from: usize, used: usize, room: usize) -> Result<usize> {
        let to = self.allocate(room)?;
        if used > 0 {
            self.words.all_mut().copy_within(from..from + used, to);
        }
        Ok(to)
    }
}
