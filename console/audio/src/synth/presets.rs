//! The built-in effects and drums.

use std::sync::{LazyLock, OnceLock};

use prometeu_cart::Diagnostic;

use super::Effect;
use crate::knob::unknown;
use crate::pcm::Pcm;

const EFFECTS: [(&str, &str); 15] = [
    ("blip", "wave=pulse frequency=880 length=0.07 hold=0.02 volume=0.3"),
    ("select", "frequency=659 jump=7 jump_at=0.06 length=0.24 hold=0.08 lowpass=7000 volume=0.3"),
    ("back", "frequency=523 jump=-5 jump_at=0.06 length=0.2 hold=0.07 lowpass=4000 volume=0.3"),
    ("coin", "frequency=1047 jump=7 jump_at=0.055 length=0.42 hold=0.06 volume=0.3"),
    (
        "powerup",
        "wave=pulse frequency=330 to=1320 repeats=3 length=0.6 hold=0.35 vibrato=0.6 vibrato_rate=24 volume=0.35",
    ),
    ("jump", "frequency=190 to=620 length=0.2 hold=0.05 lowpass=4000 volume=0.3"),
    ("land", "wave=sine frequency=130 to=50 length=0.13 noise=0.6 lowpass=1100 lowpass_to=200 drive=1"),
    ("laser", "wave=saw frequency=2200 to=160 length=0.26 hold=0.05 fm=1.2 ratio=0.5 volume=0.35"),
    ("whoosh", "noise=1 length=0.22 attack=0.07 lowpass=4500 lowpass_to=700 highpass=500 volume=0.4"),
    (
        "hit",
        "wave=triangle frequency=420 to=110 slide=0.06 length=0.14 noise=0.55 lowpass=9000 lowpass_to=1200 drive=2",
    ),
    (
        "punch",
        "wave=sine frequency=260 to=60 slide=0.08 length=0.22 noise=0.55 lowpass=7000 lowpass_to=250 drive=4 volume=0.6",
    ),
    (
        "slam",
        "wave=sine frequency=170 to=36 slide=0.18 length=0.55 noise=0.65 lowpass=5500 lowpass_to=120 drive=6 volume=0.7",
    ),
    ("clang", "wave=sine frequency=930 fm=5 ratio=1.414 length=0.45 attack=0 noise=0.12 highpass=700 volume=0.45"),
    (
        "hurt",
        "wave=saw frequency=390 to=120 length=0.26 hold=0.05 vibrato=2 vibrato_rate=38 noise=0.2 lowpass=3500 volume=0.4",
    ),
    (
        "explosion",
        "wave=sine frequency=90 to=28 length=1.2 hold=0.05 noise=0.92 lowpass=4200 lowpass_to=90 drive=5 volume=0.7",
    ),
];

const DRUMS: [(&str, &str); 10] = [
    (
        "kick",
        "wave=sine frequency=190 to=52 slide=0.05 length=0.26 attack=0 noise=0.06 lowpass=7000 lowpass_to=100 drive=1.2 volume=0.7",
    ),
    (
        "snare",
        "wave=triangle frequency=290 to=185 slide=0.03 length=0.22 attack=0 noise=0.66 lowpass=11000 lowpass_to=5000 highpass=130 drive=0.8 volume=0.62",
    ),
    ("hat", "frequency=3150 fm=4 ratio=1.47 length=0.06 attack=0 noise=0.7 highpass=7500 volume=0.24"),
    ("open", "frequency=3150 fm=4 ratio=1.47 length=0.32 attack=0 noise=0.7 highpass=7000 volume=0.24"),
    ("clap", "noise=1 length=0.19 attack=0.004 hold=0.015 lowpass=3400 highpass=950 drive=1 volume=0.5"),
    ("rim", "wave=triangle frequency=1650 fm=2 ratio=0.27 length=0.045 attack=0 noise=0.2 highpass=400 volume=0.42"),
    (
        "tom",
        "wave=sine frequency=250 to=145 slide=0.16 length=0.3 attack=0 noise=0.16 lowpass=6000 lowpass_to=400 drive=0.6 volume=0.55",
    ),
    (
        "lowtom",
        "wave=sine frequency=165 to=88 slide=0.2 length=0.4 attack=0 noise=0.16 lowpass=5000 lowpass_to=300 drive=0.6 volume=0.6",
    ),
    (
        "crash",
        "frequency=610 fm=14 ratio=3.73 length=1.5 attack=0 noise=0.75 lowpass=17000 lowpass_to=7000 highpass=3200 volume=0.4",
    ),
    ("ride", "wave=sine frequency=2950 fm=3.5 ratio=1.34 length=0.7 attack=0 noise=0.4 highpass=4800 volume=0.17"),
];

/// In the order of [`names`].
static PRESETS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
    let read = |(_, settings): &(&str, &str)| {
        let mut effect = Effect::default();
        for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
            effect.set_text(name, value).expect("the presets are valid");
        }
        effect
    };
    EFFECTS.iter().chain(&DRUMS).map(read).collect()
});

pub(super) fn names() -> impl Iterator<Item = &'static str> + Clone {
    EFFECTS.iter().chain(&DRUMS).map(|(name, _)| *name)
}

pub(super) fn named(name: &str) -> Result<Effect, Diagnostic> {
    let index = names().position(|known| known == name).ok_or_else(|| unknown("preset", name, names()))?;
    Ok(PRESETS[index])
}

/// A drum of the tune notation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drum(u8);

impl Drum {
    pub fn names() -> impl Iterator<Item = &'static str> {
        DRUMS.iter().map(|(name, _)| *name)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::names().position(|known| known == name).map(|index| Self(index as u8))
    }

    pub fn effect(self) -> &'static Effect {
        &PRESETS[EFFECTS.len() + usize::from(self.0)]
    }

    pub fn pcm(self) -> &'static Pcm {
        static KIT: [OnceLock<Pcm>; DRUMS.len()] = [const { OnceLock::new() }; DRUMS.len()];
        KIT[usize::from(self.0)].get_or_init(|| self.effect().synthesise())
    }
}
