//! How often a function runs, learnt in constant memory.

use std::fmt;

use serde::Serialize;

/// The frames in which one function has spent cycles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Runs {
    pub count: u64,
    first: u64,
    last: u64,
    /// The frames between its last two runs, or 0.
    pub gap: u64,
    /// How many gaps equalled the one before them.
    repeats: u64,
    /// The commonest gap and its lead, by Boyer and Moore's majority vote.
    usual_gap: u64,
    lead: u64,
}

/// How often a function runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cadence {
    /// In one frame only.
    Once,
    /// Once in this many frames, but for a few breaks.
    Every(u64),
    /// With no fixed period: on average once in this many frames.
    Irregular(f64),
}

impl Runs {
    pub fn mark(&mut self, frame: u64) {
        if frame == self.last {
            return;
        }
        if self.count == 0 {
            self.first = frame;
        } else {
            let gap = frame - self.last;
            self.repeats += u64::from(gap == self.gap);
            self.gap = gap;
            if self.lead == 0 {
                self.usual_gap = gap;
            }
            self.lead = if gap == self.usual_gap { self.lead + 1 } else { self.lead - 1 };
        }
        self.count += 1;
        self.last = frame;
    }

    pub fn cadence(&self) -> Cadence {
        if self.count < 2 {
            return Cadence::Once;
        }
        let gaps = self.count - 1;
        let mean_gap = (self.last - self.first) as f64 / gaps as f64;
        // Short bursts also have mostly equal gaps, so the period must account for most of the time as well.
        let steady = gaps >= 2 && 10 * self.repeats >= 8 * (gaps - 1) && mean_gap <= 1.25 * self.usual_gap as f64;
        if steady { Cadence::Every(self.usual_gap) } else { Cadence::Irregular(mean_gap) }
    }
}

impl fmt::Display for Cadence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Once => "once".to_owned(),
            Self::Every(1) => "every frame".to_owned(),
            Self::Every(frames) => format!("every {frames} frames"),
            Self::Irregular(frames) if frames < 1.5 => "most frames".to_owned(),
            Self::Irregular(frames) => format!("about 1 frame in {frames:.0}"),
        })
    }
}
