//! The three-way merge of values.

use super::graph::{Contents, Graph, Item, MODULES, Node, REGISTRY};
use super::import::Importer;
use super::pairing::{Pairs, path};
use crate::value::Tag;
use crate::{Result, Table, Value};
use hashbrown::HashMap;

struct Merge<'m, 'a> {
    importer: &'m mut Importer<'a>,
    /// The live object of each node of the base.
    origins: &'m [u32],
    pairs: &'m Pairs,
}

pub fn merge(importer: &mut Importer, base: &Graph, origins: &[u32], pairs: &Pairs) -> Result<()> {
    let (new, mut merge) = (importer.graph, Merge { importer, origins, pairs });
    for (node, name) in &pairs.order {
        let Some(old) = pairs.partners[*node].filter(|&old| origins[old] != 0) else { continue };
        let address = origins[old] as usize;
        match (&base.nodes[old], &new.nodes[*node]) {
            // A module that the new top level has not required may still be in use.
            (Node::Table(old), Node::Table(new)) => {
                merge.table(Table(address as u32), old, new, name, *node != MODULES)?
            }
            (Node::Cell(old), Node::Cell(new)) => {
                let live = merge.importer.heap.boxed(address);
                merge
                    .value(live, old, new, || name.clone())?
                    .into_iter()
                    .for_each(|value| merge.importer.heap.set_boxed(address, value));
            }
            _ => {}
        }
    }
    new.table(REGISTRY).map_or(Ok(()), |registry| merge.registry(registry))
}

impl Merge<'_, '_> {
    /// A new item as the base would have it, if it can be there at all.
    fn in_base(&self, new: &Item) -> Option<Item> {
        if let Item::Node(node) = *new { self.pairs.partners[node].map(Item::Node) } else { Some(new.clone()) }
    }

    /// Whether the edit applies to a place that holds `live`; a conflict is noted.
    fn applies(&mut self, live: &[Value], old: &[Item], new: &[Item], name: &dyn Fn() -> String) -> bool {
        let Importer { heap, live: objects, patch, .. } = &mut *self.importer;
        let holds = |items: &[Item], addresses: &[u32]| {
            items.len() == live.len() && items.iter().zip(live).all(|(item, &value)| item.is(value, heap, addresses))
        };
        let untouched = holds(old, self.origins);
        if !untouched && !holds(new, objects) {
            patch.conflicts.push(format!("{} keeps its running value: both the edit and the game changed it", name()));
        }
        untouched
    }

    /// The value for a place that holds `live`, if it is to change.
    fn value(&mut self, live: Value, old: &Item, new: &Item, name: impl Fn() -> String) -> Result<Option<Value>> {
        let one = std::slice::from_ref;
        if self.in_base(new).as_ref() == Some(old) || !self.applies(&[live], one(old), one(new), &name) {
            return Ok(None);
        }
        let value = self.importer.import(new, &name())?;
        self.importer.patch.values.extend(value.map(|_| name()));
        Ok(value)
    }

    fn table(&mut self, table: Table, old: &Contents, new: &Contents, name: &str, removes: bool) -> Result<()> {
        let mut former: HashMap<_, _> = old.fields.iter().map(|(key, value)| (key.clone(), value)).collect();
        let absent = Item::NIL;
        for (key, value) in &new.fields {
            let before = self.in_base(key).and_then(|key| former.remove(&key)).unwrap_or(&absent);
            if self.in_base(value).as_ref() != Some(before) {
                let live_key = self.importer.import(key, name)?;
                self.field(table, live_key, before, value, || path(name, key))?;
            }
        }
        for (key, value) in old.fields.iter().filter(|(key, _)| removes && former.contains_key(key)) {
            let live_key = match *key {
                Item::Node(node) => Some(self.origins[node] as usize)
                    .filter(|&address| address != 0)
                    .map(|address| Value::object(self.importer.heap.header(address).tag(), address)),
                _ => self.importer.import(key, name)?,
            };
            self.field(table, live_key, value, &Item::NIL, || path(name, key))?;
        }
        self.sequence(table, &old.items, &new.items, name)?;
        let meta = self.importer.heap.metatable(table.into()).map_or(Value::NIL, Value::from);
        if let Some(meta) = self.value(meta, &old.meta, &new.meta, || format!("the metatable of {name}"))? {
            self.importer.heap.set_metatable(table, meta.as_table());
        }
        Ok(())
    }

    fn field(
        &mut self,
        table: Table,
        key: Option<Value>,
        old: &Item,
        new: &Item,
        name: impl Fn() -> String,
    ) -> Result<()> {
        let Some(key) = key else { return Ok(()) };
        match self.value(self.importer.heap.get(table, key), old, new, name)? {
            Some(value) if key.tag == Tag::SYMBOL => self.importer.heap.set_keyed(table, key, value, true),
            Some(value) => self.importer.heap.set(table, key, value),
            None => Ok(()),
        }
    }

    /// A sequence changes as a whole or not at all: half of an edit would leave it neither old nor new.
    fn sequence(&mut self, table: Table, old: &[Item], new: &[Item], name: &str) -> Result<()> {
        if new.iter().map(|item| self.in_base(item)).eq(old.iter().cloned().map(Some)) {
            return Ok(());
        }
        let live: Vec<_> = self.importer.heap.items(table).iter().map(|item| item.get()).collect();
        if self.applies(&live, old, new, &|| name.into()) {
            let values = new.iter().map(|item| Ok(self.importer.import(item, name)?.unwrap_or(Value::NIL)));
            let mut values = values.collect::<Result<Vec<_>>>()?;
            values.resize(values.len().max(old.len()), Value::NIL);
            self.importer.heap.set_items(table, 0, values.into_iter())?;
            self.importer.patch.values.push(name.into());
        }
        Ok(())
    }

    /// What the host keeps under handles that the live VM knows nothing of yet.
    fn registry(&mut self, new: &Contents) -> Result<()> {
        let registry = self.importer.heap.registry();
        for (key, value) in &new.fields {
            let Some(key) = key.as_plain().filter(|&key| self.importer.heap.get(registry, key).is_nil()) else {
                continue;
            };
            let value = self.importer.import(value, "the data of a new handle")?;
            self.importer.heap.set(registry, key, value.unwrap_or(Value::NIL))?;
        }
        Ok(())
    }
}
