//! The INPUT peripheral: four pads and a pointer, latched once a frame.

mod buttons;
mod latch;
mod motion;
mod pad;
mod script;
mod timeline;

pub use buttons::{Button, Buttons, PointerButton, UnknownButton};
pub(crate) use latch::Input;
pub use latch::{FrameInput, Pointer};
pub(crate) use motion::Motion;
pub(crate) use pad::Pad;
pub use script::{Origin, Script};
pub use timeline::Timeline;

/// How many pads the machine has.
pub const PADS: usize = 4;

/// What the host saw of one pad since the previous tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct PadInput {
    /// The buttons that are down now.
    pub held: Buttons,
    /// The buttons that went down since the previous tick, even if they are up again.
    pub tapped: Buttons,
}

impl PadInput {
    /// Records a button going down or up.
    pub fn set(&mut self, button: Button, down: bool) {
        self.set_held(if down { self.held | button.into() } else { self.held & !Buttons::from(button) });
    }

    /// Records the whole set of buttons that are down now.
    pub fn set_held(&mut self, held: Buttons) {
        self.tapped = self.tapped | (held & !self.held);
        self.held = held;
    }
}

/// What the host saw of the pointer since the previous tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointerInput {
    /// The column in console pixels. It lies outside the picture when the pointer does.
    pub x: i16,
    /// The row in console pixels.
    pub y: i16,
    /// The notches that the wheel turned, positive away from the user.
    pub wheel: i16,
    /// The pointer's buttons; write them with [`PointerInput::set`].
    pub buttons: PadInput,
}

impl PointerInput {
    /// Records a button going down or up.
    pub fn set(&mut self, button: PointerButton, down: bool) {
        self.buttons.set(button.line(), down);
    }
}

/// Everything that the host gives to one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TickInput {
    /// The pads, with pad 1 first.
    pub pads: [PadInput; PADS],
    /// The pointer.
    pub pointer: PointerInput,
}

impl TickInput {
    /// Adds a script's input to the players'. Its pointer replaces theirs once it has been set, and its wheel counts
    /// only in the tick that begins a frame.
    #[must_use]
    pub fn with(mut self, scripted: &FrameInput, begins_frame: bool) -> Self {
        for (pad, held) in self.pads.iter_mut().zip(scripted.pads) {
            pad.held = pad.held | held;
        }
        if scripted.pointer != Pointer::default() {
            let Pointer { x, y, wheel, buttons } = scripted.pointer;
            let buttons = PadInput { held: buttons, tapped: Buttons::NONE };
            self.pointer = PointerInput { x, y, wheel: if begins_frame { wheel } else { 0 }, buttons };
        }
        self
    }

    /// Returns what was gathered, and starts gathering for the next tick: taps and wheel are cleared, the rest stays.
    pub fn take(&mut self) -> Self {
        let gathered = *self;
        for pad in self.pads.iter_mut().chain([&mut self.pointer.buttons]) {
            pad.tapped = Buttons::NONE;
        }
        self.pointer.wheel = 0;
        gathered
    }
}
