//! What a cart can ask of one pad.

use super::motion::Trail;
use super::{Button, Buttons, Motion};

/// Frames from a press to its first repeat, and between later ones.
const REPEAT_DELAY: u64 = 15;
const REPEAT_PERIOD: u64 = 4;

/// A pad in the current frame, and its recent past.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pad {
    frame: u64,
    down: Buttons,
    before: Buttons,
    /// The frame of each button's last press, or 0.
    pressed_at: [u64; Button::ALL.len()],
    trail: Trail,
}

impl Pad {
    pub fn advance(&mut self, held: Buttons, frame: u64) {
        self.frame = frame;
        self.before = std::mem::replace(&mut self.down, without_opposites(held));
        if self.down == self.before {
            return;
        }
        for button in (self.down & !self.before).iter() {
            self.pressed_at[button as usize] = frame;
        }
        self.trail.move_to(self.direction(false), frame);
    }

    pub fn down(&self, button: Button) -> bool {
        self.down.contains(button)
    }

    pub fn pressed(&self, button: Button) -> bool {
        (self.down & !self.before).contains(button)
    }

    pub fn released(&self, button: Button) -> bool {
        (self.before & !self.down).contains(button)
    }

    pub fn any_pressed(&self) -> bool {
        self.down & !self.before != Buttons::NONE
    }

    /// For how many frames the button has been down, this one included.
    pub fn held(&self, button: Button) -> u64 {
        if self.down(button) { self.frame - self.pressed_at[button as usize] + 1 } else { 0 }
    }

    pub fn repeated(&self, button: Button) -> bool {
        let held = self.held(button);
        held == 1 || (held > REPEAT_DELAY && (held - 1 - REPEAT_DELAY).is_multiple_of(REPEAT_PERIOD))
    }

    /// Whether the button was pressed in the last `frames` frames, this one included.
    pub fn buffered(&self, button: Button, frames: u64) -> bool {
        let at = self.pressed_at[button as usize];
        at != 0 && self.frame - at < frames
    }

    /// Right and down are positive, as on the screen.
    pub fn axis(&self) -> (i8, i8) {
        let along = |less, more| i8::from(self.down(more)) - i8::from(self.down(less));
        (along(Button::Left, Button::Right), along(Button::Up, Button::Down))
    }

    /// The direction as on a numeric keypad, where 6 is forward.
    pub fn direction(&self, facing_left: bool) -> u8 {
        let (x, y) = self.axis();
        (5 + if facing_left { -x } else { x } - 3 * y) as u8
    }

    pub fn entered(&self, motion: &Motion, facing_left: bool, frames: u64) -> bool {
        self.trail.shows(motion, facing_left, self.frame, frames)
    }
}

/// Left with right is neither, and so is up with down.
fn without_opposites(held: Buttons) -> Buttons {
    [[Button::Left, Button::Right], [Button::Up, Button::Down]]
        .into_iter()
        .map(Buttons::from_iter)
        .fold(held, |held, pair| if held & pair == pair { held & !pair } else { held })
}
