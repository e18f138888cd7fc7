//! The documented instruction set. Each instruction is declared once, with its meaning and its cost.

use crate::Value;
use crate::arith::Operator;
use std::fmt;

/// A register of the running function. Register 0 holds the function itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reg(pub u8);

impl Reg {
    /// The register's distance from its frame's base, in words.
    #[inline(always)]
    pub(crate) fn offset(self) -> usize {
        2 * usize::from(self.0)
    }
}

/// A string of the chunk, by its index there; in loaded code, the address of its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub u32);

/// The index of the instruction to jump to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub u32);

/// A register or a constant.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// A register.
    Reg(Reg),
    /// `nil`, a boolean or a number.
    Const(Value),
    /// A string of at most 40 bytes.
    Text(Text),
}

/// A number of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Known when compiling.
    Fixed(u8),
    /// As many as a call or `...` gives.
    Open,
}

/// An operator on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are Lua's operators")]
pub enum UnaryOperator {
    Minus,
    BitNot,
    Not,
    Length,
}

/// A comparison. The other three are these with the operands swapped or the outcome reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are Lua's operators")]
pub enum Relation {
    Equal,
    Less,
    LessEqual,
}

/// One field of an instruction, for code that treats all instructions alike.
pub enum Field<'a> {
    /// A register or a constant.
    Operand(&'a mut Operand),
    /// A short string.
    Text(&'a mut Text),
    /// A jump.
    Target(&'a mut Target),
    /// Anything that loading leaves as it is.
    Plain(&'a dyn fmt::Display),
}

trait AsField {
    fn as_field(&mut self) -> Field<'_>;
}

macro_rules! fields {
    ($($kind:ty => $variant:ident),*) => {$(
        impl AsField for $kind {
            fn as_field(&mut self) -> Field<'_> {
                Field::$variant(self)
            }
        }
    )*};
}

fields!(Operand => Operand, Text => Text, Target => Target, Reg => Plain, Count => Plain, Operator => Plain);
fields!(UnaryOperator => Plain, Relation => Plain, bool => Plain, u8 => Plain, u32 => Plain);

macro_rules! display {
    ($($kind:ty: |$this:ident| $shown:expr;)*) => {$(
        impl fmt::Display for $kind {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                let $this = *self;
                $shown.fmt(out)
            }
        }
    )*};
}

display! {
    Reg: |reg| format!("r{}", reg.0);
    Count: |count| if let Count::Fixed(count) = count { count.to_string() } else { "all".into() };
    Operator: |operator| operator.symbol();
    UnaryOperator: |operator| ["-", "~", "not", "#"][operator as usize];
    Relation: |relation| ["==", "<", "<="][relation as usize];
}

/// An instruction's entry in the reference.
pub struct Instruction {
    /// Its name.
    pub name: &'static str,
    /// The names of its fields.
    pub fields: &'static [&'static str],
    /// What it does.
    pub help: &'static str,
    /// Its cost in words.
    pub cost: &'static str,
}

macro_rules! instructions {
    ($($(#[doc = $help:literal])+ $name:ident { $($field:ident: $kind:ty),* } costs $cost:expr, $wording:literal;)*) => {
        /// An instruction.
        #[derive(Clone, Copy, Debug)]
        #[allow(missing_docs, reason = "each instruction's help names its fields")]
        pub enum Op {
            $($(#[doc = $help])+ $name { $($field: $kind),* },)*
        }

        /// Every instruction, in the order of declaration.
        pub const INSTRUCTIONS: &[Instruction] = &[$(Instruction {
            name: stringify!($name),
            fields: &[$(stringify!($field)),*],
            help: concat!($($help),+).trim_ascii(),
            cost: $wording,
        }),*];

        #[allow(unused_variables)]
        impl Op {
            /// The instruction's name.
            pub fn name(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name),)* }
            }

            /// The cycles that it always costs. Work that depends on its operands is charged as it happens.
            pub fn cost(&self) -> u32 {
                match *self { $(Self::$name { $($field),* } => $cost,)* }
            }

            /// Shows each field to `visitor`, with its name.
            #[inline]
            pub fn visit(&mut self, mut visitor: impl FnMut(&'static str, Field)) {
                match self { $(Self::$name { $($field),* } => { $(visitor(stringify!($field), $field.as_field());)* })* }
            }
        }
    };
}

instructions! {
    /// `to = from`
    Move { to: Reg, from: Operand } costs 1, "1";
    /// `to` = the chunk's string number `index`, which is over 40 bytes long.
    LoadText { to: Reg, index: u32 } costs 2, "2";
    /// Moves the local in `reg` into a box that closures can share. `file_local` numbers those of a file's top level.
    NewBox { reg: Reg, file_local: u32 } costs if file_local == 0 { 2 } else { 16 }, "2; 16 at a file's top level";
    /// `to` = the local in the box `cell`.
    GetBox { to: Reg, cell: Reg } costs 1, "1";
    /// The local in the box `cell` = `from`.
    SetBox { cell: Reg, from: Operand } costs 1, "1";
    /// `to` = upvalue number `index`.
    GetUpvalue { to: Reg, index: u8 } costs 1, "1";
    /// Upvalue number `index` = `from`.
    SetUpvalue { index: u8, from: Operand } costs 1, "1";
    /// `to = _ENV[name]`, where `_ENV` is upvalue number `env`.
    GetGlobal { to: Reg, env: u8, name: Text } costs 2, "2";
    /// `_ENV[name] = from`, where `_ENV` is upvalue number `env`.
    SetGlobal { env: u8, name: Text, from: Operand } costs 2, "2, as SetIndex";
    /// `to = table[key]`
    GetIndex { to: Reg, table: Reg, key: Operand } costs 2, "2, + 2 for each `__index` past the third";
    /// `table[key] = from`
    SetIndex { table: Reg, key: Operand, from: Operand } costs 2,
        "2, + 2 for a new key that does not extend the sequence, + the memory when the table grows";
    /// `to = object[name]`, and the next register = `object`.
    Method { to: Reg, object: Reg, name: Text } costs 3, "3, as GetIndex";
    /// `to` = a table with `fields` named values and then `items` listed ones, taken from the registers at `first`.
    /// `layout` gives the names, and the table has room for `field_room` fields and `item_room` items.
    NewTable { to: Reg, first: Reg, layout: u32, fields: u8, items: u8, field_room: u8, item_room: u32 }
        costs 3 + u32::from(field_room) + item_room, "3 + 1 for each field and item that it has room for";
    /// Stores the `count` registers after `table` in it, following its first `start` items.
    SetList { table: Reg, count: Count, start: u32 } costs 2, "2 + 1 for each 4 values, + the memory when the table grows";
    /// `to = left operator right`
    Arith { operator: Operator, to: Reg, left: Operand, right: Operand }
        costs if operator == Operator::Pow { 4 } else { 1 },
        "1; `^` 4; `%` on floats + 1, + 1 for each 32 bits of the quotient; a string operand + 4 + 1 for each 4 bytes";
    /// `to = operator from`
    Unary { operator: UnaryOperator, to: Reg, from: Reg } costs 1, "1";
    /// `to` = the `count` registers at `first`, joined with `..`.
    Concat { to: Reg, first: Reg, count: u8 } costs count.into(),
        "1 for each operand, + the text of its numbers, + the memory";
    /// Goes on at `target`.
    Jump { target: Target } costs 1, "1";
    /// Goes on at `target` if the truth of `reg` is `when`.
    Test { reg: Reg, when: bool, target: Target } costs 1, "1";
    /// Goes on at `target` if the truth of `left relation right` is `when`.
    Compare { relation: Relation, left: Operand, right: Operand, when: bool, target: Target } costs 1,
        "1; strings + 1 for each 64 bytes of the shorter";
    /// Calls the function in `base` with the `arguments` registers after it, and leaves `results` values at `base`.
    Call { base: Reg, arguments: Count, results: Count } costs 4,
        "4, + 4 for each `__call`, + 1 for each 8 parameters if one is missing or the function takes `...`";
    /// As Call, but a Lua function takes the place of the running one.
    TailCall { base: Reg, arguments: Count } costs 4, "4 + 1 for each 8 arguments";
    /// Returns the `count` registers at `first`.
    Return { first: Reg, count: Count } costs 1, "1 + 1 for each 8 values";
    /// Copies `count` values of `...` to the registers at `to`.
    Vararg { to: Reg, count: Count } costs 2, "2 + 1 for each 8 values";
    /// `to` = a closure of the chunk's function number `proto`, which has `upvalues` upvalues.
    Closure { to: Reg, proto: u32, upvalues: u8 } costs 3 + u32::from(upvalues), "3 + 1 for each upvalue";
    /// Starts a numeric `for` from the start, limit and step at `base`; goes on at `target` if it does not run.
    ForPrepare { base: Reg, target: Target } costs 2, "2";
    /// Steps the numeric `for` at `base`, and goes back to `target` unless it is over.
    ForLoop { base: Reg, target: Target } costs 1, "1";
    /// Starts a generic `for` from the four values at `base`, and goes on at its IterCall, `target`.
    IterPrepare { base: Reg, target: Target } costs 1, "1";
    /// Takes the next `count` values from the iterator at `base`.
    IterCall { base: Reg, count: u8 } costs 2,
        "2 for `pairs` and `ipairs`, + 1 for each 8 empty places passed; 4 for any other iterator";
    /// Goes back to `target` unless the iterator at `base` gave `nil`.
    IterLoop { base: Reg, target: Target } costs 1, "1";
    /// Marks the `<close>` variable in `reg`.
    MarkClose { reg: Reg } costs 2, "2";
    /// Closes the marked variables at `from` and above, newest first.
    Close { from: Reg } costs 1, "1, + 5 for each variable closed";
}

impl Op {
    /// The register that it writes, if it writes exactly one.
    #[inline]
    pub(crate) fn destination(&self) -> Option<Reg> {
        match *self {
            Self::Move { to, .. }
            | Self::LoadText { to, .. }
            | Self::NewBox { reg: to, .. }
            | Self::GetBox { to, .. }
            | Self::GetUpvalue { to, .. }
            | Self::GetGlobal { to, .. }
            | Self::GetIndex { to, .. }
            | Self::NewTable { to, .. }
            | Self::Arith { to, .. }
            | Self::Unary { to, .. }
            | Self::Concat { to, .. }
            | Self::Closure { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Appends the short strings that it names.
    pub(crate) fn add_texts(mut self, texts: &mut Vec<Text>) {
        self.visit(|_, field| {
            if let Field::Text(text) | Field::Operand(Operand::Text(text)) = field {
                texts.push(*text);
            }
        });
    }

    /// Where it may jump to.
    pub fn target(mut self) -> Option<Target> {
        let mut found = None;
        self.visit(|_, field| {
            if let Field::Target(target) = field {
                found = Some(*target);
            }
        });
        found
    }
}
