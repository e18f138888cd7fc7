//! Motion inputs in numpad notation, such as `236` or `[4]6`.

/// The most directions in a motion.
const MAX_STEPS: usize = 16;
/// How many changes of direction a pad remembers.
const TRAIL_LENGTH: usize = 32;
/// For how long a direction in brackets must be held.
const CHARGE_FRAMES: u64 = 30;
/// The time allowed for each direction, unless the cart gives its own.
const FRAMES_PER_STEP: u64 = 6;

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    direction: u8,
    charged: bool,
}

impl Step {
    /// A charge is kept by any direction that includes it: 1, 4 and 7 all charge `[4]`.
    fn accepts(self, direction: u8) -> bool {
        let (column, row) = (|d: u8| (d - 1) % 3, |d: u8| (d - 1) / 3);
        match self.direction {
            4 | 6 if self.charged => column(direction) == column(self.direction),
            2 | 8 if self.charged => row(direction) == row(self.direction),
            wanted => direction == wanted,
        }
    }
}

/// A sequence of directions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    steps: [Step; MAX_STEPS],
    length: usize,
}

impl Motion {
    pub fn parse(mut notation: &[u8]) -> Option<Self> {
        let mut motion = Self::default();
        while !notation.is_empty() {
            let (digit, charged, rest) = match notation {
                [b'[', digit @ b'1'..=b'9', b']', rest @ ..] => (digit, true, rest),
                [digit @ b'1'..=b'9', rest @ ..] => (digit, false, rest),
                _ => return None,
            };
            *motion.steps.get_mut(motion.length)? = Step { direction: digit - b'0', charged };
            motion.length += 1;
            notation = rest;
        }
        (motion.length > 0).then_some(motion)
    }

    pub fn default_frames(&self) -> u64 {
        FRAMES_PER_STEP * self.length as u64
    }
}

/// The last changes of a pad's direction, newest first.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Trail {
    directions: [u8; TRAIL_LENGTH],
    since: [u64; TRAIL_LENGTH],
}

impl Default for Trail {
    fn default() -> Self {
        Self { directions: [5; TRAIL_LENGTH], since: [0; TRAIL_LENGTH] }
    }
}

impl Trail {
    pub fn move_to(&mut self, direction: u8, frame: u64) {
        if self.directions[0] != direction {
            self.directions.rotate_right(1);
            self.since.rotate_right(1);
            (self.directions[0], self.since[0]) = (direction, frame);
        }
    }

    /// Whether the motion's directions were all held, in order, within the `frames` frames that end with `now`.
    /// Other directions may come between them, since thumbs are not exact.
    pub fn shows(&self, motion: &Motion, facing_left: bool, now: u64, frames: u64) -> bool {
        let direction = |run: usize| if facing_left { mirror(self.directions[run]) } else { self.directions[run] };
        let end = |run: usize| if run == 0 { now + 1 } else { self.since[run - 1] };
        let mut runs = (0..TRAIL_LENGTH).take_while(|&run| now + 1 - end(run) < frames);
        // Taking the newest run that fits each step leaves the most room for the steps before it.
        motion.steps[..motion.length].iter().rev().all(|step| {
            // A stretch of runs that keep the direction is walked once, so that the cost stays linear.
            let mut stretch_start = None;
            runs.any(|run| {
                let kept = (run..TRAIL_LENGTH).take_while(|&older| step.accepts(direction(older)));
                if stretch_start.is_some_and(|first| run <= first) {
                    return false;
                }
                stretch_start = kept.last();
                stretch_start.is_some_and(|first| !step.charged || end(run) - self.since[first] >= CHARGE_FRAMES)
            })
        })
    }
}

fn mirror(direction: u8) -> u8 {
    [3, 2, 1, 6, 5, 4, 9, 8, 7][usize::from(direction) - 1]
}
