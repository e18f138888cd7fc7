//! Why a cart stopped, in a form that a terminal or a screen can show.

use std::fmt;

use prometeu_cart::Diagnostic;
use prometeu_vm::{Failure, Frame, SyntaxError};

/// A line in one of the cart's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The path inside the cart.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
}

/// One level of a traceback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceEntry {
    /// The function as its author named it.
    pub function: String,
    /// Where it was, unless it is built in.
    pub place: Option<Place>,
}

/// An error that stopped the cart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The cause, without its place.
    pub message: String,
    /// The frame that was running, or 0 for the boot.
    pub frame: u64,
    /// Where it happened.
    pub place: Option<Place>,
    /// The text of that line.
    pub source_line: Option<String>,
    /// The calls that led there, innermost first.
    pub traceback: Vec<TraceEntry>,
    /// What the author probably meant.
    pub hint: Option<String>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), frame: 0, place: None, source_line: None, traceback: Vec::new(), hint: None }
    }
}

impl From<Frame> for TraceEntry {
    fn from(Frame { function, file, line }: Frame) -> Self {
        Self { function, place: file.map(|file| Place { file, line }) }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self {
            place: Some(Place { file: failure.file, line: failure.line }).filter(|place| !place.file.is_empty()),
            traceback: failure.traceback.into_iter().map(TraceEntry::from).collect(),
            hint: failure.hint,
            ..Self::new(failure.message)
        }
    }
}

impl From<SyntaxError> for Fault {
    fn from(error: SyntaxError) -> Self {
        Self { place: Some(Place { file: error.file, line: error.line }), hint: error.hint, ..Self::new(error.message) }
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        match diagnostic {
            Diagnostic { file: Some(file), line: Some(line), cause, help } => {
                Self { place: Some(Place { file, line }), hint: help, ..Self::new(cause) }
            }
            _ => {
                Self { hint: diagnostic.help.clone(), ..Self::new(Diagnostic { help: None, ..diagnostic }.to_string()) }
            }
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl fmt::Display for TraceEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: in {}", self.function),
            None => f.write_str(&self.function),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        if let (Some(place), Some(text)) = (&self.place, &self.source_line) {
            write!(f, "\n{:>5} | {text}", place.line)?;
        }
        if let Some(hint) = &self.hint {
            write!(f, "\nhint: {hint}")?;
        }
        if !self.traceback.is_empty() {
            match self.frame {
                0 => f.write_str("\ntraceback, during the boot:")?,
                frame => write!(f, "\ntraceback, in frame {frame}:")?,
            }
        }
        self.traceback.iter().try_for_each(|entry| write!(f, "\n  {entry}"))
    }
}

impl std::error::Error for Fault {}
