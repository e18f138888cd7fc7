//! The `input` module.

use prometeu_vm::{Argument, Heap, Library, Mismatch, Value, library};

use crate::Board;
use crate::input::{Button, Motion, PADS, Pad, PointerButton, UnknownButton};

pub static LIBRARIES: &[&Library] = &[&pads::LIBRARY];

/// Four pads and a pointer, latched for the whole frame. The buttons are `"up"`, `"down"`, `"left"`, `"right"`,
/// `"a"`, `"b"`, `"x"`, `"y"`, `"l"`, `"r"`, `"start"` and `"select"`. `pad` is 1 unless given.
#[library("input")]
mod pads {
    use super::*;

    /// Whether the button is down.
    #[cost(4)]
    fn down(board: &mut Board, button: Button, pad: Option<PadNumber>) -> bool {
        read(board, pad).down(button)
    }

    /// Whether the button went down in this frame.
    #[cost(4)]
    fn pressed(board: &mut Board, button: Button, pad: Option<PadNumber>) -> bool {
        read(board, pad).pressed(button)
    }

    /// Whether the button came up in this frame.
    #[cost(4)]
    fn released(board: &mut Board, button: Button, pad: Option<PadNumber>) -> bool {
        read(board, pad).released(button)
    }

    /// For how many frames the button has been down: 1 in the frame of the press, 0 while it is up.
    #[cost(4)]
    fn held(board: &mut Board, button: Button, pad: Option<PadNumber>) -> i64 {
        read(board, pad).held(button) as i64
    }

    /// For menus: true on the press, again 15 frames later, and then every 4 frames while the button is held.
    #[cost(4)]
    fn repeated(board: &mut Board, button: Button, pad: Option<PadNumber>) -> bool {
        read(board, pad).repeated(button)
    }

    /// Whether the button went down within the last `frames` frames, this one included.
    #[cost(4)]
    fn buffered(board: &mut Board, button: Button, frames: Frames, pad: Option<PadNumber>) -> bool {
        read(board, pad).buffered(button, frames.0)
    }

    /// Whether any button went down in this frame.
    #[cost(4)]
    fn any(board: &mut Board, pad: Option<PadNumber>) -> bool {
        read(board, pad).any_pressed()
    }

    /// The direction held, as x and y, each -1, 0 or 1. Right and down are positive.
    #[cost(4)]
    fn axis(board: &mut Board, pad: Option<PadNumber>) -> (i64, i64) {
        let (x, y) = read(board, pad).axis();
        (x.into(), y.into())
    }

    /// The direction held, as on a numeric keypad: 5 is neutral, 2 down, 6 forward and 4 back. `facing` is 1 for
    /// right (the default) or -1 for left.
    #[cost(4)]
    fn direction(board: &mut Board, facing: Option<Facing>, pad: Option<PadNumber>) -> i64 {
        read(board, pad).direction(facing.is_some_and(|facing| facing.left)).into()
    }

    /// Whether the directions of `motion`, such as `"236"`, were held in that order within the last `frames` frames
    /// (6 for each direction unless given). One in brackets, as in `"[4]6"`, must have been held for 30 frames.
    #[cost(16)]
    #[name("motion")]
    fn entered(
        board: &mut Board,
        motion: Motion,
        facing: Option<Facing>,
        pad: Option<PadNumber>,
        frames: Option<Frames>,
    ) -> bool {
        let frames = frames.map_or_else(|| motion.default_frames(), |frames| frames.0);
        read(board, pad).entered(&motion, facing.is_some_and(|facing| facing.left), frames)
    }

    /// The pointer's x and y on the screen. They lie outside it when the pointer does.
    #[cost(4)]
    fn pointer(board: &mut Board) -> (i64, i64) {
        let pointer = board.state.input.latched.pointer;
        (pointer.x.into(), pointer.y.into())
    }

    /// Whether the pointer's `"left"` (the default), `"right"` or `"middle"` button is down.
    #[cost(4)]
    fn pointer_down(board: &mut Board, button: Option<PointerButton>) -> bool {
        board.state.input.pointer_buttons.down(line(button))
    }

    /// Whether that button of the pointer went down in this frame.
    #[cost(4)]
    fn pointer_pressed(board: &mut Board, button: Option<PointerButton>) -> bool {
        board.state.input.pointer_buttons.pressed(line(button))
    }

    /// Whether that button of the pointer came up in this frame.
    #[cost(4)]
    fn pointer_released(board: &mut Board, button: Option<PointerButton>) -> bool {
        board.state.input.pointer_buttons.released(line(button))
    }

    /// The notches that the wheel turned since the previous frame, positive away from the player.
    #[cost(4)]
    fn wheel(board: &mut Board) -> i64 {
        board.state.input.latched.pointer.wheel.into()
    }
}

fn read(board: &Board, pad: Option<PadNumber>) -> &Pad {
    &board.state.input.pads[pad.map_or(0, |pad| pad.index)]
}

fn line(button: Option<PointerButton>) -> Button {
    button.unwrap_or(PointerButton::Left).line()
}

fn text(heap: &Heap, value: Value) -> Result<&[u8], Mismatch> {
    value.as_str().map(|text| heap.bytes(text)).ok_or(Mismatch::Type)
}

impl Argument<'_> for Button {
    const TYPE: &'static str = "string";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        if value.as_number().is_some() {
            return Err(Mismatch::Invalid("buttons have names, not numbers: \"left\", \"a\", \"start\"".into()));
        }
        let name = text(heap, value)?;
        Button::named(name).ok_or_else(|| Mismatch::Invalid(UnknownButton::new(name).to_string()))
    }
}

impl Argument<'_> for PointerButton {
    const TYPE: &'static str = "string";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        PointerButton::named(text(heap, value)?)
            .ok_or_else(|| Mismatch::Invalid("the pointer's buttons are \"left\", \"right\" and \"middle\"".into()))
    }
}

impl Argument<'_> for Motion {
    const TYPE: &'static str = "string";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        Motion::parse(text(heap, value)?).ok_or_else(|| {
            Mismatch::Invalid(
                "a motion is 1 to 16 keypad directions, such as \"236\" or \"[4]6\", with no button".into(),
            )
        })
    }
}

struct PadNumber {
    index: usize,
}

impl Argument<'_> for PadNumber {
    const TYPE: &'static str = "integer";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        match i64::read(heap, value)? {
            pad if (1..=PADS as i64).contains(&pad) => Ok(Self { index: pad as usize - 1 }),
            pad => Err(Mismatch::Invalid(format!("there is no pad {pad}; pads count from 1 to {PADS}"))),
        }
    }
}

struct Facing {
    left: bool,
}

impl Argument<'_> for Facing {
    const TYPE: &'static str = "integer";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        match i64::read(heap, value)? {
            facing @ (1 | -1) => Ok(Self { left: facing < 0 }),
            other => Err(Mismatch::Invalid(format!("facing is 1 for right or -1 for left, not {other}"))),
        }
    }
}

struct Frames(u64);

impl Argument<'_> for Frames {
    const TYPE: &'static str = "integer";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        let frames = u64::try_from(i64::read(heap, value)?);
        frames.map(Self).map_err(|_| Mismatch::Invalid("a number of frames cannot be negative".into()))
    }
}
