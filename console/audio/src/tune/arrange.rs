//! Puts a score's words in time.

use prometeu_cart::Diagnostic;

use super::phrase::{Kind, QUARTER, Tone, Word};
use super::score::{Part, Score};
use super::{Note, Pitched, Tap, Timbre, Track, Tune};
use crate::{SAMPLE_RATE, pan_gains};

const MAX_MINUTES: f32 = 60.0;
/// Drums are made to be played as effects, where they stand alone.
const DRUM_LEVEL: f32 = 0.45;

/// A note that a tie may still lengthen. Times are in parts of a quarter note.
struct Strike {
    start: u32,
    end: u32,
    tone: Tone,
    from: Tone,
    velocity: f32,
    instrument: usize,
}

pub(super) fn arrange(score: Score, text: &str) -> Result<Tune, Diagnostic> {
    let length = |part: &Part| part.words.iter().map(|word| word.advance).sum::<u32>();
    let end = score.parts.iter().map(length).max().unwrap_or(0);
    if end == 0 {
        return Err(Diagnostic::new("the tune has no notes").with_help("start with a line like: track lead c4 e g"));
    }
    if (end / QUARTER) as f32 / score.tempo > MAX_MINUTES {
        return Err(Diagnostic::new(format!("the tune is longer than {MAX_MINUTES} minutes")));
    }
    let loop_start = ((score.loop_bar - 1.0) * score.bar() as f32) as u32;
    if loop_start >= end {
        let (bar, bars) = (score.loop_bar, end.div_ceil(score.bar()));
        let cause = format!("the loop starts at bar {bar}, but the tune ends in bar {bars}");
        return Err(Diagnostic::new(cause).at_line(score.loop_line));
    }
    let tracks: Vec<Track> = score.parts.iter().map(|part| score.track(part)).collect::<Result<_, _>>()?;
    let looped = i64::from(score.frame(loop_start))..i64::from(score.frame(end));
    let ring = |track: &Track| Some(i64::from(track.notes.last()?.reach) + track.taps.last()?.delay);
    let last_ring = tracks.iter().filter_map(ring).fold(looped.end, i64::max);
    Ok(Tune { tracks, instruments: score.instruments, looped, last_ring, words: score.count.0, text: text.into() })
}

impl Score {
    fn bar(&self) -> u32 {
        (self.beats * QUARTER as f32) as u32
    }

    fn quarter_frames(&self) -> f64 {
        f64::from(SAMPLE_RATE) * 60.0 / f64::from(self.tempo)
    }

    /// The frame at `time`. Swing moves the middle of each quarter note, and all around it in proportion.
    fn frame(&self, time: u32) -> u32 {
        let within = f64::from(time % QUARTER) / f64::from(QUARTER);
        let swung = within + f64::from(self.swing) / 2.0 * within.min(1.0 - within);
        ((f64::from(time / QUARTER) + swung) * self.quarter_frames() + 0.5) as u32
    }

    fn track(&self, part: &Part) -> Result<Track, Diagnostic> {
        let mut reach = 0;
        let place = |strike: &Strike| {
            let note = self.note(strike, part);
            reach = note.end.max(reach);
            Note { reach, ..note }
        };
        let notes = self.strikes(part)?.iter().map(place).collect();
        let tap = |repeat: u8, pan: f32| Tap {
            delay: (f64::from(repeat) * f64::from(part.delay) * self.quarter_frames()) as i64,
            gains: pan_gains(pan).map(|side| side * part.volume * libm::powf(part.echo, repeat.into())),
        };
        let mut taps = vec![tap(0, part.pan)];
        if part.echo > 0.0 {
            let away = if part.pan > 0.0 { -0.6 } else { 0.6 };
            taps.extend([tap(1, away), tap(2, -away)]);
        }
        Ok(Track { notes, taps })
    }

    fn strikes(&self, part: &Part) -> Result<Vec<Strike>, Diagnostic> {
        let mut strikes: Vec<Strike> = Vec::new();
        let (mut time, mut instrument) = (0, part.instrument);
        for &Word { line, advance, kind } in &part.words {
            match kind {
                Kind::Strike { tone, length, velocity, slides } => {
                    let earlier = strikes.iter().rev().find(|earlier| earlier.start < time);
                    let from = earlier.filter(|_| slides).map_or(tone, |earlier| earlier.tone);
                    strikes.push(Strike { start: time, end: time + length, tone, from, velocity, instrument });
                }
                Kind::Tie => {
                    strikes.iter_mut().rev().take_while(|held| held.end == time).for_each(|held| held.end += advance);
                }
                Kind::Instrument(next) => instrument = next,
                Kind::Bar if !time.is_multiple_of(self.bar()) => return Err(self.misplaced_bar(time).at_line(line)),
                Kind::Bar | Kind::Rest => {}
            }
            time += advance;
        }
        Ok(strikes)
    }

    fn misplaced_bar(&self, time: u32) -> Diagnostic {
        let (bar, beats) = (time / self.bar() + 1, (time % self.bar()) as f32 / QUARTER as f32);
        Diagnostic::new(format!("this bar line comes {beats} of {} quarter notes into bar {bar}", self.beats))
            .with_help("check the lengths before it; a note without one is as long as the last")
    }

    fn note(&self, strike: &Strike, part: &Part) -> Note {
        let start = self.frame(strike.start);
        let hertz = |pitch: i32| 440.0 * libm::exp2f(((pitch as f32 + part.transpose).clamp(0.0, 132.0) - 69.0) / 12.0);
        let (timbre, frames, level) = match strike.tone {
            Tone::Drum(drum) => (Timbre::Drum(drum), drum.effect().frames() as u32, DRUM_LEVEL),
            Tone::Pitch(pitch) => {
                let held = (self.frame(strike.end) - start) as f32 * part.gate / SAMPLE_RATE as f32;
                let from_hertz = hertz(if let Tone::Pitch(from) = strike.from { from } else { pitch });
                let pitched = Pitched { instrument: strike.instrument as u16, hertz: hertz(pitch), from_hertz, held };
                let seconds = held + self.instruments[strike.instrument].ring();
                (Timbre::Pitched(pitched), (seconds * SAMPLE_RATE as f32) as u32 + 1, 1.0)
            }
        };
        Note { start, end: start + frames, reach: 0, velocity: strike.velocity * level, timbre }
    }
}
