//! `string.pack`, `string.unpack` and `string.packsize`.

mod layout;

use self::layout::{Field, Kind, LARGEST_SIZE, Layout};
use super::start_offset;
use crate::stdlib::work::{Text, size_value};
use crate::{Argument, Context, Error, Flow, Rest, Result, Str, Value, library};

// Hosts differ in the NaN that arithmetic gives, so every NaN is packed as one of these.
const NAN_32: u32 = 0x7FC0_0000;
const NAN_64: u64 = 0x7FF8_0000_0000_0000;

/// Strings of bytes.
#[library("string")]
pub mod natives {
    use super::*;

    /// The values as binary data, laid out as `format` says.
    #[cost(3, "3 + 2 per byte of the format")]
    fn pack(cx: &mut Context, format: Str, values: Rest) -> Result<Str> {
        charge_for(cx, format);
        Text::compose(cx, |cx, text| {
            let (mut layout, mut slot) = (Layout::START, values.slots().start);
            while let Some(field) = layout.next(cx.bytes(format), text.bytes.len())? {
                text.fill(0, field.padding)?;
                write_field(cx, text, field, layout.big_endian, slot)?;
                slot += usize::from(field.kind != Kind::Filler);
            }
            text.finish(cx, Value::NIL)
        })
    }

    /// The size of what `string.pack` gives for a format that has no `s` or `z`.
    #[cost(1 + format.len() as u64, "1 + 1 per byte of the format")]
    fn packsize(format: &[u8]) -> Result<usize> {
        let (mut layout, mut size) = (Layout::START, 0);
        while let Some(field) = layout.next(format, size)? {
            if matches!(field.kind, Kind::Counted | Kind::Terminated) {
                return Err(Error::argument(1, "variable-length format"));
            }
            size = size.saturating_add(field.padding + field.size);
            if size > LARGEST_SIZE {
                return Err(Error::argument(1, "format result too large"));
            }
        }
        Ok(size)
    }

    /// The values packed in `s` from position `init` on, then the position after them.
    #[cost(2, "2 + 2 per byte of the format")]
    #[returns("any...")]
    fn unpack(cx: &mut Context, format: Str, s: Str, init: Option<i64>) -> Result<Flow> {
        charge_for(cx, format);
        let (len, below) = (cx.bytes(s).len(), cx.count());
        let (mut layout, mut at) = (Layout::START, start_offset(init.unwrap_or(1), len));
        if at > len {
            return Err(Error::argument(3, "initial position out of string"));
        }
        while let Some(field) = layout.next(cx.bytes(format), at)? {
            cx.reserve(2).map_err(|_| Error::new("too many results"))?;
            at = read_field(cx, s, at + field.padding, field, layout.big_endian)?;
        }
        cx.push(size_value(at + 1));
        Ok(Flow::results(cx.count() - below))
    }
}

fn charge_for(cx: &mut Context, format: Str) {
    let len = cx.bytes(format).len();
    cx.charge(2 * len as u64);
}

#[inline]
fn write_field(cx: &mut Context, text: &mut Text, field: Field, big_endian: bool, slot: usize) -> Result<()> {
    let Field { kind, size, .. } = field;
    let refuse = |why: &str| Err(Error::argument(slot + 1, why));
    let fits = |bits: i128, room: usize| size >= 8 || bits >> room == 0;
    let bits: i128 = match kind {
        Kind::Filler => return text.fill(0, size),
        Kind::Signed => match i128::from(cx.argument::<i64>(slot)?) {
            int if fits(int ^ (int >> 127), 8 * size - 1) => int,
            _ => return refuse("integer overflow"),
        },
        Kind::Unsigned => match i128::from(cx.argument::<i64>(slot)?.cast_unsigned()) {
            int if fits(int, 8 * size) => int,
            _ => return refuse("unsigned overflow"),
        },
        Kind::Float => match (cx.argument::<f64>(slot)?, size) {
            (float, 4) => if float.is_nan() { NAN_32 } else { (float as f32).to_bits() }.into(),
            (float, _) => if float.is_nan() { NAN_64 } else { float.to_bits() }.into(),
        },
        Kind::Fixed | Kind::Counted | Kind::Terminated => {
            Str::prepare(cx, slot)?;
            let string = cx.argument::<Str>(slot)?;
            let string = cx.bytes(string);
            let start = text.bytes.len();
            text.fill(0, if kind == Kind::Counted { size } else { 0 })?;
            text.push(string)?;
            return match kind {
                Kind::Fixed if string.len() > size => refuse("string longer than given size"),
                Kind::Fixed => text.fill(0, size - string.len()),
                Kind::Counted if !fits(string.len() as i128, 8 * size) => {
                    refuse("string length does not fit in given size")
                }
                Kind::Counted => {
                    store(string.len() as i128, big_endian, &mut text.bytes[start..start + size]);
                    Ok(())
                }
                _ if memchr::memchr(0, string).is_some() => refuse("string contains zeros"),
                _ => text.push(&[0]),
            };
        }
    };
    let mut bytes = [0; 16];
    store(bits, big_endian, &mut bytes[..size]);
    text.push(&bytes[..size])
}

/// Fills `bytes` with the low bytes of a number.
#[inline]
fn store(bits: i128, big_endian: bool, bytes: &mut [u8]) {
    let size = bytes.len();
    if big_endian {
        bytes.copy_from_slice(&bits.to_be_bytes()[16 - size..]);
    } else {
        bytes.copy_from_slice(&bits.to_le_bytes()[..size]);
    }
}

/// The integer in up to 16 bytes.
#[inline]
fn load(bytes: &[u8], big_endian: bool, signed: bool) -> Result<i64> {
    let join = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
    let bits = if big_endian { bytes.iter().fold(0, join) } else { bytes.iter().rfold(0, join) };
    let unused = 128 - 8 * bytes.len();
    let int = if signed {
        i64::try_from((bits << unused).cast_signed() >> unused)
    } else {
        u64::try_from(bits).map(u64::cast_signed)
    };
    int.map_err(|_| Error::new(format!("{}-byte integer does not fit into Lua Integer", bytes.len())))
}

/// Pushes the value of the field at offset `at`, if it holds one, and gives the offset after it.
#[inline]
fn read_field(cx: &mut Context, data: Str, at: usize, field: Field, big_endian: bool) -> Result<usize> {
    let too_short = || Error::argument(2, "data string too short");
    let rest = cx.bytes(data).get(at..).ok_or_else(too_short)?;
    let (bytes, after) = rest.split_at_checked(field.size).ok_or_else(too_short)?;
    let mut end = at + field.size;
    let value = match field.kind {
        Kind::Filler => return Ok(end),
        Kind::Signed | Kind::Unsigned => load(bytes, big_endian, field.kind == Kind::Signed)?.into(),
        Kind::Float => match (load(bytes, big_endian, false)?, field.size) {
            (bits, 4) => f64::from(f32::from_bits(bits as u32)).into(),
            (bits, _) => f64::from_bits(bits.cast_unsigned()).into(),
        },
        Kind::Fixed => cx.substring(data, at..end)?.into(),
        Kind::Counted => {
            let len = usize::try_from(load(bytes, big_endian, false)?).ok().filter(|&len| len <= after.len());
            end += len.ok_or_else(too_short)?;
            cx.substring(data, at + field.size..end)?.into()
        }
        Kind::Terminated => {
            let Some(len) = memchr::memchr(0, rest) else {
                let searched = rest.len();
                cx.charge(searched as u64 / 16);
                return Err(Error::argument(2, "unfinished string for format 'z'"));
            };
            end += len + 1;
            cx.substring(data, at..at + len)?.into()
        }
    };
    cx.push(value);
    Ok(end)
}
