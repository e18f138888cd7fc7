//! Where a chunk uses globals and their fields by name, for tools that check a program without running it.

use std::collections::BTreeMap;

use super::ast::{Block, Expr, Function, Literal, Stat, Suffix, Tree, Variable};
use crate::compile::{MAX_SOURCE, without_preamble};

/// One use of a global, or of a method, whose name is plain in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The global and its fields, as `["gfx", "colors", "red"]`, also when reached by way of `local g = gfx`.
    /// For [`Usage::Method`], only the method.
    pub path: Vec<String>,
    /// What is done with it.
    pub usage: Usage,
    /// The first argument of a call, if that is a string literal.
    pub literal: Option<String>,
    /// From 1.
    pub line: u32,
}

/// What a [`Mention`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Takes its value, which may be nil.
    Read,
    /// Calls or indexes it, so it must not be nil.
    Required,
    /// Assigns to it.
    Assigned,
    /// Calls it with a colon, on any value.
    Method,
}

/// Fields deeper than this are not followed.
const MAX_PATH: usize = 4;

/// The chunk's own `_ENV` is the first local declared.
const GLOBALS: u32 = 0;

/// The mentions in a source file, in no set order. It has none if it does not [`compile`](crate::compile()).
pub fn mentions(source: &[u8]) -> Vec<Mention> {
    let arena = bumpalo::Bump::new();
    let text = Some(without_preamble(source)).filter(|text| text.len() <= MAX_SOURCE);
    let Some(Ok(tree)) = &text.map(|text| super::parse(text, &arena)) else { return Vec::new() };
    let mut walker = Walker { tree, aliases: BTreeMap::new(), upvalues: Vec::new(), found: Vec::new() };
    walker.function(tree.main);
    walker.found
}

struct Walker<'a> {
    tree: &'a Tree<'a>,
    /// The locals that were set to a global or one of its fields.
    aliases: BTreeMap<u32, Vec<String>>,
    /// The local that each upvalue of the current function is.
    upvalues: Vec<Option<u32>>,
    found: Vec<Mention>,
}

impl Walker<'_> {
    fn text(&self, expr: &Expr) -> Option<String> {
        let Expr::Literal(Literal::Text(text)) = *expr else { return None };
        Some(self.tree.texts.string(text))
    }

    fn local(&self, variable: Variable) -> Option<u32> {
        match variable {
            Variable::Local(local) => Some(local.0),
            Variable::Upvalue(index) => *self.upvalues.get(usize::from(index))?,
        }
    }

    fn function(&mut self, function: &Function) {
        let upvalues = function.upvalues.iter().map(|&(_, variable)| self.local(variable)).collect();
        let outer = std::mem::replace(&mut self.upvalues, upvalues);
        self.block(function.body);
        self.upvalues = outer;
    }

    fn block(&mut self, block: Block) {
        for statement in block {
            match statement.kind {
                Stat::Call(call) => self.read([&call]),
                Stat::Local { locals, values } => {
                    for (index, value) in values.iter().enumerate() {
                        if let (Some(path), Some(local)) = (self.expr(value, Usage::Read), locals.get(index)) {
                            self.aliases.insert(local.0, path);
                        }
                    }
                }
                Stat::LocalFunction(_, function) => self.function(function),
                Stat::Function { target, function, .. } => {
                    self.expr(target, Usage::Assigned);
                    self.function(function);
                }
                Stat::Assign { targets, values } => {
                    self.read(values);
                    targets.iter().for_each(|target| _ = self.expr(target, Usage::Assigned));
                }
                Stat::Do(body) => self.block(body),
                Stat::If { arms, otherwise } => {
                    arms.iter().for_each(|(condition, body)| self.guarded([condition], body));
                    self.block(otherwise);
                }
                Stat::While(condition, body) | Stat::Repeat(body, condition) => self.guarded([condition], body),
                Stat::NumericFor { range, body, .. } => self.guarded(range, body),
                Stat::GenericFor { values, body, .. } => self.guarded(values, body),
                Stat::Return(values) => self.read(values),
                Stat::Break | Stat::Goto(_) | Stat::Label(_) => {}
            }
        }
    }

    fn guarded<'e>(&mut self, head: impl IntoIterator<Item = &'e Expr<'e>>, body: Block) {
        self.read(head);
        self.block(body);
    }

    fn read<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr<'e>>) {
        exprs.into_iter().for_each(|expr| _ = self.expr(expr, Usage::Read));
    }

    /// Returns the path that the whole expression is, if it is one.
    fn expr(&mut self, expr: &Expr, usage: Usage) -> Option<Vec<String>> {
        match *expr {
            Expr::Variable(variable, _) if usage == Usage::Assigned => _ = self.aliases.remove(&self.local(variable)?),
            Expr::Variable(variable, _) => return self.aliases.get(&self.local(variable)?).cloned(),
            Expr::Global { .. } => return self.suffixed(expr, &[], usage),
            Expr::Suffixed(primary, suffixes) => return self.suffixed(primary, suffixes, usage),
            Expr::Function(function) => self.function(function),
            Expr::Table(entries, _) => {
                self.read(entries.iter().flat_map(|entry| entry.key.iter().chain([&entry.value])))
            }
            Expr::Paren(inner) | Expr::Unary(_, inner, _) => self.read([inner]),
            Expr::Chain(first, links) => self.read(links.iter().map(|link| &link.right).chain([first])),
            Expr::Literal(_) | Expr::Vararg => {}
        }
        None
    }

    fn suffixed(&mut self, primary: &Expr, mut suffixes: &[Suffix], usage: Usage) -> Option<Vec<String>> {
        let mut named = match *primary {
            // Under a local `_ENV`, a name is not a global.
            Expr::Global { env: &Expr::Variable(env, _), name, line } if self.local(env) == Some(GLOBALS) => {
                Some((vec![self.tree.texts.string(name)], line))
            }
            Expr::Global { .. } => None,
            Expr::Variable(_, line) => self.expr(primary, Usage::Read).map(|path| (path, line)),
            _ => self.expr(primary, Usage::Read).and(None),
        };
        if let Some((path, line)) = &mut named {
            while let [Suffix::Index { key, line: key_line }, rest @ ..] = suffixes
                && let Some(field) = self.text(key).filter(|_| path.len() < MAX_PATH)
            {
                path.push(field);
                (*line, suffixes) = (*key_line, rest);
            }
            let literal = match suffixes {
                [Suffix::Call { method: None, arguments: [first, ..], .. }, ..] => self.text(first),
                _ => None,
            };
            let usage = if suffixes.is_empty() { usage } else { Usage::Required };
            self.found.push(Mention { path: path.clone(), usage, literal, line: *line });
        }
        for suffix in suffixes {
            match *suffix {
                Suffix::Index { ref key, .. } => self.read([key]),
                Suffix::Call { method, arguments, line } => {
                    if let Some(name) = method.map(|name| self.tree.texts.string(name)) {
                        let literal = arguments.first().and_then(|first| self.text(first));
                        self.found.push(Mention { path: vec![name], usage: Usage::Method, literal, line });
                    }
                    self.read(arguments);
                }
            }
        }
        named.filter(|_| suffixes.is_empty()).map(|(path, _)| path)
    }
}
