//! The sound ring against simulated clocks.

use std::f64::consts::TAU;

use prometeu::audio::{Drain, Feed, ring};

const HERTZ: f64 = 120.0;

/// A machine that plays a steady tone above zero, so that any gap shows as a low sample, and a device that reads it.
struct Rig {
    feed: Feed,
    drain: Drain,
    tick: Vec<i16>,
    buffer: Vec<f32>,
    /// Seconds between the device's reads, by the machine's clock.
    period: f64,
    next_read: f64,
    ticks: u32,
    last: f32,
}

/// What a stretch of play was like.
#[derive(Debug)]
struct Heard {
    lowest: f32,
    steepest: f32,
    /// The most seconds of sound that a tick found waiting.
    longest_wait: f64,
    cycles: u32,
}

impl Rig {
    fn new(rate: u32, frames: usize, drift: f64) -> Self {
        let (feed, drain) = ring(rate);
        let sample = |index: u32| (16384.0 + 8192.0 * (TAU * HERTZ * f64::from(index / 2) / 48_000.0).sin()) as i16;
        let period = frames as f64 / f64::from(rate) / (1.0 + drift);
        let (tick, buffer) = ((0..1600).map(sample).collect(), vec![0.0; frames]);
        Self { feed, drain, tick, buffer, period, next_read: 0.0, ticks: 0, last: 0.0 }
    }

    /// Plays `seconds`, with each tick as late as `lateness` says for its number in this stretch.
    fn play(&mut self, seconds: u32, lateness: impl Fn(u32) -> f64) -> Heard {
        let mut heard = Heard { lowest: 1.0, steepest: 0.0, longest_wait: 0.0, cycles: 0 };
        for tick in 0..seconds * 60 {
            while self.next_read < f64::from(self.ticks) / 60.0 + lateness(tick) {
                self.drain.fill(&mut self.buffer, 1);
                for &sample in &self.buffer {
                    heard.lowest = heard.lowest.min(sample);
                    heard.steepest = heard.steepest.max((sample - self.last).abs());
                    heard.cycles += u32::from(self.last < 0.5 && sample >= 0.5);
                    self.last = sample;
                }
                self.next_read += self.period;
            }
            heard.longest_wait = heard.longest_wait.max(self.feed.waiting());
            self.feed.push(&self.tick, 1.0);
            self.ticks += 1;
        }
        heard
    }
}

fn jitter(tick: u32) -> f64 {
    f64::from(tick.wrapping_mul(2_654_435_761) >> 24) / 256.0 * 0.004
}

/// A low rate keeps the test quick; the controller works in seconds.
fn ten_minutes_with(drift: f64) {
    let mut rig = Rig::new(8_000, 64, drift);
    rig.play(1, jitter);
    let settling = rig.play(29, jitter);
    let steady = rig.play(570, jitter);
    assert!(settling.lowest > 0.24 && steady.lowest > 0.24, "a gap: {settling:?} {steady:?}");
    // The most is waiting just before a read, when the device is down to 8 ms, so the latency is well under 40.
    assert!(settling.longest_wait < 0.031 && steady.longest_wait < 0.023, "{settling:?} {steady:?}");
}

#[test]
fn ten_minutes_against_a_fast_device_have_no_gap_and_no_creep() {
    ten_minutes_with(0.004);
}

#[test]
fn ten_minutes_against_a_slow_device_have_no_gap_and_no_creep() {
    ten_minutes_with(-0.004);
}

#[test]
fn any_rate_and_period_play_the_same_pitch_without_gaps() {
    for (rate, frames) in [(16_000, 64), (44_100, 441), (48_000, 1_024), (48_000, 4_096), (192_000, 1_024)] {
        let mut rig = Rig::new(rate, frames, 0.0);
        rig.play(1, jitter);
        let heard = rig.play(4, jitter);
        let slack = 2 + (HERTZ * rig.period) as u32;
        assert!(heard.lowest > 0.24 && heard.cycles.abs_diff(480) <= slack, "{rate} Hz by {frames}: {heard:?}");
    }
}

#[test]
fn a_stall_and_the_rush_after_it_neither_click_nor_leave_a_delay() {
    let mut rig = Rig::new(48_000, 384, 0.0);
    rig.play(1, |_| 0.0);
    let stall = rig.play(4, |tick| (0.2 - f64::from(tick) / 60.0).max(0.0));
    let after = rig.play(2, |_| 0.0);
    assert!(stall.lowest < 0.01 && stall.steepest < 0.015, "{stall:?}");
    assert!(after.lowest > 0.24 && after.longest_wait < 0.026, "{after:?}");
}

#[test]
fn every_channel_count_and_format_gets_the_sides_in_place() {
    let (mut feed, mut drain) = ring(48_000);
    (0..2).for_each(|_| feed.push(&[16_384, -8_192].repeat(800), 0.5));
    drain.fill(&mut [0_i32; 2 * 2_200], 2);
    let (mut mono, mut stereo, mut surround) = ([0.0_f32], [0_i16; 2], [0_u8; 6]);
    drain.fill(&mut mono, 1);
    drain.fill(&mut stereo, 2);
    drain.fill(&mut surround, 6);
    assert!((mono[0] - 0.0625).abs() < 1e-3 && stereo[0].abs_diff(8_192) < 4 && stereo[1].abs_diff(-4_096) < 4);
    assert!(surround[0].abs_diff(160) <= 1 && surround[1].abs_diff(112) <= 1 && surround[2..] == [128; 4]);
}

#[test]
fn the_callback_allocates_nothing_with_sound_or_without() {
    let (mut feed, mut drain) = ring(44_100);
    feed.push(&[1_000; 1_600], 1.0);
    let mut buffer = [0_i16; 512];
    let allocations = allocation_counter::measure(|| (0..20).for_each(|_| drain.fill(&mut buffer, 2)));
    assert_eq!((allocations.count_total, feed.waiting()), (0, 0.0));
}
