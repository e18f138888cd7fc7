//! Floats in decimal, rounded exactly as C rounds them. Each function takes a finite float that is not negative.

use std::io::Write;

use crate::number;

/// The cycles for digits that plain integers can work out.
pub const QUICK_COST: u64 = 4;

/// Makes `out` at least `len` bytes long, by inserting `filler` at `place`.
#[inline]
pub fn pad(out: &mut Vec<u8>, len: usize, place: usize, filler: u8) {
    let end = out.len();
    if len > end {
        out.resize(len, filler);
        out.copy_within(place..end, place + len - end);
        out[place..place + len - end].fill(filler);
    }
}

/// A float as an integer of up to 53 bits and the power of two that scales it.
pub fn decompose(magnitude: f64) -> (u64, i32) {
    let (exponent, fraction) = ((magnitude.to_bits() >> 52) as i32, magnitude.to_bits() & ((1 << 52) - 1));
    if exponent == 0 { (fraction, -1074) } else { (fraction | 1 << 52, exponent - 1075) }
}

/// Drops the low `bits` of a number, rounding halves to even.
pub fn round_off(number: u128, bits: u32) -> u128 {
    match bits {
        0 => number,
        1..128 => (number + (1 << (bits - 1)) - 1 + (number >> bits & 1)) >> bits,
        _ => 0,
    }
}

/// `magnitude` times ten to the `decimals`, rounded, where plain integers can work that out exactly.
fn scaled(magnitude: f64, decimals: usize) -> Option<i64> {
    let (significand, exponent) = decompose(magnitude);
    let product = (decimals <= 22).then(|| u128::from(significand) * 10u128.pow(decimals as u32))?;
    round_off(product, u32::try_from(-exponent).ok()?).try_into().ok()
}

/// The price of digits that need long arithmetic.
fn exact_cost(magnitude: f64, digits: usize) -> u64 {
    let bits = u64::from((decompose(magnitude).1 + 52).unsigned_abs());
    20 + (digits as u64 + 8) * (3 + bits / 200)
}

/// `%f`. Gives the cost.
pub fn fixed(magnitude: f64, decimals: usize, keep_point: bool, out: &mut Vec<u8>) -> u64 {
    let start = out.len();
    let mut cycles = QUICK_COST;
    if let Some(scaled) = scaled(magnitude, decimals) {
        number::write_int(scaled, out);
        pad(out, start + decimals + 1, start, b'0');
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

/// `%e`, or if `general`, `%g`, which drops the exponent where that reads better. Gives the cost.
pub fn with_exponent(magnitude: f64, precision: usize, general: bool, untrimmed: bool, out: &mut Vec<u8>) -> u64 {
    let start = out.len();
    let count = if general { precision.max(1) } else { precision + 1 };
    let (power, cycles) = significant_digits(magnitude, count, out);
    let plain = general && (-4..count as i32).contains(&power);
    if plain && power < 0 {
        pad(out, start + count + power.unsigned_abs() as usize, start, b'0');
    }
    out.insert(start + 1 + if plain { power.max(0) as usize } else { 0 }, b'.');
    if !untrimmed {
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
