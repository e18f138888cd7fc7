//! A sound effect: one oscillator and noise, through a drive and two filters.

use std::f32::consts::{PI, TAU};

use prometeu_cart::Diagnostic;
use xxhash_rust::xxh3::xxh3_128;

use super::{Oscillator, Wave, presets, saturate};
use crate::knob::{Knob, knobs, unknown};
use crate::pcm::Pcm;
use crate::sound::Source;
use crate::{SAMPLE_RATE, Sound};

const RATE: f32 = SAMPLE_RATE as f32;
/// Pitch, envelope and filters move once in this many frames.
const BLOCK: usize = 32;
const SHORTEST_RELEASE: f32 = 0.003;

/// The settings of an effect. docs/audio.md explains each; where it says "none", the value here is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    wave: Wave,
    frequency: f32,
    to: f32,
    slide: f32,
    length: f32,
    attack: f32,
    hold: f32,
    jump: f32,
    jump_at: f32,
    repeats: f32,
    vibrato: f32,
    vibrato_rate: f32,
    fm: f32,
    ratio: f32,
    noise: f32,
    lowpass: f32,
    lowpass_to: f32,
    highpass: f32,
    drive: f32,
    volume: f32,
}

const KNOBS: &[Knob<Effect>] = knobs![
    frequency: 1.0..=20_000.0,
    to: 0.0..=20_000.0,
    slide: 0.0..=4.0,
    length: 0.005..=4.0,
    attack: 0.0..=4.0,
    hold: 0.0..=4.0,
    jump: -48.0..=48.0,
    jump_at: 0.0..=4.0,
    repeats: 1.0..=64.0,
    vibrato: 0.0..=24.0,
    vibrato_rate: 0.0..=100.0,
    fm: 0.0..=20.0,
    ratio: 0.0..=32.0,
    noise: 0.0..=1.0,
    lowpass: 0.0..=20_000.0,
    lowpass_to: 0.0..=20_000.0,
    highpass: 0.0..=20_000.0,
    drive: 0.0..=20.0,
    volume: 0.0..=1.0,
];

impl Default for Effect {
    fn default() -> Self {
        Self {
            wave: Wave::Square,
            frequency: 440.0,
            to: 0.0,
            slide: 0.0,
            length: 0.25,
            attack: 0.002,
            hold: 0.0,
            jump: 0.0,
            jump_at: 0.08,
            repeats: 1.0,
            vibrato: 0.0,
            vibrato_rate: 8.0,
            fm: 0.0,
            ratio: 1.0,
            noise: 0.0,
            lowpass: 0.0,
            lowpass_to: 0.0,
            highpass: 0.0,
            drive: 0.0,
            volume: 0.5,
        }
    }
}

impl Effect {
    /// A built-in effect or drum.
    pub fn preset(name: &str) -> Result<Self, Diagnostic> {
        presets::named(name)
    }

    /// The names that [`Effect::preset`] knows.
    pub fn preset_names() -> impl Iterator<Item = &'static str> + Clone {
        presets::names()
    }

    /// Changes a numeric setting.
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), Diagnostic> {
        if name == "wave" { self.set_text(name, &value.to_string()) } else { Self::knob(name)?.set(self, value) }
    }

    /// Changes the wave, or a number written as text.
    pub fn set_text(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        match name {
            "wave" => Wave::named(value).map(|wave| self.wave = wave),
            _ => Self::knob(name)?.set_text(self, value),
        }
    }

    fn knob(name: &str) -> Result<&'static Knob<Self>, Diagnostic> {
        Knob::find(KNOBS, name).ok_or_else(|| unknown("setting", name, Knob::names(KNOBS).chain(["wave"])))
    }

    /// How many samples it has.
    pub fn frames(&self) -> usize {
        (self.length * RATE) as usize
    }

    pub(crate) fn hash(&self) -> u128 {
        let mut copy = *self;
        let mut bytes = [[self.wave as u8; 4]; KNOBS.len() + 1];
        for (bytes, knob) in bytes.iter_mut().zip(KNOBS) {
            *bytes = (knob.field)(&mut copy).to_le_bytes();
        }
        xxh3_128(bytes.as_flattened())
    }

    pub(crate) fn sound(&self) -> Sound {
        Sound(Source::Pcm(self.synthesise().into()))
    }

    pub(crate) fn synthesise(&self) -> Pcm {
        let mut samples = vec![0.0; self.frames()];
        let mut random = 0x9e37_79b9_u32;
        let (mut turns, mut low, mut high) = (0.0, StateFilter::default(), StateFilter::default());
        for (index, out) in samples.chunks_mut(BLOCK).enumerate() {
            let [time, end] = [0, out.len()].map(|frame| (index * BLOCK + frame) as f32 / RATE);
            let levels = [time, end].map(|time| self.envelope(time));
            let turns_per_frame = f64::from(self.frequency_at(time) / RATE).min(0.49);
            let fm = levels.map(|level| self.fm * (0.3 + 0.7 * level));
            let mut block = [0.0; BLOCK];
            let block = &mut block[..out.len()];
            Oscillator { wave: self.wave, turns, turns_per_frame, brightness: 8.0, fm, ratio: self.ratio }.write(block);
            turns += turns_per_frame * block.len() as f64;
            for sample in block.iter_mut() {
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                *sample += (random as i32 as f32 / i32::MAX as f32 - *sample) * self.noise;
            }
            if self.lowpass > 0.0 || self.lowpass_to > 0.0 {
                let from = if self.lowpass > 0.0 { self.lowpass } else { 20_000.0 };
                low.run(block, glide(from, self.lowpass_to, time / self.length), |low, _| low);
            }
            if self.highpass > 0.0 {
                high.run(block, self.highpass, |_, high| high);
            }
            crate::channel::add_ramped(out, block, levels[0], levels[1]);
        }
        // Filters change the level a great deal, so it is brought to full scale, which the drive keeps.
        normalise(&mut samples);
        saturate(&mut samples, self.drive);
        let samples = samples.iter().map(|sample| (sample * self.volume * 32767.0) as i16).collect();
        Pcm::new(SAMPLE_RATE, vec![samples], None)
    }

    fn envelope(&self, time: f32) -> f32 {
        let release = (self.length - self.attack - self.hold).max(SHORTEST_RELEASE);
        let left = ((self.length - time) / release).clamp(0.0, 1.0);
        (time / self.attack.max(1e-4)).min(1.0) * left * left * (0.4 + 0.6 * left)
    }

    fn frequency_at(&self, time: f32) -> f32 {
        let period = self.length / libm::floorf(self.repeats);
        let in_period = time % period;
        let slid = in_period / if self.slide > 0.0 { self.slide } else { period };
        let jump = if in_period >= self.jump_at { self.jump } else { 0.0 };
        let semitones = jump + self.vibrato * libm::sinf(TAU * self.vibrato_rate * time);
        glide(self.frequency, self.to, slid.min(1.0)) * libm::exp2f(semitones / 12.0)
    }
}

/// The frequency a `part` of the way from `from` to `to`, evenly in pitch. A `to` of 0 stays at `from`.
fn glide(from: f32, to: f32, part: f32) -> f32 {
    if to > 0.0 { from * libm::powf(to.max(1.0) / from.max(1.0), part) } else { from }
}

fn normalise(samples: &mut [f32]) {
    let scale = 1.0 / samples.iter().fold(1e-6, |most: f32, sample| most.max(sample.abs()));
    samples.iter_mut().for_each(|sample| *sample *= scale);
}

/// A two-pole state-variable filter in its trapezoidal form, which stays stable while its cutoff moves.
#[derive(Default)]
struct StateFilter {
    band: f32,
    low: f32,
}

impl StateFilter {
    /// `pick` chooses between the low-pass and the high-pass output.
    fn run(&mut self, samples: &mut [f32], cutoff: f32, pick: impl Fn(f32, f32) -> f32) {
        const DAMPING: f32 = 1.1;
        let g = libm::tanf(PI * cutoff.max(10.0) / RATE);
        let scale = 1.0 / (1.0 + g * (g + DAMPING));
        for sample in samples {
            let high = (*sample - (g + DAMPING) * self.band - self.low) * scale;
            let band = g * high + self.band;
            let low = g * band + self.low;
            (self.band, self.low) = (g * high + band, g * band + low);
            *sample = pick(low, high);
        }
    }
}
