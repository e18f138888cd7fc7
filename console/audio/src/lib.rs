//! The audio peripheral of the PROMETEU console: 16 voices mixed into 48 kHz stereo.
//!
//! Every sound is a pure function of its position, so a voice is a few numbers, a snapshot is a small copy, and a
//! tick that nobody hears advances without computing a sample.
//!
//! ```
//! use prometeu_audio::{Audio, Controls, Effect, TICK_SAMPLES};
//!
//! let mut audio = Audio::default();
//! let coin = audio.add_effect(&Effect::preset("coin")?)?;
//! audio.play(coin, Controls::default());
//! audio.commit();
//! let mut samples = [0; TICK_SAMPLES];
//! audio.tick(Some(&mut samples));
//! assert!(samples.iter().any(|&sample| sample != 0));
//! # Ok::<(), prometeu_cart::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod audio;
mod bank;
mod channel;
mod decode;
mod knob;
mod loading;
mod pcm;
pub mod resample;
mod saved;
mod sound;
mod synth;
mod tune;
mod voice;

pub use audio::{Audio, VoiceView};
pub use bank::{MAX_SOUNDS, SoundId};
pub use decode::Decoders;
pub use saved::Saved;
pub use sound::Sound;
pub use synth::Effect;
pub use tune::Tune;
pub use voice::{Controls, VoiceId};

/// Stereo frames in a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// Stereo frames in a tick.
pub const TICK_FRAMES: usize = 800;
/// Samples in a tick, left and right interleaved.
pub const TICK_SAMPLES: usize = 2 * TICK_FRAMES;
/// How many sounds can play at once.
pub const VOICES: usize = 16;

/// One tick of the left and of the right channel, with full scale at 1.
type Stereo = [[f32; TICK_FRAMES]; 2];

/// The left and right gains for a pan. The centre leaves both sides as they are.
fn pan_gains(pan: f32) -> [f32; 2] {
    [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)]
}
