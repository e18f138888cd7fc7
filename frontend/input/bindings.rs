//! Which key and which gamepad button is each of the machine's buttons.

use std::collections::BTreeMap;

use prometeu_machine::input::{Button, Buttons};
use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

/// How many pads share the keyboard.
pub const KEYBOARD_PADS: usize = 2;

/// The user's choices. Keys are physical positions, named as on a US keyboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Bindings {
    /// How far a stick must tilt to count, in percent.
    pub dead_zone: u8,
    keyboard1: BTreeMap<Button, KeyCode>,
    keyboard2: BTreeMap<Button, KeyCode>,
    gamepad: BTreeMap<Button, gilrs::Button>,
}

impl Default for Bindings {
    #[rustfmt::skip]
    fn default() -> Self {
        use KeyCode::*;
        use gilrs::Button::{
            DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftTrigger, North, RightTrigger, Select, South, Start, West,
        };
        fn in_order<T>(inputs: [T; Button::ALL.len()]) -> BTreeMap<Button, T> {
            Button::ALL.into_iter().zip(inputs).collect()
        }
        Self {
            dead_zone: 35,
            keyboard1: in_order([
                ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyZ, KeyX, KeyA, KeyS, KeyQ, KeyW, Enter, ShiftRight,
            ]),
            keyboard2: in_order([KeyI, KeyK, KeyJ, KeyL, KeyV, KeyB, KeyF, KeyG, KeyR, KeyT, KeyH, KeyY]),
            gamepad: in_order([
                DPadUp, DPadDown, DPadLeft, DPadRight, South, East, West, North, LeftTrigger, RightTrigger,
                Start, Select,
            ]),
        }
    }
}

impl Bindings {
    /// Gives each button that a settings file leaves out its default.
    pub fn complete(&mut self) {
        fn fill<T>(chosen: &mut BTreeMap<Button, T>, mut defaults: BTreeMap<Button, T>) {
            defaults.append(chosen);
            *chosen = defaults;
        }
        let defaults = Self::default();
        fill(&mut self.keyboard1, defaults.keyboard1);
        fill(&mut self.keyboard2, defaults.keyboard2);
        fill(&mut self.gamepad, defaults.gamepad);
    }

    /// The key of a button, on pad 0 or 1.
    pub fn key(&self, player: usize, button: Button) -> KeyCode {
        [&self.keyboard1, &self.keyboard2][player][&button]
    }

    /// The gamepad's button for one of the machine's.
    pub fn gamepad_button(&self, button: Button) -> gilrs::Button {
        self.gamepad[&button]
    }

    /// Whether a key drives a pad.
    pub fn uses(&self, key: KeyCode) -> bool {
        self.keyboard1.values().chain(self.keyboard2.values()).any(|&bound| bound == key)
    }

    /// Whether a gamepad's button drives a pad.
    pub fn uses_gamepad_button(&self, input: gilrs::Button) -> bool {
        self.gamepad.values().any(|&bound| bound == input)
    }

    /// Binds a key. A button that had it gets this button's old key, so none is left without.
    pub fn bind_key(&mut self, player: usize, button: Button, key: KeyCode) {
        let old = self.key(player, button);
        replace(self.keyboard1.values_mut().chain(self.keyboard2.values_mut()), key, old);
        [&mut self.keyboard1, &mut self.keyboard2][player].insert(button, key);
    }

    /// Binds a gamepad's button, as [`Bindings::bind_key`] does.
    pub fn bind_gamepad_button(&mut self, button: Button, input: gilrs::Button) {
        let old = self.gamepad_button(button);
        replace(self.gamepad.values_mut(), input, old);
        self.gamepad.insert(button, input);
    }

    pub(super) fn keyboard_buttons(&self, player: usize, down: &[KeyCode]) -> Buttons {
        [&self.keyboard1, &self.keyboard2].get(player).map_or(Buttons::NONE, |keys| pressed(keys, down))
    }

    pub(super) fn gamepad_buttons(&self, down: &[gilrs::Button]) -> Buttons {
        pressed(&self.gamepad, down)
    }
}

fn replace<'a, T: Copy + PartialEq + 'a>(bound: impl Iterator<Item = &'a mut T>, from: T, to: T) {
    bound.filter(|input| **input == from).for_each(|input| *input = to);
}

fn pressed<T: PartialEq>(bound: &BTreeMap<Button, T>, down: &[T]) -> Buttons {
    bound.iter().filter(|(_, input)| down.contains(input)).map(|(&button, _)| button).collect()
}

/// A key's name as people write it: `Z`, `5`, `Up`.
pub fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).into()
}

/// A gamepad button's name as players know it. To gilrs, a shoulder button is a trigger too.
pub fn gamepad_button_name(button: gilrs::Button) -> String {
    use gilrs::Button::*;
    let name = match button {
        LeftTrigger => "Left shoulder",
        RightTrigger => "Right shoulder",
        LeftTrigger2 => "Left trigger",
        RightTrigger2 => "Right trigger",
        LeftThumb => "Left stick",
        RightThumb => "Right stick",
        DPadUp => "D-pad up",
        DPadDown => "D-pad down",
        DPadLeft => "D-pad left",
        DPadRight => "D-pad right",
        Mode => "Home",
        _ => return format!("{button:?}"),
    };
    name.into()
}
