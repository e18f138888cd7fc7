//! Finds the notes that sound during a tick, and plays them.

use super::{Note, Timbre, Tune};
use crate::channel::add_ramped;
use crate::resample::{FRACTION_BITS, ONE};
use crate::sound::Cursor;
use crate::{SAMPLE_RATE, Stereo, TICK_FRAMES};

/// For how many passes of a loop its notes and echoes may ring on.
pub(crate) const RINGING_PASSES: i64 = 3;
const MAX_SOUNDING_NOTES: u32 = 96;
/// Playing a note takes about as long as passing over this many silent ones.
const PLAYING_WEIGHT: u32 = 1024;

/// Bounds the work of one tick over all tunes.
pub(crate) struct NoteBudget(u32);

impl Default for NoteBudget {
    fn default() -> Self {
        Self(MAX_SOUNDING_NOTES * PLAYING_WEIGHT)
    }
}

impl Tune {
    /// Adds one tick to `out`.
    pub(crate) fn render(&self, cursor: Cursor, budget: &mut NoteBudget, out: &mut Stereo) {
        let loop_length = self.looped.end - self.looped.start;
        let last_frame = (cursor.position + cursor.step * TICK_FRAMES as i64) >> FRACTION_BITS;
        let newest_pass = if cursor.looping { (last_frame - self.looped.start).max(0) / loop_length } else { 0 };
        // Echoes go last, so that they are the first to be dropped.
        for echo in 0..3 {
            for (notes, tap) in self.tracks.iter().filter_map(|track| Some((&track.notes, track.taps.get(echo)?))) {
                for pass in ((newest_pass - RINGING_PASSES).max(0)..=newest_pass).rev() {
                    let position = cursor.position - (pass * loop_length + tap.delay) * ONE;
                    let skipped = if pass > 0 { count_before(notes, self.looped.start) } else { 0 };
                    self.play_notes(&notes[skipped..], Cursor { position, ..cursor }, tap.gains, budget, out);
                }
            }
        }
    }

    fn play_notes(&self, notes: &[Note], cursor: Cursor, gains: [f32; 2], budget: &mut NoteBudget, out: &mut Stereo) {
        let first = cursor.position >> FRACTION_BITS;
        let last = (cursor.position + cursor.step * TICK_FRAMES as i64) >> FRACTION_BITS;
        let begun = notes[..count_before(notes, last + 1)].iter().rev();
        for note in begun.take_while(|note| i64::from(note.reach) > first) {
            let is_sounding = i64::from(note.end) > first;
            let Some(left) = budget.0.checked_sub(if is_sounding { PLAYING_WEIGHT } else { 1 }) else {
                return budget.0 = 0;
            };
            budget.0 = left;
            if is_sounding {
                let position = cursor.position - i64::from(note.start) * ONE;
                let gains = gains.map(|gain| gain * note.velocity);
                self.play_note(note.timbre, Cursor { position, step: cursor.step, looping: false }, gains, out);
            }
        }
    }

    fn play_note(&self, timbre: Timbre, cursor: Cursor, gains: [f32; 2], out: &mut Stereo) {
        match timbre {
            Timbre::Drum(drum) => {
                let (pcm, mut dry) = (drum.pcm(), [0.0; TICK_FRAMES]);
                pcm.render_channel(&pcm.channels[0], cursor, &mut dry);
                for (out, gain) in out.iter_mut().zip(gains) {
                    add_ramped(out, &dry, gain, gain);
                }
            }
            Timbre::Pitched(note) => {
                let seconds = |position: i64| position as f64 / (f64::from(SAMPLE_RATE) * ONE as f64);
                let instrument = &self.instruments[usize::from(note.instrument)];
                instrument.play(&note, seconds(cursor.position), seconds(cursor.step), gains, out);
            }
        }
    }
}

fn count_before(notes: &[Note], frame: i64) -> usize {
    notes.partition_point(|note| i64::from(note.start) < frame)
}
