//! What can go wrong: in a source file, inside a native function, and in a call as a whole.

use crate::Value;
use std::fmt;

/// The result of anything that can raise a Lua error.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Where a hint starts in the message of a Lua error.
pub(crate) const HINT_MARK: &str = "\nhint: ";

/// A Lua error on its way from Rust to the nearest `pcall`.
#[derive(Debug)]
pub struct Error(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    Message(String),
    /// A message that gets no place.
    Plain(&'static str),
    Argument {
        number: usize,
        problem: String,
    },
    Value(Value),
    Memory,
    /// The stack overflowed while an overflow was being handled.
    Unhandleable,
}

impl Error {
    /// An error whose message gets the file and line of the Lua code that is running.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Cause::Message(message.into()).into()
    }

    /// "bad argument #`number` to 'name' (`problem`)". Arguments count from 1.
    #[cold]
    pub fn argument(number: usize, problem: impl Into<String>) -> Self {
        Cause::Argument { number, problem: problem.into() }.into()
    }

    #[cold]
    pub(crate) fn plain(message: &'static str) -> Self {
        Cause::Plain(message).into()
    }

    /// Raises `value` as it is.
    #[cold]
    pub fn value(value: Value) -> Self {
        Cause::Value(value).into()
    }

    /// "not enough memory".
    #[cold]
    pub fn memory() -> Self {
        Cause::Memory.into()
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            Cause::Message(message) => out.write_str(message),
            Cause::Plain(message) => out.write_str(message),
            Cause::Argument { number, problem } => write!(out, "bad argument #{number} ({problem})"),
            Cause::Value(value) => write!(out, "(error object is a {} value)", value.type_name()),
            Cause::Memory => out.write_str("not enough memory"),
            Cause::Unhandleable => out.write_str("error in error handling"),
        }
    }
}

impl std::error::Error for Error {}

/// Source code that is not Lua.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct SyntaxError {
    /// The chunk's name.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// What is wrong, without the place.
    pub message: String,
    /// What the author probably meant.
    pub hint: Option<String>,
}

/// An error that nothing caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What is wrong, without the place.
    pub message: String,
    /// The file in which it happened; empty if no Lua code was running.
    pub file: String,
    /// The line, from 1; 0 if no Lua code was running.
    pub line: u32,
    /// What the author probably meant.
    pub hint: Option<String>,
    /// The calls in progress, innermost first.
    pub traceback: Vec<Frame>,
}

/// One call of a traceback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The function's name, or how many calls were left out of a deep traceback.
    pub function: String,
    /// Its file, unless it is native.
    pub file: Option<String>,
    /// The line that it had reached.
    pub line: u32,
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.file {
            Some(file) => write!(out, "{file}:{}: in {}", self.line, self.function),
            None if self.function.starts_with("...") => out.write_str(&self.function),
            None => write!(out, "[built-in]: in {}", self.function),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.line > 0 {
            write!(out, "{}:{}: ", self.file, self.line)?;
        }
        write!(out, "{}\nstack traceback:", self.message)?;
        self.traceback.iter().try_for_each(|frame| write!(out, "\n\t{frame}"))
    }
}

impl std::error::Error for Failure {}
