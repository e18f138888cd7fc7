//! The peripheral's state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bank::{Bank, Origin};
use crate::channel::{Channel, Stretch};
use crate::tune::NoteBudget;
use crate::voice::Voice;
use crate::{Controls, Sound, SoundId, TICK_FRAMES, TICK_SAMPLES, VOICES, VoiceId};

/// Above this the mix is bent towards full scale instead of being cut off.
const KNEE: f32 = 0.9;

/// The audio peripheral. A clone is a snapshot, and shares the sounds.
///
/// Commands edit the list of voices at once, so they take no room however many a frame gives. The mixer plays its own
/// copy of that list, which [`Audio::commit`] brings up to date; until then the last frame's sound carries on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Audio {
    /// A [`Saved`](crate::Saved) holds the sounds in its own form.
    #[serde(skip)]
    pub(crate) bank: Arc<Bank>,
    /// Oldest first.
    voices: Vec<Voice>,
    channels: Vec<Channel>,
    last_id: u32,
    volumes: Volumes,
    mixed_volumes: Volumes,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Volumes {
    effects: f32,
    music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { effects: 1.0, music: 1.0 }
    }
}

/// A voice, for tools that show what is playing.
#[derive(Clone, Debug, PartialEq)]
pub struct VoiceView {
    /// The file's path, or the kind and number of a sound made in code.
    pub name: String,
    /// Whether it was started as music.
    pub is_music: bool,
    /// How it plays, with the volume that its fade has reached.
    pub controls: Controls,
    /// Seconds into its sound.
    pub position: f64,
    /// Its sound's length in seconds.
    pub length: f64,
}

/// Commands.
impl Audio {
    /// A silent peripheral that has these sounds.
    pub(crate) fn with_bank(bank: Bank) -> Self {
        Self { bank: bank.into(), ..Self::default() }
    }

    /// About the host memory of its list of sounds, if that has changed since the clone `earlier`.
    pub fn bytes_edited_since(&self, earlier: &Self) -> u64 {
        if Arc::ptr_eq(&self.bank, &earlier.bank) { 0 } else { self.bank.table_bytes() as u64 }
    }

    /// Starts a voice, unless all are busy with something that matters more.
    pub fn play(&mut self, sound: SoundId, controls: Controls) -> Option<VoiceId> {
        self.start(sound, controls, false)
    }

    /// Starts music and fades out the last, or only changes the controls if `sound` is the music already.
    pub fn play_music(&mut self, sound: SoundId, controls: Controls) -> Option<VoiceId> {
        if let Some(music) = self.playing_mut().find(|voice| voice.is_music && voice.sound == sound) {
            music.controls = controls;
            return Some(music.id);
        }
        self.stop_music(controls.fade);
        self.start(sound, controls, true)
    }

    fn start(&mut self, sound: SoundId, controls: Controls, is_music: bool) -> Option<VoiceId> {
        self.sound(sound)?;
        if self.voices.len() == VOICES {
            let worth = |voice: &Voice| match voice {
                Voice { is_stopping: true, .. } => f32::NEG_INFINITY,
                Voice { is_music: true, .. } => f32::INFINITY,
                _ => voice.controls.priority,
            };
            let worths = self.voices.iter().map(worth).enumerate();
            let (victim, least) = worths.reduce(|least, next| if next.1 < least.1 { next } else { least })?;
            if least > controls.priority && !is_music {
                return None;
            }
            self.voices.remove(victim);
        }
        self.last_id = self.last_id.wrapping_add(1);
        let id = VoiceId(self.last_id);
        self.voices.push(Voice { id, sound, controls, is_music, is_stopping: false });
        Some(id)
    }

    fn playing_mut(&mut self) -> impl Iterator<Item = &mut Voice> {
        self.voices.iter_mut().filter(|voice| !voice.is_stopping)
    }

    /// The controls of a voice that has neither ended nor been stopped.
    pub fn controls(&self, id: VoiceId) -> Option<Controls> {
        self.voices.iter().find(|voice| voice.id == id && !voice.is_stopping).map(|voice| voice.controls)
    }

    /// Changes the controls of such a voice.
    pub fn set_controls(&mut self, id: VoiceId, controls: Controls) {
        self.playing_mut().filter(|voice| voice.id == id).for_each(|voice| voice.controls = controls);
    }

    /// Fades a voice out over `fade` seconds, and ends it.
    pub fn stop(&mut self, id: VoiceId, fade: f32) {
        self.stop_where(fade, |voice| voice.id == id);
    }

    /// Stops every voice but the music.
    pub fn stop_effects(&mut self, fade: f32) {
        self.stop_where(fade, |voice| !voice.is_music);
    }

    /// Stops the music.
    pub fn stop_music(&mut self, fade: f32) {
        self.stop_where(fade, |voice| voice.is_music);
    }

    fn stop_where(&mut self, fade: f32, matches: impl Fn(&Voice) -> bool) {
        for voice in self.voices.iter_mut().filter(|voice| matches(voice)) {
            // Stopping again may hurry a fade, but never draws it out.
            voice.stop(if voice.is_stopping { fade.min(voice.controls.fade) } else { fade });
        }
    }

    /// Sets the overall volumes that are given.
    pub fn set_volumes(&mut self, effects: Option<f32>, music: Option<f32>) {
        self.volumes.effects = effects.unwrap_or(self.volumes.effects);
        self.volumes.music = music.unwrap_or(self.volumes.music);
    }

    /// How many seconds into its sound a voice is, unless it has ended.
    pub fn position(&self, id: VoiceId) -> Option<f64> {
        let voice = self.voices.iter().find(|voice| voice.id == id)?;
        let channel = self.channels.iter().find(|channel| channel.voice.id == id);
        Some(channel.map_or(voice.controls.start.into(), |channel| channel.seconds(self.bank.sound(voice.sound))))
    }

    /// What is sounding.
    pub fn views(&self) -> impl Iterator<Item = VoiceView> {
        self.channels.iter().map(|channel| {
            let Voice { sound: SoundId(index), controls, is_music, .. } = channel.voice;
            let (origin, sound) = &self.bank.entries()[index as usize];
            let name = match origin {
                Origin::File(path) => path.to_string(),
                Origin::Effect(_) => format!("effect {}", index + 1),
                Origin::Tune(_) => format!("tune {}", index + 1),
            };
            let controls = Controls { volume: channel.level(), ..controls };
            VoiceView { name, is_music, controls, position: channel.seconds(sound), length: sound.seconds() }
        })
    }
}

/// Time.
impl Audio {
    /// Applies the commands given since the last commit, and returns the cycles that the voices cost this frame.
    pub fn commit(&mut self) -> u32 {
        self.mixed_volumes = self.volumes;
        self.channels.retain_mut(|channel| match self.voices.iter().find(|voice| voice.id == channel.voice.id) {
            Some(&voice) => {
                channel.follow(voice, self.bank.sound(voice.sound));
                true
            }
            None => {
                channel.release();
                channel.has_sounded()
            }
        });
        for &voice in &self.voices {
            if self.channels.iter().all(|channel| channel.voice.id != voice.id) {
                // Music goes first, so that it is the last to lose notes when too many sound.
                let place = if voice.is_music { 0 } else { self.channels.len() };
                self.channels.insert(place, Channel::new(voice, self.bank.sound(voice.sound)));
            }
        }
        self.channels.iter().map(|channel| self.bank.sound(channel.voice.sound).mixing_cycles()).sum()
    }

    /// Advances every voice by one tick, and mixes that tick if `out` is given. The state is the same either way.
    pub fn tick(&mut self, out: Option<&mut [i16; TICK_SAMPLES]>) {
        let Some(out) = out else { return self.advance(|_, _| {}) };
        if self.channels.is_empty() {
            return out.fill(0);
        }
        let mut mix = [[0.0; TICK_FRAMES]; 2];
        let mut budget = NoteBudget::default();
        self.advance(|stretch, sound| stretch.add_to(&mut mix, sound, &mut budget));
        for ((frame, left), right) in out.as_chunks_mut().0.iter_mut().zip(&mix[0]).zip(&mix[1]) {
            *frame = [quantise(*left), quantise(*right)];
        }
    }

    fn advance(&mut self, mut listen: impl FnMut(Stretch, &Sound)) {
        self.channels.retain_mut(|channel| {
            let sound = self.bank.sound(channel.voice.sound);
            let volume = if channel.voice.is_music { self.mixed_volumes.music } else { self.mixed_volumes.effects };
            listen(channel.advance(sound, volume), sound);
            let has_ended = channel.has_ended(sound);
            if has_ended {
                self.voices.retain(|voice| voice.id != channel.voice.id);
            }
            !has_ended
        });
    }
}

#[inline]
fn quantise(sample: f32) -> i16 {
    let over = (sample.abs() - KNEE).max(0.0);
    let bent = sample.abs().min(KNEE) + over / (1.0 + over / (1.0 - KNEE));
    (bent.copysign(sample) * 32768.0) as i16
}
