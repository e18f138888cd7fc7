//! A sound that is stored as samples.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::resample::{FRACTION_BITS, Filter, HISTORY, ONE, TAPS};
use crate::sound::Cursor;
use crate::{Stereo, TICK_FRAMES};

/// A first or last sample further from zero than this would click.
const AUDIBLE_STEP: u16 = 256;
/// How many frames smooth an abrupt edge: a millisecond.
pub(crate) const EDGE_FRAMES: usize = 48;

/// One or two channels of equal length, at their own rate. Never empty.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Pcm {
    pub rate: u32,
    pub channels: Vec<Vec<i16>>,
    /// The frames that repeat. Never empty.
    pub looped: Range<i64>,
}

impl Pcm {
    /// Loops the whole sound unless `looped` is a part of it.
    pub fn new(rate: u32, channels: Vec<Vec<i16>>, looped: Option<Range<i64>>) -> Self {
        let frames = channels[0].len() as i64;
        let looped = looped.map(|part| part.start.max(0)..part.end.min(frames)).filter(|part| !part.is_empty());
        Self { rate, channels, looped: looped.unwrap_or(0..frames) }
    }

    pub fn frames(&self) -> i64 {
        self.channels[0].len() as i64
    }

    pub fn is_abrupt_at(&self, frame: i64) -> bool {
        self.channels.iter().any(|channel| channel[frame as usize].unsigned_abs() > AUDIBLE_STEP)
    }

    /// Writes one tick. Outside the sound there is silence.
    pub fn render(&self, cursor: Cursor, out: &mut Stereo) {
        for (channel, out) in self.channels.iter().zip(out.iter_mut()) {
            self.render_channel(channel, cursor, out);
        }
        if self.channels.len() == 1 {
            out[1] = out[0];
        }
    }

    pub fn render_channel(&self, channel: &[i16], cursor: Cursor, out: &mut [f32; TICK_FRAMES]) {
        let (first, fraction) = (cursor.position >> FRACTION_BITS, cursor.position & (ONE - 1));
        let span = ((fraction + cursor.step * TICK_FRAMES as i64) >> FRACTION_BITS) as usize;
        let source = self.gather(channel, first - HISTORY as i64, span + TAPS, cursor.looping);
        if cursor.step == ONE && fraction == 0 {
            for (out, &sample) in out.iter_mut().zip(&source[HISTORY..]) {
                *out = f32::from(sample) * (1.0 / 32768.0);
            }
        } else {
            Filter::for_step(cursor.step).read(&source, fraction, cursor.step, out);
        }
        let left = (self.frames() << FRACTION_BITS) - cursor.position;
        let is_ending = !cursor.looping && left < cursor.step * (TICK_FRAMES + EDGE_FRAMES) as i64;
        if is_ending && self.is_abrupt_at(self.frames() - 1) {
            let outputs_left = left as f32 / cursor.step as f32;
            for (index, out) in out.iter_mut().enumerate() {
                *out *= ((outputs_left - index as f32) / EDGE_FRAMES as f32).clamp(0.0, 1.0);
            }
        }
    }

    /// `count` frames from `first` on, as they follow each other in time: silence, the sound, then its loop or silence.
    fn gather(&self, channel: &[i16], first: i64, count: usize, looping: bool) -> Vec<i16> {
        let mut frames = Vec::with_capacity(count);
        frames.resize(count.min((-first).max(0) as usize), 0);
        let append = |frames: &mut Vec<i16>, from: i64, to: i64| {
            let part = channel.get(from as usize..to as usize).unwrap_or_default();
            frames.extend_from_slice(&part[..part.len().min(count - frames.len())]);
        };
        let Range { start, end } = self.looped;
        append(&mut frames, first.max(0), if looping { end } else { self.frames() });
        if looping {
            let period_start = frames.len();
            let resume = start + (first - end).max(0) % (end - start);
            append(&mut frames, resume, end);
            append(&mut frames, start, resume);
            while frames.len() < count {
                frames.extend_from_within(period_start..frames.len().min(period_start + count - frames.len()));
            }
        }
        frames.resize(count, 0);
        frames
    }
}
