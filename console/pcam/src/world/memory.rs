//! Who has already been hit, and how much armour is used up.

use alloc::vec::Vec;

use super::actor::Run;
use crate::{ActorId, WindowId};

/// One window, in one cycle of one performance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Occasion {
    pub serial: u32,
    pub cycle: u32,
    pub window: WindowId,
}

impl Occasion {
    /// Whether `run` is still in this cycle. A parent stays in its own while the child loops.
    pub fn is_current(&self, run: &Run) -> bool {
        run.serial == self.serial && (run.cycle == self.cycle || run.action != self.window.action)
    }
}

/// What a window has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Deed {
    /// It hit this actor, or was absorbed or countered by it.
    Connected(ActorId),
    /// Its whiff on this actor was reported.
    Whiffed(ActorId),
    /// It is `once`, and connected. This is filed under cycle 0 and outlives it.
    Spent,
    /// It absorbed an attack. There is one of these for each.
    Absorbed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mark {
    pub occasion: Occasion,
    pub deed: Deed,
    /// The slot of the actor whose window it is.
    pub owner: u16,
}

/// One sorted list for the whole world, so that actors stay `Copy` and a snapshot is a few plain copies.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Memory {
    marks: Vec<Mark>,
}

impl Memory {
    pub fn len(&self) -> usize {
        self.marks.len()
    }

    /// The marks from the first that could be this one.
    fn from(&self, occasion: Occasion, deed: Deed) -> &[Mark] {
        &self.marks[self.marks.partition_point(|mark| (mark.occasion, mark.deed) < (occasion, deed))..]
    }

    pub fn has(&self, occasion: Occasion, deed: Deed) -> bool {
        self.from(occasion, deed).first().is_some_and(|mark| (mark.occasion, mark.deed) == (occasion, deed))
    }

    pub fn absorbed(&self, occasion: Occasion) -> usize {
        self.from(occasion, Deed::Absorbed).partition_point(|mark| mark.occasion == occasion)
    }

    pub fn add(&mut self, marks: &[Mark]) {
        self.marks.extend(marks);
        // The stable sort merges what is already in order.
        self.marks.sort();
    }

    pub fn retain(&mut self, keep: impl FnMut(&Mark) -> bool) {
        self.marks.retain(keep);
    }

    /// Moves each mark to the window that `translate` gives, or forgets it.
    pub fn translate(&mut self, translate: impl Fn(Mark) -> Option<WindowId>) {
        self.marks.retain_mut(|mark| translate(*mark).map(|window| mark.occasion.window = window).is_some());
        self.marks.sort();
    }
}
