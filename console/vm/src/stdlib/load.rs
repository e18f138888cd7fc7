//! `load`: compiling text while a program runs.

use super::control::FAILED;
use crate::compile::compile_text;
use crate::exec::Return;
use crate::{Context, Flow, MAX_SOURCE, Mismatch, Name, Result, Results, Str, Value, library};

// The slots of `load`.
const CHUNK: usize = 0;
const NAME: usize = 1;
const MODE: usize = 2;
const ENV: usize = 3;
/// What a reader function has given so far.
const PIECES: usize = 4;

/// What compiling and linking `bytes` of source costs.
pub(super) fn compile_cost(bytes: usize) -> u64 {
    400 + 8 * bytes.min(MAX_SOURCE) as u64
}

/// Lua's basic functions.
#[library("")]
pub mod natives {
    use super::*;

    /// Compiles `chunk`, a string or a function that gives its pieces, with `env` as its `_ENV`. Returns the
    /// function, or nil and the error. Binary chunks are refused.
    #[cost(0, "400 + 8 for each byte")]
    #[returns("function?", "string?")]
    #[resume(read_piece)]
    fn load(
        cx: &mut Context,
        chunk: Option<Value>,
        _name: Option<Str>,
        _mode: Option<Str>,
        _env: Option<Value>,
    ) -> Result<Flow> {
        let env = if cx.count() > ENV { cx.slot(ENV) } else { cx.globals().into() };
        cx.set_count(ENV);
        cx.push(env);
        match chunk.unwrap_or(Value::NIL) {
            reader if reader.is_function() => {
                let pieces = cx.new_buffer(&[])?;
                cx.push(pieces.into());
                Ok(cx.push_call(reader, [], Return::Guarded, 0))
            }
            text if text.as_str().is_some() || text.as_number().is_some() => {
                let text = cx.plain_string(text)?;
                compile(cx, text, text)
            }
            _ => Err(cx.mismatch(CHUNK, "function", Mismatch::Type)),
        }
    }
}

fn read_piece(cx: &mut Context, stage: u32) -> Result<Flow> {
    if stage == FAILED {
        return (Value::NIL, cx.pop()).deliver(cx);
    }
    let (piece, pieces) = (cx.slot(PIECES + 1), cx.slot(PIECES).as_buffer().expect("`load` stored a buffer"));
    let Some(piece) = piece.as_str().or(piece.is_nil().then_some(Name::EMPTY)) else {
        return (Value::NIL, "reader function must return a string").deliver(cx);
    };
    let length = cx.bytes(piece).len();
    if length == 0 {
        let (text, name) = (cx.finish(pieces)?, cx.intern(b"=(load)")?);
        return compile(cx, text, name);
    }
    cx.charge(4);
    let pieces = cx.append_str(pieces, piece, 0..length)?;
    cx.set_count(PIECES);
    cx.push(pieces.into());
    Ok(cx.push_call(cx.slot(CHUNK), [], Return::Guarded, 0))
}

fn compile(cx: &mut Context, text: Str, default_name: Str) -> Result<Flow> {
    let name = cx.slot(NAME).as_str().unwrap_or(default_name);
    let cycles = compile_cost(cx.bytes(text).len()) + cx.bytes(name).len() as u64 / 16;
    cx.charge(cycles);
    let mode = cx.slot(MODE).as_str().map_or("t".into(), |mode| cx.excerpt(mode));
    let compiled = match cx.bytes(text) {
        [0x1b, ..] => Err(format!("attempt to load a binary chunk (mode is '{}')", mode.replace('b', ""))),
        _ if !mode.contains('t') => Err(format!("attempt to load a text chunk (mode is '{mode}')")),
        text => compile_text(file_name(cx.bytes(name)), cx.bytes(name).into(), text).map_err(|error| error.to_string()),
    };
    match compiled {
        Ok(chunk) => {
            let env = cx.slot(ENV);
            cx.load(&chunk, env)?.deliver(cx)
        }
        Err(message) => (Value::NIL, message).deliver(cx),
    }
}

/// How messages name a chunk: in under 60 bytes, as in Lua.
fn file_name(source: &[u8]) -> String {
    const ROOM: usize = 59;
    let shown = match source {
        [b'=', name @ ..] => name[..name.len().min(ROOM)].to_vec(),
        [b'@', path @ ..] if path.len() <= ROOM => path.to_vec(),
        [b'@', path @ ..] => [b"...", &path[path.len() - (ROOM - 3)..]].concat(),
        _ => {
            let room = ROOM - br#"[string "..."]"#.len();
            let line = &source[..source.iter().take(room).take_while(|&&byte| byte != b'\n').count()];
            let cut: &[u8] = if line.len() < source.len() || line.len() == room { b"..." } else { b"" };
            [b"[string \"", line, cut, b"\"]"].concat()
        }
    };
    String::from_utf8_lossy_owned(shown)
}
