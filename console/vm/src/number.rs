//! Numbers to text and back, as Lua spells them.

use crate::{Number, decimal};
use core::fmt::NumBuffer;

/// The integer equal to `float`, if there is one.
#[inline]
pub fn float_to_int(float: f64) -> Option<i64> {
    let int = float as i64;
    // The cast saturates, and only 2^63 survives the round trip through a saturated value.
    (int as f64 == float && int != i64::MAX).then_some(int)
}

/// Appends an integer in decimal.
#[inline]
pub fn write_int(int: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(int.format_into(&mut NumBuffer::new()).as_bytes());
}

/// Appends a float with 14 significant digits, and `.0` where it would look like an integer. Gives the cycles that
/// this costs.
pub fn write_float(float: f64, out: &mut Vec<u8>) -> u64 {
    out.extend((float.is_sign_negative() && !float.is_nan()).then_some(b'-'));
    if !float.is_finite() {
        out.extend(if float.is_nan() { b"nan" } else { b"inf" });
        return decimal::QUICK_COST;
    }
    let start = out.len();
    let cycles = decimal::with_exponent(float.abs(), 14, true, false, out);
    if out[start..].iter().all(u8::is_ascii_digit) {
        out.extend(b".0");
    }
    cycles
}

/// Whether Lua takes `byte` for white space.
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let text = &text[text.iter().take_while(|&&byte| is_space(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|&&byte| is_space(byte)).count()]
}

/// Reads a numeral with optional sign and surrounding white space.
pub fn parse(text: &[u8]) -> Option<Number> {
    let text = trim(text);
    let (negative, digits) = split_sign(text);
    let size = match digits {
        [b'0', b'x' | b'X', rest @ ..] => hexadecimal(rest)?,
        // Rust's own syntax is Lua's, once "inf" and "nan" are ruled out.
        [b'0'..=b'9' | b'.', ..] => {
            let signed = str::from_utf8(text).ok()?;
            return signed.parse().map(Number::Int).ok().or_else(|| signed.parse().map(Number::Float).ok());
        }
        _ => return None,
    };
    Some(match size {
        Number::Int(int) if negative => Number::Int(int.wrapping_neg()),
        Number::Float(float) if negative => Number::Float(-float),
        size => size,
    })
}

/// Whether `text` starts with a minus sign, and what follows the sign.
pub(crate) fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn hexadecimal(text: &[u8]) -> Option<Number> {
    let (digits, power) = text.split_at(text.iter().position(|byte| b"pP".contains(byte)).unwrap_or(text.len()));
    let (mut wrapped, mut mantissa, mut exponent, mut fraction) = (0u64, 0u64, 0i64, false);
    for &byte in digits {
        if byte == b'.' && !fraction {
            fraction = true;
            continue;
        }
        let digit = u64::from(char::from(byte).to_digit(16)?);
        wrapped = wrapped << 4 | digit;
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits past the 60th bit can only break a tie in rounding.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
        exponent -= 4 * i64::from(fraction);
    }
    if digits.len() == usize::from(fraction) {
        return None;
    }
    match power {
        [] if !fraction => return Some(Number::Int(wrapped as i64)),
        [] => {}
        [_, power @ ..] if !split_sign(power).1.iter().all(u8::is_ascii_digit) => return None,
        // As a float, a power of any length can be read.
        [_, power @ ..] => exponent += i64::from(str::from_utf8(power).ok()?.parse::<f64>().ok()? as i32),
    }
    Some(Number::Float(libm::scalbn(mantissa as f64, exponent.clamp(-5000, 5000) as i32)))
}
