//! Input over time, kept as its changes.

use super::FrameInput;

/// What each frame latches, from the boot on.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Timeline {
    changes: Vec<(u64, FrameInput)>,
}

impl Timeline {
    /// The input of a frame.
    pub fn at(&self, frame: u64) -> FrameInput {
        let reached = self.changes.partition_point(|&(from, _)| from <= frame);
        self.changes[..reached].last().map_or_else(FrameInput::default, |&(_, input)| input)
    }

    /// Holds `input` from `frame` on, forgetting whatever was to come.
    pub fn set_from(&mut self, frame: u64, input: FrameInput) {
        while self.changes.pop_if(|(from, _)| *from >= frame).is_some() {}
        if self.changes.last().map_or_else(FrameInput::default, |&(_, last)| last) != input {
            self.changes.push((frame, input));
        }
    }

    /// Each frame whose input differs from that of the frame before it.
    pub fn changes(&self) -> &[(u64, FrameInput)] {
        &self.changes
    }
}
