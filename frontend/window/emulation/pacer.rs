//! The 60 Hz clock.
//!
//! Ticks follow a monotonic deadline, whatever the display does. But on a display of nearly 60 Hz, a clock of
//! exactly 60 would drop or repeat a picture every few seconds. There the pacer leans a little, until each picture
//! is ready just before the display wants it.

use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// After a stall, ticks that are later than this are dropped and not hurried through.
const BACKLOG: Duration = PERIOD.saturating_mul(6);
/// The most that the pacer leans. The sound's rate control follows up to 0.5%.
const MAX_LEAN: f64 = 0.003;
/// How long a picture should wait for the display: enough to absorb a late wake-up.
const TARGET_WAIT: Duration = Duration::from_millis(3);
/// A display that takes this many pictures with no wait has no vsync. Leaning fills any queue sooner.
const PATIENCE: u32 = 1200;

/// Whether a display of this rate can be followed. Windows reports 59.94 Hz as 59.
pub fn is_near_60_hz(millihertz: u32) -> bool {
    (59_000..=60_300).contains(&millihertz)
}

/// Says when the next tick is due.
pub struct Pacer {
    deadline: Instant,
    lean: f64,
    pictures_without_wait: u32,
}

impl Pacer {
    /// A clock whose first tick is due `now`.
    pub fn new(now: Instant) -> Self {
        Self { deadline: now, lean: 0.0, pictures_without_wait: 0 }
    }

    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Notes that a tick began at `now`.
    pub fn tick(&mut self, now: Instant) {
        let earliest = now.checked_sub(BACKLOG).unwrap_or(self.deadline);
        self.deadline = self.deadline.max(earliest) + PERIOD.mul_f64(1.0 + std::mem::take(&mut self.lean));
    }

    /// Notes how long a picture waited for a display of nearly 60 Hz.
    pub fn display_waited(&mut self, wait: Duration) {
        let blocked = wait > TARGET_WAIT / 2;
        self.pictures_without_wait = if blocked { 0 } else { self.pictures_without_wait.saturating_add(1) };
        if self.pictures_without_wait < PATIENCE {
            self.lean = MAX_LEAN * (wait.div_duration_f64(TARGET_WAIT) - 1.0).min(1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECONDS: f64 = 600.0;

    /// Plays ten minutes on a simulated display that queues one picture, with up to 2 ms of jitter in each tick.
    /// Gives the tick rate, and how many refreshes after the first 20 s did not show exactly the next picture.
    fn play(hertz: f64, follow: bool) -> (f64, usize) {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let (mut ticks, mut hitches, mut last_refresh, mut window_free_at) = (0_u32, 0, 0.0_f64, 0.0);
        loop {
            let now = (pacer.deadline() - start).as_secs_f64();
            if now >= SECONDS {
                return (f64::from(ticks) / SECONDS, hitches);
            }
            pacer.tick(pacer.deadline());
            ticks += 1;
            let ready = now + f64::from(ticks.wrapping_mul(2_654_435_761) % 2000) * 1e-6;
            if window_free_at > ready + PERIOD.as_secs_f64() {
                // The next picture replaces this one before the window can take it.
                hitches += usize::from(now > 20.0);
                continue;
            }
            let asked = ready.max(window_free_at);
            window_free_at = asked.max(last_refresh / hertz);
            let refresh = (window_free_at * hertz).ceil().max(last_refresh + 1.0);
            hitches += usize::from(now > 20.0 && refresh != last_refresh + 1.0);
            last_refresh = refresh;
            if follow {
                pacer.display_waited(Duration::from_secs_f64(window_free_at - asked));
            }
        }
    }

    #[test]
    fn displays_near_60_hz_show_every_picture_once() {
        for hertz in [59.94, 59.997, 60.0, 60.01, 60.05] {
            assert!(is_near_60_hz((hertz * 1000.0) as u32));
            let (rate, hitches) = play(hertz, true);
            assert_eq!(hitches, 0, "at {hertz} Hz");
            assert!((rate - hertz).abs() < 0.01, "{rate} ticks a second at {hertz} Hz");
        }
    }

    #[test]
    fn a_clock_that_does_not_follow_hitches() {
        assert!(play(59.94, false).1 > 30);
        assert!(play(60.05, false).1 > 25);
    }

    #[test]
    fn other_displays_get_60_ticks_a_second() {
        for hertz in [48, 50, 75, 120, 144] {
            let (rate, _) = play(f64::from(hertz), is_near_60_hz(hertz * 1000));
            assert!((rate - 60.0).abs() < 0.002, "{rate} ticks a second at {hertz} Hz");
        }
    }

    #[test]
    fn a_60_hz_display_without_vsync_is_given_up_on() {
        let mut pacer = Pacer::new(Instant::now());
        let mut period = Duration::ZERO;
        for _ in 0..=PATIENCE {
            let now = pacer.deadline();
            pacer.display_waited(Duration::ZERO);
            pacer.tick(now);
            period = pacer.deadline() - now;
        }
        assert_eq!(period, PERIOD);
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let start = Instant::now();
        let now = start + Duration::from_secs(5);
        let mut pacer = Pacer::new(start);
        let mut hurried = 0;
        while pacer.deadline() <= now {
            pacer.tick(now);
            hurried += 1;
        }
        assert_eq!(hurried, 7);
    }
}
