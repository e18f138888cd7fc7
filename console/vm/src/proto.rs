//! Compiled code, before it is loaded into a VM.

use crate::opcode::{Op, Reg, Text};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A compiled source file. It is immutable and belongs to no VM.
#[derive(Debug)]
pub struct Chunk {
    /// The name that messages give it.
    pub file: String,
    /// What `debug.getinfo` gives as its `source`.
    pub(crate) source: Vec<u8>,
    /// What was compiled, which is how a chunk is stored.
    pub(crate) compiled_from: Box<[u8]>,
    /// The instructions of all its functions, one function after another.
    pub code: Vec<Coded>,
    /// Its functions, in the order of their code. The main one is last.
    pub protos: Vec<Proto>,
    pub(crate) texts: Texts,
    /// The field names of each table constructor.
    pub(crate) layouts: Vec<Box<[Text]>>,
    /// The strings that are too long to be operands.
    pub(crate) long_texts: Vec<Text>,
    /// Whether it is a source file, which can be reloaded, and not text given to `load`.
    pub(crate) is_file: bool,
    /// The locals that closures share and that a file's top level declares outside any loop.
    pub(crate) file_locals: Vec<FileLocal>,
}

/// What a file-level local is called from one version of its file to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct FileLocal {
    pub name: String,
    /// How many of that name come before it.
    pub namesakes: u32,
}

/// An instruction in its place.
#[derive(Clone, Copy, Debug)]
pub struct Coded {
    /// The instruction. Jumps count from the start of the chunk.
    pub op: Op,
    /// Its source line.
    pub line: u32,
    /// How many registers hold a value when it starts: all that the collector may read. `OPEN` after a call or `...`
    /// that gave any number of values.
    pub(crate) live: u8,
}

impl Coded {
    pub(crate) const OPEN: u8 = 0;
}

/// A compiled function.
#[derive(Debug)]
pub struct Proto {
    /// The name that its author gave it, such as `enemy.updateAI` or `Player:jump`.
    pub name: Option<Box<str>>,
    /// The line of its `function`; 0 for a main chunk.
    pub line: u32,
    /// The line of its `end`.
    pub last_line: u32,
    /// Its part of the chunk's code.
    pub code: Range<u32>,
    /// The number of its named parameters.
    pub params: u8,
    /// Whether it takes `...`.
    pub vararg: bool,
    /// A hash of its source, from its parameters to its `end`.
    pub(crate) fingerprint: u64,
    pub(crate) upvalues: Box<[Upvalue]>,
    pub(crate) locals: Box<[LocalInfo]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Upvalue {
    pub name: Text,
    pub capture: Capture,
    /// Its number among the chunk's file-level locals, from 1; 0 if it is not one.
    pub file_local: u32,
}

/// Where the enclosing function keeps a variable's box.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Capture {
    Local(Reg),
    Upvalue(u8),
}

#[derive(Clone, Debug)]
pub(crate) struct LocalInfo {
    pub name: Text,
    pub reg: Reg,
    /// The instructions during which it is in scope, counted from its function's first.
    pub scope: Range<u32>,
}

/// The distinct names and strings of a chunk, end to end.
#[derive(Debug, Default)]
pub(crate) struct Texts {
    bytes: Vec<u8>,
    spans: Vec<Range<u32>>,
}

impl Texts {
    pub fn push(&mut self, bytes: &[u8]) -> Text {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(bytes);
        self.spans.push(start..self.bytes.len() as u32);
        Text(self.spans.len() as u32 - 1)
    }

    #[inline]
    pub fn get(&self, text: Text) -> &[u8] {
        let span = &self.spans[text.0 as usize];
        &self.bytes[span.start as usize..span.end as usize]
    }

    pub fn string(&self, text: Text) -> String {
        String::from_utf8_lossy(self.get(text)).into_owned()
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

impl Chunk {
    /// The bytes of one of its strings.
    pub fn text(&self, text: Text) -> &[u8] {
        self.texts.get(text)
    }

    /// The bytes of the string that a `LoadText` loads.
    pub fn long_text(&self, index: u32) -> &[u8] {
        self.text(self.long_texts[index as usize])
    }

    /// The function that is the chunk itself.
    pub fn main(&self) -> &Proto {
        &self.protos[self.protos.len() - 1]
    }

    /// The instructions of one of its functions.
    pub(crate) fn code_of(&self, proto: &Proto) -> &[Coded] {
        &self.code[proto.code.start as usize..proto.code.end as usize]
    }

    /// The number of the function that holds instruction number `index`.
    pub(crate) fn proto_number(&self, index: usize) -> usize {
        self.protos.partition_point(|proto| proto.code.end as usize <= index)
    }

    /// The function that holds instruction number `index`.
    pub fn proto_at(&self, index: usize) -> &Proto {
        &self.protos[self.proto_number(index)]
    }

    pub(crate) fn file_local(&self, upvalue: &Upvalue) -> Option<&FileLocal> {
        self.file_locals.get((upvalue.file_local as usize).checked_sub(1)?)
    }

    /// The index of the upvalue of `proto` that is the variable which `upvalue` is in `other`, a version of this file.
    pub(crate) fn same_upvalue(&self, proto: &Proto, other: &Self, upvalue: &Upvalue) -> Option<usize> {
        let variable = (other.text(upvalue.name), other.file_local(upvalue));
        proto.upvalues.iter().position(|own| (self.text(own.name), self.file_local(own)) == variable)
    }

    /// How tracebacks and profiles name `proto`.
    pub fn function_name(&self, proto: &Proto) -> String {
        match &proto.name {
            Some(name) => name.to_string(),
            None if proto.line == 0 => "main chunk".into(),
            None => format!("{}:{}", self.file, proto.line),
        }
    }
}
