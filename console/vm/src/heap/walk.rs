//! Visits every object of the heap, and every value in an object.

use super::trace::object_words;
use super::{Entry, HEADER_WORDS, HEAP_START, Heap};
use crate::Table;
use crate::value::Tag;

impl Heap {
    /// The address and tag of each object. The heap must just have been collected, so that they lie end to end.
    pub(crate) fn objects(&self) -> impl Iterator<Item = (usize, Tag)> {
        let inside = |address: usize| (address < self.state.top).then_some(address);
        let after = move |&address: &usize| inside(address + object_words(&self.words.all()[address..]));
        std::iter::successors(inside(HEAP_START), after).map(|address| (address, self.header(address).tag()))
    }

    /// The address of each value in the object at `address`, a dictionary's keys included.
    pub(crate) fn value_slots(&self, address: usize) -> impl Iterator<Item = usize> + use<> {
        let run = |first: usize, count: usize| (first..first + 2 * count).step_by(2);
        let header = self.header(address);
        match header.tag() {
            Tag::STRING | Tag::BUFFER | Tag::CLOSURE => run(0, 0).chain(run(0, 0)),
            Tag::TABLE => {
                let table = self.table(Table(address as u32));
                let values_per_field = if table.shape.is_dict() { Entry::WORDS / 2 } else { 1 };
                let fields = run(table.fields as usize, values_per_field * table.field_count());
                run(table.items as usize, table.len as usize).chain(fields)
            }
            _ => run(address + HEADER_WORDS, header.size as usize).chain(run(0, 0)),
        }
    }
}
