//! Lua source to a syntax tree whose names are resolved.

pub(crate) mod ast;
mod expression;
mod hint;
mod lexer;
mod literal;
mod mentions;
mod parser;
mod scope;
mod statement;
mod token;

pub use mentions::{Mention, Usage, mentions};
pub(crate) use parser::parse;

/// A syntax error, before it is given its file.
#[derive(Debug)]
pub(crate) struct Problem {
    pub line: u32,
    pub message: String,
    pub hint: Option<String>,
}

pub(crate) type Parsed<T> = Result<T, Box<Problem>>;

impl Problem {
    #[cold]
    pub fn new(line: u32, message: String) -> Box<Self> {
        Box::new(Self { line, message, hint: None })
    }
}
