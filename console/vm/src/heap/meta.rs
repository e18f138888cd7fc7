//! The roots of the heap, and metatables.

use super::{Heap, Name, Shape};
use crate::value::{TYPE_NAMES, Tag};
use crate::{Result, Str, Table, Value};

/// How many `__index` tables a lookup may follow at no extra cost.
pub const FREE_HOPS: usize = 3;

/// The first roots. The metatable of each type follows them, and then that of each class of handles.
#[derive(Clone, Copy)]
pub enum Root {
    Globals,
    Registry,
    Loaded,
    Package,
    MainThread,
}

const TYPES: usize = Root::MainThread as usize + 1;
const CLASSES: usize = TYPES + TYPE_NAMES.len();

/// The root that holds the metatable of a value other than a table.
#[inline]
fn metatable_root(value: Value) -> usize {
    value.as_handle().map_or(TYPES + value.type_index(), |handle| CLASSES + usize::from(handle.class))
}

impl Heap {
    pub(super) fn create_roots(&mut self) -> Result<()> {
        let tables = (0..Root::MainThread as usize).map(|_| self.new_dict().map(Value::from));
        self.state.roots = tables.collect::<Result<_>>()?;
        self.state.roots.resize(CLASSES, Value::NIL);
        Ok(())
    }

    #[inline]
    pub(crate) fn root(&self, root: Root) -> Value {
        self.state.roots[root as usize]
    }

    pub(crate) fn root_table(&self, root: Root) -> Table {
        Table(self.root(root).bits as u32)
    }

    /// The global variables.
    pub fn globals(&self) -> Table {
        self.root_table(Root::Globals)
    }

    /// A table that Lua cannot reach, in which the host keeps values alive.
    pub fn registry(&self) -> Table {
        self.root_table(Root::Registry)
    }

    /// The metatable of any value.
    #[inline(always)]
    pub fn metatable(&self, value: Value) -> Option<Table> {
        match value.as_table() {
            Some(table) => Some(Table(self.table(table).meta)).filter(|meta| meta.0 != 0),
            None => self.state.roots.get(metatable_root(value))?.as_table(),
        }
    }

    /// The field `name` of the metatable of `value`, or nil. `name` is one of [`Name`]'s.
    #[inline(always)]
    pub fn metamethod(&self, value: Value, name: Str) -> Value {
        self.metatable(value).map_or(Value::NIL, |meta| self.get_symbol(meta, name))
    }

    /// Sets or removes the metatable of `table`.
    #[inline]
    pub fn set_metatable(&mut self, table: Table, meta: Option<Table>) {
        let finalized = meta.is_some_and(|meta| !self.get_symbol(meta, Name::GC).is_nil());
        let header = self.table_mut(table);
        let shape = header.shape;
        header.meta = meta.map_or(0, |meta| meta.0);
        if finalized && !shape.has(Shape::FINALIZABLE) {
            header.shape.0 |= Shape::FINALIZABLE;
            self.state.finalizable.push(table.0);
        }
        if shape.has(Shape::WATCHED) {
            self.caches.forget_inherited();
        }
    }

    /// Sets the metatable of a table, or of all values of any other value's type or class.
    pub(crate) fn set_any_metatable(&mut self, value: Value, meta: Option<Table>) {
        if let Some(table) = value.as_table() {
            return self.set_metatable(table, meta);
        }
        let (roots, root) = (&mut self.state.roots, metatable_root(value));
        roots.resize(roots.len().max(root + 1), Value::NIL);
        roots[root] = meta.map_or(Value::NIL, Value::from);
    }

    /// The name of the type of `value` for a message: its metatable's `__name`, if it has one.
    pub fn kind_name(&self, value: Value) -> String {
        let name =
            self.metamethod(value, Name::NAME).as_str().filter(|_| matches!(value.tag, Tag::TABLE | Tag::HANDLE));
        name.map_or(value.type_name().into(), |name| self.excerpt(name))
    }

    pub(crate) const EXCERPT: usize = 200;

    /// The start of `text`, for a message whose price does not depend on its length.
    pub(crate) fn excerpt(&self, text: Str) -> String {
        let bytes = self.bytes(text);
        String::from_utf8_lossy(&bytes[..bytes.len().min(Self::EXCERPT)]).into_owned()
    }
}
