//! What a voice plays.

use std::ops::Range;
use std::sync::Arc;

use crate::pcm::Pcm;
use crate::resample::{FRACTION_BITS, ONE};
use crate::tune::NoteBudget;
use crate::{SAMPLE_RATE, Stereo, Tune};

/// Bounds the frames that one tick reads.
const MAX_STEP: i64 = 32 * ONE;

/// A sound, ready to play. Cloning shares it.
#[derive(Clone, Debug)]
pub struct Sound(pub(crate) Source);

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Pcm(Arc<Pcm>),
    Tune(Arc<Tune>),
}

/// Where a tick starts in a sound and how it moves, in the sound's own frames with a fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    /// While looping, this runs on past the loop's end, so that a tune knows which notes still ring from earlier.
    pub position: i64,
    pub step: i64,
    pub looping: bool,
}

impl From<Tune> for Sound {
    fn from(tune: Tune) -> Self {
        Self(Source::Tune(tune.into()))
    }
}

impl Sound {
    /// The length in seconds; for a tune, to the end of its last bar.
    pub fn seconds(&self) -> f64 {
        let frames = match &self.0 {
            Source::Pcm(pcm) => pcm.frames(),
            Source::Tune(tune) => tune.looped.end,
        };
        frames as f64 / f64::from(self.rate())
    }

    /// The host memory that it takes.
    pub fn bytes(&self) -> usize {
        match &self.0 {
            Source::Pcm(pcm) => 2 * pcm.channels.len() * pcm.frames() as usize,
            Source::Tune(tune) => tune.bytes(),
        }
    }

    pub(crate) fn rate(&self) -> u32 {
        match &self.0 {
            Source::Pcm(pcm) => pcm.rate,
            Source::Tune(_) => SAMPLE_RATE,
        }
    }

    /// Positions in a second.
    pub(crate) fn second(&self) -> f64 {
        f64::from(self.rate()) * ONE as f64
    }

    pub(crate) fn step(&self, pitch: f32) -> i64 {
        ((f64::from(pitch) * self.second() / f64::from(SAMPLE_RATE)) as i64).min(MAX_STEP)
    }

    /// The position from which it is silent if it does not loop.
    pub(crate) fn end(&self) -> i64 {
        match &self.0 {
            Source::Pcm(pcm) => pcm.frames() << FRACTION_BITS,
            Source::Tune(tune) => tune.last_ring << FRACTION_BITS,
        }
    }

    /// `position` moved back by whole loops until it is at most `passes` of them past the loop's end.
    pub(crate) fn wrap(&self, position: i64, passes: i64) -> i64 {
        let Range { start, end } = match &self.0 {
            Source::Pcm(pcm) => &pcm.looped,
            Source::Tune(tune) => &tune.looped,
        };
        let length = (end - start) << FRACTION_BITS;
        let last_pass = (start << FRACTION_BITS) + passes * length;
        if position < last_pass { position } else { last_pass + (position - last_pass) % length }
    }

    pub(crate) fn starts_abruptly(&self) -> bool {
        matches!(&self.0, Source::Pcm(pcm) if pcm.is_abrupt_at(0))
    }

    /// What a voice pays each frame to play it.
    pub(crate) fn mixing_cycles(&self) -> u32 {
        match &self.0 {
            Source::Pcm(_) => 12,
            Source::Tune(tune) => 12 + 16 * tune.tracks.len() as u32,
        }
    }

    /// Writes one tick.
    pub(crate) fn render(&self, cursor: Cursor, budget: &mut NoteBudget, out: &mut Stereo) {
        match &self.0 {
            Source::Pcm(pcm) => pcm.render(cursor, out),
            Source::Tune(tune) => tune.render(cursor, budget, out),
        }
    }
}
