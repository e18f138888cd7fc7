//! Dictionaries: entries in the order of insertion, followed by the heads of their hash chains.
//!
//! A removed key keeps its entry, with a nil value, so that a traversal can go on from it.

use super::{Heap, Shape, TableHeader};
use crate::value::Tag;
use crate::{Result, Slot, Str, Table, Value};
use bytemuck::{Pod, Zeroable};

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// Nil once the key is forgotten altogether.
    pub key_tag: u8,
    /// Part of the key's hash, which spares a search for a string from reading the others in its chain.
    check: [u8; 3],
    /// The number, from 1, of the next entry in this one's chain, or 0.
    next: u32,
    pub key_bits: u64,
    pub value: Slot,
}

impl Entry {
    pub const WORDS: usize = 4;
    /// The distance from an entry to its value.
    pub const VALUE: usize = 2;

    #[inline(always)]
    pub fn key(&self) -> Value {
        Value { tag: Tag(self.key_tag), bits: self.key_bits }
    }

    #[inline(always)]
    pub fn has_key(&self, key: Value) -> bool {
        self.key_bits == key.bits && self.key_tag == key.tag.0
    }
}

#[inline(always)]
fn check(hash: u32) -> [u8; 3] {
    let [_, high @ ..] = hash.to_le_bytes();
    high
}

/// There are two chains for each entry, half a word each.
#[inline(always)]
pub fn words_for(log: usize) -> usize {
    (Entry::WORDS + 1) << log
}

impl TableHeader {
    /// Where the chain for `hash` starts, in halves of a word.
    #[inline(always)]
    fn chain(&self, hash: u32) -> usize {
        let chains = 2usize.wrapping_shl(self.shape.size() as u32);
        2 * self.fields as usize + Entry::WORDS * chains + (hash as usize & (chains - 1))
    }

    /// The address of entry `number`, from 1.
    #[inline(always)]
    fn entry(&self, number: u32) -> usize {
        self.fields as usize + Entry::WORDS * (number as usize - 1)
    }
}

impl Heap {
    /// The address of the value of the first entry in the chain of `hash` that `matches`.
    #[inline(always)]
    pub(super) fn probe(&self, header: &TableHeader, hash: u32, matches: impl Fn(&Entry) -> bool) -> Option<usize> {
        let mut number = self.words.half(header.chain(hash));
        while number != 0 {
            let address = header.entry(number);
            let entry = self.words.at::<Entry>(address);
            if matches(entry) {
                return Some(address + Entry::VALUE);
            }
            number = entry.next;
        }
        None
    }

    /// Neighbouring integers get neighbouring chains, so that a grid or an array that starts elsewhere than at 1
    /// neither collides nor misses the processor's cache. Each such run of keys starts at a scattered place.
    #[inline(always)]
    fn int_hash(&self, header: &TableHeader, key: u64) -> u32 {
        let run = key.wrapping_shr(header.shape.size() as u32 + 1);
        (key as u32).wrapping_add(((run ^ self.state.hash_seed).wrapping_mul(GOLDEN) >> 36) as u32)
    }

    #[inline]
    fn hash(&self, header: &TableHeader, key: Value) -> u32 {
        let bits = match key.tag {
            Tag::INT => return self.int_hash(header, key.bits),
            Tag::SYMBOL | Tag::STRING => return self.string_hash(Str(key.bits as u32)),
            _ if key.is_object() => self.header(key.address()).serial.into(),
            _ => key.bits,
        };
        let product = u128::from(bits ^ self.state.hash_seed) * u128::from(GOLDEN);
        (product >> 64) as u32 ^ product as u32
    }

    /// The address of the value under an integer key outside the sequence.
    #[inline(always)]
    pub(crate) fn sparse_slot(&self, header: &TableHeader, key: i64) -> Option<usize> {
        header.shape.is_dict().then_some(())?;
        self.probe(header, self.int_hash(header, key as u64), |entry| entry.has_key(key.into()))
    }

    #[inline(never)]
    pub(super) fn dict_string_slot(&self, header: &TableHeader, key: Str) -> Option<usize> {
        let hash = self.string_hash(key);
        let is_key = |entry: &Entry| entry.key().as_str().is_some_and(|other| self.same_bytes(other, key));
        self.probe(header, hash, |entry| entry.check == check(hash) && is_key(entry))
    }

    #[inline]
    pub(super) fn dict_slot(&self, header: &TableHeader, key: Value) -> Option<usize> {
        match key.as_str() {
            Some(text) => self.dict_string_slot(header, text),
            None if key.is_nil() => None,
            None => self.probe(header, self.hash(header, key), |entry| entry.has_key(key)),
        }
    }

    /// Adds `key` after all others, making `table` a dictionary if need be. `former` is the key's emptied slot.
    #[inline]
    pub(super) fn add_entry(&mut self, table: Table, key: Value, value: Value, former: Option<usize>) -> Result<()> {
        let header = *self.table(table);
        if !header.shape.is_dict() || header.extent == 1 << header.shape.size() {
            let keys = self.fields_from(table, 0).count();
            self.rebuild_dict(table, keys + keys / 2 + 1)?;
        } else if let Some(slot) = former {
            self.take_entry(table, slot);
        }
        match key.as_str() {
            Some(text) => self.header_mut(key.address()).extra = self.string_hash(text),
            None if key.is_object() => drop(self.serial(key.address())),
            None => {}
        }
        self.push_entry(table, key, value);
        Ok(())
    }

    /// Adds an entry to a dictionary that has room for it.
    #[inline(always)]
    pub(super) fn push_entry(&mut self, table: Table, key: Value, value: Value) {
        self.table_mut(table).extent += 1;
        let header = *self.table(table);
        let hash = self.hash(&header, key);
        let next = std::mem::replace(self.words.half_mut(header.chain(hash)), header.extent);
        *self.words.at_mut(header.entry(header.extent)) =
            Entry { key_tag: key.tag.0, check: check(hash), next, key_bits: key.bits, value: value.into() };
    }

    /// Forgets the entry whose value is at `slot` altogether, and gives that value.
    pub(super) fn take_entry(&mut self, table: Table, slot: usize) -> Value {
        let (header, address) = (*self.table(table), slot - Entry::VALUE);
        let entry = std::mem::replace(self.words.at_mut(address), Entry::zeroed());
        let mut link = header.chain(self.hash(&header, entry.key()));
        while header.entry(self.words.half(link)) != address {
            link = 2 * header.entry(self.words.half(link)) + 1;
        }
        *self.words.half_mut(link) = entry.next;
        entry.value.get()
    }

    /// An empty table that is a dictionary from the start.
    pub(crate) fn new_dict(&mut self) -> Result<Table> {
        let table = self.new_table(0, 0)?;
        self.rebuild_dict(table, 0).map(|()| table)
    }

    /// Moves the keys outside the sequence into a new dictionary with room for at least `room`.
    pub(super) fn rebuild_dict(&mut self, table: Table, room: usize) -> Result<()> {
        let log = room.max(4).next_power_of_two().ilog2();
        let words = words_for(log as usize);
        let address = self.allocate(words)?;
        // Inline caches look at entries that may not be in use, so those must hold no key.
        self.words.run_mut::<u64>(address, words).fill(0);
        let old = *self.table(table);
        let header = self.table_mut(table);
        (header.shape, header.fields, header.extent) = (old.shape.changed_to(Shape::dict(log)), address as u32, 0);
        for index in 0..old.field_count() {
            let (key, value) = self.field_at(&old, index);
            if !value.is_nil() {
                self.push_entry(table, key, value);
            }
        }
        if old.shape.has(Shape::WATCHED) {
            self.caches.forget_inherited();
        }
        Ok(())
    }
}
