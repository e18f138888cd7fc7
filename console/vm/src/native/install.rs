//! Numbers the natives of a VM, and puts them into its tables.

use super::{Action, Context, Library, Native, Role};
use crate::exec::Builtin;
use crate::heap::Root;
use crate::value::Tag;
use crate::{Handle, Heap, Name, Result, Table, Value};
use hashbrown::HashMap;

/// Every native of a VM. A native as a value is an index into this.
pub struct Natives {
    list: Vec<&'static Native>,
    libraries: Vec<&'static Library>,
    by_name: HashMap<String, usize>,
    /// By index, the handlers of those that have their own.
    pub builtins: Vec<Option<Builtin>>,
    /// `next` and the iterator of `ipairs`, which a generic `for` runs without a call.
    pub next: Value,
    pub ipairs_step: Value,
    /// The frame that closes a variable after an error.
    pub unwind: Value,
}

fn as_value(index: usize) -> Value {
    Value::object(Tag::NATIVE, index)
}

impl Natives {
    pub fn new(libraries: &[&'static Library]) -> Self {
        let list: Vec<_> = libraries.iter().flat_map(|library| library.natives).collect();
        let names = list.iter().enumerate().map(|(index, native)| (native.qualified_name(), index));
        let by_name: HashMap<_, _> = names.collect();
        let [next, ipairs_step, unwind] = ["next", "ipairs_step", "unwind"].map(|name| as_value(by_name[name]));
        let builtins = list.iter().map(|native| Builtin::named(&native.qualified_name())).collect();
        Self { list, libraries: libraries.into(), by_name, builtins, next, ipairs_step, unwind }
    }

    /// Whether `name` is a built-in global.
    pub fn has_global(&self, name: &str) -> bool {
        let mut modules = self.libraries.iter().filter(|library| library.class.is_none());
        modules.any(|library| match library.name {
            "" => library.natives.iter().any(|native| native.name == name && !native.hidden),
            module => module == name,
        })
    }

    pub fn find(&self, name: &str) -> Value {
        self.by_name.get(name).map_or(Value::NIL, |&index| as_value(index))
    }

    /// The index of `function`, if it is native.
    #[inline(always)]
    pub fn number(&self, function: Value, heap: &Heap) -> Option<usize> {
        match function.tag {
            Tag::NATIVE => Some(function.address()),
            Tag::BOUND => Some(heap.header(function.address()).extra as usize),
            _ => None,
        }
    }

    /// The declaration of `function`, if it is native.
    #[inline(always)]
    pub fn of(&self, function: Value, heap: &Heap) -> Option<&'static Native> {
        self.list.get(self.number(function, heap)?).copied()
    }
}

/// Makes the tables of `libraries`, which are those that the context's natives were numbered from.
pub fn install(cx: &mut Context, libraries: &[&'static Library]) -> Result<()> {
    let (globals, loaded) = (cx.globals(), cx.root_table(Root::Loaded));
    cx.set_field(loaded, "_G", globals)?;
    let package = cx.root(Root::Package);
    cx.set_field(globals, "package", package)?;
    let natives = libraries.iter().flat_map(|library| library.natives.iter().map(move |native| (library, native)));
    for (index, (library, native)) in natives.enumerate().filter(|(_, (_, native))| !native.hidden) {
        let table = match library.class {
            Some(class) => {
                let meta = class_metatable(cx, class, library.name)?;
                subtable(cx, meta, if native.role == Role::Setter { "__newindex" } else { "__index" })?
            }
            None if library.name.is_empty() => globals,
            None => {
                let module = subtable(cx, globals, library.name)?;
                cx.set_field(loaded, library.name, module).map(|()| module)?
            }
        };
        let value = match (native.role == Role::Constant).then(|| native.start(cx, &mut ()).action()) {
            Some(Action::ReturnOne(constant)) => constant,
            _ => as_value(index),
        };
        cx.set_field(table, native.name, value)?;
    }
    let (string, meta) = (cx.get_field(globals, "string"), cx.new_table(0, 1)?);
    cx.set_field(meta, "__index", string)?;
    cx.set_any_metatable(Name::EMPTY.into(), Some(meta));
    Ok(())
}

/// `table[name]`, made first if it is missing. It is a dictionary, so that no cart pays for a library's shapes.
fn subtable(heap: &mut Heap, table: Table, name: &str) -> Result<Table> {
    if let Some(found) = heap.get_field(table, name).as_table() {
        return Ok(found);
    }
    let made = heap.new_dict()?;
    heap.set_field(table, name, made).map(|()| made)
}

fn class_metatable(heap: &mut Heap, class: u16, name: &'static str) -> Result<Table> {
    let sample = Handle { class, id: 0 }.into();
    if let Some(found) = heap.metatable(sample) {
        return Ok(found);
    }
    let meta = heap.new_table(0, 4)?;
    heap.set_field(meta, "__name", name)?;
    heap.set_field(meta, "__metatable", name)?;
    heap.set_any_metatable(sample, Some(meta));
    Ok(meta)
}
