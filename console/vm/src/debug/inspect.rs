//! The program's state as a tree, to look at and to edit.

use super::MAX_CALLS;
use crate::heap::Root;
use crate::syntax;
use crate::syntax::ast::{Expr, Literal, Stat};
use crate::value::Tag;
use crate::{Context, Handle, Heap, Table, Value};

/// One step of a path into the state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// The global variables, without the built-in ones.
    Globals,
    /// What each module returned.
    Modules,
    /// The file-level locals of a file.
    File(String),
    /// The variables of a call in progress, counted from the innermost.
    Call(usize),
    /// A variable or a field.
    Name(String),
    /// An integer key.
    Index(i64),
    /// Any other key, by its place in the order of `pairs`.
    Nth(usize),
    /// A table's metatable.
    Metatable,
}

/// One branch or leaf of the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Child {
    /// The step from its parent to it.
    pub key: Key,
    /// Its name.
    pub label: String,
    /// Its value, in short.
    pub value: String,
    /// Whether it has children.
    pub expandable: bool,
    /// The handle that it is.
    pub handle: Option<Handle>,
}

/// Where a value is kept.
#[derive(Clone, Copy)]
pub enum Place {
    Stack(usize),
    Cell(usize),
    Entry(Table, Value),
    Fixed(Value),
}

type Members<'a> = Box<dyn Iterator<Item = (Key, Place)> + 'a>;

fn named<'a>(variables: Vec<(String, Place)>) -> Members<'a> {
    Box::new(variables.into_iter().map(|(name, place)| (Key::Name(name), place)))
}

/// Drops each variable that a later one hides.
fn visible(mut variables: Vec<(String, Place)>) -> Vec<(String, Place)> {
    let mut seen = hashbrown::HashSet::new();
    variables.reverse();
    variables.retain(|(name, _)| name != "_ENV" && !name.starts_with('(') && seen.insert(name.clone()));
    variables.reverse();
    variables
}

impl Heap {
    /// `value` in short, with the first entries of a table. It calls no metamethod and changes nothing.
    pub fn preview(&self, value: Value) -> String {
        const SHOWN: usize = 6;
        let Some(table) = value.as_table() else { return self.glimpse(value) };
        let entries = self.entries(table).zip(1..).take(SHOWN + 1).map(|((key, value), number)| match key.as_str() {
            _ if number > SHOWN as i64 => "...".into(),
            Some(name) => format!("{} = {}", self.excerpt(name), self.glimpse(value)),
            None if key.as_int() == Some(number) => self.glimpse(value),
            None => format!("[{}] = {}", self.glimpse(key), self.glimpse(value)),
        });
        format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
    }

    fn glimpse(&self, value: Value) -> String {
        match (value.tag, value.as_str()) {
            (_, Some(text)) => {
                format!("{:?}{}", self.excerpt(text), if self.bytes(text).len() > Self::EXCERPT { "..." } else { "" })
            }
            (Tag::TABLE, _) => "{...}".into(),
            (Tag::CLOSURE, _) => {
                let (unit, proto) = self.proto_of(value.address());
                format!("function {}", unit.chunk.function_name(&unit.chunk.protos[proto]))
            }
            _ => self.describe(value),
        }
    }

    fn upvalues(&self, closure: usize) -> Vec<(String, Place)> {
        let (unit, proto) = self.proto_of(closure);
        let upvalues = unit.chunk.protos[proto].upvalues.iter().enumerate();
        upvalues
            .map(|(index, upvalue)| (unit.chunk.texts.string(upvalue.name), Place::Cell(self.upvalue(closure, index))))
            .collect()
    }

    pub(super) fn locals_of_file(&self, wanted: impl Fn(&str) -> bool) -> Vec<(String, Place)> {
        let locals = self.file_locals().into_iter().filter(|(file, ..)| wanted(file));
        visible(locals.map(|(_, local, cell)| (local.name.clone(), Place::Cell(cell))).collect())
    }
}

impl Context<'_> {
    pub(super) fn read(&self, place: Place) -> Value {
        match place {
            Place::Stack(address) => self.env.stack.get(address),
            Place::Cell(cell) => self.boxed(cell),
            Place::Entry(table, key) => self.get(table, key),
            Place::Fixed(value) => value,
        }
    }

    /// The upvalues and then the locals of Lua call number `index`.
    pub(super) fn variables(&self, index: usize) -> Vec<(String, Place)> {
        let Some((frame, pc)) = self.frames().filter_map(|frame| Some((frame, frame.pc?))).take(MAX_CALLS).nth(index)
        else {
            return Vec::new();
        };
        let (unit, mut variables) = (self.state.units.at(pc), self.upvalues(frame.function.address()));
        let proto = unit.proto_at(pc);
        let at = (pc - unit.start) as u32 - proto.code.start;
        variables.extend(proto.locals.iter().filter(|local| local.scope.contains(&at)).map(|local| {
            let address = frame.base + local.reg.offset();
            let held = self.env.stack.get(address);
            (
                unit.chunk.texts.string(local.name),
                if held.tag == Tag::BOX { Place::Cell(held.address()) } else { Place::Stack(address) },
            )
        }));
        visible(variables)
    }

    fn members_of(&self, value: Value) -> Members<'_> {
        let Some(table) = value.as_table() else {
            return named(if value.tag == Tag::CLOSURE { visible(self.upvalues(value.address())) } else { Vec::new() });
        };
        let entries = self.entries(table).enumerate().map(move |(number, (key, _))| {
            // A key that is long or is not UTF-8 may have the same excerpt as another.
            let exact = |name| Some(self.excerpt(name)).filter(|shown| shown.as_bytes() == self.bytes(name));
            let step = key.as_str().and_then(exact).map(Key::Name).or(key.as_int().map(Key::Index));
            (step.unwrap_or(Key::Nth(number)), Place::Entry(table, key))
        });
        Box::new(entries.chain(self.metatable(value).map(|meta| (Key::Metatable, Place::Fixed(meta.into())))))
    }

    fn members(&self, path: &[Key]) -> Members<'_> {
        let without_built_ins = |root| -> Members {
            let is_built_in = |key: &Key| matches!(key, Key::Name(name) if self.env.natives.has_global(name));
            Box::new(self.members_of(self.root(root)).filter(move |(key, _)| !is_built_in(key)))
        };
        match path {
            [] => {
                let mut files: Vec<_> = self.file_locals().into_iter().map(|(file, ..)| file.to_owned()).collect();
                files.sort_unstable();
                files.dedup();
                let roots = [Key::Globals].into_iter().chain(files.into_iter().map(Key::File)).chain([Key::Modules]);
                Box::new(roots.map(|key| (key, Place::Fixed(Value::NIL))))
            }
            [Key::Globals] => without_built_ins(Root::Globals),
            [Key::Modules] => without_built_ins(Root::Loaded),
            [Key::File(wanted)] => named(self.locals_of_file(|file| file == wanted)),
            [Key::Call(index)] => named(self.variables(*index)),
            _ => self.members_of(self.place(path).map_or(Value::NIL, |place| self.read(place))),
        }
    }

    fn place(&self, path: &[Key]) -> Option<Place> {
        let (last, parent) = path.split_last().filter(|(_, parent)| !parent.is_empty())?;
        self.members(parent).find(|(key, _)| key == last).map(|(_, place)| place)
    }

    pub(crate) fn children(&self, path: &[Key], limit: usize) -> Vec<Child> {
        let child = |(key, place): (Key, Place)| {
            let label = match (&key, place) {
                (Key::Name(name) | Key::File(name), _) => name.clone(),
                (_, Place::Entry(_, key)) => format!("[{}]", self.glimpse(key)),
                _ => format!("{key:?}").to_lowercase(),
            };
            let (held, is_root) = (self.read(place), path.is_empty());
            let value = if is_root { String::new() } else { self.preview(held) };
            Child {
                key,
                label,
                value,
                expandable: is_root || self.members_of(held).next().is_some(),
                handle: held.as_handle(),
            }
        };
        self.members(path).take(limit).map(child).collect()
    }

    pub(crate) fn edit(&mut self, path: &[Key], text: &str) -> Result<(), String> {
        let place = self.place(path).ok_or("that value is gone")?;
        let value = self.literal(text).ok_or("write a number, a string in quotes, true, false or nil")?;
        match place {
            Place::Stack(address) => self.env.stack.set(address, value),
            Place::Cell(cell) => self.set_boxed(cell, value),
            Place::Entry(table, key) => self.set(table, key, value).map_err(|error| error.to_string())?,
            Place::Fixed(_) => return Err("a metatable cannot be edited".into()),
        }
        Ok(())
    }

    fn literal(&mut self, text: &str) -> Option<Value> {
        let (source, arena) = (format!("return {text}"), bumpalo::Bump::new());
        let tree = syntax::parse(source.as_bytes(), &arena).ok()?;
        match tree.main.body.first()?.kind {
            Stat::Return(&[Expr::Literal(Literal::Const(value))]) => Some(value),
            Stat::Return(&[Expr::Literal(Literal::Text(text))]) => {
                self.new_string(tree.texts.get(text)).ok().map(Value::from)
            }
            _ => None,
        }
    }
}
