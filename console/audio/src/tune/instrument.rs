//! The pitched instruments of tunes. A note is a closed formula of its own age, so it needs no state.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use prometeu_cart::Diagnostic;

use super::Pitched;
use crate::channel::add_ramped;
use crate::knob::{Knob, knobs, unknown};
use crate::synth::{Oscillator, Wave, saturate};
use crate::{Stereo, TICK_FRAMES};

/// Envelope, pitch and colour are worked out once in this many frames, and joined by straight lines.
const BLOCK: usize = 80;
/// The peak of one note, which leaves room for chords, other tracks and effects.
const NOTE_LEVEL: f32 = 0.16;
const SLIDE_SECONDS: f64 = 0.09;
const VIBRATO_HERTZ: f64 = 5.5;
const VIBRATO_WAIT_SECONDS: f64 = 0.18;

#[derive(Clone, Copy, Debug)]
pub(super) struct Instrument {
    wave: Wave,
    attack: f32,
    decay: f32,
    sustain: f32,
    release: f32,
    bright: f32,
    dark: f32,
    fm: f32,
    ratio: f32,
    vibrato: f32,
    detune: f32,
    drive: f32,
    gain: f32,
}

const KNOBS: &[Knob<Instrument>] = knobs![
    attack: 0.0..=4.0,
    decay: 0.0..=20.0,
    sustain: 0.0..=1.0,
    release: 0.0..=4.0,
    bright: 1.0..=256.0,
    dark: 1.0..=256.0,
    fm: 0.0..=20.0,
    ratio: 0.0..=32.0,
    vibrato: 0.0..=2.0,
    detune: 0.0..=100.0,
    drive: 0.0..=20.0,
    gain: 0.0..=4.0,
];

const PLAIN: Instrument = Instrument {
    wave: Wave::Sine,
    attack: 0.003,
    decay: 0.4,
    sustain: 0.8,
    release: 0.05,
    bright: 256.0,
    dark: 256.0,
    fm: 0.0,
    ratio: 1.0,
    vibrato: 0.0,
    detune: 0.0,
    drive: 0.0,
    gain: 1.0,
};

const BUILT_IN: [(&str, &str); 20] = [
    ("lead", "wave=saw bright=40 dark=14 decay=0.5 sustain=0.75 release=0.09 vibrato=0.25 detune=9 gain=1.1"),
    ("square", "wave=square gain=0.85"),
    ("pulse", "wave=pulse gain=0.85"),
    ("saw", "wave=saw gain=0.9"),
    ("triangle", "wave=triangle sustain=1"),
    ("sine", "sustain=1 gain=0.9"),
    ("flute", "attack=0.045 fm=0.9 ratio=2 decay=0.25 sustain=0.85 release=0.1 vibrato=0.2 gain=0.9"),
    (
        "brass",
        "wave=saw attack=0.03 bright=26 dark=7 decay=0.6 sustain=0.8 release=0.09 vibrato=0.12 detune=6 gain=1.1",
    ),
    ("strings", "wave=saw attack=0.11 bright=18 dark=14 sustain=1 release=0.3 vibrato=0.1 detune=15 gain=0.7"),
    ("pad", "wave=saw attack=0.4 bright=3 dark=9 decay=2.5 sustain=1 release=0.7 detune=18 gain=0.7"),
    ("organ", "wave=organ attack=0.005 decay=0.12 sustain=0.8 detune=5 gain=0.9"),
    ("piano", "fm=2.2 ratio=1 decay=1.5 sustain=0 release=0.14 detune=3 gain=1.1"),
    ("bell", "fm=2.6 ratio=3.5 attack=0 decay=1.8 sustain=0 release=0.9 gain=0.9"),
    ("marimba", "fm=1.8 ratio=4 attack=0 decay=0.4 sustain=0 release=0.15 gain=1.3"),
    ("pluck", "wave=pulse attack=0 bright=48 dark=2 decay=0.5 sustain=0.05 release=0.1 gain=1.4"),
    (
        "guitar",
        "wave=saw bright=12 dark=4 fm=0.7 ratio=2 decay=1.2 sustain=0.6 vibrato=0.15 detune=8 drive=5 gain=0.62",
    ),
    ("bass", "wave=saw bright=40 dark=4 decay=0.25 sustain=0.75 release=0.03 drive=0.6 gain=1.4"),
    ("slap", "fm=5.5 ratio=1 attack=0 decay=0.25 sustain=0.6 release=0.03 drive=0.5 gain=1.2"),
    ("sub", "wave=triangle bright=8 dark=3 sustain=0.9 release=0.04 gain=1.4"),
    ("drums", "wave=triangle attack=0 decay=0.2 sustain=0 gain=1.5"),
];

/// The state of a note at one moment.
struct Moment {
    turns: f64,
    level: f32,
    /// 1 at the start, falling to 0 with the decay.
    freshness: f32,
}

impl Instrument {
    pub fn built_in() -> &'static [(&'static str, Self)] {
        static READ: LazyLock<[(&str, Instrument); BUILT_IN.len()]> = LazyLock::new(|| {
            BUILT_IN.map(|(name, settings)| {
                let mut instrument = PLAIN;
                for (key, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
                    instrument.set(key, value, &[]).expect("the built-in instruments are valid");
                }
                (name, instrument)
            })
        });
        &*READ
    }

    /// Changes a setting. An error about an unknown key offers `other_keys` too.
    pub fn set(&mut self, key: &str, value: &str, other_keys: &[&'static str]) -> Result<(), Diagnostic> {
        match Knob::find(KNOBS, key) {
            Some(knob) => knob.set_text(self, value),
            None if key == "wave" => Wave::named(value).map(|wave| self.wave = wave),
            None => Err(unknown("key", key, other_keys.iter().copied().chain(["wave"]).chain(Knob::names(KNOBS)))),
        }
    }

    /// Adds one tick of a note whose age in seconds is `age` at the first frame and grows by `pace` with each.
    pub fn play(&self, note: &Pitched, age: f64, pace: f64, gains: [f32; 2], out: &mut Stereo) {
        let frame_at = |seconds: f64| (libm::ceil((seconds - age) / pace).max(0.0) as usize).min(TICK_FRAMES);
        let (first, last) = (frame_at(0.0), frame_at(f64::from(note.held + self.ring())));
        let (bright, dark) = (libm::log2f(self.bright), libm::log2f(self.dark));
        let spread = libm::exp2(f64::from(self.detune) / 2400.0);
        // The second oscillator starts a quarter turn on, or every note would begin at twice its strength.
        let pair = [(spread, 0.0, [0.85, 0.35]), (1.0 / spread, 0.25, [0.35, 0.85])];
        let oscillators = if self.detune > 0.0 { &pair[..] } else { &[(1.0, 0.0, [1.0; 2])] };
        let mut from = self.moment(note, age + first as f64 * pace);
        for start in (first..last).step_by(BLOCK) {
            let end = last.min(start + BLOCK);
            let to = self.moment(note, age + end as f64 * pace);
            for &(tuning, head_start, sides) in oscillators {
                let mut block = [0.0; BLOCK];
                let block = &mut block[..end - start];
                let oscillator = Oscillator {
                    wave: self.wave,
                    turns: from.turns * tuning + head_start,
                    turns_per_frame: (to.turns - from.turns) * tuning / block.len() as f64,
                    brightness: dark + (bright - dark) * from.freshness,
                    fm: [from.freshness, to.freshness].map(|freshness| self.fm * (0.25 + 0.75 * freshness)),
                    ratio: self.ratio,
                };
                oscillator.write(block);
                saturate(block, self.drive);
                for (side, out) in out.iter_mut().enumerate() {
                    let gain = NOTE_LEVEL * self.gain * gains[side] * sides[side];
                    add_ramped(&mut out[start..end], block, gain * from.level, gain * to.level);
                }
            }
            from = to;
        }
    }

    /// The seconds that a note sounds after it is let go.
    pub fn ring(&self) -> f32 {
        self.release.max(0.004)
    }

    fn moment(&self, note: &Pitched, age: f64) -> Moment {
        let seconds = age as f32;
        // The floor keeps the arithmetic clear of subnormal numbers, which are slow.
        let freshness = libm::expf((-3.0 * (seconds - self.attack).max(0.0) / self.decay.max(0.001)).max(-20.0));
        let rise = (seconds.min(note.held) / self.attack.max(0.001)).min(1.0);
        let fall = (1.0 - (seconds - note.held) / self.ring()).clamp(0.0, 1.0);
        let level = rise * (self.sustain + (1.0 - self.sustain) * freshness) * fall * fall;

        // Turns are the integral of the frequency: the steady pitch, plus the slide's lag, plus the vibrato's swing.
        let hertz = f64::from(note.hertz);
        let sliding = age.min(SLIDE_SECONDS);
        let mut turns =
            hertz * age + (f64::from(note.from_hertz) - hertz) * sliding * (1.0 - sliding / (2.0 * SLIDE_SECONDS));
        if self.vibrato > 0.0 && age > VIBRATO_WAIT_SECONDS {
            const SEMITONE: f64 = 0.0578;
            let speed = TAU * VIBRATO_HERTZ;
            let swing = 1.0 - libm::cos(speed * (age - VIBRATO_WAIT_SECONDS));
            turns += hertz * f64::from(self.vibrato) * SEMITONE * swing / speed;
        }
        Moment { turns, level, freshness }
    }
}
