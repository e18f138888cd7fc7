//! Copies what is reachable into a new image of the heap, breadth first.
//!
//! The old heap is only read. So the same trace serves to collect, and to measure without changing anything.

use super::object::{Closure, HEADER_WORDS, Header};
use super::{Entry, HEAP_START, Heap, MAX_SYMBOL, Name, TABLE_WORDS, TableHeader};
use crate::value::Tag;
use crate::{Slot, Table, Value};
use bytemuck::Pod;
use std::ops::Range;

/// Marks an object that has not been reached, but that weak keys wait for. The other bits number the last waiter.
const AWAITED: u32 = 1 << 31;

/// Kept between collections, so that their memory is allocated once.
#[derive(Default)]
pub struct Workspace {
    /// The new image. Word 0 will lie at `HEAP_START`.
    pub image: Vec<u64>,
    /// The new address of each old object, by half its offset: no object is under two words.
    moved: Vec<u32>,
}

pub struct Tracer<'h> {
    heap: &'h Heap,
    pub space: Workspace,
    scanned: usize,
    /// Offsets of the values that are held weakly.
    weak_values: Vec<usize>,
    /// Offsets of the entries whose key is held weakly.
    weak_keys: Vec<usize>,
    /// Values that live if their key does, each with the number of the waiter before it on the same key.
    waiters: Vec<(usize, u32)>,
    /// The last waiter of each key that has since been reached.
    woken: Vec<u32>,
    /// The new addresses of the tables whose sequence may lose items.
    pub weak_tables: Vec<u32>,
    /// The last metatable seen, and whether it makes keys and values weak.
    mode: (u32, bool, bool),
}

/// The size of the object that `words` starts with. A table's is that of its header and both its blocks.
#[inline(always)]
pub fn object_words(words: &[u64]) -> usize {
    let header: &Header = view(words, 0);
    match header.tag() {
        Tag::TABLE => {
            let table: &TableHeader = view(words, 0);
            TABLE_WORDS + table.field_words() + 2 * table.item_room as usize
        }
        Tag::STRING | Tag::BUFFER => HEADER_WORDS + (header.size as usize).div_ceil(8),
        Tag::CLOSURE => HEADER_WORDS + view::<Closure>(words, 0).upvalues(),
        _ => HEADER_WORDS + 2 * header.size as usize,
    }
}

#[inline(always)]
fn view<T: Pod>(words: &[u64], at: usize) -> &T {
    &bytemuck::cast_slice(&words[at..at + size_of::<T>() / 8])[0]
}

/// Strings are values, not objects, as far as weak tables go.
fn can_die(value: Value) -> bool {
    value.is_object() && value.tag != Tag::STRING
}

impl<'h> Tracer<'h> {
    pub fn new(heap: &'h Heap, mut space: Workspace) -> Self {
        space.image.clear();
        space.moved.clear();
        space.moved.resize((heap.state.top - HEAP_START).div_ceil(2), 0);
        let (weak_values, weak_keys, waiters, woken, weak_tables, mode) = Default::default();
        Self { heap, space, scanned: 0, weak_values, weak_keys, waiters, woken, weak_tables, mode }
    }

    #[inline(always)]
    fn at<T: Pod>(&mut self, offset: usize) -> &mut T {
        &mut bytemuck::cast_slice_mut(&mut self.space.image[offset..offset + size_of::<T>() / 8])[0]
    }

    /// The new address of an object that has been reached.
    #[inline(always)]
    pub fn reached(&self, address: usize) -> Option<u32> {
        Some(self.space.moved[(address - HEAP_START) / 2]).filter(|&moved| moved as i32 > 0)
    }

    /// The new address of an object, which is copied now if it has not been.
    #[inline(always)]
    pub fn reach(&mut self, address: usize) -> u32 {
        self.reached(address).unwrap_or_else(|| self.copy(address))
    }

    #[inline(always)]
    pub fn reach_value(&mut self, value: Value) -> Value {
        if value.is_object() { Value { bits: self.reach(value.address()).into(), ..value } } else { value }
    }

    fn copy(&mut self, address: usize) -> u32 {
        let (old, offset) = (self.heap.words.all(), self.space.image.len());
        let moved = (HEAP_START + offset) as u32;
        let mark = std::mem::replace(&mut self.space.moved[(address - HEAP_START) / 2], moved);
        if mark != 0 {
            self.woken.push(mark & !AWAITED);
        }
        let image = &mut self.space.image;
        if self.heap.header(address).tag() != Tag::TABLE {
            image.extend_from_slice(&old[address..][..object_words(&old[address..])]);
            return moved;
        }
        let table = *self.heap.table(Table(address as u32));
        let (fields, field_words, item_words) =
            (table.fields as usize, table.field_words(), 2 * table.item_room as usize);
        if fields == address + TABLE_WORDS && table.items as usize == fields + field_words {
            image.extend_from_slice(&old[address..fields + field_words + item_words]);
        } else {
            image.extend_from_slice(&old[address..][..TABLE_WORDS]);
            image.extend_from_slice(&old[fields..][..field_words]);
            image.extend_from_slice(&old[table.items as usize..][..item_words]);
        }
        let copy = self.at::<TableHeader>(offset);
        copy.fields = moved + TABLE_WORDS as u32;
        copy.items = copy.fields + field_words as u32;
        moved
    }

    /// Copies everything that the objects copied so far lead to.
    pub fn drain(&mut self) {
        loop {
            while self.scanned < self.space.image.len() {
                self.scanned = self.scan(self.scanned);
            }
            let Some(mut number) = self.woken.pop() else { return };
            while number != 0 {
                let value;
                (value, number) = self.waiters[number as usize - 1];
                self.hold(value, false);
            }
        }
    }

    /// Updates the references of the object at `offset`, and gives the offset of the next.
    #[inline(always)]
    fn scan(&mut self, offset: usize) -> usize {
        let (body, end) = (offset + HEADER_WORDS, offset + object_words(&self.space.image[offset..]));
        match self.at::<Header>(offset).tag() {
            Tag::TABLE => self.scan_table(offset),
            Tag::STRING | Tag::BUFFER => {}
            Tag::CLOSURE => {
                let unit = self.at::<Closure>(offset).unit;
                self.at::<Closure>(offset).unit = self.reach(unit as usize);
                for upvalue in body..end {
                    self.space.image[upvalue] = self.reach(self.space.image[upvalue] as usize).into();
                }
            }
            _ => self.hold_all(body..end, false),
        }
        end
    }

    /// Updates the value at `offset`, or leaves that until it is known whether anything else holds it.
    #[inline(always)]
    fn hold(&mut self, offset: usize, weakly: bool) {
        let value = self.at::<Slot>(offset).get();
        if !value.is_object() {
            return;
        }
        if weakly && can_die(value) {
            return self.weak_values.push(offset);
        }
        self.space.image[offset + 1] = self.reach(value.address()).into();
    }

    #[inline(always)]
    fn hold_all(&mut self, offsets: Range<usize>, weakly: bool) {
        (0..offsets.len() / 2).for_each(|index| self.hold(offsets.start + 2 * index, weakly));
    }

    #[inline(always)]
    fn scan_table(&mut self, offset: usize) {
        let table = *self.at::<TableHeader>(offset);
        let (mut weak_keys, mut weak_values) = (false, false);
        if table.meta != 0 {
            (weak_keys, weak_values) = self.weakness(table.meta);
            self.at::<TableHeader>(offset).meta = self.reach(table.meta as usize);
        }
        if weak_values {
            self.weak_tables.push((HEAP_START + offset) as u32);
        }
        let (fields, items) = (table.fields as usize - HEAP_START, table.items as usize - HEAP_START);
        if table.shape.is_dict() {
            for index in 0..table.extent as usize {
                self.scan_entry(fields + Entry::WORDS * index, weak_keys, weak_values);
            }
        } else {
            self.hold_all(fields..fields + 2 * table.shape.size(), weak_values);
        }
        self.hold_all(items..items + 2 * table.len as usize, weak_values);
    }

    #[inline]
    fn weakness(&mut self, meta: u32) -> (bool, bool) {
        if self.mode.0 != meta {
            let mode = self.heap.get_symbol(Table(meta), Name::MODE).as_str();
            let has =
                |letter| mode.is_some_and(|mode| self.heap.bytes(mode).iter().take(40).any(|&byte| byte == letter));
            self.mode = (meta, has(b'k'), has(b'v'));
        }
        (self.mode.1, self.mode.2)
    }

    #[inline]
    fn scan_entry(&mut self, offset: usize, weak_keys: bool, weak_values: bool) {
        let entry = *self.at::<Entry>(offset);
        let (key, value) = (entry.key(), offset + Entry::VALUE);
        // The key of a removed entry is kept only for a traversal that still holds it.
        if can_die(key) && (weak_keys || entry.value.get().is_nil()) {
            self.weak_keys.push(offset);
            if !weak_values && self.reached(key.address()).is_none() {
                let mark = &mut self.space.moved[(key.address() - HEAP_START) / 2];
                self.waiters.push((value, *mark & !AWAITED));
                *mark = AWAITED | self.waiters.len() as u32;
                return;
            }
        } else if self.is_long_string(key) && (weak_values || entry.value.get().is_nil()) {
            self.weak_keys.push(offset);
        } else {
            self.at::<Entry>(offset).key_bits = self.reach_value(key).bits;
        }
        self.hold(value, weak_values);
    }

    /// A removed key that is a short string is kept, because a traversal may hold an equal copy of it.
    fn is_long_string(&self, key: Value) -> bool {
        key.tag == Tag::STRING && self.heap.header(key.address()).size as usize > MAX_SYMBOL
    }

    /// Clears the weak values that nothing has reached, and updates the others.
    pub fn settle_weak_values(&mut self) {
        for offset in std::mem::take(&mut self.weak_values) {
            let value = self.at::<Slot>(offset).get();
            let moved = self.reached(value.address());
            *self.at::<Slot>(offset) = moved.map_or(Value::NIL, |moved| Value { bits: moved.into(), ..value }).into();
        }
    }

    /// Clears the entries whose weak key nothing has reached, and updates the others.
    pub fn settle_weak_keys(&mut self) {
        for offset in std::mem::take(&mut self.weak_keys) {
            let (key, value) = (self.at::<Entry>(offset).key(), self.at::<Entry>(offset).value.get());
            if !can_die(key) && !value.is_nil() {
                self.reach(key.address());
            }
            let (moved, entry) = (self.reached(key.address()), self.at::<Entry>(offset));
            match moved {
                Some(moved) => entry.key_bits = moved.into(),
                None => (entry.key_tag, entry.value) = (Tag::NIL.0, Value::NIL.into()),
            }
        }
    }
}
