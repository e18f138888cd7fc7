//! Gives every live closure of a changed file its new body, wherever the program has stored it.

use super::graph::{Item, Node};
use super::import::Importer;
use super::matching::Versions;
use crate::proto::{Chunk, Upvalue};
use crate::value::Tag;
use crate::{Heap, Result};
use hashbrown::HashMap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// What to say of each old function, by its first instruction, if a closure of it is still around afterwards.
#[derive(Default)]
pub struct Outdated(HashMap<u32, String>);

impl Outdated {
    /// The heap must just have been collected.
    pub fn still_in(&self, heap: &Heap) -> BTreeSet<String> {
        let closures = heap.objects().filter(|&(_, tag)| tag == Tag::CLOSURE);
        closures.filter_map(|(address, _)| self.0.get(&heap.closure(address).entry)).cloned().collect()
    }
}

/// `objects` are those that were alive before the merge.
pub fn swap_bodies(importer: &mut Importer, objects: &[(usize, Tag)], versions: &mut Versions) -> Result<Outdated> {
    let twins: HashMap<_, _> =
        importer.live.iter().enumerate().map(|(node, &address)| (address as usize, node)).collect();
    let (mut outdated, mut swapped) = (Outdated::default(), HashMap::new());
    for &(address, _) in objects.iter().filter(|&&(_, tag)| tag == Tag::CLOSURE) {
        let (unit, proto) = importer.heap.proto_of(address);
        let (old_chunk, entry) = (unit.chunk.clone(), importer.heap.closure(address).entry);
        let Some(chunk) = versions.replacement(&old_chunk) else { continue };
        let old = &old_chunk.protos[proto];
        let name = || old_chunk.function_name(old);
        let Some(successor) = versions.successor(&old_chunk, proto) else {
            outdated.0.entry(entry).or_insert_with(|| {
                format!("{} is gone from {}, but is still in use and keeps its old code", name(), chunk.file)
            });
            continue;
        };
        let (new, mut cells) = (&chunk.protos[successor], Vec::new());
        for (index, upvalue) in new.upvalues.iter().enumerate() {
            cells.push(match old_chunk.same_upvalue(old, &chunk, upvalue) {
                Some(kept) => Some(importer.heap.upvalue(address, kept)),
                None => new_cell(importer, &chunk, upvalue, twins.get(&address).map(|&twin| (twin, index)))?,
            });
        }
        if let Some(missing) = cells.iter().position(Option::is_none) {
            let local = chunk.texts.string(new.upvalues[missing].name);
            outdated.0.insert(
                entry,
                format!("{} keeps its old code until it is made again: it did not capture '{local}'", name()),
            );
            continue;
        }
        let closure = importer.new_closure(&chunk, successor)?;
        cells
            .into_iter()
            .flatten()
            .enumerate()
            .for_each(|(index, cell)| importer.heap.set_upvalue(closure, index, cell));
        // As a table key it must hash as before.
        importer.heap.header_mut(closure).serial = importer.heap.header(address).serial;
        swapped.insert(address as u64, closure as u64);
        versions.note_swap(old, &chunk, new);
        if old.fingerprint != new.fingerprint {
            outdated.0.entry(entry).or_insert_with(|| {
                format!("a suspended coroutine is inside {}, and keeps its old code until it returns", name())
            });
        }
    }
    for address in objects.iter().map(|&(address, _)| address).chain(importer.made.iter().copied()) {
        redirect(importer.heap, address, &swapped);
    }
    importer.live.iter_mut().for_each(|live| *live = swapped.get(&u64::from(*live)).map_or(*live, |&new| new as u32));
    Ok(outdated)
}

/// The box for an upvalue that the old body did not have. `twin` is the same closure, and upvalue, at the new top level.
fn new_cell(
    importer: &mut Importer,
    chunk: &Arc<Chunk>,
    upvalue: &Upvalue,
    twin: Option<(usize, usize)>,
) -> Result<Option<usize>> {
    let (graph, name) = (importer.graph, chunk.texts.string(upvalue.name));
    let node = match (chunk.file_local(upvalue), twin.map(|(twin, index)| (&graph.nodes[twin], index))) {
        (Some(local), _) => {
            if let Some(cell) = importer.heap.file_local(chunk, local) {
                return Ok(Some(cell));
            }
            graph.locals.iter().find(|((file, other), _)| *file == chunk.file && other == local).map(|&(_, node)| node)
        }
        (None, Some((Node::Closure { cells, .. }, index))) => cells.get(index).copied(),
        _ if name == "_ENV" => {
            let (cell, globals) = (importer.heap.allocate(Heap::BOX_WORDS)?, importer.heap.globals());
            return Ok(Some(importer.heap.init_box(cell, globals.into()).address()));
        }
        _ => None,
    };
    Ok(node.map(|node| importer.import(&Item::Node(node), &name)).transpose()?.flatten().map(|cell| cell.address()))
}

/// Points the values in the object at `address` to the `swapped` closures.
fn redirect(heap: &mut Heap, address: usize, swapped: &HashMap<u64, u64>) {
    let holds_frames = heap.header(address).tag() == Tag::LIST;
    for slot in heap.value_slots(address) {
        let [tag_word, payload] = heap.words.at_mut::<[u64; 2]>(slot);
        // The function of a suspended frame has a link beside its tag, and must stay the one whose code is running.
        if Tag(*tag_word as u8) == Tag::CLOSURE && !(holds_frames && *tag_word > 0xFF) {
            *payload = swapped.get(payload).copied().unwrap_or(*payload);
        }
    }
}
