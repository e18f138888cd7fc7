//! Frees the code, shapes and symbols that nothing uses any more, so that `load` can be called for ever.

use super::collect::stack_value;
use super::symbol::Symbols;
use super::trace::object_words;
use super::{HEAP_START, Heap};
use crate::value::Tag;
use crate::{Slot, Str, Table, Value};
use hashbrown::HashSet;
use std::cell::Cell;
use std::sync::Arc;

struct Marks {
    symbols: Vec<bool>,
    shapes: Vec<bool>,
    /// The first instruction of each unit in use.
    units: HashSet<usize>,
}

impl Marks {
    fn symbol(&mut self, symbol: Str) {
        self.symbols[Symbols::slot_of(symbol)] = true;
    }

    fn value(&mut self, value: Value) {
        if value.tag == Tag::SYMBOL {
            self.symbol(Str(value.bits as u32));
        }
    }
}

impl Heap {
    /// The heap must just have been compacted, so that it holds only live objects, end to end.
    pub(super) fn prune(&mut self, stack: &[Cell<u64>]) {
        let state = &self.state;
        let (symbols, shapes) = (vec![false; state.symbols.slot_count()], vec![false; state.shapes.id_count()]);
        let mut marks = Marks { symbols, shapes, units: HashSet::new() };
        stack.chunks_exact(2).for_each(|pair| marks.value(stack_value(pair)));
        let mut address = HEAP_START;
        while address < state.top {
            self.mark_object(address, &mut marks);
            address += object_words(&self.words.all()[address..]);
        }

        Arc::make_mut(&mut self.state.units).retain(|start| marks.units.contains(&start));
        for unit in self.state.units.by_start.values() {
            unit.symbols.iter().flatten().for_each(|&symbol| marks.symbol(symbol));
            unit.shapes.iter().for_each(|shape| marks.shapes[shape.id()] = true);
        }
        let shapes = Arc::make_mut(&mut self.state.shapes);
        for id in (0..shapes.id_count()).filter(|&id| marks.shapes[id]).collect::<Vec<_>>() {
            let keys = shapes.keys(id);
            keys.iter().for_each(|&key| marks.symbol(key));
            (1..keys.len())
                .filter_map(|len| shapes.find(&keys[..len]))
                .for_each(|start| marks.shapes[start.id()] = true);
        }
        shapes.retain(&marks.shapes);
        Arc::make_mut(&mut self.state.symbols).retain(&marks.symbols);
        self.forget_program();
    }

    fn mark_object(&self, address: usize, marks: &mut Marks) {
        let header = self.header(address);
        match header.tag() {
            Tag::STRING | Tag::BUFFER => {}
            Tag::CLOSURE => drop(marks.units.insert(self.header(self.closure(address).unit as usize).extra as usize)),
            Tag::TABLE => {
                let table = Table(address as u32);
                let header = self.table(table);
                marks.shapes[header.shape.id()] = true;
                self.items(table).iter().map(|&item| Slot::get(item)).for_each(|item| marks.value(item));
                for (key, value) in (0..header.field_count()).map(|index| self.field_at(header, index)) {
                    marks.value(key);
                    marks.value(value);
                }
            }
            _ => (0..header.size as usize).for_each(|index| marks.value(self.member(address, index))),
        }
    }

    /// Drops all that was derived from units, shapes or symbols, whose numbers may now mean something else.
    pub(super) fn forget_program(&mut self) {
        self.flush_caches();
        self.news.replaced = true;
        self.interrupt();
    }
}
