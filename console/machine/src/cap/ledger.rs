//! The account of one frame.

use std::ops::{AddAssign, Index, IndexMut};

use serde::{Serialize, Serializer};

use super::{Cost, LineCost};

/// A stage of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Pads and pointer are latched.
    Input,
    /// The cart's `update()`.
    Update,
    /// The cart's `draw()`.
    Draw,
    /// Audio commands are applied and voices mixed.
    Audio,
    /// The picture is swapped and saves are committed.
    Sync,
}

impl Stage {
    /// The stages in the order in which they run.
    pub const ALL: [Self; 5] = [Self::Input, Self::Update, Self::Draw, Self::Audio, Self::Sync];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        ["INPUT", "UPDATE", "DRAW", "AUDIO", "SYNC"][self as usize]
    }
}

/// Cycles for each stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageCycles([u64; 5]);

impl StageCycles {
    /// The cycles of all stages.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl AddAssign for StageCycles {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }
}

impl Serialize for StageCycles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Stage::ALL.map(|stage| (stage.name().to_lowercase(), self[stage])))
    }
}

impl Index<Stage> for StageCycles {
    type Output = u64;

    fn index(&self, stage: Stage) -> &u64 {
        &self.0[stage as usize]
    }
}

impl IndexMut<Stage> for StageCycles {
    fn index_mut(&mut self, stage: Stage) -> &mut u64 {
        &mut self.0[stage as usize]
    }
}

/// Counts of calls to the peripherals that a CAP limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    /// Calls to `gfx`.
    pub gfx: u64,
    /// Calls to `audio`.
    pub audio: u64,
    /// Calls to `pcam`, its worlds and their actors.
    pub pcam: u64,
}

/// What one frame, or the boot, used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// The frame's number, or 0 for the boot.
    pub frame: u64,
    /// The ticks that it took: more than 1 if it was over capacity.
    pub ticks: u64,
    /// Its cycles by stage.
    pub stages: StageCycles,
    /// Its peripheral calls.
    pub calls: Calls,
    /// The cart's live logical bytes, as last counted. It is exact whenever it is over the limit being watched.
    pub memory: u64,
    /// Its cycles by call path, if the machine is profiling. They add up to the stages' total.
    pub costs: Vec<Cost>,
    /// Its cycles by line, if the machine profiles lines every frame.
    pub lines: Vec<LineCost>,
    /// The machine's digest at its end.
    pub digest: u64,
}
