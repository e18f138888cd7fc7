//! A chunk's instructions and costs, under the source lines that they come from.

use std::fmt;

use crate::opcode::{Field, Op, Operand};
use crate::proto::{Chunk, Proto};
use crate::{View, number};

/// The longest part of a string that is shown.
const SHOWN_TEXT: usize = 40;

/// Displays the code of a chunk.
pub struct Listing<'a> {
    chunk: &'a Chunk,
    lines: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    /// The listing of `chunk`, which was compiled from `source`.
    pub fn new(chunk: &'a Chunk, source: &'a str) -> Self {
        Self { chunk, lines: source.lines().collect() }
    }

    fn write_function(&self, out: &mut fmt::Formatter, proto: &Proto) -> fmt::Result {
        let code = self.chunk.code_of(proto);
        writeln!(out, "\n{} ({}:{})", self.chunk.function_name(proto), self.chunk.file, proto.line.max(1))?;
        let mut number = 0..;
        for run in code.chunk_by(|one, next| one.line == next.line) {
            let (line, cycles) = (run[0].line, run.iter().map(|coded| coded.op.cost()).sum::<u32>());
            let source = self.lines.get((line as usize).wrapping_sub(1)).map_or("", |source| source.trim());
            writeln!(out, "{line:>5} {cycles:>7}  {source}")?;
            for (coded, number) in run.iter().zip(&mut number) {
                let (op, fields) = (coded.op, self.fields(coded.op, proto));
                writeln!(out, "{:>17}  {:<4} {:<11} {fields}", op.cost(), format!("@{number}"), op.name())?;
            }
        }
        Ok(())
    }

    fn fields(&self, mut op: Op, proto: &Proto) -> String {
        let (chunk, mut shown) = (self.chunk, Vec::new());
        op.visit(|name, field| {
            let value = match field {
                Field::Operand(Operand::Reg(reg)) => reg.to_string(),
                Field::Operand(Operand::Const(value)) => constant(value.view()),
                Field::Operand(Operand::Text(text)) | Field::Text(text) => quoted(chunk.text(*text)),
                Field::Target(target) => format!("@{}", target.0 - proto.code.start),
                Field::Plain(plain) => plain.to_string(),
            };
            shown.push(if matches!(name, "operator" | "relation") { value } else { format!("{name}={value}") });
        });
        let note = match op {
            Op::LoadText { index, .. } => Some(quoted(chunk.long_text(index))),
            Op::Closure { proto, .. } => Some(chunk.function_name(&chunk.protos[proto as usize])),
            Op::GetUpvalue { index, .. } | Op::SetUpvalue { index, .. } => {
                Some(chunk.texts.string(proto.upvalues[usize::from(index)].name))
            }
            _ => None,
        };
        shown.extend(note.map(|note| format!(" -- {note}")));
        shown.join(" ")
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, " line  cycles  source, then each instruction's cycles, number, name and fields")?;
        let mut protos: Vec<&Proto> = self.chunk.protos.iter().collect();
        protos.sort_by_key(|proto| proto.line);
        protos.into_iter().try_for_each(|proto| self.write_function(out, proto))
    }
}

fn constant(value: View) -> String {
    match value {
        View::Bool(truth) => truth.to_string(),
        View::Int(int) => int.to_string(),
        View::Float(float) => {
            let mut text = Vec::new();
            number::write_float(float, &mut text);
            text.escape_ascii().to_string()
        }
        _ => "nil".into(),
    }
}

fn quoted(text: &[u8]) -> String {
    let more = if text.len() > SHOWN_TEXT { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(SHOWN_TEXT)]))
}
