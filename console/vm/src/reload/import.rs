//! Makes values of the new top level in the live heap. What the live heap has already is shared, not made again.

use super::Patch;
use super::graph::{Graph, Item, Node};
use crate::proto::Chunk;
use crate::value::Tag;
use crate::{Heap, Result, Table, Value};
use hashbrown::HashMap;
use std::sync::Arc;

pub struct Importer<'a> {
    pub heap: &'a mut Heap,
    pub graph: &'a Graph,
    /// The live object of each node; 0 if it has none yet.
    pub live: Vec<u32>,
    /// The objects made here.
    pub made: Vec<usize>,
    pub patch: Patch,
    /// Nodes whose object is still empty.
    unfilled: Vec<usize>,
    /// The main function of each chunk that has been loaded, by file and fingerprint.
    loaded: HashMap<(String, u64), usize>,
}

impl<'a> Importer<'a> {
    pub fn new(heap: &'a mut Heap, graph: &'a Graph, live: Vec<u32>) -> Self {
        let (made, patch, unfilled, loaded) = Default::default();
        Self { heap, graph, live, made, patch, unfilled, loaded }
    }

    /// The live value for `item`, which the variable `name` is to get; none if it cannot be made.
    pub fn import(&mut self, item: &Item, name: &str) -> Result<Option<Value>> {
        let value = self.shell(item, name)?;
        let mut filled = Vec::new();
        while let Some(node) = self.unfilled.pop() {
            self.fill(node, name)?;
            filled.push(node);
        }
        // A metatable must be whole when it is set, or its `__gc` would be missed.
        for node in filled {
            if let Some(&Item::Node(meta)) = self.graph.table(node).map(|table| &table.meta) {
                self.heap.set_metatable(Table(self.live[node]), Some(Table(self.live[meta])));
            }
        }
        Ok(value)
    }

    /// A closure of function number `proto` of `chunk`, whose upvalues are still to be set.
    pub fn new_closure(&mut self, chunk: &Arc<Chunk>, proto: usize) -> Result<usize> {
        let version = (chunk.file.clone(), chunk.main().fingerprint);
        let main = match self.loaded.get(&version) {
            Some(&main) => main,
            None => {
                let globals = self.heap.globals().into();
                self.heap.load(chunk, globals)?.address()
            }
        };
        self.loaded.insert(version, main);
        self.heap.sibling_closure(main, proto)
    }

    fn shell(&mut self, item: &Item, name: &str) -> Result<Option<Value>> {
        let node = match item {
            Item::Plain(..) => return Ok(item.as_plain()),
            Item::Text(bytes) => return self.heap.intern(bytes).map(|text| Some(text.into())),
            Item::Lost(why) => return Ok(self.give_up(name, why)),
            &Item::Node(node) => node,
        };
        if self.live[node] == 0 {
            let address = match &self.graph.nodes[node] {
                Node::Table(table) => self.heap.new_table(table.items.len(), table.fields.len())?.0 as usize,
                Node::Closure { chunk, proto, .. } => self.new_closure(chunk, *proto)?,
                Node::Cell(_) => self.heap.new_members(Tag::BOX, 1, 0)?.address(),
                Node::Opaque => return Ok(self.give_up(name, "a running coroutine or iterator cannot be copied")),
            };
            self.live[node] = address as u32;
            self.made.push(address);
            self.unfilled.push(node);
        }
        let address = self.live[node] as usize;
        Ok(Some(Value::object(self.heap.header(address).tag(), address)))
    }

    fn give_up(&mut self, name: &str, why: &str) -> Option<Value> {
        self.patch.stale.push(format!("{name} needs a restart: {why}"));
        None
    }

    fn part(&mut self, item: &Item, name: &str) -> Result<Value> {
        Ok(self.shell(item, name)?.unwrap_or(Value::NIL))
    }

    fn fill(&mut self, node: usize, name: &str) -> Result<()> {
        let address = self.live[node] as usize;
        match &self.graph.nodes[node] {
            Node::Table(contents) => {
                let table = Table(address as u32);
                let items = contents.items.iter().map(|item| self.part(item, name)).collect::<Result<Vec<_>>>()?;
                self.heap.set_items(table, 0, items.into_iter())?;
                for (key, value) in &contents.fields {
                    let (key, value) = (self.part(key, name)?, self.part(value, name)?);
                    if !key.is_nil() {
                        self.heap.set_keyed(table, key, value, key.tag == Tag::SYMBOL)?;
                    }
                }
                self.part(&contents.meta, name)?;
            }
            Node::Closure { cells, .. } => {
                for (index, &cell) in cells.iter().enumerate() {
                    let cell = self.part(&Item::Node(cell), name)?.address();
                    self.heap.set_upvalue(address, index, cell);
                }
            }
            Node::Cell(item) => {
                let value = self.part(item, name)?;
                self.heap.set_boxed(address, value);
            }
            Node::Opaque => {}
        }
        Ok(())
    }

    /// The live object of each node, and the report.
    pub fn finish(mut self) -> (Vec<u32>, Patch) {
        for ((file, local), node) in self.graph.locals.iter().filter(|(_, node)| self.live[*node] != 0) {
            self.heap.watch_file_local(file, local, self.live[*node] as usize);
        }
        self.patch.stale.dedup();
        (self.live, self.patch)
    }
}
