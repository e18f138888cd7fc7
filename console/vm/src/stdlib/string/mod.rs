//! The `string` library.

pub mod format;
pub mod gsub;
pub mod pack;
mod pattern;
pub mod search;

use super::work::Text;
use crate::{Context, Error, Flow, Rest, Result, Str, Value, library};

/// The offset at which a range that starts at Lua position `i` begins. It may lie past the end.
#[inline]
fn start_offset(i: i64, len: usize) -> usize {
    let len = len as i64;
    (if i < 0 { (len + i).max(0) } else { (i - 1).clamp(0, len + 1) }) as usize
}

/// The bytes from Lua position `i` to `j`, clipped to the string.
#[inline]
fn byte_range(i: i64, j: i64, len: usize) -> std::ops::Range<usize> {
    let end = (if j < 0 { len as i64 + 1 + j } else { j }).clamp(0, len as i64) as usize;
    start_offset(i, len).min(end)..end
}

/// Strings of bytes. These are also the methods of every string: `s:upper()`.
#[library("string")]
pub mod natives {
    use super::*;

    /// The number of bytes in `s`.
    #[cost(1)]
    fn len(s: &[u8]) -> usize {
        s.len()
    }

    /// The bytes of `s` from `i` to `j`. Negative positions count from the end.
    #[cost(1)]
    fn sub(cx: &mut Context, s: Str, i: i64, j: Option<i64>) -> Result<Str> {
        let range = byte_range(i, j.unwrap_or(-1), cx.bytes(s).len());
        cx.substring(s, range)
    }

    /// The values of the bytes of `s` from `i` (1 by default) to `j` (`i` by default).
    #[cost(1, "1 + 1 per 2 bytes")]
    #[returns("integer...")]
    fn byte(cx: &mut Context, s: Str, i: Option<i64>, j: Option<i64>) -> Result<Flow> {
        let i = i.unwrap_or(1);
        let range = byte_range(i, j.unwrap_or(i), cx.bytes(s).len());
        let count = range.len();
        if count > 1 {
            cx.reserve(count).map_err(|_| Error::new("string slice too long"))?;
            cx.charge(count as u64 / 2);
        }
        for at in range {
            let byte = cx.bytes(s)[at];
            cx.push(i64::from(byte).into());
        }
        Ok(Flow::results(count))
    }

    /// The string of these byte values.
    #[cost(2 + bytes.slots().len() as u64 / 2, "2 + 1 per 2 bytes")]
    #[name("char")]
    fn from_bytes(cx: &mut Context, bytes: Rest) -> Result<Str> {
        Text::compose(cx, |cx, text| {
            for slot in bytes.slots() {
                let byte = u8::try_from(cx.argument::<i64>(slot)?);
                text.bytes.push(byte.map_err(|_| Error::argument(slot + 1, "value out of range"))?);
            }
            text.finish(cx, Value::NIL)
        })
    }

    /// `s` with a to z in capitals.
    #[cost(2)]
    fn upper(cx: &mut Context, s: Str) -> Result<Str> {
        edited(cx, s, <[u8]>::make_ascii_uppercase)
    }

    /// `s` with A to Z in small letters.
    #[cost(2)]
    fn lower(cx: &mut Context, s: Str) -> Result<Str> {
        edited(cx, s, <[u8]>::make_ascii_lowercase)
    }

    /// The bytes of `s`, last first.
    #[cost(2)]
    fn reverse(cx: &mut Context, s: Str) -> Result<Str> {
        edited(cx, s, <[u8]>::reverse)
    }

    fn edited(cx: &mut Context, s: Str, edit: impl Fn(&mut [u8])) -> Result<Str> {
        let len = cx.bytes(s).len();
        cx.build_string(len, |old, out| {
            out.copy_from_slice(old.bytes(s));
            edit(out);
        })
    }

    /// `n` copies of `s`, with `separator` between them.
    #[cost(3)]
    fn rep(cx: &mut Context, s: Str, n: i64, separator: Option<Str>) -> Result<Str> {
        let (piece, gap) = (cx.bytes(s).len(), separator.map_or(0, |separator| cx.bytes(separator).len()));
        let with_last_gap = ((piece + gap) as i64).saturating_mul(n.max(0));
        if with_last_gap > i32::MAX.into() {
            return Err(Error::new("resulting string too large"));
        }
        cx.build_string((with_last_gap as usize).saturating_sub(gap), |old, out| {
            let mut filled = 0;
            for part in [Some(s), separator].into_iter().flatten().map(|part| old.bytes(part)) {
                let taken = part.len().min(out.len() - filled);
                out[filled..filled + taken].copy_from_slice(&part[..taken]);
                filled += taken;
            }
            while filled < out.len() {
                let copied = filled.min(out.len() - filled);
                out.copy_within(..copied, filled);
                filled += copied;
            }
        })
    }
}
