//! Resolves names to locals, upvalues and globals, and each `goto` to its label.

use super::ast::{Expr, LabelId, LabelInfo, Local, LocalId, LocalKind, Variable};
use super::parser::Parser;
use super::{Parsed, Problem};
use crate::opcode::Text;

const MAX_LOCALS: usize = 200;
const MAX_UPVALUES: usize = 255;
/// Labels in sight and unresolved jumps are searched one by one, so their number is bounded.
const MAX_LABELS: usize = 2000;

#[derive(Default)]
pub struct Scopes {
    pub locals: Vec<Local>,
    pub labels: Vec<LabelInfo>,
    pub gotos: Vec<LabelId>,
    /// The locals in scope, of all the functions being read.
    active: Vec<(Text, LocalId)>,
    functions: Vec<FunctionScope>,
}

#[derive(Default)]
pub struct FunctionScope {
    line: u32,
    /// Where its locals start among the active ones.
    first_local: usize,
    pub vararg: bool,
    pub loops: u32,
    pub upvalues: Vec<(LocalId, Variable)>,
    labels: Vec<Mark>,
    pending_gotos: Vec<Mark>,
}

/// A label in sight, or a `goto` whose label is still to come.
#[derive(Clone, Copy)]
struct Mark {
    name: Text,
    id: u32,
    line: u32,
    depth: usize,
}

/// What was in scope when a block began.
#[derive(Clone, Copy)]
pub struct BlockStart {
    depth: usize,
    labels: usize,
    pending_gotos: usize,
}

impl Scopes {
    pub fn function(&mut self) -> &mut FunctionScope {
        self.functions.last_mut().expect("the main function is open")
    }

    /// How many locals of the current function are in scope.
    fn depth(&mut self) -> usize {
        self.active.len() - self.function().first_local
    }

    pub fn open_function(&mut self, line: u32) {
        self.functions.push(FunctionScope { line, first_local: self.active.len(), ..Default::default() });
    }

    pub fn open_block(&mut self) -> BlockStart {
        let (depth, function) = (self.depth(), self.function());
        BlockStart { depth, labels: function.labels.len(), pending_gotos: function.pending_gotos.len() }
    }

    pub fn close_block(&mut self, start: BlockStart) {
        let function = self.function();
        function.labels.truncate(start.labels);
        function.pending_gotos[start.pending_gotos..].iter_mut().for_each(|goto| goto.depth = start.depth);
        let kept = function.first_local + start.depth;
        self.active.truncate(kept);
    }

    /// Makes a local that is not in scope yet.
    pub fn declare(&mut self, name: Text, kind: LocalKind) -> LocalId {
        self.locals.push(Local { name, kind, captured: false });
        LocalId(self.locals.len() as u32 - 1)
    }
}

impl<'a> Parser<'a> {
    pub fn activate(&mut self, locals: &[LocalId]) -> Parsed<()> {
        let scopes = &mut self.scopes;
        scopes.active.extend(locals.iter().map(|&id| (scopes.locals[id.0 as usize].name, id)));
        if scopes.depth() > MAX_LOCALS {
            return Err(self.too_many("local variables", MAX_LOCALS, self.scopes.functions.len() - 1));
        }
        Ok(())
    }

    fn too_many(&self, what: &str, limit: usize, function: usize) -> Box<Problem> {
        let place = match self.scopes.functions[function].line {
            0 => "main function".into(),
            line => format!("function at line {line}"),
        };
        self.unexpected(&format!("too many {what} (limit is {limit}) in {place}"))
    }

    pub fn close_function(&mut self) -> Parsed<FunctionScope> {
        let function = self.scopes.functions.pop().expect("a function is open");
        self.scopes.active.truncate(function.first_local);
        let Some(goto) = function.pending_gotos.first() else { return Ok(function) };
        let message = format!("no visible label '{}' for <goto> at line {}", self.spell(goto.name), goto.line);
        Err(Problem::new(goto.line, message))
    }

    /// The local that `name` means here, and its place among the active ones.
    pub fn find_local(&self, name: Text) -> Option<(usize, LocalId)> {
        let at = self.scopes.active.iter().rposition(|&(active, _)| active == name)?;
        Some((at, self.scopes.active[at].1))
    }

    /// What `name` means here.
    pub fn resolve(&mut self, name: Text, line: u32) -> Parsed<Expr<'a>> {
        let Some((at, id)) = self.find_local(name) else {
            // The chunk's own `_ENV` is always in scope, which ends this recursion.
            return Ok(Expr::Global { env: self.arena.alloc(self.resolve(self.env_name, line)?), name, line });
        };
        if let LocalKind::Constant(literal) = self.scopes.locals[id.0 as usize].kind {
            return Ok(Expr::Literal(literal));
        }
        let mut variable = Variable::Local(id);
        let first_inner = self.scopes.functions.partition_point(|function| function.first_local <= at);
        for inner in first_inner..self.scopes.functions.len() {
            self.scopes.locals[id.0 as usize].captured = true;
            let function = &mut self.scopes.functions[inner];
            let index = function.upvalues.iter().position(|&(captured, _)| captured == id).unwrap_or_else(|| {
                function.upvalues.push((id, variable));
                function.upvalues.len() - 1
            });
            if index >= MAX_UPVALUES {
                return Err(self.too_many("upvalues", MAX_UPVALUES, inner));
            }
            variable = Variable::Upvalue(index as u8);
        }
        Ok(Expr::Variable(variable, line))
    }

    fn check_marks(&mut self) -> Parsed<()> {
        let function = self.scopes.function();
        if function.labels.len() + function.pending_gotos.len() > MAX_LABELS {
            return Err(self.too_many("labels/gotos", MAX_LABELS, self.scopes.functions.len() - 1));
        }
        Ok(())
    }

    pub fn add_goto(&mut self, name: Text, line: u32) -> Parsed<u32> {
        let (id, depth) = (self.scopes.gotos.len() as u32, self.scopes.depth());
        let function = self.scopes.function();
        let label = function.labels.iter().find(|label| label.name == name).map(|label| label.id);
        if label.is_none() {
            function.pending_gotos.push(Mark { name, id, line, depth });
        }
        self.scopes.gotos.push(LabelId(label.unwrap_or(0)));
        self.check_marks().map(|()| id)
    }

    /// Adds a label to the block that began at `block`. At the block's end, its locals are already out of scope.
    pub fn add_label(&mut self, name: Text, line: u32, block: BlockStart, at_end: bool) -> Parsed<LabelId> {
        if let Some(&twin) = self.scopes.function().labels.iter().find(|label| label.name == name) {
            let message = format!("label '{}' already defined on line {}", self.spell(name), twin.line);
            return Err(Problem::new(line, message));
        }
        let (id, depth) = (self.scopes.labels.len() as u32, if at_end { block.depth } else { self.scopes.depth() });
        self.scopes.labels.push(LabelInfo { depth });
        let function = self.scopes.function();
        function.labels.push(Mark { name, id, line, depth });
        let first_local = function.first_local;
        let arriving: Vec<_> =
            function.pending_gotos.extract_if(block.pending_gotos.., |goto| goto.name == name).collect();
        for goto in arriving {
            if goto.depth < depth {
                let (label, local) = (self.spell(name), self.spell(self.scopes.active[first_local + goto.depth].0));
                let message = format!("<goto {label}> at line {} jumps into the scope of local '{local}'", goto.line);
                return Err(Problem::new(line, message));
            }
            self.scopes.gotos[goto.id as usize] = LabelId(id);
        }
        self.check_marks().map(|()| LabelId(id))
    }
}
