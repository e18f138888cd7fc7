//! Turns keys, gamepads and the mouse into the machine's four pads and its pointer.

mod bindings;
mod gamepads;
#[cfg(test)]
mod tests;

use prometeu_machine::input::{Button, Buttons, PADS, PointerButton, TickInput};
use winit::keyboard::KeyCode;

pub use self::bindings::{Bindings, KEYBOARD_PADS, gamepad_button_name, key_name};
pub use self::gamepads::Gamepads;

/// Something that happened to a device.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key went down or up.
    Key(KeyCode, bool),
    /// The pointer is over this pixel of the console's.
    PointerMoved(i16, i16),
    /// One of the pointer's buttons went down or up.
    PointerButton(PointerButton, bool),
    /// The wheel turned by some notches.
    Wheel(i16),
    /// The gamepad with this id did something.
    Gamepad(usize, GamepadEvent),
    /// A menu opened or closed. What is still down counts when it is next pressed.
    ReleaseAll,
    /// The window got or lost the focus. Without it, gamepads belong to another program.
    Focused(bool),
}

/// Something that happened to a gamepad.
#[derive(Clone, Debug, PartialEq)]
pub enum GamepadEvent {
    /// It was plugged in, and has this name.
    Connected(String),
    /// It was unplugged.
    Disconnected,
    /// A button went down or up.
    Button(gilrs::Button, bool),
    /// The left stick is here. Both axes run from -1 to 1, and y points up.
    Stick(f32, f32),
    /// The user gave it to this pad, counted from 0.
    Assigned(usize),
}

/// A gamepad that is or was plugged in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gamepad {
    /// Stays the same when it is plugged in again.
    pub id: usize,
    /// What its maker calls it.
    pub name: String,
    /// The machine's pad that it drives, counted from 0.
    pub player: usize,
    /// The buttons that are down.
    pub down: Vec<gilrs::Button>,
    /// The directions in which the stick points.
    pub stick: Buttons,
    connected: bool,
}

/// The state of all devices, and the input gathered from them for the next tick.
#[derive(Default)]
pub struct Controls {
    /// Which key or button is which.
    pub bindings: Bindings,
    keys: Vec<KeyCode>,
    gamepads: Vec<Gamepad>,
    gathered: TickInput,
    /// `None` until the window first gets the focus, which with no window manager it never does.
    has_focus: Option<bool>,
}

impl Controls {
    /// Takes in an event. They come one by one, so a tap between two ticks is kept.
    pub fn handle(&mut self, event: Event) {
        let pointer = &mut self.gathered.pointer;
        match event {
            Event::Key(key, down) => set_member(&mut self.keys, key, down),
            Event::PointerMoved(x, y) => (pointer.x, pointer.y) = (x, y),
            Event::PointerButton(button, down) => pointer.set(button, down),
            Event::Wheel(notches) => pointer.wheel = pointer.wheel.saturating_add(notches),
            Event::Gamepad(_, GamepadEvent::Button(..) | GamepadEvent::Stick(..)) if self.has_focus == Some(false) => {}
            Event::Gamepad(id, event) => self.handle_gamepad(id, event),
            Event::Focused(true) => self.has_focus = Some(true),
            Event::ReleaseAll | Event::Focused(false) => {
                self.has_focus = self.has_focus.map(|had| had && event == Event::ReleaseAll);
                pointer.buttons.set_held(Buttons::NONE);
                self.keys.clear();
                self.gamepads.iter_mut().for_each(Gamepad::release);
            }
        }
        for (player, pad) in self.gathered.pads.iter_mut().enumerate() {
            let mut held = self.bindings.keyboard_buttons(player, &self.keys);
            for gamepad in self.gamepads.iter().filter(|gamepad| gamepad.player == player) {
                held = held | gamepad.stick | self.bindings.gamepad_buttons(&gamepad.down);
            }
            pad.set_held(held);
        }
    }

    /// The input for a tick.
    pub fn take(&mut self) -> TickInput {
        self.gathered.take()
    }

    /// The gamepads that are plugged in.
    pub fn gamepads(&self) -> impl Iterator<Item = &Gamepad> {
        self.gamepads.iter().filter(|gamepad| gamepad.connected)
    }

    fn handle_gamepad(&mut self, id: usize, event: GamepadEvent) {
        let index = self.gamepads.iter().position(|gamepad| gamepad.id == id).unwrap_or_else(|| {
            self.gamepads.push(Gamepad { id, ..Default::default() });
            self.gamepads.len() - 1
        });
        let sharing = |player| self.gamepads().filter(|other| other.id != id && other.player == player).count();
        let previous = self.gamepads[index].player;
        let emptiest = (0..PADS).min_by_key(|&player| (sharing(player), player != previous)).unwrap_or(0);

        let gamepad = &mut self.gamepads[index];
        match event {
            GamepadEvent::Connected(_) if gamepad.connected => {}
            GamepadEvent::Connected(name) => (gamepad.name, gamepad.player, gamepad.connected) = (name, emptiest, true),
            GamepadEvent::Disconnected => {
                gamepad.connected = false;
                gamepad.release();
            }
            GamepadEvent::Button(button, down) => set_member(&mut gamepad.down, button, down),
            GamepadEvent::Stick(x, y) => gamepad.stick = directions(x, y, self.bindings.dead_zone, gamepad.stick),
            GamepadEvent::Assigned(player) => gamepad.player = player,
        }
    }
}

impl Gamepad {
    fn release(&mut self) {
        self.down.clear();
        self.stick = Buttons::NONE;
    }
}

fn set_member<T: PartialEq>(set: &mut Vec<T>, item: T, present: bool) {
    set.retain(|other| *other != item);
    set.extend(present.then_some(item));
}

/// Eight equal sectors around a round dead zone. A direction that is held lets go a little late, so that a stick
/// resting on a border does not chatter.
fn directions(x: f32, y: f32, dead_zone_percent: u8, held: Buttons) -> Buttons {
    const SIN_HALF_SECTOR: f32 = 0.3827;
    let slack = |holding| if holding { 0.85 } else { 1.0 };
    let tilt = x.hypot(y);
    if tilt <= f32::from(dead_zone_percent) / 100.0 * slack(held != Buttons::NONE) {
        return Buttons::NONE;
    }
    [(Button::Left, -x), (Button::Right, x), (Button::Up, y), (Button::Down, -y)]
        .into_iter()
        .filter(|&(button, part)| part > tilt * SIN_HALF_SECTOR * slack(held.contains(button)))
        .map(|(button, _)| button)
        .collect()
}
