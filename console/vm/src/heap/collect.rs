//! A collection: trace from the roots, settle weak tables and finalisers, and take the new image.

use super::trace::Tracer;
use super::{HEAP_START, Heap, Shape};
use crate::value::Tag;
use crate::{Slot, Table, Value};
use std::cell::Cell;

/// The value in two words of the stack.
pub(super) fn stack_value(pair: &[Cell<u64>; 2]) -> Value {
    Slot([pair[0].get(), pair[1].get()]).get()
}

impl Heap {
    /// Traces everything that the program can still reach. `stack` is the live part of its stack.
    fn trace(&self, space: super::trace::Workspace, stack: &[Cell<u64>]) -> Tracer<'_> {
        let mut tracer = Tracer::new(self, space);
        let roots = self.state.roots.iter().chain(&self.state.to_finalize).copied();
        for root in roots.chain(stack.as_chunks::<2>().0.iter().map(stack_value)) {
            tracer.reach_value(root);
        }
        tracer.drain();
        tracer
    }

    /// The bytes that the program can still reach. Nothing changes.
    pub(crate) fn measure(&mut self, stack: &[Cell<u64>]) -> usize {
        let space = std::mem::take(&mut self.workspace);
        self.workspace = self.trace(space, stack).space;
        8 * self.workspace.image.len()
    }

    /// Frees all garbage. Every address changes, also in `stack`.
    pub(super) fn compact(&mut self, stack: &[Cell<u64>]) {
        let space = std::mem::take(&mut self.workspace);
        let mut tracer = self.trace(space, stack);
        // A table that comes back to life for its finaliser is gone from weak values, but not yet from weak keys.
        tracer.settle_weak_values();
        let (living, dying): (Vec<u32>, Vec<u32>) =
            self.state.finalizable.iter().partition(|&&table| tracer.reached(table as usize).is_some());
        let living = living.iter().map(|&table| tracer.reach(table as usize)).collect();
        let dying: Vec<_> = dying.iter().rev().map(|&table| tracer.reach(table as usize)).collect();
        tracer.drain();
        tracer.settle_weak_values();
        tracer.settle_weak_keys();

        for pair in stack.as_chunks::<2>().0 {
            pair[1].set(tracer.reach_value(stack_value(pair)).bits);
        }
        let roots = self.state.roots.iter().map(|&root| tracer.reach_value(root)).collect();
        let to_finalize = self.state.to_finalize.iter().map(|&table| tracer.reach_value(table)).collect();
        let watched = self.state.watched.after_moving(|address| tracer.reached(address));
        let Tracer { space, weak_tables, .. } = tracer;
        self.words.run_mut(HEAP_START, space.image.len()).copy_from_slice(&space.image);
        self.state.top = HEAP_START + space.image.len();
        (self.state.roots, self.state.to_finalize, self.state.finalizable) = (roots, to_finalize, living);
        (self.state.watched, self.workspace) = (watched, space);
        self.caches.forget_inherited();

        weak_tables.into_iter().for_each(|table| self.trim(Table(table)));
        for table in dying {
            self.table_mut(Table(table)).shape.0 &= !Shape::FINALIZABLE;
            self.state.to_finalize.push_back(Value::object(Tag::TABLE, table as usize));
        }
    }
}
