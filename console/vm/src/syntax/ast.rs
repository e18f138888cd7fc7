//! The syntax tree. Runs of operators and of suffixes are lists, so only nesting makes it deep, and that is limited.

use crate::Value;
use crate::arith::Operator;
use crate::opcode::{Relation, Text, UnaryOperator};
use crate::proto::Texts;

/// A parsed chunk.
pub struct Tree<'a> {
    pub main: &'a Function<'a>,
    pub locals: Vec<Local>,
    pub labels: Vec<LabelInfo>,
    /// The label that each `goto` means.
    pub gotos: Vec<LabelId>,
    pub texts: Texts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LocalId(pub u32);

#[derive(Clone, Copy)]
pub struct LabelId(pub u32);

pub struct Local {
    pub name: Text,
    pub kind: LocalKind,
    /// Whether a closure uses it.
    pub captured: bool,
}

#[derive(Clone, Copy)]
pub enum LocalKind {
    Plain,
    ReadOnly,
    Close,
    /// A `<const>` whose value is known, so that it needs no register.
    Constant(Literal),
}

pub struct LabelInfo {
    /// How many locals of its function are in scope at the label.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    Local(LocalId),
    Upvalue(u8),
}

pub struct Function<'a> {
    pub params: &'a [LocalId],
    pub vararg: bool,
    /// The local behind each upvalue, and what it is in the enclosing function.
    pub upvalues: &'a [(LocalId, Variable)],
    /// A hash of its source.
    pub fingerprint: u64,
    pub body: Block<'a>,
    pub line: u32,
    pub last_line: u32,
}

#[derive(Clone, Copy)]
pub enum Literal {
    Const(Value),
    Text(Text),
}

#[derive(Clone, Copy)]
pub enum Expr<'a> {
    Literal(Literal),
    Vararg,
    Variable(Variable, u32),
    Global {
        env: &'a Expr<'a>,
        name: Text,
        line: u32,
    },
    Function(&'a Function<'a>),
    Table(&'a [Entry<'a>], u32),
    Paren(&'a Expr<'a>),
    Unary(UnaryOperator, &'a Expr<'a>, u32),
    /// Operators applied from left to right; their precedence never rises along the list.
    Chain(&'a Expr<'a>, &'a [Link<'a>]),
    Suffixed(&'a Expr<'a>, &'a [Suffix<'a>]),
}

#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub operator: Binary,
    pub right: Expr<'a>,
    pub line: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Arith(Operator),
    Concat,
    /// True when `relation`, of the operands swapped or not, is `when`.
    Compare {
        relation: Relation,
        swapped: bool,
        when: bool,
    },
    And,
    Or,
}

#[derive(Clone, Copy)]
pub enum Suffix<'a> {
    Index { key: Expr<'a>, line: u32 },
    Call { method: Option<Text>, arguments: &'a [Expr<'a>], line: u32 },
}

/// An entry of a table constructor; one without a key is a listed item.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub key: Option<Expr<'a>>,
    pub value: Expr<'a>,
}

pub type Block<'a> = &'a [Statement<'a>];

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub kind: Stat<'a>,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub enum Stat<'a> {
    Call(Expr<'a>),
    Local {
        locals: &'a [LocalId],
        values: &'a [Expr<'a>],
    },
    LocalFunction(LocalId, &'a Function<'a>),
    Function {
        target: &'a Expr<'a>,
        method: bool,
        function: &'a Function<'a>,
    },
    Assign {
        targets: &'a [Expr<'a>],
        values: &'a [Expr<'a>],
    },
    Do(Block<'a>),
    If {
        arms: &'a [(Expr<'a>, Block<'a>)],
        otherwise: Block<'a>,
    },
    While(&'a Expr<'a>, Block<'a>),
    Repeat(Block<'a>, &'a Expr<'a>),
    /// `locals` starts with the loop's three hidden ones.
    NumericFor {
        locals: &'a [LocalId],
        range: &'a [Expr<'a>; 3],
        body: Block<'a>,
    },
    /// `locals` starts with the loop's four hidden ones.
    GenericFor {
        locals: &'a [LocalId],
        values: &'a [Expr<'a>],
        values_line: u32,
        body: Block<'a>,
    },
    Return(&'a [Expr<'a>]),
    Break,
    /// An index into the tree's `gotos`.
    Goto(u32),
    Label(LabelId),
}

impl<'a> Expr<'a> {
    pub fn constant(value: impl Into<Value>) -> Self {
        Self::Literal(Literal::Const(value.into()))
    }

    pub fn text(text: Text) -> Self {
        Self::Literal(Literal::Text(text))
    }

    pub fn chain(first: &'a Expr<'a>, links: &'a [Link<'a>]) -> Self {
        if links.is_empty() { *first } else { Self::Chain(first, links) }
    }

    pub fn suffixed(primary: &'a Expr<'a>, suffixes: &'a [Suffix<'a>]) -> Self {
        if suffixes.is_empty() { *primary } else { Self::Suffixed(primary, suffixes) }
    }

    pub fn is_call(&self) -> bool {
        matches!(self, Self::Suffixed(_, [.., Suffix::Call { .. }]))
    }

    /// Whether it can give any number of values.
    pub fn is_open(&self) -> bool {
        self.is_call() || matches!(self, Self::Vararg)
    }
}
