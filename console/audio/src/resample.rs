//! Reading samples between samples: a polyphase windowed-sinc filter in integers, the same on every host.

use std::f64::consts::PI;
use std::sync::OnceLock;

/// Positions and steps count frames with this many bits after the point.
pub const FRACTION_BITS: u32 = 24;
/// One frame, as a position or a step.
pub const ONE: i64 = 1 << FRACTION_BITS;
/// How many frames one output reads.
pub const TAPS: usize = 16;
/// How many of those lie before the position.
pub const HISTORY: usize = TAPS / 2 - 1;

const PHASE_BITS: u32 = 9;
const PHASES: usize = 1 << PHASE_BITS;
const WEIGHT_ONE: f64 = 16384.0;
/// A faster step needs a lower cutoff, or it would alias. Each filter serves the steps up to its figure.
const STEP_LIMITS: [f64; 6] = [1.01, 1.2, 1.5, 2.02, 3.03, 6.0];

/// The filter for one range of steps.
pub struct Filter(Box<[[i16; TAPS]; PHASES]>);

impl Filter {
    /// The filter for reading `step` source frames for each output.
    pub fn for_step(step: i64) -> &'static Self {
        static FILTERS: [OnceLock<Filter>; STEP_LIMITS.len()] = [const { OnceLock::new() }; STEP_LIMITS.len()];
        let below = STEP_LIMITS.partition_point(|limit| limit * (ONE as f64) < step as f64);
        let index = below.min(STEP_LIMITS.len() - 1);
        FILTERS[index].get_or_init(|| Self::new(0.92 / STEP_LIMITS[index]))
    }

    fn new(cutoff: f64) -> Self {
        Self(Box::new(std::array::from_fn(|phase| {
            let weights: [f64; TAPS] = std::array::from_fn(|tap| {
                let x = PI * (tap as f64 - HISTORY as f64 - (phase as f64 + 0.5) / PHASES as f64);
                let cosine = libm::cos(x * 2.0 / TAPS as f64);
                let blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
                blackman * libm::sin(cutoff * x) / x
            });
            let sum: f64 = weights.iter().sum();
            weights.map(|weight| libm::round(weight / sum * WEIGHT_ONE) as i16)
        })))
    }

    /// Writes the signal at `position` and at each `step` after it, with full scale at 1. Position 0 is
    /// `source[HISTORY]`.
    pub fn read(&self, source: &[i16], mut position: i64, step: i64, out: &mut [f32]) {
        for out in out {
            let frames = &source[(position >> FRACTION_BITS) as usize..][..TAPS];
            let weights = &self.0[(position >> (FRACTION_BITS - PHASE_BITS)) as usize % PHASES];
            let products = frames.iter().zip(weights).map(|(&frame, &weight)| i32::from(frame) * i32::from(weight));
            *out = products.fold(0, i32::wrapping_add) as f32 * (1.0 / (WEIGHT_ONE as f32 * 32768.0));
            position += step;
        }
    }
}
