//! Band-limited waveforms, with a phase modulator.

use std::f64::consts::{PI, TAU};
use std::sync::{LazyLock, OnceLock};

use prometeu_cart::Diagnostic;

use crate::knob::unknown;

const TABLE_BITS: u32 = 11;
const TABLE_SIZE: usize = 1 << TABLE_BITS;
/// Table `n` of a wave has its first 2^n harmonics.
const LEVELS: usize = 9;
/// The richer of two blended tables has up to twice this, which still folds back above hearing.
const HIGHEST_HARMONIC_HZ: f32 = 14_000.0;
const FULL_TURN: f64 = (1u64 << 32) as f64;

/// One period, and its first value again.
type Table = [f32; TABLE_SIZE + 1];

static SINE: LazyLock<Table> =
    LazyLock::new(|| std::array::from_fn(|index| libm::sin(TAU * index as f64 / TABLE_SIZE as f64) as f32));

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Pulse,
    Organ,
}

const WAVES: [(&str, Wave); 6] = [
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("saw", Wave::Saw),
    ("square", Wave::Square),
    ("pulse", Wave::Pulse),
    ("organ", Wave::Organ),
];

impl Wave {
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        match WAVES.iter().find(|(known, _)| *known == name) {
            Some(&(_, wave)) => Ok(wave),
            None if name == "noise" => {
                Err(Diagnostic::new("noise is not a wave").with_help("an effect has the setting noise = 1 for that"))
            }
            None => Err(unknown("wave", name, WAVES.iter().map(|(name, _)| *name))),
        }
    }

    /// The strength of harmonic `n`, scaled so that the waves are about equally loud.
    fn harmonic(self, n: usize) -> f64 {
        const DRAWBARS: [f64; 8] = [0.55, 0.45, 0.3, 0.22, 0.0, 0.14, 0.0, 0.12];
        let (is_odd, x) = (n % 2 == 1, n as f64);
        match self {
            Self::Sine if n == 1 => 1.0,
            Self::Triangle if is_odd => 0.9 * libm::sin(x * PI / 2.0) / (x * x),
            Self::Saw => 0.62 / x,
            Self::Square if is_odd => 0.75 / x,
            Self::Pulse => 0.8 * libm::sin(x * PI / 4.0) / x,
            Self::Organ => DRAWBARS.get(n - 1).copied().unwrap_or(0.0),
            _ => 0.0,
        }
    }

    fn tables(self) -> &'static [Table] {
        static TABLES: [OnceLock<Vec<Table>>; WAVES.len()] = [const { OnceLock::new() }; WAVES.len()];
        TABLES[self as usize].get_or_init(|| {
            let (sine, mut sum, mut tables) = (&*SINE, [0.0; TABLE_SIZE + 1], Vec::new());
            for n in 1..=1_usize << (LEVELS - 1) {
                let strength = self.harmonic(n) as f32;
                // A pulse is a sum of cosines; the others, of sines.
                let shift = if self == Self::Pulse { TABLE_SIZE / 4 } else { 0 };
                if strength.abs() > 1e-9 {
                    for (index, sum) in sum.iter_mut().enumerate() {
                        *sum += strength * sine[(index * n + shift) % TABLE_SIZE];
                    }
                }
                if n.is_power_of_two() {
                    tables.push(sum);
                }
            }
            tables
        })
    }
}

/// The part of `turns` that is less than a whole turn, as a phase that wraps by itself.
fn phase_of(turns: f64) -> u32 {
    (turns * FULL_TURN) as i64 as u32
}

/// A wave over a stretch short enough for its pitch and colour to count as steady.
pub(crate) struct Oscillator {
    pub wave: Wave,
    /// Turns of the wave since its note began.
    pub turns: f64,
    pub turns_per_frame: f64,
    /// The base-2 logarithm of how many harmonics are wanted.
    pub brightness: f32,
    /// The modulator's depth in radians, at the start and at the end of the stretch.
    pub fm: [f32; 2],
    /// The modulator's turns for each of the wave's.
    pub ratio: f32,
}

impl Oscillator {
    pub fn write(&self, out: &mut [f32]) {
        let hertz = (self.turns_per_frame * f64::from(crate::SAMPLE_RATE)) as f32;
        let level = self.brightness.min(libm::log2f(HIGHEST_HARMONIC_HZ / hertz)).clamp(0.0, LEVELS as f32 - 1.001);
        let tables = self.wave.tables();
        let (dull, rich, blend) = (&tables[level as usize], &tables[level as usize + 1], level % 1.0);
        let read = |phase| {
            let dull = read(dull, phase);
            dull + (self::read(rich, phase) - dull) * blend
        };
        let (mut phase, step) = (phase_of(self.turns), phase_of(self.turns_per_frame));
        if self.fm == [0.0; 2] {
            for out in out {
                *out = read(phase);
                phase = phase.wrapping_add(step);
            }
            return;
        }
        let (sine, ratio) = (&*SINE, f64::from(self.ratio));
        let (mut modulator, modulator_step) = (phase_of(self.turns * ratio), phase_of(self.turns_per_frame * ratio));
        let [mut depth, last_depth] = self.fm.map(|radians| radians * (FULL_TURN / TAU) as f32);
        let depth_step = (last_depth - depth) / out.len() as f32;
        for out in out {
            *out = read(phase.wrapping_add((self::read(sine, modulator) * depth) as i64 as u32));
            phase = phase.wrapping_add(step);
            modulator = modulator.wrapping_add(modulator_step);
            depth += depth_step;
        }
    }
}

#[inline]
fn read(table: &Table, phase: u32) -> f32 {
    const REST_BITS: u32 = 32 - TABLE_BITS;
    let index = (phase >> REST_BITS) as usize;
    let between = (phase & ((1 << REST_BITS) - 1)) as f32 * (1.0 / (1 << REST_BITS) as f32);
    table[index] + (table[index + 1] - table[index]) * between
}

/// Distorts, keeping full scale where it is.
pub(crate) fn saturate(samples: &mut [f32], drive: f32) {
    if drive > 0.0 {
        for sample in samples {
            *sample = *sample * (1.0 + drive) / (1.0 + drive * sample.abs());
        }
    }
}
