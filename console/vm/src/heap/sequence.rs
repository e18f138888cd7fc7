//! The sequence of a table: its keys from 1 to `#t`.
//!
//! It grows when key `#t + 1` is set, taking in the keys that follow, and shrinks past every nil at its end. That
//! gives `#t` one fixed answer, which is always a border.

use super::Heap;
use crate::{Result, Slot, Table, Value};

impl Heap {
    /// The items from 1 to `#table`. All but the last may be nil.
    #[inline]
    pub fn items(&self, table: Table) -> &[Slot] {
        self.words.run(self.table(table).items as usize, self.len(table))
    }

    /// The items from 1 to `#table`. The last must be left non-nil.
    #[inline]
    pub fn items_mut(&mut self, table: Table) -> &mut [Slot] {
        self.words.run_mut(self.table(table).items as usize, self.len(table))
    }

    /// A table of `values`, as a constructor would make it.
    pub fn new_list(&mut self, values: impl ExactSizeIterator<Item = Value>) -> Result<Table> {
        let table = self.new_table(values.len(), 0)?;
        self.set_items(table, 0, values).map(|()| table)
    }

    #[inline]
    pub(crate) fn set_int(&mut self, table: Table, key: i64, value: Value) -> Result<()> {
        let header = self.table(table);
        if let Some(slot) = header.item(key) {
            self.words.set_value(slot, value);
            if value.is_nil() {
                self.trim(table);
            }
            return Ok(());
        }
        if key != i64::from(header.len) + 1 || value.is_nil() {
            return self.set_keyed(table, key.into(), value, false);
        }
        if header.len == header.item_room && !self.make_room(table)? {
            return self.set_keyed(table, key.into(), value, false);
        }
        self.push_item(table, value);
        if self.table(table).shape.is_dict() {
            self.take_int(table, key);
            self.absorb(table)?;
        }
        Ok(())
    }

    /// Appends to a sequence that has room.
    #[inline(always)]
    pub(crate) fn push_item(&mut self, table: Table, value: Value) {
        let header = self.table_mut(table);
        let slot = header.items + 2 * header.len;
        header.len += 1;
        self.words.set_value(slot as usize, value);
    }

    /// Stores `values` after the first `start` items, nils included, as a constructor does.
    pub(crate) fn set_items(
        &mut self,
        table: Table,
        start: usize,
        values: impl ExactSizeIterator<Item = Value>,
    ) -> Result<()> {
        let (len, end) = (self.len(table), start + values.len());
        if end > self.table(table).item_room as usize {
            self.resize_sequence(table, end)?;
        }
        let items = self.table(table).items as usize;
        let is_dict = self.table(table).shape.is_dict();
        for index in len..if is_dict { end } else { start } {
            let value = self.take_int(table, index as i64 + 1);
            self.words.set_value(items + 2 * index, value);
        }
        let slots = self.words.run_mut::<Slot>(items + 2 * start, values.len());
        slots.iter_mut().zip(values).for_each(|(slot, value)| slot.set(value));
        self.table_mut(table).len = len.max(end) as u32;
        if is_dict {
            self.absorb(table)?;
        }
        self.trim(table);
        Ok(())
    }

    /// Drops the nils at the end of the sequence.
    #[inline]
    pub(crate) fn trim(&mut self, table: Table) {
        let len = self.items(table).iter().rposition(|item| !item.get().is_nil()).map_or(0, |last| last + 1);
        self.table_mut(table).len = len as u32;
    }

    /// Removes an integer key from the dictionary, if there is one, and gives its value.
    fn take_int(&mut self, table: Table, key: i64) -> Value {
        self.sparse_slot(self.table(table), key).map_or(Value::NIL, |slot| self.take_entry(table, slot))
    }

    /// Moves the keys that continue the sequence into it.
    fn absorb(&mut self, table: Table) -> Result<()> {
        let len = self.len(table);
        let more = (len + 1..).take_while(|&key| !self.get_index(table, key as i64).is_nil()).count();
        if len + more > self.table(table).item_room as usize {
            self.resize_sequence(table, (len + more).max(grown(len)))?;
        }
        for key in len + 1..=len + more {
            let value = self.take_int(table, key as i64);
            self.push_item(table, value);
        }
        self.charge(more as u64);
        Ok(())
    }

    /// Grows a full sequence, unless it is mostly holes, as a queue's becomes: then it ends at its first hole, the
    /// later items become ordinary keys, and the answer is no.
    #[inline(never)]
    fn make_room(&mut self, table: Table) -> Result<bool> {
        let len = self.len(table);
        let filled = if len < 64 { len } else { self.items(table).iter().filter(|item| !item.get().is_nil()).count() };
        if 4 * filled >= len {
            return self.resize_sequence(table, grown(len)).map(|()| true);
        }
        let kept = self.items(table).iter().take_while(|item| !item.get().is_nil()).count();
        self.rebuild_dict(table, self.fields_from(table, 0).count() + 2 * filled)?;
        for index in kept..len {
            let value = self.items(table)[index].get();
            if !value.is_nil() {
                self.push_entry(table, (index as i64 + 1).into(), value);
            }
        }
        let header = self.table_mut(table);
        (header.len, header.item_room) = (kept as u32, kept as u32);
        Ok(false)
    }

    fn resize_sequence(&mut self, table: Table, room: usize) -> Result<()> {
        let items = self.relocate(self.table(table).items as usize, 2 * self.len(table), 2 * room)?;
        let header = self.table_mut(table);
        (header.items, header.item_room) = (items as u32, room as u32);
        Ok(())
    }
}

/// The room that a full sequence of `len` items gets. Large ones grow by less, to stay clear of the memory limit.
fn grown(len: usize) -> usize {
    if len < 1 << 16 { (2 * len).max(4) } else { len + len / 2 }
}
