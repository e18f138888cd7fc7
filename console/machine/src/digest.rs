//! The running hash of what a cart did. Cycles and the heap's layout are not in it.

use prometeu_vm::{Context, Heap, Native, Table, Value, View};
use xxhash_rust::xxh3::xxh3_64;

/// How deep into a table argument, and over how many of its entries, the hash goes.
const TABLE_DEPTH: u32 = 4;
const TABLE_ENTRIES: u32 = 4096;

/// Each word that goes in is marked with what it is, so that 1, 1.0 and "1" differ.
#[derive(Clone, Copy)]
enum Mark {
    Frame = 1,
    Call,
    Print,
    Nil,
    Bool,
    Int,
    Float,
    Text,
    Handle,
    Table,
    Other,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn value(self) -> u64 {
        self.0
    }

    pub fn end_frame(&mut self, frame: u64) {
        self.add(Mark::Frame, frame);
    }

    pub fn add_print(&mut self, line: &[u8]) {
        self.add(Mark::Print, xxh3_64(line));
    }

    pub fn add_bytes(&mut self, bytes: &[u8]) {
        self.add(Mark::Text, xxh3_64(bytes));
    }

    pub fn add_call(&mut self, native: &Native, cx: &Context) {
        self.add(Mark::Call, xxh3_64(native.name.as_bytes()) ^ native.library.len() as u64);
        // An actor's `data` is the cart's own table, which the console never reads; a save is added once it is encoded.
        let mut entries = if native.name == "data" || native.library == "save" { 0 } else { TABLE_ENTRIES };
        for (value, _) in cx.arguments().zip(native.params) {
            self.add_value(cx, value, TABLE_DEPTH, &mut entries);
        }
    }

    #[inline(always)]
    fn add_value(&mut self, heap: &Heap, value: Value, depth: u32, entries: &mut u32) {
        match value.view() {
            View::Nil => self.add(Mark::Nil, 0),
            View::Bool(truth) => self.add(Mark::Bool, truth.into()),
            View::Int(number) => self.add(Mark::Int, number as u64),
            View::Float(number) => self.add(Mark::Float, if number.is_nan() { u64::MAX } else { number.to_bits() }),
            View::Str(text) => self.add(Mark::Text, xxh3_64(heap.bytes(text))),
            View::Handle(handle) => self.add(Mark::Handle, u64::from(handle.class) << 32 | u64::from(handle.id)),
            View::Table(table) if depth > 0 => self.add_table(heap, table, depth, entries),
            _ => self.add(Mark::Other, 0),
        }
    }

    #[inline(never)]
    fn add_table(&mut self, heap: &Heap, table: Table, depth: u32, entries: &mut u32) {
        for (key, value) in heap.entries(table) {
            let Some(left) = entries.checked_sub(1) else { break };
            *entries = left;
            let is_data = key.as_str().is_some_and(|key| heap.bytes(key) == b"data");
            self.add_value(heap, key, 0, entries);
            self.add_value(heap, value, if is_data { 0 } else { depth - 1 }, entries);
        }
        self.add(Mark::Table, depth.into());
    }

    /// One folded multiplication a word: a cart may make a hundred thousand calls in a tick.
    fn add(&mut self, mark: Mark, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = self.0.wrapping_add(GOLDEN_RATIO.wrapping_mul(mark as u64)) ^ word;
        let product = u128::from(mixed) * u128::from(GOLDEN_RATIO);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
}
