//! Finds each function of an old version of a file in the new one.

use crate::Heap;
use crate::opcode::Op;
use crate::proto::{Chunk, Proto};
use hashbrown::{HashMap, HashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most functions of one name that are each compared with each other.
const MAX_COMPARED: usize = 200;

/// The newest chunk of each file, and how the functions of older ones map to it.
pub struct Versions {
    newest: HashMap<String, Arc<Chunk>>,
    /// By the old chunk's file and fingerprint.
    successors: HashMap<(String, u64), Vec<Option<usize>>>,
    changed: BTreeSet<String>,
}

impl Versions {
    pub fn new(scratch: &Heap) -> Self {
        let files = scratch.state.units.by_start.values().map(|unit| &unit.chunk).filter(|chunk| chunk.is_file);
        let newest = files.map(|chunk| (chunk.file.clone(), chunk.clone())).collect();
        Self { newest, successors: HashMap::new(), changed: BTreeSet::new() }
    }

    /// The chunk that replaces `old`, if its file has changed.
    pub fn replacement(&self, old: &Chunk) -> Option<Arc<Chunk>> {
        self.newest
            .get(&old.file)
            .filter(|new| old.is_file && new.main().fingerprint != old.main().fingerprint)
            .cloned()
    }

    /// The number, in the newest version of its file, of function number `proto` of `old`.
    pub fn successor(&mut self, old: &Chunk, proto: usize) -> Option<usize> {
        let Some(new) = self.replacement(old) else { return Some(proto) };
        self.successors.entry((old.file.clone(), old.main().fingerprint)).or_insert_with(|| match_protos(old, &new))
            [proto]
    }

    /// Notes that the program goes from function `old` to function `new` of `chunk`.
    pub fn note_swap(&mut self, old: &Proto, chunk: &Chunk, new: &Proto) {
        if old.fingerprint != new.fingerprint {
            self.changed.insert(chunk.function_name(new));
        }
    }

    pub fn changed_functions(self) -> Vec<String> {
        self.changed.into_iter().collect()
    }
}

/// Functions with names are looked for in the whole file, and the others among the children of their parent.
fn match_protos(old: &Chunk, new: &Chunk) -> Vec<Option<usize>> {
    let mut successors = vec![None; old.protos.len()];
    successors[old.protos.len() - 1] = Some(new.protos.len() - 1);
    let mut by_name: HashMap<&str, [Vec<usize>; 2]> = HashMap::new();
    for (side, chunk) in [old, new].into_iter().enumerate() {
        for (index, proto) in chunk.protos.iter().enumerate() {
            proto.name.iter().for_each(|name| by_name.entry(name).or_default()[side].push(index));
        }
    }
    by_name.into_values().for_each(|group| match_group([old, new], group, &mut successors));
    // A parent comes after its children, so backwards it is matched first.
    for parent in (0..old.protos.len()).rev() {
        if let Some(successor) = successors[parent] {
            match_group(
                [old, new],
                [anonymous_children(old, parent), anonymous_children(new, successor)],
                &mut successors,
            );
        }
    }
    successors
}

fn ops(chunk: &Chunk, proto: usize) -> impl Iterator<Item = Op> {
    chunk.code_of(&chunk.protos[proto]).iter().map(|coded| coded.op)
}

fn anonymous_children(chunk: &Chunk, parent: usize) -> Vec<usize> {
    let children = ops(chunk, parent)
        .filter_map(|op| if let Op::Closure { proto, .. } = op { Some(proto as usize) } else { None });
    children.filter(|&child| chunk.protos[child].name.is_none()).collect()
}

/// Matches functions that no name tells apart: the unchanged ones, then the rest in order if none came or went, and
/// otherwise those that clearly resemble each other. A wrong guess would be worse than none.
fn match_group([old, new]: [&Chunk; 2], [mut olds, mut news]: [Vec<usize>; 2], successors: &mut [Option<usize>]) {
    let mut unchanged: HashMap<u64, Vec<usize>> = HashMap::new();
    news.iter().rev().for_each(|&index| unchanged.entry(new.protos[index].fingerprint).or_default().push(index));
    olds.retain(|&index| {
        successors[index] = unchanged.get_mut(&old.protos[index].fingerprint).and_then(Vec::pop);
        successors[index].is_none()
    });
    let unmatched: HashSet<_> = unchanged.into_values().flatten().collect();
    news.retain(|index| unmatched.contains(index));
    if olds.len() == news.len() {
        return olds.into_iter().zip(news).for_each(|(old, new)| successors[old] = Some(new));
    }
    let described = |chunk, group: Vec<usize>| {
        group.into_iter().take(MAX_COMPARED).map(|index| (index, words(chunk, index))).collect::<Vec<_>>()
    };
    let (olds, news) = (described(old, olds), described(new, news));
    let mut scores = Vec::new();
    for (old, old_words) in &olds {
        for (new, new_words) in &news {
            let shared = old_words.intersection(new_words).count();
            scores.push((100 * 2 * shared / (old_words.len() + new_words.len()).max(1), *old, *new));
        }
    }
    scores.sort_by_key(|&(score, ..)| std::cmp::Reverse(score));
    let mut taken = HashSet::new();
    for (_, old, new) in scores.into_iter().take_while(|&(percent, ..)| percent > 50) {
        if successors[old].is_none() && taken.insert(new) {
            successors[old] = Some(new);
        }
    }
}

/// The names and strings that a function uses.
fn words(chunk: &Chunk, proto: usize) -> HashSet<&[u8]> {
    let Proto { upvalues, locals, .. } = &chunk.protos[proto];
    let mut texts: Vec<_> =
        upvalues.iter().map(|upvalue| upvalue.name).chain(locals.iter().map(|local| local.name)).collect();
    ops(chunk, proto).for_each(|op| op.add_texts(&mut texts));
    texts.into_iter().map(|text| chunk.text(text)).filter(|word| *word != b"_ENV").collect()
}
