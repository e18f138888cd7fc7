//! A voice as the mixer plays it: its position, and the ramps that keep it from clicking.

use serde::{Deserialize, Serialize};

use crate::pcm::EDGE_FRAMES;
use crate::sound::Cursor;
use crate::tune::{NoteBudget, RINGING_PASSES};
use crate::voice::Voice;
use crate::{SAMPLE_RATE, Sound, Stereo, TICK_FRAMES, pan_gains};

const TICKS_PER_SECOND: f32 = SAMPLE_RATE as f32 / TICK_FRAMES as f32;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Channel {
    /// The voice as of the last commit.
    pub voice: Voice,
    position: i64,
    /// The volume on its way to the voice's.
    level: f32,
    fade_ticks: u32,
    /// Left and right at the end of the last tick; `None` before the first.
    gains: Option<[f32; 2]>,
}

/// What a channel plays during one tick.
pub(crate) struct Stretch {
    cursor: Cursor,
    from: [f32; 2],
    to: [f32; 2],
    is_abrupt: bool,
}

impl Channel {
    pub fn new(voice: Voice, sound: &Sound) -> Self {
        let position = (f64::from(voice.controls.start) * f64::from(sound.rate())) as i64 * crate::resample::ONE;
        Self { voice, position, level: 0.0, fade_ticks: ticks(voice.controls.fade), gains: None }
    }

    /// Takes up what the cart has changed.
    pub fn follow(&mut self, voice: Voice, sound: &Sound) {
        let (old, new) = (self.voice.controls, voice.controls);
        if (old.volume, old.fade) != (new.volume, new.fade) {
            self.fade_ticks = ticks(new.fade);
        }
        if old.looping && !new.looping {
            self.position = sound.wrap(self.position, 0);
        }
        self.voice = voice;
    }

    /// Fades out over the next tick.
    pub fn release(&mut self) {
        self.voice.stop(0.0);
        self.fade_ticks = 1;
    }

    pub fn has_sounded(&self) -> bool {
        self.gains.is_some()
    }

    pub fn level(&self) -> f32 {
        self.level
    }

    pub fn seconds(&self, sound: &Sound) -> f64 {
        let position = if self.voice.controls.looping { sound.wrap(self.position, 0) } else { self.position };
        position as f64 / sound.second()
    }

    pub fn has_ended(&self, sound: &Sound) -> bool {
        (self.voice.is_stopping && self.fade_ticks == 0)
            || (!self.voice.controls.looping && self.position >= sound.end())
    }

    /// Moves on by one tick, at the overall `volume` of its kind.
    pub fn advance(&mut self, sound: &Sound, volume: f32) -> Stretch {
        let controls = self.voice.controls;
        self.fade_ticks = self.fade_ticks.saturating_sub(1);
        self.level =
            controls.volume + (self.level - controls.volume) * self.fade_ticks as f32 / (self.fade_ticks + 1) as f32;
        let gain = if controls.paused { 0.0 } else { self.level * volume };
        let to = pan_gains(controls.pan).map(|side| side * gain);
        let from = self.gains.unwrap_or(if self.fade_ticks > 0 { [0.0; 2] } else { to });
        let is_abrupt = !self.has_sounded() && (self.position > 0 || sound.starts_abruptly());
        let cursor = Cursor { position: self.position, step: sound.step(controls.pitch), looping: controls.looping };
        self.gains = Some(to);
        if !controls.paused || from != to {
            self.position += cursor.step * TICK_FRAMES as i64;
        }
        if controls.looping {
            self.position = sound.wrap(self.position, RINGING_PASSES + 1);
        }
        Stretch { cursor, from, to, is_abrupt }
    }
}

impl Stretch {
    pub fn add_to(&self, mix: &mut Stereo, sound: &Sound, budget: &mut NoteBudget) {
        if self.from == [0.0; 2] && self.to == [0.0; 2] {
            return;
        }
        let mut dry = [[0.0; TICK_FRAMES]; 2];
        sound.render(self.cursor, budget, &mut dry);
        for (side, (mix, dry)) in mix.iter_mut().zip(&mut dry).enumerate() {
            if self.is_abrupt {
                for (index, sample) in dry[..EDGE_FRAMES].iter_mut().enumerate() {
                    *sample *= index as f32 / EDGE_FRAMES as f32;
                }
            }
            add_ramped(mix, dry, self.from[side], self.to[side]);
        }
    }
}

/// Adds `dry` to `mix` at a gain that moves evenly from `from` to `to`.
pub(crate) fn add_ramped(mix: &mut [f32], dry: &[f32], from: f32, to: f32) {
    let slope = (to - from) / mix.len() as f32;
    for (index, (mix, dry)) in mix.iter_mut().zip(dry).enumerate() {
        *mix += dry * (from + slope * index as i32 as f32);
    }
}

fn ticks(seconds: f32) -> u32 {
    ((seconds * TICKS_PER_SECOND + 0.5) as u32).max(1)
}
