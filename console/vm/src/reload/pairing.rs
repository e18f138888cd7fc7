//! Decides which object of the new top level is which of the old: those that the same names lead to.

use super::graph::{Contents, GLOBALS, Graph, Item, MODULES, Node};
use super::matching::Versions;
use crate::{Handle, Value};
use hashbrown::{HashMap, HashSet};
use std::cmp::Reverse;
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
    /// Paired tables that have objects for keys. Their values wait until those keys have partners.
    keyed: Vec<(&'g Contents, &'g Contents, String)>,
    /// Whether each node of the base has a partner.
    taken: Vec<bool>,
}

/// Whether an item stands for something that the other top level made too, under another number.
fn has_identity(item: &Item) -> bool {
    matches!(item, Item::Node(_)) || item.as_handle().is_some()
}

pub fn pair(base: &Graph, new: &Graph, versions: &mut Versions) -> Pairs {
    let mut candidates = vec![(GLOBALS, GLOBALS, String::new()), (MODULES, MODULES, String::new())];
    let base_locals: HashMap<_, _> = base.locals.iter().map(|(name, node)| (name, *node)).collect();
    candidates.extend(
        new.locals.iter().filter_map(|(name, node)| Some((*base_locals.get(name)?, *node, name.1.name.clone()))),
    );
    let pairs = Pairs { partners: vec![None; new.nodes.len()], order: Vec::new(), handles: HashMap::new() };
    let mut pairing = Pairing { base, new, pairs, candidates, keyed: Vec::new(), taken: vec![false; base.nodes.len()] };
    pairing.settle(versions);
    while !pairing.keyed.is_empty() {
        let keyed = std::mem::take(&mut pairing.keyed);
        keyed.iter().for_each(|(old, new, name)| pairing.offer_keys(old, new, name));
        pairing.settle(versions);
        keyed.iter().for_each(|(old, new, name)| pairing.offer_values(old, new, name, true));
        pairing.settle(versions);
    }
    pairing.pairs
}

/// A hash of each entry of a table, in which all objects count as the same.
fn outline(table: &Contents) -> impl Iterator<Item = u64> {
    let blurred = |item| Some(item).filter(|item: &&Item| !has_identity(item));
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
    /// Pairs the candidates, and all that they lead to.
    fn settle(&mut self, versions: &mut Versions) {
        while !self.candidates.is_empty() {
            // With `scene = menu` changed to `scene = play`, each table must stay itself: the likest go first.
            let mut level = std::mem::take(&mut self.candidates);
            level.sort_by_cached_key(|&(old, new, _)| Reverse(likeness(self.base.table(old), self.new.table(new))));
            for (old, new, name) in level {
                if !self.taken[old] && self.pairs.partners[new].is_none() && self.expand(old, new, &name, versions) {
                    (self.taken[old], self.pairs.partners[new]) = (true, Some(old));
                    self.pairs.order.push((new, name));
                }
            }
        }
    }

    /// A new item as the base has it, if it has it.
    fn in_base(&self, new: &Item) -> Option<Item> {
        match (new, new.as_handle()) {
            (&Item::Node(node), _) => self.pairs.partners[node].map(Item::Node),
            (_, Some(handle)) => self.pairs.handles.get(&handle).map(|&old| Item::plain(old.into())),
            _ => Some(new.clone()),
        }
    }

    /// Offers the values under the same keys: those that are objects, or else the others.
    fn offer_values(&mut self, old: &Contents, new: &Contents, name: &str, under_objects: bool) {
        let old_fields: HashMap<_, _> = old.fields.iter().map(|(key, value)| (key, value)).collect();
        for (key, value) in new.fields.iter().filter(|(key, _)| has_identity(key) == under_objects) {
            if let Some(old) = self.in_base(key).and_then(|key| old_fields.get(&key).copied()) {
                self.offer(old, value, || path(name, key));
            }
        }
    }

    /// Offers the objects that nothing but these keys leads to, as if they were listed.
    fn offer_keys(&mut self, old: &Contents, new: &Contents, name: &str) {
        let keys =
            |table: &Contents| table.fields.iter().map(|(key, _)| key.clone()).filter(has_identity).collect::<Vec<_>>();
        let (mut old, mut new) = (keys(old), keys(new));
        let known: HashSet<_> = new.iter().filter_map(|key| self.in_base(key)).collect();
        old.retain(|key| !known.contains(key));
        new.retain(|key| self.in_base(key).is_none());
        self.offer_items(&old, &new, &format!("the keys of {name}"));
    }

    /// Offers what two nodes hold as candidates, if they can be the same object.
    fn expand(&mut self, old: usize, new: usize, name: &str, versions: &mut Versions) -> bool {
        match (&self.base.nodes[old], &self.new.nodes[new]) {
            (Node::Table(old), Node::Table(new)) => {
                self.offer_values(old, new, name, false);
                if new.fields.iter().any(|(key, _)| has_identity(key)) {
                    self.keyed.push((old, new, name.into()));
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
