//! Decides which object of the new top level is which of the old: those that the same names lead to.

use super::graph::{Contents, GLOBALS, Graph, Item, MODULES, Node};
use super::matching::Versions;
use crate::{Handle, Value};
use hashbrown::HashMap;
use std::hash::BuildHasher;

pub struct Pairs {
    /// The base's node for each new one.
    pub partners: Vec<Option<usize>>,
    /// The new nodes that have a partner, nearest to the roots first, each with its name.
    pub order: Vec<(usize, String)>,
    /// The base's handle for each new one.
    pub handles: HashMap<Handle, Handle>,
}

impl Pairs {
    /// The live object for each new node, given that for each of the base; 0 for none.
    pub fn live_objects(&self, origins: &[u32]) -> Vec<u32> {
        self.partners.iter().map(|partner| partner.map_or(0, |partner| origins[partner])).collect()
    }
}

/// The name of `key` in the table named `table`.
pub fn path(table: &str, key: &Item) -> String {
    match (key, key.as_plain().and_then(Value::as_int)) {
        (Item::Text(name), _) if table.is_empty() => String::from_utf8_lossy(name).into(),
        (Item::Text(name), _) => format!("{table}.{}", String::from_utf8_lossy(name)),
        (_, Some(index)) => format!("{table}[{index}]"),
        _ => format!("an entry of {table}"),
    }
}

struct Pairing<'g> {
    base: &'g Graph,
    new: &'g Graph,
    pairs: Pairs,
    /// Nodes of the base and new ones that lie in the same place, one step further from the roots.
    candidates: Vec<(usize, usize, String)>,
}

pub fn pair(base: &Graph, new: &Graph, versions: &mut Versions) -> Pairs {
    let mut candidates = vec![(GLOBALS, GLOBALS, String::new()), (MODULES, MODULES, String::new())];
    let base_locals: HashMap<_, _> = base.locals.iter().map(|(name, node)| (name, *node)).collect();
    candidates.extend(
        new.locals.iter().filter_map(|(name, node)| Some((*base_locals.get(name)?, *node, name.1.name.clone()))),
    );
    let pairs = Pairs { partners: vec![None; new.nodes.len()], order: Vec::new(), handles: HashMap::new() };
    let (mut pairing, mut taken) = (Pairing { base, new, pairs, candidates }, vec![false; base.nodes.len()]);
    while !pairing.candidates.is_empty() {
        // With `scene = menu` changed to `scene = play`, each table must stay itself: the likest go first.
        let mut level = std::mem::take(&mut pairing.candidates);
        level.sort_by_cached_key(|&(old, fresh, _)| std::cmp::Reverse(likeness(base.table(old), new.table(fresh))));
        for (old, fresh, name) in level {
            if !taken[old] && pairing.pairs.partners[fresh].is_none() && pairing.expand(old, fresh, &name, versions) {
                (taken[old], pairing.pairs.partners[fresh]) = (true, Some(old));
                pairing.pairs.order.push((fresh, name));
            }
        }
    }
    pairing.pairs
}

/// A hash of each entry of a table, in which all objects count as the same.
fn outline(table: &Contents) -> impl Iterator<Item = u64> {
    let blurred = |item| Some(item).filter(|item: &&Item| !matches!(item, Item::Node(_)) && item.as_handle().is_none());
    let hash = |entry| foldhash::fast::FixedState::default().hash_one(entry);
    let items = table.items.iter().map(move |item| hash((None, blurred(item))));
    items.chain(table.fields.iter().map(move |(key, value)| hash((blurred(key), blurred(value)))))
}

/// The share of entries that two tables have in common, in thousandths.
fn likeness(old: Option<&Contents>, new: Option<&Contents>) -> usize {
    const COMPARED: usize = 256;
    let (Some(old), Some(new)) = (old, new) else { return 1000 };
    let (old, new): (Vec<_>, Vec<_>) = (outline(old).take(COMPARED).collect(), outline(new).take(COMPARED).collect());
    if old == new {
        1000
    } else {
        999 * new.iter().filter(|entry| old.contains(entry)).count() / old.len().max(new.len())
    }
}

impl Pairing<'_> {
    /// Offers what two nodes hold as candidates, if they can be the same object.
    fn expand(&mut self, old: usize, new: usize, name: &str, versions: &mut Versions) -> bool {
        match (&self.base.nodes[old], &self.new.nodes[new]) {
            (Node::Table(old), Node::Table(new)) => {
                let old_fields: HashMap<_, _> = old.fields.iter().map(|(key, value)| (key, value)).collect();
                for (key, value) in new.fields.iter().filter(|(key, _)| !matches!(key, Item::Node(_))) {
                    old_fields.get(key).into_iter().for_each(|old| self.offer(old, value, || path(name, key)));
                }
                self.offer(&old.meta, &new.meta, || format!("the metatable of {name}"));
                self.offer_items(&old.items, &new.items, name);
            }
            (
                Node::Closure { chunk: old_chunk, proto: old, cells: old_cells },
                Node::Closure { chunk, proto, cells },
            ) => {
                if old_chunk.file != chunk.file || versions.successor(old_chunk, *old) != Some(*proto) {
                    return false;
                }
                for (upvalue, &cell) in chunk.protos[*proto].upvalues.iter().zip(cells) {
                    let same = old_chunk.same_upvalue(&old_chunk.protos[*old], chunk, upvalue);
                    self.candidates
                        .extend(same.map(|index| (old_cells[index], cell, chunk.texts.string(upvalue.name))));
                }
            }
            (Node::Cell(old), Node::Cell(new)) => self.offer(old, new, || name.into()),
            (Node::Opaque, Node::Opaque) => {}
            _ => return false,
        }
        true
    }

    fn offer(&mut self, old: &Item, new: &Item, name: impl FnOnce() -> String) {
        if let (&Item::Node(old), &Item::Node(new)) = (old, new) {
            self.candidates.push((old, new, name()));
        } else if let Some((old, new)) =
            old.as_handle().zip(new.as_handle()).filter(|(old, new)| old.class == new.class)
        {
            self.pairs.handles.entry(new).or_insert(old);
        }
    }

    /// Items that look the same go together wherever they are. The others do too, in order, if none came or went.
    fn offer_items(&mut self, old: &[Item], new: &[Item], name: &str) {
        let look = |graph: &Graph, item: &Item| match *item {
            Item::Node(node) => Some(graph.table(node).map_or(0, |table| outline(table).fold(1, u64::wrapping_add))),
            _ => item.as_handle().map(|handle| handle.class.into()),
        };
        let mut waiting: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, item) in old.iter().enumerate().rev() {
            look(self.base, item).into_iter().for_each(|look| waiting.entry(look).or_default().push(index));
        }
        let looks = new.iter().enumerate().filter_map(|(index, item)| Some((index, look(self.new, item)?)));
        let (mut found, mut changed) = (Vec::new(), Vec::new());
        for (index, look) in looks {
            match waiting.get_mut(&look).and_then(Vec::pop) {
                Some(twin) => found.push((twin, index)),
                None => changed.push(index),
            }
        }
        let mut left: Vec<_> = waiting.into_values().flatten().collect();
        left.sort_unstable();
        if left.len() == changed.len() {
            found.extend(left.into_iter().zip(changed));
        }
        found.into_iter().for_each(|(from, to)| self.offer(&old[from], &new[to], || format!("{name}[{}]", to + 1)));
    }
}
