//! Lua's arithmetic and order on numbers. The compiler, the fast handlers and the generic step all call these.

use crate::Number::{self, Float, Int};
use std::cmp::Ordering;

/// An operator on two numbers, in the order of the metamethods' names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are Lua's operators")]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Mod,
    Pow,
    Div,
    FloorDiv,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    pub(crate) const ALL: [Self; 12] = {
        use Operator::*;
        [Add, Sub, Mul, Mod, Pow, Div, FloorDiv, And, Or, Xor, ShiftLeft, ShiftRight]
    };

    /// Whether it works on integers only.
    #[inline(always)]
    pub fn is_bitwise(self) -> bool {
        self as u8 >= Self::And as u8
    }

    /// How source code spells it.
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "%", "^", "/", "//", "&", "|", "~", "<<", ">>"][self as usize]
    }

    /// The result, unless it is an integer division by zero or a bitwise operation on a fraction.
    #[inline(always)]
    pub fn apply(self, left: Number, right: Number) -> Option<Number> {
        match (left, right) {
            (Int(left), Int(right)) => self.on_ints(left, right),
            _ if self.is_bitwise() => self.on_ints(left.to_int()?, right.to_int()?),
            _ => Some(Float(self.on_floats(left.to_float(), right.to_float()))),
        }
    }

    #[inline(always)]
    pub(crate) fn on_ints(self, left: i64, right: i64) -> Option<Number> {
        Some(Int(match self {
            Self::Add => left.wrapping_add(right),
            Self::Sub => left.wrapping_sub(right),
            Self::Mul => left.wrapping_mul(right),
            Self::Mod => floor_divide(left, right)?.1,
            Self::FloorDiv => floor_divide(left, right)?.0,
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => shift_left(left, right),
            Self::ShiftRight => shift_left(left, right.wrapping_neg()),
            Self::Pow | Self::Div => return Some(Float(self.on_floats(left as f64, right as f64))),
        }))
    }

    #[inline(always)]
    pub(crate) fn on_floats(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Sub => left - right,
            Self::Mul => left * right,
            Self::Div => left / right,
            Self::FloorDiv => floor(left / right),
            Self::Mod => float_modulo(left, right),
            Self::Pow => power(left, right),
            _ => f64::NAN,
        }
    }
}

/// The quotient rounded down, and the remainder that goes with it.
#[inline(always)]
fn floor_divide(left: i64, right: i64) -> Option<(i64, i64)> {
    if right > 0 {
        return Some((left.div_euclid(right), left.rem_euclid(right)));
    }
    if right == 0 {
        return None;
    }
    let (quotient, remainder) = (left.wrapping_div(right), left.wrapping_rem(right));
    Some(if remainder > 0 { (quotient - 1, remainder + right) } else { (quotient, remainder) })
}

#[inline(always)]
fn shift_left(int: i64, by: i64) -> i64 {
    match by {
        0..64 => int << by,
        -63..0 => (int as u64 >> -by) as i64,
        _ => 0,
    }
}

/// Rounds down without a library call, which baseline x86-64 would need.
#[inline(always)]
pub fn floor(float: f64) -> f64 {
    if float.abs() < (1u64 << 52) as f64 {
        let whole = float as i64 as f64;
        (if whole > float { whole - 1.0 } else { whole }).copysign(float)
    } else {
        float
    }
}

/// Rounds down, if the result is well inside the integers.
#[inline(always)]
pub fn floor_to_int(float: f64) -> Option<i64> {
    (float.abs() < (1u64 << 52) as f64).then(|| float as i64 - i64::from(float as i64 as f64 > float))
}

fn float_modulo(left: f64, right: f64) -> f64 {
    let remainder = libm::fmod(left, right);
    if remainder != 0.0 && (remainder < 0.0) != (right < 0.0) { remainder + right } else { remainder }
}

fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        0.5 if base > 0.0 => libm::sqrt(base),
        _ => libm::pow(base, exponent),
    }
}

/// `-number`.
#[inline(always)]
pub fn negate(number: Number) -> Number {
    match number {
        Int(int) => Int(int.wrapping_neg()),
        Float(float) => Float(-float),
    }
}

/// `number` without its sign.
#[inline(always)]
pub fn absolute(number: Number) -> Number {
    match number {
        Int(int) => Int(int.wrapping_abs()),
        Float(float) => Float(float.abs()),
    }
}

/// The exact order of two numbers; none if one is NaN.
#[inline(always)]
pub fn compare(left: Number, right: Number) -> Option<Ordering> {
    match (left, right) {
        (Int(left), Int(right)) => Some(left.cmp(&right)),
        (Float(left), Float(right)) => left.partial_cmp(&right),
        (Int(left), Float(right)) => compare_mixed(left, right),
        (Float(left), Int(right)) => compare_mixed(right, left).map(Ordering::reverse),
    }
}

#[inline(always)]
fn compare_mixed(int: i64, float: f64) -> Option<Ordering> {
    // Rounding keeps order, so only a tie needs a closer look. Then the float is an integer, or else 2^63.
    let closer_look = || if float < i64::MAX as f64 { int.cmp(&(float as i64)) } else { Ordering::Less };
    (int as f64).partial_cmp(&float).map(|order| order.then_with(closer_look))
}

/// `left < right`.
#[inline(always)]
pub fn less(left: Number, right: Number) -> bool {
    compare(left, right) == Some(Ordering::Less)
}

/// `left <= right`.
#[inline(always)]
pub fn less_equal(left: Number, right: Number) -> bool {
    compare(left, right).is_some_and(Ordering::is_le)
}
