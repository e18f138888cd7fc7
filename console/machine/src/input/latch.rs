//! Turns what the host saw, tick by tick, into one unchanging input for each frame.

use super::{Buttons, PADS, Pad, PadInput, TickInput};

/// The pointer as a frame sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Pointer {
    /// The column in console pixels.
    pub x: i16,
    /// The row in console pixels.
    pub y: i16,
    /// The notches that the wheel turned since the previous frame.
    pub wheel: i16,
    pub(crate) buttons: Buttons,
}

/// What one frame latched. A cart can learn nothing of its players that is not in the run of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FrameInput {
    /// The buttons held on each pad.
    pub pads: [Buttons; PADS],
    /// The pointer.
    pub pointer: Pointer,
}

/// The buttons of one pad on their way from the host to a frame.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Line {
    waiting: PadInput,
    latched: Buttons,
}

impl Line {
    fn gather(&mut self, seen: PadInput) {
        self.waiting.set_held(seen.held);
        self.waiting.tapped = self.waiting.tapped | seen.tapped;
    }

    /// A tap shows as down for one frame. If the button was down in the previous frame it first shows as up, and the
    /// tap waits, so that the cart sees a second press.
    fn latch(&mut self) -> Buttons {
        let PadInput { held, tapped } = self.waiting;
        self.waiting.tapped = tapped & self.latched;
        self.latched = (tapped & !self.latched) | (held & !tapped);
        self.latched
    }
}

/// The state of the INPUT peripheral.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Input {
    pad_lines: [Line; PADS],
    pointer_line: Line,
    waiting_pointer: Pointer,
    pub latched: FrameInput,
    pub pads: [Pad; PADS],
    pub pointer_buttons: Pad,
}

impl Input {
    /// Adds one tick's news to what the next frame will latch.
    pub fn gather(&mut self, seen: &TickInput) {
        for (line, pad) in self.pad_lines.iter_mut().zip(seen.pads) {
            line.gather(pad);
        }
        self.pointer_line.gather(seen.pointer.buttons);
        let pointer = &mut self.waiting_pointer;
        (pointer.x, pointer.y) = (seen.pointer.x, seen.pointer.y);
        pointer.wheel = pointer.wheel.saturating_add(seen.pointer.wheel);
    }

    /// Makes the next frame latch exactly `input`, whatever was gathered.
    pub fn dictate(&mut self, input: &FrameInput) {
        let only = |held| PadInput { held, tapped: Buttons::NONE };
        for (line, held) in self.pad_lines.iter_mut().zip(input.pads) {
            line.waiting = only(held);
        }
        self.pointer_line.waiting = only(input.pointer.buttons);
        self.waiting_pointer = input.pointer;
    }

    /// The INPUT stage of frame number `frame`.
    pub fn latch(&mut self, frame: u64) {
        let pointer = Pointer { buttons: self.pointer_line.latch(), ..self.waiting_pointer };
        self.waiting_pointer.wheel = 0;
        self.latched = FrameInput { pads: self.pad_lines.each_mut().map(Line::latch), pointer };
        for (pad, held) in self.pads.iter_mut().zip(self.latched.pads) {
            pad.advance(held, frame);
        }
        self.pointer_buttons.advance(pointer.buttons, frame);
    }
}
