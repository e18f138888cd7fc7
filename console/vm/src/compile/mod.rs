//! The syntax tree to instructions.
//!
//! A register is taken only once the instruction that fills it has been emitted. So the registers below `free` always
//! hold values, and each instruction can tell the collector exactly which are alive.

mod assign;
mod condition;
mod expression;
mod function;
mod statement;
mod table;

use crate::SyntaxError;
use crate::proto::Chunk;
use crate::syntax::{self, Problem};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// The longest source that compiles, in bytes.
pub const MAX_SOURCE: usize = 16 << 20;

/// Compiles a source file. It may start with a byte order mark or a `#!` line.
pub fn compile(file: &str, source: &[u8]) -> Result<Arc<Chunk>, SyntaxError> {
    build(file.into(), format!("@{file}").into_bytes(), true, without_preamble(source)).map(Arc::new)
}

/// A file's text after its byte order mark and `#!` line.
pub(crate) fn without_preamble(source: &[u8]) -> &[u8] {
    let mut text = source.trim_prefix("\u{feff}".as_bytes());
    if text.starts_with(b"#") {
        text = &text[text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len())..];
    }
    text
}

/// Compiles `text` exactly as it is. `file` is its name in messages, and `source` its name for `debug.getinfo`.
pub(crate) fn compile_text(file: String, source: Vec<u8>, text: &[u8]) -> Result<Arc<Chunk>, SyntaxError> {
    build(file, source, false, text).map(Arc::new)
}

fn build(file: String, source: Vec<u8>, is_file: bool, text: &[u8]) -> Result<Chunk, SyntaxError> {
    let arena = bumpalo::Bump::new();
    let chunk = match text.len() {
        0..=MAX_SOURCE => syntax::parse(text, &arena).and_then(|tree| function::compile_tree(tree, is_file)),
        _ => Err(Problem::new(1, format!("source is too long (limit is {} MiB)", MAX_SOURCE >> 20))),
    };
    match chunk {
        Ok(chunk) => Ok(Chunk { file, source, compiled_from: text.into(), ..chunk }),
        Err(problem) => Err(SyntaxError { file, line: problem.line, message: problem.message, hint: problem.hint }),
    }
}

impl Serialize for Chunk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.file, &self.source, self.is_file, &self.compiled_from).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (file, source, is_file, text): (_, _, _, Vec<u8>) = Deserialize::deserialize(deserializer)?;
        build(file, source, is_file, &text).map_err(serde::de::Error::custom)
    }
}
