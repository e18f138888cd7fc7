//! Lists that the console gives to a cart.

use prometeu_vm::{Heap, IntoValue, Result, Table};

/// A table of what `convert` makes of each item, at a cycle an item.
pub fn list<T, V: IntoValue>(
    heap: &mut Heap,
    items: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(&mut Heap, T) -> Result<V>,
) -> Result<Table> {
    let items = items.into_iter();
    let table = heap.new_table(items.size_hint().0, 0)?;
    for (index, item) in (1..).zip(items) {
        let value = convert(heap, item)?;
        heap.charge(1);
        heap.set_index(table, index, value)?;
    }
    Ok(table)
}
