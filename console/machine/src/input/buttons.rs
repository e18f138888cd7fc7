//! The buttons of a pad and of the pointer, their names, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::api::values::excerpt;

/// A button of a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are the buttons' names")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Start,
    Select,
}

impl Button {
    /// Every button, in the order of [`Buttons::bits`].
    pub const ALL: [Self; 12] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, Start, Select]
    };

    /// The name that carts and input scripts use.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select"][self as usize]
    }

    /// The button with this name, in any letter case.
    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().as_bytes().eq_ignore_ascii_case(name))
    }
}

/// A name that is not a button's. Its message says which button was probably meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownButton(String);

impl UnknownButton {
    pub(crate) fn new(name: &[u8]) -> Self {
        Self(excerpt(name, 40).into_owned())
    }
}

impl fmt::Display for UnknownButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.to_lowercase();
        write!(f, "\"{}\" is not a button", self.0)?;
        let on_key = match name.as_str() {
            "z" => Some(("Z", Button::A)),
            "s" => Some(("S", Button::Y)),
            "q" => Some(("Q", Button::L)),
            "w" => Some(("W", Button::R)),
            "enter" | "return" => Some(("Enter", Button::Start)),
            "shift" | "rshift" => Some(("right Shift", Button::Select)),
            _ => None,
        };
        if let Some((key, button)) = on_key {
            return write!(
                f,
                ": carts read the pad, not the keyboard, and the {key} key is button \"{}\"",
                button.name()
            );
        }
        let names = Button::ALL.map(Button::name);
        match names.iter().find(|known| {
            known.len() > 1 && known.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(known, &name) == 1
        }) {
            Some(near) => write!(f, "; did you mean \"{near}\"?"),
            None => write!(f, "; the buttons are {}", names.join(", ")),
        }
    }
}

impl std::error::Error for UnknownButton {}

impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(name: &str) -> Result<Self, UnknownButton> {
        Self::named(name.as_bytes()).ok_or_else(|| UnknownButton::new(name.as_bytes()))
    }
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants are the buttons' names")]
pub enum PointerButton {
    Left,
    Right,
    Middle,
}

impl PointerButton {
    /// Every button of the pointer.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    /// The name that carts and input scripts use.
    pub fn name(self) -> &'static str {
        ["left", "right", "middle"][self as usize]
    }

    /// The button with this name, in any letter case.
    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name().as_bytes().eq_ignore_ascii_case(name))
    }

    /// The pointer is latched as one more pad; this is the pad button that carries it.
    pub(crate) fn line(self) -> Button {
        [Button::A, Button::B, Button::X][self as usize]
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Buttons(u16);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// The set as one bit for each of [`Button::ALL`].
    pub fn bits(self) -> u16 {
        self.0
    }

    /// The inverse of [`Buttons::bits`]. Bits that are no button are dropped.
    pub fn from_bits(bits: u16) -> Self {
        Self(bits & ((1 << Button::ALL.len()) - 1))
    }

    /// Whether the button is in the set.
    pub fn contains(self, button: Button) -> bool {
        self & button.into() != Self::NONE
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(move |&button| self.contains(button))
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(1 << button as u16)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, |set, button| set | button.into())
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Buttons {
    type Output = Self;

    fn not(self) -> Self {
        Self::from_bits(!self.0)
    }
}

/// Written as in an input script: `right+a`, or `-` for none.
impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.write_str("-"),
            _ => f.write_str(&self.iter().map(Button::name).collect::<Vec<_>>().join("+")),
        }
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
