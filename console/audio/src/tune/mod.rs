//! Music written as text: `score` reads the lines, `phrase` their notes, `arrange` puts those in time, and `play`
//! synthesises any tick of the result from its position alone.

mod arrange;
mod instrument;
mod phrase;
mod play;
mod score;

use std::ops::Range;

use prometeu_cart::Diagnostic;

use crate::synth::Drum;
use instrument::Instrument;
pub(crate) use play::{NoteBudget, RINGING_PASSES};

/// A tune, read and ready to play.
#[derive(Debug)]
pub struct Tune {
    pub(crate) tracks: Vec<Track>,
    instruments: Vec<Instrument>,
    /// In frames. It ends where the longest track does.
    pub(crate) looped: Range<i64>,
    /// The frame by which every note and echo has died away.
    pub(crate) last_ring: i64,
    /// The words of the text, with patterns and repeats written out.
    words: usize,
    pub(crate) text: Box<str>,
}

#[derive(Debug)]
pub(crate) struct Track {
    /// In order of their start.
    notes: Vec<Note>,
    /// The track itself, then its echoes.
    taps: Vec<Tap>,
}

#[derive(Debug)]
struct Tap {
    delay: i64,
    gains: [f32; 2],
}

/// Times are in frames.
#[derive(Clone, Copy, Debug)]
struct Note {
    start: u32,
    /// When it has died away.
    end: u32,
    /// The latest `end` of this note and all before it, which tells a backward search when to stop.
    reach: u32,
    velocity: f32,
    timbre: Timbre,
}

#[derive(Clone, Copy, Debug)]
enum Timbre {
    Drum(Drum),
    Pitched(Pitched),
}

#[derive(Clone, Copy, Debug)]
struct Pitched {
    instrument: u16,
    hertz: f32,
    /// The pitch that it slides from; `hertz` if it does not.
    from_hertz: f32,
    /// Seconds until its release.
    held: f32,
}

impl Tune {
    /// The longest text, in bytes.
    pub const MAX_TEXT_BYTES: usize = 256 << 10;
    /// The most notes, rests and bar lines, with patterns and repeats written out.
    pub const MAX_WORDS: usize = 50_000;

    /// Reads the notation of docs/audio.md. Errors name a line of `text`.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        if text.len() > Self::MAX_TEXT_BYTES {
            return Err(Diagnostic::new(format!("the tune is longer than {} KiB", Self::MAX_TEXT_BYTES >> 10)));
        }
        arrange::arrange(score::Score::read(text)?, text)
    }

    /// The cycles that [`Tune::parse`] costs for a text of this many bytes and this outcome.
    pub fn cycles(text_bytes: usize, outcome: &Result<Self, Diagnostic>) -> u64 {
        // A failure may have come at the very end.
        let words = outcome.as_ref().map_or(Self::MAX_WORDS, |tune| tune.words);
        (1_000 + 6 * text_bytes.min(Self::MAX_TEXT_BYTES) + 10 * words) as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        let notes: usize = self.tracks.iter().map(|track| size_of_val(&track.notes[..])).sum();
        notes + size_of_val(&self.instruments[..]) + self.text.len()
    }
}
