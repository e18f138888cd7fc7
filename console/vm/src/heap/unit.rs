//! Units: chunks that are loaded, each with its place in the VM's one run of instructions.

use super::{Closure, HEADER_WORDS, Heap, MEMORY_LIMIT, Shape};
use crate::opcode::Text;
use crate::proto::{Chunk, Proto};
use crate::value::Tag;
use crate::{Error, Result, Str, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Unit {
    pub chunk: Arc<Chunk>,
    /// The number of its first instruction.
    pub start: usize,
    /// The symbol for each of the chunk's strings that its code uses.
    pub symbols: Box<[Option<Str>]>,
    /// The shape for each of the chunk's layouts.
    pub shapes: Box<[Shape]>,
}

impl Unit {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.chunk.code.len()
    }

    pub fn proto_at(&self, pc: usize) -> &Proto {
        self.chunk.proto_at(pc - self.start)
    }

    pub fn line_at(&self, pc: usize) -> u32 {
        self.chunk.code[pc - self.start].line
    }

    /// The header of a closure of `proto`, whose unit's long strings are at `texts`.
    pub fn closure(&self, proto: &Proto, texts: u32) -> Closure {
        let kind = Closure::kind(proto.upvalues.len() as u8, proto.params, proto.vararg);
        Closure::new(kind, self.start as u32 + proto.code.start, texts)
    }
}

fn bytes_of(chunk: &Chunk) -> usize {
    512 + 64 * (chunk.code.len() + chunk.protos.len())
        + 16 * chunk.texts.count()
        + chunk.texts.size()
        + chunk.source.len()
        + chunk.compiled_from.len()
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Units {
    pub by_start: BTreeMap<usize, Arc<Unit>>,
    /// No free place before this one has been passed over since units were last freed.
    cursor: usize,
    bytes: usize,
}

impl Units {
    /// The unit that holds instruction `pc`, which must be in one.
    pub fn at(&self, pc: usize) -> &Arc<Unit> {
        self.by_start.range(..=pc).next_back().expect("running code is loaded").1
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn retain(&mut self, used: impl Fn(usize) -> bool) {
        self.by_start.retain(|&start, _| used(start));
        self.bytes = self.by_start.values().map(|unit| bytes_of(&unit.chunk)).sum();
        self.cursor = 0;
    }

    /// The next place with room for `len` instructions.
    fn vacancy(&self, len: usize) -> usize {
        let mut start = self.cursor;
        for unit in self.by_start.range(start..).map(|(_, unit)| unit) {
            if start + len <= unit.start {
                break;
            }
            start = unit.span().end;
        }
        start
    }
}

impl Heap {
    /// The unit of the closure at `closure`, and the number of its function there.
    pub(crate) fn proto_of(&self, closure: usize) -> (&Arc<Unit>, usize) {
        let entry = self.closure(closure).entry as usize;
        let unit = self.state.units.at(entry);
        (unit, unit.chunk.proto_number(entry - unit.start))
    }

    /// A closure of function number `proto` of the same unit as the closure `sibling`. Its upvalues must be set next.
    pub(crate) fn sibling_closure(&mut self, sibling: usize, proto: usize) -> Result<usize> {
        let unit = self.proto_of(sibling).0;
        let header = unit.closure(&unit.chunk.protos[proto], self.closure(sibling).unit);
        let address = self.allocate_prepaid(HEADER_WORDS + header.upvalues())?;
        *self.words.at_mut(address) = header;
        Ok(address)
    }

    /// Loads `chunk`, and gives its main function with `env` as its `_ENV`.
    pub(crate) fn load(&mut self, chunk: &Arc<Chunk>, env: Value) -> Result<Value> {
        if self.state.units.bytes + bytes_of(chunk) > MEMORY_LIMIT + MEMORY_LIMIT / 2 {
            return Err(Error::memory());
        }
        let mut symbols = vec![None; chunk.texts.count()];
        for text in named_texts(chunk) {
            if symbols[text.0 as usize].is_none() {
                symbols[text.0 as usize] = Some(self.intern(chunk.text(text))?);
            }
        }
        let shapes = chunk.layouts.iter().map(|layout| {
            self.constructor_shape(&layout.iter().filter_map(|text| symbols[text.0 as usize]).collect::<Vec<_>>())
        });
        let shapes = shapes.collect::<Result<_>>()?;
        let start = self.state.units.vacancy(chunk.code.len());
        let unit = Arc::new(Unit { chunk: chunk.clone(), start, symbols: symbols.into(), shapes });

        let texts = self.new_members(Tag::LIST, chunk.long_texts.len(), 0)?.address();
        for (index, &text) in chunk.long_texts.iter().enumerate() {
            let text = self.new_string(chunk.text(text))?;
            self.set_member(texts, index, text.into());
        }
        let (cell, main) = (self.allocate(Self::BOX_WORDS)?, self.allocate(HEADER_WORDS + 1)?);
        self.init_box(cell, env);
        *self.words.at_mut(main) = unit.closure(chunk.main(), texts as u32);
        self.set_upvalue(main, 0, cell);

        let units = Arc::make_mut(&mut self.state.units);
        (units.cursor, units.bytes) = (unit.span().end, units.bytes + bytes_of(chunk));
        units.by_start.insert(start, unit.clone());
        self.news.added.push(unit);
        self.count_program_growth(bytes_of(chunk));
        self.interrupt();
        Ok(Value::object(Tag::CLOSURE, main))
    }
}

/// The strings that instructions and constructors name, with repeats.
fn named_texts(chunk: &Chunk) -> Vec<Text> {
    let mut texts = chunk.layouts.concat();
    chunk.code.iter().for_each(|coded| coded.op.add_texts(&mut texts));
    texts
}
