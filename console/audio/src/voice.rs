//! A voice as the cart sees it.

use prometeu_cart::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::SoundId;
use crate::knob::{Knob, knobs, unknown};

/// One playing of a sound. Ids rise and are not reused, so that of an ended voice names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VoiceId(pub u32);

/// How a voice plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// 1 plays the sound as it is.
    pub volume: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// The speed; 2 is an octave up.
    pub pitch: f32,
    /// A voice is only stolen by one of the same priority or higher.
    pub priority: f32,
    /// The seconds that reaching `volume` takes.
    pub fade: f32,
    /// The seconds into the sound at which a new voice begins.
    pub start: f32,
    /// Whether the sound's loop repeats.
    pub looping: bool,
    /// Silent and not advancing.
    pub paused: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self { volume: 1.0, pan: 0.0, pitch: 1.0, priority: 0.0, fade: 0.0, start: 0.0, looping: false, paused: false }
    }
}

const KNOBS: &[Knob<Controls>] = knobs![
    volume: 0.0..=4.0,
    pan: -1.0..=1.0,
    pitch: 0.0625..=16.0,
    priority: -1e6..=1e6,
    fade: 0.0..=3600.0,
    start: 0.0..=3600.0,
];

impl Controls {
    /// Sets a number by its name. Games compute these from positions and speeds, so one out of range is clamped.
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), Diagnostic> {
        let names = Knob::names(KNOBS).chain(["loop", "paused"]);
        let knob = Knob::find(KNOBS, name).ok_or_else(|| unknown("option", name, names))?;
        knob.set(self, value.clamp(*knob.range.start(), *knob.range.end()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Voice {
    pub id: VoiceId,
    pub sound: SoundId,
    pub controls: Controls,
    pub is_music: bool,
    /// It ends when its fade does.
    pub is_stopping: bool,
}

impl Voice {
    pub fn stop(&mut self, fade: f32) {
        self.controls.volume = 0.0;
        self.controls.fade = fade;
        self.is_stopping = true;
    }
}
