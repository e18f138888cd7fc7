//! Ranges of phases, and the rule that turns ticks into phases.

use core::fmt;

/// How many phases a cycle has.
pub const PHASES: u8 = 24;
/// The phase after which an action wraps.
pub const LAST_PHASE: u8 = PHASES - 1;

/// An inclusive range of phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Phases {
    first: u8,
    last: u8,
}

impl Phases {
    /// The whole cycle.
    pub const ALL: Self = Self { first: 0, last: LAST_PHASE };

    /// `None` if the range is reversed or goes past phase 23.
    pub fn new(first: u8, last: u8) -> Option<Self> {
        (first <= last && last <= LAST_PHASE).then_some(Self { first, last })
    }

    /// The first phase inside.
    pub fn first(self) -> u8 {
        self.first
    }

    /// The last phase inside.
    pub fn last(self) -> u8 {
        self.last
    }

    /// Whether `phase` is inside.
    pub fn contains(self, phase: u8) -> bool {
        self.first <= phase && phase <= self.last
    }

    /// The smallest range that holds both.
    pub fn span(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }
}

/// `7` or `10–13`. The alternate form, `{:#}`, is that of action files, with a plain hyphen.
impl fmt::Display for Phases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dash = if f.alternate() { '-' } else { '–' };
        if self.first == self.last {
            write!(f, "{}", self.first)
        } else {
            write!(f, "{}{dash}{}", self.first, self.last)
        }
    }
}

/// How long each phase lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The tick on which each phase starts, and then the cycle's length.
    starts: [u16; PHASES as usize + 1],
}

impl Default for Timing {
    fn default() -> Self {
        Self::even(PHASES.into())
    }
}

impl Timing {
    /// A cycle of `ticks`, at least one, in which phase p starts at tick ceil(p × ticks / 24).
    pub fn even(ticks: u16) -> Self {
        let ticks = u32::from(ticks.max(1));
        Self { starts: core::array::from_fn(|phase| (phase as u32 * ticks).div_ceil(PHASES.into()) as u16) }
    }

    /// `None` if the lengths add up to 0 or to more than 65,535.
    pub fn per_phase(lengths: [u16; PHASES as usize]) -> Option<Self> {
        let mut starts = [0u16; PHASES as usize + 1];
        for (phase, length) in lengths.into_iter().enumerate() {
            starts[phase + 1] = starts[phase].checked_add(length)?;
        }
        Some(Self { starts }).filter(|timing| timing.ticks() > 0)
    }

    /// The cycle's length.
    pub fn ticks(&self) -> u16 {
        self.start(PHASES)
    }

    /// The tick on which `phase` starts. Phase 24 stands for the wrap.
    pub fn start(&self, phase: u8) -> u16 {
        self.starts[usize::from(phase)]
    }

    /// How many ticks `phase` is stood in.
    pub fn length(&self, phase: u8) -> u16 {
        self.start(phase + 1) - self.start(phase)
    }

    /// The phase stood in on `tick`, searching on from the phase `from`.
    pub(crate) fn phase_at(&self, tick: u16, from: u8) -> u8 {
        (from..LAST_PHASE).find(|&phase| self.start(phase + 1) > tick).unwrap_or(LAST_PHASE)
    }
}
