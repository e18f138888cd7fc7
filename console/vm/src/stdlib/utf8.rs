//! The `utf8` library. In lax mode it handles the original encoding: surrogates, and up to 31 bits in 6 bytes.

use super::work::{Text, size_value};
use crate::utf8::{MAX_CODE, encode};
use crate::{Context, Error, Flow, Rest, Result, Results, Str, Value, library};

const INVALID: &str = "invalid UTF-8 code";

/// The smallest code point that needs 1, 2, ... 6 bytes.
const SMALLEST: [u32; 6] = [0, 0x80, 0x800, 0x1_0000, 0x20_0000, 0x400_0000];

fn is_continuation(byte: &u8) -> bool {
    byte & 0xC0 == 0x80
}

fn continues_at(text: &[u8], at: usize) -> bool {
    text.get(at).is_some_and(is_continuation)
}

/// The code point at the start of `text`, and its size.
#[inline(always)]
fn decode(text: &[u8], lax: bool) -> Option<(u32, usize)> {
    let lead = *text.first()?;
    if lead.is_ascii() {
        return Some((lead.into(), 1));
    }
    let size @ 2..=6 = lead.leading_ones() as usize else { return None };
    let join = |code: u32, byte: &u8| is_continuation(byte).then_some(code << 6 | u32::from(byte & 0x3F));
    let code = text.get(1..size)?.iter().try_fold(u32::from(lead & (0x7F >> size)), join)?;
    (code >= SMALLEST[size - 1] && (lax || char::from_u32(code).is_some())).then_some((code, size))
}

/// A position counted from 1. Negative ones count from the end, and 0 is anywhere before the start.
fn absolute(position: i64, len: usize) -> usize {
    let position = if position < 0 { (len as i64 + 1).saturating_add(position).max(0) } else { position };
    usize::try_from(position).unwrap_or(usize::MAX)
}

/// Text in UTF-8.
#[library("utf8")]
pub mod natives {
    use super::*;

    /// The pattern that matches one character.
    #[constant]
    fn charpattern() -> Vec<u8> {
        b"[\0-\x7F\xC2-\xFD][\x80-\xBF]*".to_vec()
    }

    /// The string of these code points.
    #[cost(2 + codes.slots().len() as u64, "2 + 1 per code point")]
    #[name("char")]
    fn from_codes(cx: &mut Context, codes: Rest) -> Result<Str> {
        Text::compose(cx, |cx, text| {
            for slot in codes.slots() {
                match u32::try_from(cx.argument::<i64>(slot)?) {
                    Ok(code @ ..=MAX_CODE) => encode(code, &mut text.bytes),
                    _ => return Err(Error::argument(slot + 1, "value out of range")),
                }
            }
            text.finish(cx, Value::NIL)
        })
    }

    /// The code points of the characters that start between bytes `i` and `j`.
    #[cost(1, "1 + 1 per byte")]
    #[returns("integer...")]
    fn codepoint(cx: &mut Context, s: Str, i: Option<i64>, j: Option<i64>, lax: bool) -> Result<Flow> {
        let len = cx.bytes(s).len();
        let first = absolute(i.unwrap_or(1), len);
        let end = j.map_or(first, |j| absolute(j, len));
        if first < 1 || end > len {
            return Err(Error::argument(if first < 1 { 2 } else { 3 }, "out of bounds"));
        }
        let (mut at, below) = (first - 1, cx.count());
        cx.reserve(end.saturating_sub(at)).map_err(|_| Error::new("string slice too long"))?;
        cx.charge(end.saturating_sub(at) as u64);
        while at < end {
            let (code, size) = decode(&cx.bytes(s)[at..], lax).ok_or_else(|| Error::new(INVALID))?;
            cx.push(i64::from(code).into());
            at += size;
        }
        Ok(Flow::results(cx.count() - below))
    }

    /// How many characters start between bytes `i` and `j`; or nil and the position of the first invalid byte.
    #[cost(1, "1 + 1 per 2 bytes")]
    #[returns("integer?", "integer?")]
    fn len(cx: &mut Context, s: Str, i: Option<i64>, j: Option<i64>, lax: bool) -> Result<Flow> {
        let text = cx.bytes(s);
        let (first, end) = (absolute(i.unwrap_or(1), text.len()), absolute(j.unwrap_or(-1), text.len()));
        if !(1..=text.len() + 1).contains(&first) {
            return Err(Error::argument(2, "initial position out of bounds"));
        }
        if end > text.len() {
            return Err(Error::argument(3, "final position out of bounds"));
        }
        let (mut at, mut count) = (first - 1, 0);
        while at < end
            && let Some((_, size)) = decode(&text[at..], lax)
        {
            at += size;
            count += 1;
        }
        cx.charge((at + 1 - first) as u64 / 2);
        if at < end {
            return (Value::NIL, size_value(at + 1)).deliver(cx);
        }
        size_value(count).deliver(cx)
    }

    /// The byte at which the `n`th character starts, counting from byte `i`. A negative `n` counts backwards, and 0
    /// finds the start of the character that holds byte `i`.
    #[cost(1, "1 + 1 per 4 bytes passed")]
    fn offset(cx: &mut Context, s: Str, n: i64, i: Option<i64>) -> Result<Option<usize>> {
        let text = cx.bytes(s);
        let from = i.map_or(if n >= 0 { 1 } else { text.len() + 1 }, |i| absolute(i, text.len())).wrapping_sub(1);
        if from > text.len() {
            return Err(Error::argument(3, "position out of bounds"));
        }
        if n != 0 && continues_at(text, from) {
            return Err(Error::new("initial position is a continuation byte"));
        }
        let starts_character = |&at: &usize| at == 0 || !continues_at(text, at);
        let skipped = usize::try_from(n.unsigned_abs().saturating_sub(1)).unwrap_or(usize::MAX);
        let (found, limit) = match n {
            1.. => ((from..text.len() + 1).filter(starts_character).nth(skipped), text.len()),
            0 => ((0..from + 1).rfind(starts_character), 0),
            _ => ((0..from).rev().filter(starts_character).nth(skipped), 0),
        };
        cx.charge(found.unwrap_or(limit).abs_diff(from) as u64 / 4);
        Ok(found.map(|at| at + 1))
    }

    /// For a `for` loop over the position and code point of each character.
    #[cost(2, "2; each step 2")]
    #[returns("function", "string", "integer")]
    fn codes(cx: &mut Context, s: Str, lax: bool) -> Result<(Value, Str, i64)> {
        if continues_at(cx.bytes(s), 0) {
            return Err(Error::argument(1, INVALID));
        }
        Ok((cx.native(if lax { "utf8.next_lax_code" } else { "utf8.next_code" }), s, 0))
    }

    /// A step of `utf8.codes`.
    #[cost(2)]
    #[hidden]
    fn next_code(cx: &mut Context, s: Str, after: Option<i64>) -> Result<Flow> {
        step(cx, s, after, false)
    }

    /// A step of `utf8.codes` in lax mode.
    #[cost(2)]
    #[hidden]
    fn next_lax_code(cx: &mut Context, s: Str, after: Option<i64>) -> Result<Flow> {
        step(cx, s, after, true)
    }

    #[inline(always)]
    fn step(cx: &mut Context, s: Str, after: Option<i64>, lax: bool) -> Result<Flow> {
        let from = usize::try_from(after.unwrap_or(0)).unwrap_or(usize::MAX);
        let rest = cx.bytes(s).get(from..).unwrap_or_default();
        let passed = rest.iter().take_while(|byte| is_continuation(byte)).count();
        let rest = &rest[passed..];
        let next = (!rest.is_empty()).then(|| decode(rest, lax).filter(|&(_, size)| !continues_at(rest, size)));
        cx.charge(passed as u64 / 8);
        let Some(decoded) = next else { return Ok(Flow::results(0)) };
        let (code, _) = decoded.ok_or_else(|| Error::new(INVALID))?;
        cx.push(size_value(from + passed + 1));
        cx.push(i64::from(code).into());
        Ok(Flow::results(2))
    }
}
