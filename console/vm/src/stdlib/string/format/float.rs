//! The `%f`, `%e`, `%g` and `%a` conversions.

use super::Spec;
use crate::decimal::{self, QUICK_COST, decompose, round_off};
use crate::number;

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
            b'f' => decimal::fixed(magnitude, precision, spec.alternate, out),
            b'a' => hexadecimal(magnitude, spec, out),
            _ => decimal::with_exponent(magnitude, precision, kind == b'g', spec.alternate, out),
        };
        if spec.zeros {
            decimal::pad(out, start + spec.width, digits, b'0');
        }
    } else {
        out.extend(if float.is_nan() { b"nan" } else { b"inf" });
    }
    if spec.kind != kind {
        out[start..].make_ascii_uppercase();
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
