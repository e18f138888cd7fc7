//! A Lua value as the bytes of a slot.

use prometeu_vm::{Heap, Table, Value, View};

use super::{MAX_DEPTH, tag};
use crate::Card;
use crate::api::values::excerpt;

const VALUE_CYCLES: u64 = 4;
const REFUSAL_CYCLES: u64 = 2_000;

/// The bytes (none for nil) or why there are none, and the cycles that finding out took.
pub fn encode(heap: &Heap, value: Value) -> (Result<Vec<u8>, String>, u64) {
    let mut encoder = Encoder { heap, bytes: Vec::with_capacity(256), open: Vec::new(), cycles: 0 };
    match encoder.value(value) {
        Ok(()) => (Ok(encoder.bytes), encoder.cycles),
        Err(refusal) => (Err(refusal.explain(heap)), encoder.cycles + REFUSAL_CYCLES),
    }
}

struct Encoder<'a> {
    heap: &'a Heap,
    bytes: Vec<u8>,
    /// The tables being written, outermost first.
    open: Vec<Table>,
    cycles: u64,
}

struct Refusal {
    problem: Problem,
    /// The keys that lead to it, innermost first.
    keys: Vec<Value>,
}

enum Problem {
    TooLarge,
    TooDeep,
    Cycle,
    Value(&'static str),
    Key(&'static str),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problem, keys: Vec::new() }
    }
}

impl Encoder<'_> {
    fn value(&mut self, value: Value) -> Result<(), Refusal> {
        self.cycles += VALUE_CYCLES;
        match value.view() {
            View::Nil => {}
            View::Bool(truth) => self.bytes.push(if truth { tag::TRUE } else { tag::FALSE }),
            View::Int(small @ 0..128) => self.bytes.push(tag::SMALL + small as u8),
            View::Int(integer) => self.tagged(tag::INTEGER, ((integer << 1) ^ (integer >> 63)) as u64),
            View::Float(float) => {
                self.bytes.push(tag::FLOAT);
                // Processors disagree on the bits of a NaN.
                self.bytes.extend(if float.is_nan() { 0x7ff8 << 48 } else { float.to_bits() }.to_le_bytes());
            }
            View::Str(text) => {
                let text = self.heap.bytes(text);
                self.cycles += text.len() as u64 / 32;
                self.tagged(tag::STRING, text.len() as u64);
                self.bytes.extend(&text[..text.len().min(Card::SLOT_BYTES)]);
            }
            View::Table(table) => self.table(table)?,
            _ => return Err(Problem::Value(value.type_name()).into()),
        }
        if self.bytes.len() > Card::SLOT_BYTES { Err(Problem::TooLarge.into()) } else { Ok(()) }
    }

    fn tagged(&mut self, tag: u8, mut number: u64) {
        self.bytes.push(tag);
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn table(&mut self, table: Table) -> Result<(), Refusal> {
        if self.open.contains(&table) {
            return Err(Problem::Cycle.into());
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Problem::TooDeep.into());
        }
        self.cycles += self.open.len() as u64 / 16;
        self.open.push(table);
        self.bytes.push(tag::TABLE);
        let mut entries = self.heap.entries(table).peekable();
        let mut index = 1;
        while let Some((key, value)) = entries.next_if(|(key, _)| matches!(key.view(), View::Int(key) if key == index))
        {
            self.entry(key, value)?;
            index += 1;
        }
        self.bytes.push(tag::END);
        for (key, value) in entries {
            if !matches!(key.view(), View::Bool(_) | View::Int(_) | View::Float(_) | View::Str(_)) {
                return Err(Problem::Key(key.type_name()).into());
            }
            self.value(key)?;
            self.entry(key, value)?;
        }
        self.bytes.push(tag::END);
        self.open.pop();
        Ok(())
    }

    fn entry(&mut self, key: Value, value: Value) -> Result<(), Refusal> {
        self.value(value).map_err(|mut refusal| {
            refusal.keys.push(key);
            refusal
        })
    }
}

impl Refusal {
    #[cold]
    fn explain(&self, heap: &Heap) -> String {
        let step = |key: &Value| match key.as_str().map(|name| heap.bytes(name)) {
            Some(name) => format!(".{}", excerpt(name, 40)),
            None => format!("[{}]", heap.describe(*key)),
        };
        let path = || "value".to_owned() + &String::from_iter(self.keys.iter().rev().map(step));
        let plain = "a card holds only numbers, strings, booleans and tables of them";
        match self.problem {
            Problem::TooLarge => format!("the value is larger than a slot's {} KiB", Card::SLOT_BYTES >> 10),
            Problem::TooDeep => format!("its tables nest more than {MAX_DEPTH} deep"),
            Problem::Cycle => format!("{} makes a cycle: it refers back to a table that holds it", path()),
            Problem::Value(kind) => format!("{} is a {kind}; {plain}", path()),
            Problem::Key(kind) => {
                format!("{} has a {kind} as a key; keys must be numbers, strings or booleans", path())
            }
        }
    }
}
