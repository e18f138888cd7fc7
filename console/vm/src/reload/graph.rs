//! A copy of all that globals, modules and file-level locals lead to, which stays as it is while the program runs.

use crate::heap::Root;
use crate::opcode::Op;
use crate::proto::{Chunk, FileLocal};
use crate::value::Tag;
use crate::{Error, Handle, Heap, Result, Str, Table, Value};
use hashbrown::HashMap;
use std::sync::Arc;

/// A value. Objects are indexes into the graph's nodes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Item {
    Plain(u8, u64),
    Text(Arc<[u8]>),
    Node(usize),
    /// A handle that the host could not bring over, and why.
    Lost(Arc<str>),
}

impl Item {
    pub const NIL: Self = Self::plain(Value::NIL);

    pub const fn plain(value: Value) -> Self {
        Self::Plain(value.tag.0, value.bits)
    }

    pub fn as_plain(&self) -> Option<Value> {
        if let Self::Plain(tag, bits) = *self { Some(Value { tag: Tag(tag), bits }) } else { None }
    }

    pub fn as_handle(&self) -> Option<Handle> {
        self.as_plain()?.as_handle()
    }

    /// Whether `value` is this, given the address that each node has in `heap`.
    pub fn is(&self, value: Value, heap: &Heap, addresses: &[u32]) -> bool {
        match self {
            Self::Text(bytes) => value.as_str().is_some_and(|text| heap.bytes(text) == &bytes[..]),
            Self::Node(node) => value.is_object() && value.bits == addresses[*node].into(),
            _ => *self == Self::plain(value),
        }
    }
}

#[derive(Clone)]
pub struct Contents {
    pub items: Vec<Item>,
    pub fields: Vec<(Item, Item)>,
    pub meta: Item,
}

#[derive(Clone)]
pub enum Node {
    Table(Contents),
    Closure {
        chunk: Arc<Chunk>,
        proto: usize,
        cells: Vec<usize>,
    },
    Cell(Item),
    /// A coroutine or an iterator, which cannot be copied.
    Opaque,
}

#[derive(Clone, Default)]
pub struct Graph {
    /// The first are the globals, the modules and the registry.
    pub nodes: Vec<Node>,
    /// The node of each file-level local's box, by file.
    pub locals: Vec<((String, FileLocal), usize)>,
    /// The modules that were first required after the top level had run.
    pub late_modules: Vec<String>,
}

pub const GLOBALS: usize = 0;
pub const MODULES: usize = 1;
pub const REGISTRY: usize = 2;

/// A graph that is being filled in. An object that has an address but no node yet waits its turn.
struct Capture<'h> {
    heap: &'h Heap,
    graph: Graph,
    addresses: Vec<u32>,
    seen: HashMap<u32, usize>,
}

impl Graph {
    /// The graph of `heap`, and the address of each of its nodes there.
    pub fn capture(heap: &Heap) -> (Self, Vec<u32>) {
        let mut capture = Capture::new(heap, Self::default(), Vec::new());
        for root in [Root::Globals, Root::Loaded, Root::Registry] {
            capture.item(heap.root(root));
        }
        capture.finish()
    }

    pub fn table(&self, node: usize) -> Option<&Contents> {
        if let Node::Table(contents) = &self.nodes[node] { Some(contents) } else { None }
    }

    /// Refuses an edit after which a module returns nothing in place of its table: its file is most likely cut short.
    pub fn check_modules(&self, new: &Self) -> Result<()> {
        let [old, new] = [self, new].map(|graph| graph.table(MODULES).map_or(&[][..], |modules| &modules.fields));
        let emptied = new.iter().filter(|(_, module)| *module == Item::plain(true.into()));
        match emptied
            .map(|(name, _)| name)
            .find(|&name| old.iter().any(|old| matches!(old, (same, Item::Node(_)) if same == name)))
        {
            Some(Item::Text(name)) => {
                Err(Error::new(format!("module '{}' no longer returns anything", String::from_utf8_lossy(name))))
            }
            _ => Ok(()),
        }
    }

    /// Replaces each handle with what `carry` gives for it. Those in the registry come last.
    pub fn carry_handles(&mut self, mut carry: impl FnMut(Handle) -> Result<Handle, String>) {
        let mut carried = HashMap::new();
        let mut replace = |item: &mut Item| {
            if let Some(handle) = item.as_handle() {
                let live = || carry(handle).map_or_else(|why| Item::Lost(why.into()), |live| Item::plain(live.into()));
                *item = carried.entry(handle).or_insert_with(live).clone();
            }
        };
        let (roots, others) = self.nodes.split_at_mut(REGISTRY + 1);
        let (named, registry) = roots.split_at_mut(REGISTRY);
        for node in named.iter_mut().chain(others).chain(registry) {
            match node {
                Node::Table(Contents { items, fields, .. }) => {
                    items
                        .iter_mut()
                        .chain(fields.iter_mut().flat_map(|(key, value)| [key, value]))
                        .for_each(&mut replace);
                }
                Node::Cell(item) => replace(item),
                _ => {}
            }
        }
    }
}

impl Heap {
    /// Adds the module `name`, whose `file` has just run, to the base if one is kept.
    pub(crate) fn extend_base(&mut self, name: Str, file: Str) {
        let Some(base) = self.state.watched.base.take() else { return };
        let mut capture = Capture::new(self, Arc::unwrap_or_clone(base), self.state.watched.origins.to_vec());
        let shown = self.excerpt(name);
        if !capture.graph.late_modules.contains(&shown) {
            capture.graph.late_modules.push(shown);
        }
        capture.field(MODULES, self.bytes(name), self.get(self.root_table(Root::Loaded), name.into()));
        let units = self.state.units.by_start.values();
        for chunk in units.map(|unit| &unit.chunk).filter(|chunk| chunk.file.as_bytes() == self.bytes(file)) {
            for coded in chunk.code_of(chunk.main()) {
                if let Op::SetGlobal { name, .. } = coded.op {
                    capture.field(GLOBALS, chunk.text(name), self.get_field(self.globals(), &chunk.texts.string(name)));
                }
            }
        }
        let (graph, origins) = capture.finish();
        self.set_base(graph, origins);
    }
}

impl<'h> Capture<'h> {
    fn new(heap: &'h Heap, graph: Graph, addresses: Vec<u32>) -> Self {
        Self { heap, graph, seen: addresses.iter().copied().zip(0..).collect(), addresses }
    }

    fn node(&mut self, address: usize) -> usize {
        *self.seen.entry(address as u32).or_insert_with(|| {
            self.addresses.push(address as u32);
            self.addresses.len() - 1
        })
    }

    fn item(&mut self, value: Value) -> Item {
        match value.as_str() {
            Some(text) => Item::Text(self.heap.bytes(text).into()),
            None if value.is_object() => Item::Node(self.node(value.address())),
            None => Item::plain(value),
        }
    }

    /// Sets a field of a table that has its node already.
    fn field(&mut self, table: usize, name: &[u8], value: Value) {
        let (key, value) = (Item::Text(name.into()), self.item(value));
        if let Node::Table(Contents { fields, .. }) = &mut self.graph.nodes[table] {
            fields.retain(|(other, _)| *other != key);
            fields.push((key, value));
        }
    }

    fn finish(mut self) -> (Graph, Vec<u32>) {
        let locals = self.heap.file_locals().into_iter();
        self.graph.locals = locals.map(|(file, local, cell)| ((file.into(), local.clone()), self.node(cell))).collect();
        while let Some(&address) = self.addresses.get(self.graph.nodes.len()) {
            let node = self.copy(address as usize);
            self.graph.nodes.push(node);
        }
        (self.graph, self.addresses)
    }

    fn copy(&mut self, address: usize) -> Node {
        let heap = self.heap;
        match heap.header(address).tag() {
            Tag::TABLE => {
                let table = Table(address as u32);
                let items = heap.items(table).iter().map(|item| self.item(item.get())).collect();
                let fields =
                    heap.fields_from(table, 0).map(|(_, key, value)| (self.item(key), self.item(value))).collect();
                let meta = heap.metatable(table.into()).map_or(Item::NIL, |meta| self.item(meta.into()));
                Node::Table(Contents { items, fields, meta })
            }
            Tag::CLOSURE => {
                let (unit, proto) = heap.proto_of(address);
                let cells = (0..heap.closure(address).upvalues()).map(|index| self.node(heap.upvalue(address, index)));
                Node::Closure { chunk: unit.chunk.clone(), proto, cells: cells.collect() }
            }
            Tag::BOX => Node::Cell(self.item(heap.boxed(address))),
            _ => Node::Opaque,
        }
    }
}
