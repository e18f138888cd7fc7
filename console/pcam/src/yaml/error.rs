//! What is wrong with an action file, where, and what to do about it.

use alloc::{format, string::String};
use core::fmt;

/// A mistake in an action file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file's name, as it was given.
    pub file: String,
    /// Counting from 1.
    pub line: u32,
    /// What is wrong.
    pub cause: String,
    /// What to do.
    pub help: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}\n  help: {}", self.file, self.line, self.cause, self.help)
    }
}

impl core::error::Error for Error {}

/// An error whose file is not yet known.
pub(super) struct Problem {
    line: u32,
    cause: String,
    help: String,
}

pub(super) type Result<T> = core::result::Result<T, Problem>;

impl Problem {
    pub fn new(line: u32, cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), help: help.into() }
    }

    pub fn twice(key: &str, line: u32) -> Self {
        Self::new(line, format!("`{key}` is given twice"), "remove one")
    }

    pub fn in_file(self, file: &str) -> Error {
        Error { file: file.into(), line: self.line, cause: self.cause, help: self.help }
    }
}

/// "did you mean …?", if one of the `known` words is close to the `wrong` one.
pub(super) fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let wrong = wrong.to_lowercase();
    let tolerance = (wrong.len() / 3).clamp(1, 4);
    let candidates = known.into_iter().filter(|word| word.len().abs_diff(wrong.len()) <= tolerance);
    let (distance, word) = candidates.map(|word| (strsim::osa_distance(&wrong, &word.to_lowercase()), word)).min()?;
    (distance <= tolerance).then(|| format!("did you mean `{word}`?"))
}

/// A suggestion, or else the whole choice.
pub(super) fn choices(wrong: &str, known: &[&str]) -> String {
    suggest(wrong, known.iter().copied()).unwrap_or_else(|| format!("use one of: {}", known.join(", ")))
}
