//! The `math` library. Everything inexact comes from `libm`, so that every host gives the same bits.

use super::work::{kept_size, size_value};
use crate::{
    Argument, Context, Error, Flow, Heap, Mismatch, Name, Number, Rest, Result, Str, Value, arith, library, number,
};

/// A number for a function that treats integers apart. Lua reads a numeric string there as a float.
#[derive(Clone, Copy)]
struct Operand(Number);

impl Argument<'_> for Operand {
    const TYPE: &'static str = "number";

    #[inline]
    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        match value.as_number() {
            Some(number) => Ok(Self(number)),
            None => f64::read(heap, value).map(|float| Self(Number::Float(float))),
        }
    }
}

impl Operand {
    fn float(self) -> f64 {
        self.0.to_float()
    }

    /// Rounds a float to an integer, or to a whole float when no integer holds it.
    #[inline]
    fn rounded(self, round: fn(f64) -> f64) -> Number {
        let Number::Float(float) = self.0 else { return self.0 };
        let whole = round(float);
        number::float_to_int(whole).map_or(Number::Float(whole), Number::Int)
    }
}

/// Numbers and arithmetic.
#[library("math")]
pub mod rounding {
    use super::*;

    /// The float above every other number.
    #[constant]
    fn huge() -> f64 {
        f64::INFINITY
    }

    /// The largest integer.
    #[constant]
    fn maxinteger() -> i64 {
        i64::MAX
    }

    /// The smallest integer.
    #[constant]
    fn mininteger() -> i64 {
        i64::MIN
    }

    /// The absolute value of `x`.
    #[cost(1)]
    fn abs(x: Operand) -> Number {
        arith::absolute(x.0)
    }

    /// The largest whole number that is not above `x`.
    #[cost(1)]
    fn floor(x: Operand) -> Number {
        x.rounded(arith::floor)
    }

    /// The smallest whole number that is not below `x`.
    #[cost(1)]
    fn ceil(x: Operand) -> Number {
        x.rounded(|float| -arith::floor(-float))
    }

    /// The whole part of `x`, rounded towards zero, and the fraction that is left.
    #[cost(1)]
    fn modf(x: Operand) -> (Number, f64) {
        let (float, whole) = (x.float(), libm::trunc(x.float()));
        (x.rounded(libm::trunc), if float == whole { 0.0 } else { float - whole })
    }

    /// The remainder of `x / y`, with the sign of `x`.
    #[cost(2 + quotient_bits(x, y) / 32, "2 + 1 per 32 bits of the quotient")]
    fn fmod(x: Operand, y: Operand) -> Result<Number> {
        match (x.0, y.0) {
            (Number::Int(_), Number::Int(0)) => Err(Error::argument(2, "zero")),
            (Number::Int(x), Number::Int(y)) => Ok(Number::Int(x.wrapping_rem(y))),
            _ => Ok(Number::Float(libm::fmod(x.float(), y.float()))),
        }
    }

    fn quotient_bits(x: Operand, y: Operand) -> u64 {
        let exponent = |operand: Operand| operand.float().abs().to_bits() >> 52;
        exponent(x).saturating_sub(exponent(y))
    }

    /// `x` as an integer, or nil if it is not a whole number.
    #[cost(1)]
    fn tointeger(cx: &Context, x: Value) -> Option<i64> {
        Number::read(cx, x).ok()?.to_int()
    }

    /// `"integer"` or `"float"`, or nil if `x` is not a number.
    #[cost(1)]
    #[name("type")]
    fn kind(x: Value) -> Option<Str> {
        x.as_number().map(|number| if matches!(number, Number::Int(_)) { Name::INTEGER } else { Name::FLOAT })
    }

    /// Whether `m` is below `n` when both are read as unsigned.
    #[cost(1)]
    fn ult(m: i64, n: i64) -> bool {
        m.cast_unsigned() < n.cast_unsigned()
    }

    /// The largest of the arguments.
    #[cost(1 + more.slots().len() as u64 / 2, "1 + 1 per 2 further arguments")]
    #[resume(resume_max)]
    #[returns("number")]
    fn max(cx: &mut Context, x: Value, more: Rest) -> Result<Flow> {
        pick::<true>(cx, x, more.slots().start)
    }

    /// The smallest of the arguments.
    #[cost(1 + more.slots().len() as u64 / 2, "1 + 1 per 2 further arguments")]
    #[resume(resume_min)]
    #[returns("number")]
    fn min(cx: &mut Context, x: Value, more: Rest) -> Result<Flow> {
        pick::<false>(cx, x, more.slots().start)
    }

    fn resume_max(cx: &mut Context, _: u32) -> Result<Flow> {
        resume_pick::<true>(cx)
    }

    fn resume_min(cx: &mut Context, _: u32) -> Result<Flow> {
        resume_pick::<false>(cx)
    }

    /// Finds the extreme of `best` and the arguments from slot `from` on. Anything but numbers goes through `<`.
    #[inline(always)]
    fn pick<const LARGEST: bool>(cx: &mut Context, mut best: Value, from: usize) -> Result<Flow> {
        for slot in from..cx.count() {
            let rival = cx.slot(slot);
            let (low, high) = if LARGEST { (best, rival) } else { (rival, best) };
            let (Some(low), Some(high)) = (low.as_number(), high.as_number()) else {
                cx.set_slot(0, best);
                cx.push(size_value(slot));
                return cx.less(low, high, 0);
            };
            if arith::less(low, high) {
                best = rival;
            }
        }
        Ok(Flow::result(best))
    }

    fn resume_pick<const LARGEST: bool>(cx: &mut Context) -> Result<Flow> {
        let rival_won = cx.pop().is_truthy();
        let rival = kept_size(cx.pop());
        cx.charge(4);
        let best = cx.slot(if rival_won { rival } else { 0 });
        pick::<LARGEST>(cx, best, rival + 1)
    }
}

/// Numbers and arithmetic.
#[library("math")]
pub mod functions {
    use std::f64::consts::PI;

    /// Half a turn, in radians.
    #[constant]
    fn pi() -> f64 {
        PI
    }

    /// The square root of `x`.
    #[cost(1)]
    fn sqrt(x: f64) -> f64 {
        libm::sqrt(x)
    }

    /// e to the power of `x`.
    #[cost(2)]
    fn exp(x: f64) -> f64 {
        libm::exp(x)
    }

    /// The logarithm of `x`; the natural one when there is no `base`.
    #[cost(2)]
    fn log(x: f64, base: Option<f64>) -> f64 {
        match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        }
    }

    /// An angle of millions of radians is brought into range with long arithmetic.
    fn reduction(angle: f64) -> u64 {
        if angle.abs() > 1e6 { 24 } else { 0 }
    }

    /// The sine of `x` radians.
    #[cost(2 + reduction(x), "2; 26 beyond a million radians")]
    fn sin(x: f64) -> f64 {
        libm::sin(x)
    }

    /// The cosine of `x` radians.
    #[cost(2 + reduction(x), "2; 26 beyond a million radians")]
    fn cos(x: f64) -> f64 {
        libm::cos(x)
    }

    /// The tangent of `x` radians.
    #[cost(3 + reduction(x), "3; 27 beyond a million radians")]
    fn tan(x: f64) -> f64 {
        libm::tan(x)
    }

    /// The angle whose sine is `x`, in radians.
    #[cost(2)]
    fn asin(x: f64) -> f64 {
        libm::asin(x)
    }

    /// The angle whose cosine is `x`, in radians.
    #[cost(2)]
    fn acos(x: f64) -> f64 {
        libm::acos(x)
    }

    /// The angle of the point (`x`, `y`), in radians. `x` is 1 by default.
    #[cost(3)]
    fn atan(y: f64, x: Option<f64>) -> f64 {
        libm::atan2(y, x.unwrap_or(1.0))
    }

    /// `x` radians in degrees.
    #[cost(1)]
    fn deg(x: f64) -> f64 {
        x * (180.0 / PI)
    }

    /// `x` degrees in radians.
    #[cost(1)]
    fn rad(x: f64) -> f64 {
        x * (PI / 180.0)
    }
}

/// Starts the generator as `math.randomseed(seed)` does.
pub(crate) fn seed(heap: &mut Heap, seed: u64) {
    heap.random = seeded(seed, 0);
}

/// The state that Lua 5.4 derives from a seed, so that seeded scripts give the numbers they give there.
fn seeded(first: u64, second: u64) -> [u64; 4] {
    let mut state = [first, 0xFF, second, 0];
    for _ in 0..16 {
        next_bits(&mut state);
    }
    state
}

/// One step of xoshiro256**, the generator of Blackman and Vigna.
#[inline]
fn next_bits(state: &mut [u64; 4]) -> u64 {
    let [a, b, c, d] = *state;
    *state = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotate_left(45)];
    b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
}

/// Numbers and arithmetic.
#[library("math")]
pub mod chance {
    use super::*;

    /// A float from 0 up to but not including 1; with `m`, an integer from 1 to `m`; with both, from `m` to `n`.
    /// `math.random(0)` is any integer.
    #[cost(2)]
    fn random(cx: &mut Context, m: Option<i64>, n: Option<i64>) -> Result<Number> {
        let mut bits = next_bits(&mut cx.random);
        let (low, high) = match (cx.count(), m, n) {
            (0, ..) => return Ok(Number::Float((bits >> 11) as f64 / (1u64 << 53) as f64)),
            (1, Some(0), _) => return Ok(Number::Int(bits.cast_signed())),
            (1, Some(high), _) => (1, high),
            (2, Some(low), Some(high)) => (low, high),
            (1 | 2, ..) => return Err(Error::argument(1 + usize::from(m.is_some()), "number expected, got nil")),
            _ => return Err(Error::new("wrong number of arguments")),
        };
        if low > high {
            return Err(Error::argument(cx.count(), "interval is empty"));
        }
        let span = high.abs_diff(low);
        let mask = u64::MAX.unbounded_shr(span.leading_zeros());
        while bits & mask > span {
            bits = next_bits(&mut cx.random);
        }
        Ok(Number::Int(low.wrapping_add_unsigned(bits & mask)))
    }

    /// Restarts `math.random` from a seed, and returns the seed's two parts. Without one, the seed is drawn from the
    /// generator itself, so a run still repeats exactly.
    #[cost(4)]
    fn randomseed(cx: &mut Context, x: Option<Number>, y: Option<i64>) -> (i64, i64) {
        let (first, second) = match x {
            None => (next_bits(&mut cx.random).cast_signed(), next_bits(&mut cx.random).cast_signed()),
            Some(Number::Int(int)) => (int, y.unwrap_or(0)),
            Some(Number::Float(float)) => (float as i64, y.unwrap_or(0)),
        };
        cx.random = seeded(first.cast_unsigned(), second.cast_unsigned());
        (first, second)
    }
}
