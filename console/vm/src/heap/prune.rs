//! Frees the code, shapes and symbols that nothing uses any more, so that `load` can be called for ever.

use super::Heap;
use super::collect::stack_value;
use super::symbol::Symbols;
use crate::value::Tag;
use crate::{Str, Table, Value};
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
        stack.as_chunks::<2>().0.iter().for_each(|pair| marks.value(stack_value(pair)));
        for (address, tag) in self.objects() {
            self.value_slots(address).for_each(|slot| marks.value(self.words.value(slot)));
            match tag {
                Tag::CLOSURE => drop(marks.units.insert(self.proto_of(address).0.start)),
                Tag::TABLE => marks.shapes[self.table(Table(address as u32)).shape.id()] = true,
                _ => {}
            }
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

    /// Drops all that was derived from units, shapes or symbols, whose numbers may now mean something else.
    pub(super) fn forget_program(&mut self) {
        self.flush_caches();
        self.news.replaced = true;
        self.interrupt();
    }
}
