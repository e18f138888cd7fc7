//! The compiler's state: the function being built, its registers, locals and labels.

use crate::heap::MAX_SYMBOL;
use crate::opcode::{Count, Field, Op, Reg, Target, Text};
use crate::proto::{Capture, Chunk, Coded, FileLocal, LocalInfo, Proto, Upvalue};
use crate::syntax::ast::{Function, Local, LocalId, LocalKind, Tree, Variable};
use crate::syntax::{Parsed, Problem};
use hashbrown::HashMap;

/// Leaves room for what a call through an iterator or a method puts above the last register.
const MAX_REGISTERS: usize = 250;
/// The most instructions in one chunk.
const MAX_CODE: usize = 1 << 20;

pub struct Compiler<'a> {
    pub tree: Tree<'a>,
    pub function: Builder,
    /// The line of the instructions being emitted.
    pub line: u32,
    /// The name for the function or table that is compiled next.
    pub naming: Option<String>,
    pub layouts: HashMap<Box<[Text]>, u32>,
    /// The target of each label of the source.
    pub label_targets: Vec<Option<Target>>,
    long_texts: HashMap<u32, u32>,
    /// For each local, its register and its number among the file-level ones.
    homes: Vec<(Reg, u32)>,
    is_file: bool,
    file_locals: Vec<FileLocal>,
    /// How many file-level locals there are of each name.
    namesakes: HashMap<Text, u32>,
    code: Vec<Coded>,
    protos: Vec<Proto>,
}

#[derive(Default)]
pub struct Builder {
    code: Vec<Coded>,
    /// The first register not in use.
    free: u8,
    /// Whether the last instruction left any number of values.
    open: bool,
    /// Where each label was placed. Until the function is finished, a jump's target is an index into this.
    labels: Vec<u32>,
    pub active: Vec<Active>,
    pub loops: Vec<Loop>,
    is_main: bool,
    pub upvalue_names: Vec<Text>,
    locals: Vec<LocalInfo>,
}

/// A local in scope.
#[derive(Clone, Copy)]
pub struct Active {
    /// Its register or, for a constant, the next free one.
    pub reg: Reg,
    pub closes: bool,
    info: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Loop {
    pub exit: Target,
    /// How many locals are in scope at the exit.
    pub depth: usize,
}

pub fn compile_tree(tree: Tree, is_file: bool) -> Parsed<Chunk> {
    let mut compiler = Compiler {
        function: Builder::default(),
        line: 1,
        naming: None,
        layouts: HashMap::new(),
        label_targets: vec![None; tree.labels.len()],
        long_texts: HashMap::new(),
        homes: vec![(Reg(0), 0); tree.locals.len()],
        is_file,
        file_locals: Vec::new(),
        namesakes: HashMap::new(),
        code: Vec::new(),
        protos: Vec::new(),
        tree,
    };
    compiler.proto(compiler.tree.main)?;
    let Compiler { tree, layouts, long_texts, code, protos, file_locals, .. } = compiler;
    let long_texts = in_order(long_texts).into_iter().map(Text).collect();
    let (file, source, compiled_from) = Default::default();
    Ok(Chunk {
        file,
        source,
        compiled_from,
        code,
        protos,
        texts: tree.texts,
        layouts: in_order(layouts),
        long_texts,
        is_file,
        file_locals,
    })
}

fn in_order<T>(numbered: HashMap<T, u32>) -> Vec<T> {
    let mut list: Vec<_> = numbered.into_iter().collect();
    list.sort_unstable_by_key(|&(_, number)| number);
    list.into_iter().map(|(item, _)| item).collect()
}

impl<'a> Compiler<'a> {
    /// Compiles `function` and gives its number in the chunk.
    pub fn proto(&mut self, function: &'a Function<'a>) -> Parsed<u32> {
        let (name, outer_line) = (self.naming.take().map(Into::into), self.line);
        let upvalue_names = function.upvalues.iter().map(|&(local, _)| self.local(local).name).collect();
        let outer = std::mem::replace(
            &mut self.function,
            Builder { upvalue_names, is_main: function.line == 0, ..Builder::default() },
        );
        self.line = function.line.max(1);
        self.hold(Reg(1), function.params.len())?;
        self.activate(function.params, Reg(1));
        self.statements(function.body)?;
        self.line = function.last_line;
        self.leave_scope(0);
        self.emit(Op::Return { first: Reg(1), count: Count::Fixed(0) });

        let built = std::mem::replace(&mut self.function, outer);
        let start = self.code.len() as u32;
        if self.code.len() + built.code.len() > MAX_CODE {
            return Err(Problem::new(self.line, format!("too many instructions (limit is {MAX_CODE})")));
        }
        self.code.extend(built.code.into_iter().map(|mut coded| {
            coded.op.visit(|_, field| {
                if let Field::Target(target) = field {
                    target.0 = start + built.labels[target.0 as usize];
                }
            });
            coded
        }));
        let upvalues = function.upvalues.iter().map(|&(local, variable)| {
            let capture = match variable {
                Variable::Local(local) => Capture::Local(self.register_of(local)),
                Variable::Upvalue(index) => Capture::Upvalue(index),
            };
            Upvalue { name: self.local(local).name, capture, file_local: self.homes[local.0 as usize].1 }
        });
        self.protos.push(Proto {
            name,
            line: function.line,
            last_line: function.last_line,
            code: start..self.code.len() as u32,
            params: function.params.len() as u8,
            vararg: function.vararg,
            fingerprint: function.fingerprint,
            upvalues: upvalues.collect(),
            locals: built.locals.into(),
        });
        self.line = outer_line;
        Ok(self.protos.len() as u32 - 1)
    }

    pub fn emit(&mut self, op: Op) {
        let function = &mut self.function;
        function.code.push(Coded {
            op,
            line: self.line,
            live: if function.open { Coded::OPEN } else { function.free },
        });
        function.open = match op {
            Op::Call { results: Count::Open, .. } | Op::Vararg { count: Count::Open, .. } | Op::TailCall { .. } => true,
            Op::Close { .. } => function.open,
            _ => false,
        };
    }

    pub fn free(&self) -> Reg {
        Reg(self.function.free)
    }

    /// Gives up every register from `first` on.
    pub fn release(&mut self, first: Reg) {
        self.function.free = first.0;
    }

    /// Makes the `count` registers at `first` the last ones in use.
    pub fn hold(&mut self, first: Reg, count: usize) -> Parsed<()> {
        let free = usize::from(first.0) + count;
        if free > MAX_REGISTERS {
            return Err(Problem::new(self.line, "function or expression needs too many registers".into()));
        }
        self.function.free = free as u8;
        Ok(())
    }

    pub fn label(&mut self) -> Target {
        self.function.labels.push(0);
        Target(self.function.labels.len() as u32 - 1)
    }

    pub fn place(&mut self, label: Target) {
        self.function.labels[label.0 as usize] = self.function.code.len() as u32;
    }

    pub fn local(&self, id: LocalId) -> &Local {
        &self.tree.locals[id.0 as usize]
    }

    pub fn register_of(&self, id: LocalId) -> Reg {
        self.homes[id.0 as usize].0
    }

    pub fn is_short(&self, text: Text) -> bool {
        self.tree.texts.get(text).len() <= MAX_SYMBOL
    }

    pub fn long_text(&mut self, text: Text) -> u32 {
        let next = self.long_texts.len() as u32;
        *self.long_texts.entry(text.0).or_insert(next)
    }

    /// Brings `locals` into scope; their values are in the registers at `first`.
    pub fn activate(&mut self, locals: &[LocalId], first: Reg) {
        for (&id, reg) in locals.iter().zip((first.0..).map(Reg)) {
            let &Local { name, kind, captured } = self.local(id);
            let file_local = self.number_file_local(name, captured);
            self.homes[id.0 as usize] = (reg, file_local);
            let info = (!matches!(kind, LocalKind::Constant(_))).then(|| {
                let start = self.function.code.len() as u32;
                self.function.locals.push(LocalInfo { name, reg, scope: start..start });
                self.function.locals.len() - 1
            });
            self.function.active.push(Active { reg, closes: matches!(kind, LocalKind::Close), info });
            if captured {
                self.emit(Op::NewBox { reg, file_local });
            }
        }
    }

    /// The number, from 1, of a local being declared if hot reload can know it by name; otherwise 0.
    fn number_file_local(&mut self, name: Text, captured: bool) -> u32 {
        if !(self.is_file && self.function.is_main && self.function.loops.is_empty()) {
            return 0;
        }
        let namesakes = *self.namesakes.entry(name).and_modify(|count| *count += 1).or_default();
        if !captured {
            return 0;
        }
        self.file_locals.push(FileLocal { name: self.tree.texts.string(name), namesakes });
        self.file_locals.len() as u32
    }

    /// The first `<close>` variable past the first `depth` locals.
    pub fn closing_above(&self, depth: usize) -> Option<Reg> {
        self.function.active.iter().skip(depth).find(|active| active.closes).map(|active| active.reg)
    }

    /// Closes the `<close>` variables past the first `depth` locals.
    pub fn close_above(&mut self, depth: usize) {
        if let Some(from) = self.closing_above(depth) {
            self.emit(Op::Close { from });
        }
    }

    /// Ends the scope of all but the first `depth` locals.
    pub fn leave_scope(&mut self, depth: usize) {
        self.close_above(depth);
        let function = &mut self.function;
        for Active { reg, info, .. } in function.active.drain(depth..).rev() {
            function.free = reg.0;
            if let Some(info) = info {
                function.locals[info].scope.end = function.code.len() as u32;
            }
        }
    }
}
