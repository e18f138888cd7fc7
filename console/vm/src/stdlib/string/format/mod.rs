//! `string.format`.

mod float;
mod spec;

use self::spec::Spec;
use crate::stdlib::work::{Text, kept_size, kept_string, size_value};
use crate::{Context, Error, Flow, Name, Rest, Result, Str, Value, View, library, number};

// Stages. Above the arguments are the output so far, the place in the template and the next argument's slot.
const RESTED: u32 = 0;
/// Above those is what `__tostring` gave for the next argument.
const CONVERTED: u32 = 1;

/// Strings of bytes.
#[library("string")]
pub mod natives {
    use super::*;

    /// `template` with each conversion (`%d`, `%5.2f`, `%s`, `%q`, `%x` and the others of C) filled by the next value.
    #[cost(2, "2 + 2 per conversion; + the text of each float")]
    #[resume(resume)]
    #[returns("string")]
    fn format(cx: &mut Context, template: Str, values: Rest) -> Result<Flow> {
        Text::compose(cx, |cx, text| fill(cx, text, template, 0, values.slots().start, Value::NIL))
    }
}

fn resume(cx: &mut Context, stage: u32) -> Result<Flow> {
    let converted = (stage == CONVERTED).then(|| cx.pop());
    let (slot, at, earlier) = (kept_size(cx.pop()), kept_size(cx.pop()), cx.pop());
    if let Some(converted) = converted {
        cx.set_slot(slot, converted);
    }
    let template = kept_string(cx.slot(0));
    Text::compose(cx, |cx, text| fill(cx, text, template, at, slot, earlier))
}

/// Formats the template from offset `at`, with the values from `slot` on.
fn fill(
    cx: &mut Context,
    text: &mut Text,
    template: Str,
    mut at: usize,
    mut slot: usize,
    earlier: Value,
) -> Result<Flow> {
    let began = cx.cycles();
    loop {
        let rest = &cx.bytes(template)[at..];
        let Some(literal) = rest.iter().position(|&byte| byte == b'%') else {
            text.push(rest)?;
            let result = text.finish(cx, earlier)?;
            cx.push(result.into());
            return Ok(Flow::results(1));
        };
        text.push(&rest[..literal])?;
        at += literal;
        let (spec, size) = Spec::read(&rest[literal..])?;
        let value = cx.slot(slot);
        let calls_lua = spec.kind == b's' && value.as_str().is_none() && !cx.metamethod(value, Name::TOSTRING).is_nil();
        if calls_lua && slot < cx.count() || text.fills_step(cx.cycles() - began) {
            let earlier = text.park(cx, earlier)?;
            cx.set_slot(0, template.into());
            for kept in [earlier, size_value(at), size_value(slot)] {
                cx.push(kept);
            }
            cx.charge(4);
            return if calls_lua { cx.tostring(value, CONVERTED) } else { Ok(Flow::proceed(RESTED)) };
        }
        cx.charge(2);
        at += size;
        if spec.kind == b'%' {
            text.push(b"%")?;
        } else if slot < cx.count() {
            convert(cx, text, spec, slot)?;
            slot += 1;
        } else {
            return Err(Error::argument(slot + 1, "no value"));
        }
    }
}

#[inline]
fn convert(cx: &mut Context, text: &mut Text, spec: Spec, slot: usize) -> Result<()> {
    let (start, value) = (text.bytes.len(), cx.slot(slot));
    match spec.kind {
        b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => integer(spec, cx.argument(slot)?, &mut text.bytes),
        b'q' => {
            literal(cx, text, value).unwrap_or_else(|| Err(Error::argument(slot + 1, "value has no literal form")))?
        }
        b's' => {
            if !text.push_value(cx, value)? {
                let plain = cx.plain_string(value)?;
                text.push(cx.bytes(plain))?;
            }
            if spec.is_modified() {
                let written = text.bytes.len() - start;
                if memchr::memchr(0, &text.bytes[start..]).is_some() {
                    return Err(Error::argument(slot + 1, "string contains zeros"));
                }
                let kept = spec.precision.map_or(written, |precision| written.min(precision));
                cx.charge((written - kept) as u64 / 16);
                text.bytes.truncate(start + kept);
            }
        }
        b'c' => text.bytes.push(cx.argument::<i64>(slot)? as u8),
        b'p' => match cx.identity(value) {
            Some(identity) => {
                let address = Spec { kind: b'x', alternate: true, precision: Some(8), ..Spec::default() };
                integer(address, identity.cast_signed(), &mut text.bytes);
            }
            None => text.push(b"(null)")?,
        },
        _ => {
            let cycles = float::write(spec, cx.argument(slot)?, &mut text.bytes);
            cx.charge(cycles);
        }
    }
    spec.pad_with_spaces(&mut text.bytes, start);
    Ok(())
}

#[inline]
fn integer(spec: Spec, int: i64, out: &mut Vec<u8>) {
    let start = out.len();
    let signed = matches!(spec.kind, b'd' | b'i');
    if signed && !spec.is_modified() {
        return number::write_int(int, out);
    }
    let magnitude = if signed { int.unsigned_abs() } else { int.cast_unsigned() };
    let mut space = [0; 22];
    let digits = match spec.kind {
        _ if int == 0 && spec.precision == Some(0) => &[],
        b'o' => digits(magnitude, b"01234567", &mut space),
        b'x' => digits(magnitude, b"0123456789abcdef", &mut space),
        b'X' => digits(magnitude, b"0123456789ABCDEF", &mut space),
        _ => digits(magnitude, b"0123456789", &mut space),
    };
    let mut width = spec.precision.unwrap_or(0).max(digits.len());
    match spec.kind {
        b'x' | b'X' if spec.alternate && int != 0 => out.extend([b'0', spec.kind]),
        b'o' if spec.alternate && digits != b"0" => width = width.max(digits.len() + 1),
        _ => out.extend(spec.sign(signed && int < 0)),
    }
    if spec.zeros && spec.precision.is_none() {
        width = width.max(spec.width.saturating_sub(out.len() - start));
    }
    out.resize(out.len() + width - digits.len(), b'0');
    out.extend_from_slice(digits);
}

/// Writes a number at the end of `space`, in the base that the alphabet's size gives.
#[inline]
fn digits<'a, const BASE: usize>(mut number: u64, alphabet: &[u8; BASE], space: &'a mut [u8; 22]) -> &'a [u8] {
    let mut start = space.len();
    loop {
        start -= 1;
        space[start] = alphabet[(number % BASE as u64) as usize];
        number /= BASE as u64;
        if number == 0 {
            return &space[start..];
        }
    }
}

/// `%q`: Lua source for a value, if there is any.
fn literal(cx: &mut Context, text: &mut Text, value: Value) -> Option<Result<()>> {
    Some(match value.view() {
        View::Str(string) => {
            let len = cx.bytes(string).len();
            cx.charge(len as u64 / 2);
            quote(cx.bytes(string), text)
        }
        View::Nil => text.push(b"nil"),
        View::Bool(true) => text.push(b"true"),
        View::Bool(false) => text.push(b"false"),
        // In decimal this one would be read back as a float.
        View::Int(i64::MIN) => text.push(b"0x8000000000000000"),
        View::Int(_) => text.push_value(cx, value).map(drop),
        View::Float(f64::INFINITY) => text.push(b"1e9999"),
        View::Float(f64::NEG_INFINITY) => text.push(b"-1e9999"),
        View::Float(float) if float.is_nan() => text.push(b"(0/0)"),
        View::Float(float) => {
            cx.charge(float::write(Spec { kind: b'a', ..Spec::default() }, float, &mut text.bytes));
            Ok(())
        }
        _ => return None,
    })
}

fn quote(string: &[u8], text: &mut Text) -> Result<()> {
    text.push(b"\"")?;
    for (at, &byte) in string.iter().enumerate() {
        if matches!(byte, b'"' | b'\\' | b'\n') {
            text.push(&[b'\\', byte])?;
        } else if byte.is_ascii_control() {
            let [hundreds, tens, units] = [byte / 100, byte / 10 % 10, byte % 10].map(|digit| b'0' + digit);
            // A digit after the escape would become part of a short one.
            match (byte, string.get(at + 1).is_some_and(u8::is_ascii_digit)) {
                (..10, false) => text.push(&[b'\\', units])?,
                (..100, false) => text.push(&[b'\\', tens, units])?,
                _ => text.push(&[b'\\', hundreds, tens, units])?,
            }
        } else {
            text.push(&[byte])?;
        }
    }
    text.push(b"\"")
}
