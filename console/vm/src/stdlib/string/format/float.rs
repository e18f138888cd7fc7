//! The `%f`, `%e`, `%g` and `%a` conversions, rounded exactly as C rounds them.

use std::io::Write;

use super::Spec;
use crate::number;

const QUICK_COST: u64 = 4;

/// Appends `float`, and gives the cycles that this cost.
pub fn write(spec: Spec, float: f64, out: &mut Vec<u8>) -> u64 {
    let start = out.len();
    out.extend(spec.sign(float.is_sign_negative() && !float.is_nan()));
    let (kind, magnitude) = (spec.kind.to_ascii_lowercase(), float.abs());
    let mut cycles = QUICK_COST;
    if float.is_finite() {
        if kind == b'a' {
            out.extend(b"0x");
        }
        let (digits, precision) = (out.len(), spec.precision.unwrap_or(6));
        cycles = match kind {
            b'f' => fixed(magnitude, precision, spec.alternate, out),
            b'a' => hexadecimal(magnitude, spec, out),
            _ => with_exponent(magnitude, precision, spec, out),
        };
        if spec.zeros {
            spec.pad(out, start, digits, b'0');
        }
    } else {
        out.extend(if float.is_nan() { b"nan" } else { b"inf" });
    }
    if spec.kind != kind {
        out[start..].make_ascii_uppercase();
    }
    cycles
}

/// A float that is not negative, as an integer of up to 53 bits and the power of two that scales it.
fn decompose(magnitude: f64) -> (u64, i32) {
    let (exponent, fraction) = ((magnitude.to_bits() >> 52) as i32, magnitude.to_bits() & ((1 << 52) - 1));
    if exponent == 0 { (fraction, -1074) } else { (fraction | 1 << 52, exponent - 1075) }
}

/// Drops the low `bits` of a number, rounding halves to even.
fn round_off(number: u128, bits: u32) -> u128 {
    match bits {
        0 => number,
        1..127 => (number + (1 << (bits - 1)) - 1 + (number >> bits & 1)) >> bits,
        _ => 0,
    }
}

/// `magnitude` times ten to the `decimals`, rounded, where plain integers can work that out exactly.
fn scaled(magnitude: f64, decimals: usize) -> Option<i64> {
    let (significand, exponent) = decompose(magnitude);
    let product = u128::from(significand) * u128::from(10u64.checked_pow(decimals as u32)?);
    round_off(product, u32::try_from(-exponent).ok()?).try_into().ok()
}

/// The price of digits that need long arithmetic.
fn exact_cost(magnitude: f64, digits: usize) -> u64 {
    let bits = u64::from((decompose(magnitude).1 + 52).unsigned_abs());
    20 + (digits as u64 + 8) * (3 + bits / 200)
}

fn fixed(magnitude: f64, decimals: usize, keep_point: bool, out: &mut Vec<u8>) -> u64 {
    let start = out.len();
    let mut cycles = QUICK_COST;
    if let Some(scaled) = scaled(magnitude, decimals) {
        number::write_int(scaled, out);
        Spec { width: decimals + 1, ..Spec::default() }.pad(out, start, start, b'0');
        if decimals > 0 {
            out.insert(out.len() - decimals, b'.');
        }
    } else {
        write!(out, "{magnitude:.decimals$}").expect("a vector takes any write");
        cycles = exact_cost(magnitude, out.len() - start);
    }
    if keep_point && decimals == 0 {
        out.push(b'.');
    }
    cycles
}

/// Appends the first `count` digits of a float, rounded, and gives the first one's power of ten and the cost.
fn significant_digits(magnitude: f64, count: usize, out: &mut Vec<u8>) -> (i32, u64) {
    let start = out.len();
    if magnitude == 0.0 {
        out.resize(start + count, b'0');
        return (0, QUICK_COST);
    }
    // The power of two gives the power of ten, or one less. 1233 / 4096 is just under log10(2).
    let lowest = ((decompose(magnitude).1 + 52) * 1233) >> 12;
    for power in [lowest, lowest + 1] {
        let decimals = usize::try_from(count as i32 - 1 - power).ok();
        let Some(digits) = decimals.and_then(|decimals| scaled(magnitude, decimals)) else { break };
        if digits.checked_ilog10() == Some(count as u32 - 1) {
            number::write_int(digits, out);
            return (power, 2 * QUICK_COST);
        }
    }
    write!(out, "{magnitude:.*e}", count - 1).expect("a vector takes any write");
    if count > 1 {
        out.remove(start + 1);
    }
    let power = str::from_utf8(&out[start + count + 1..]).ok().and_then(|power| power.parse().ok());
    out.truncate(start + count);
    (power.expect("an exponent follows the digits"), exact_cost(magnitude, count))
}

/// `%e`, and `%g`, which drops the exponent where that reads better.
fn with_exponent(magnitude: f64, precision: usize, spec: Spec, out: &mut Vec<u8>) -> u64 {
    let (start, general) = (out.len(), spec.kind.eq_ignore_ascii_case(&b'g'));
    let count = if general { precision.max(1) } else { precision + 1 };
    let (power, cycles) = significant_digits(magnitude, count, out);
    let plain = general && (-4..count as i32).contains(&power);
    if plain && power < 0 {
        Spec { width: count + power.unsigned_abs() as usize, ..Spec::default() }.pad(out, start, start, b'0');
    }
    out.insert(start + 1 + if plain { power.max(0) as usize } else { 0 }, b'.');
    if !spec.alternate {
        while general && out.pop_if(|digit| *digit == b'0').is_some() {}
        out.pop_if(|last| *last == b'.');
    }
    if !plain {
        out.extend(if power < 0 { b"e-" } else { b"e+" });
        out.extend((power.abs() < 10).then_some(b'0'));
        number::write_int(power.abs().into(), out);
    }
    cycles
}

fn hexadecimal(magnitude: f64, spec: Spec, out: &mut Vec<u8>) -> u64 {
    const ALL: usize = 13;
    let (significand, exponent) = decompose(magnitude);
    let wanted = spec.precision.unwrap_or(ALL.saturating_sub(significand.trailing_zeros() as usize / 4));
    let kept = wanted.min(ALL);
    let rounded = round_off(significand.into(), 4 * (ALL - kept) as u32) as u64;
    let digit = |place: usize| b"0123456789abcdef"[(rounded >> (4 * place)) as usize & 15];
    out.push(digit(kept));
    out.extend((wanted > 0 || spec.alternate).then_some(b'.'));
    out.extend((0..kept).rev().map(digit));
    out.resize(out.len() + wanted - kept, b'0');
    let power = if significand == 0 { 0 } else { exponent + 52 };
    out.extend(if power < 0 { b"p-" } else { b"p+" });
    number::write_int(power.abs().into(), out);
    QUICK_COST
}
