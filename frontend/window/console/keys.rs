//! Where a key or a gamepad's button goes: to a menu, to a pad, or to the console.

use winit::keyboard::{KeyCode, ModifiersState};

use super::menu::Binding;
use super::{Console, Navigation, Page};
use crate::input::{Event, key_name};
use crate::window::capture::Capture;
use crate::window::emulation::{GameCommand, Speed};

/// One of the console's own keys.
pub struct Hotkey {
    pub key: KeyCode,
    pub help: &'static str,
    press: fn(&mut Console),
}

const FAST_FORWARD: KeyCode = KeyCode::Tab;
const REWIND: KeyCode = KeyCode::Backspace;
const STEP: KeyCode = KeyCode::Period;

/// In the order of the help screen.
pub const HOTKEYS: &[Hotkey] = &[
    Hotkey { key: KeyCode::Escape, help: "Menu", press: |console| console.menu.open(Page::Main) },
    Hotkey {
        key: KeyCode::KeyP,
        help: "Pause",
        press: |console| console.command(GameCommand::Pause(console.is_running())),
    },
    Hotkey { key: STEP, help: "Step one tick", press: |console| console.command(GameCommand::Step) },
    Hotkey { key: FAST_FORWARD, help: "Fast-forward (hold)", press: |console| console.set_speed(Speed::Fast) },
    Hotkey { key: REWIND, help: "Rewind (hold)", press: |console| console.set_speed(Speed::Rewind) },
    Hotkey { key: KeyCode::F5, help: "Save state", press: |console| console.use_slot(None, GameCommand::SaveState) },
    Hotkey { key: KeyCode::F7, help: "Load state", press: |console| console.use_slot(None, GameCommand::LoadState) },
    Hotkey {
        key: KeyCode::F8,
        help: "The cart's log",
        press: |console| {
            if let Some(game) = console.game() {
                game.log_open = !game.log_open;
            }
        },
    },
    Hotkey {
        key: KeyCode::F9,
        help: "GIF of the last 10 seconds",
        press: |console| console.command(GameCommand::Capture(Capture::Gif)),
    },
    Hotkey { key: KeyCode::F10, help: "All keys", press: |console| console.menu.toggle(Page::Help) },
    Hotkey { key: KeyCode::F11, help: "Fullscreen", press: Console::toggle_fullscreen },
    Hotkey {
        key: KeyCode::F12,
        help: "Screenshot",
        press: |console| console.command(GameCommand::Capture(Capture::Screenshot)),
    },
];

impl Console {
    pub fn key_down(&mut self, key: KeyCode, modifiers: ModifiersState, repeat: bool) {
        let controls = &self.settings.controls;
        let control_is_button = controls.uses(KeyCode::ControlLeft) || controls.uses(KeyCode::ControlRight);
        let is_shortcut = modifiers.super_key() || (modifiers.control_key() && !control_is_button);

        if let Some(binding) = self.menu.awaiting {
            match binding {
                _ if repeat => {}
                _ if key == KeyCode::Escape => self.menu.awaiting = None,
                Binding::Key(player, button) => self.bind(|controls| controls.bind_key(player, button, key)),
                Binding::Gamepad(_) => {}
            }
        } else if modifiers.alt_key() && key == KeyCode::Enter && !repeat {
            self.toggle_fullscreen();
        } else if let Some(navigation) = Navigation::of_key(key).filter(|_| self.menu_has_input()) {
            if !repeat || !matches!(navigation, Navigation::Accept | Navigation::Back) {
                self.navigate(navigation);
            }
        } else if is_shortcut || (repeat && key != STEP) {
            // Panels read shortcuts from egui.
        } else if controls.uses(key) {
            self.input(Event::Key(key, true));
        } else if let Some(hotkey) = HOTKEYS.iter().find(|hotkey| hotkey.key == key) {
            (hotkey.press)(self);
        } else if let Some(key) = egui::Key::from_name(&key_name(key)).filter(|_| self.view().is_some()) {
            self.panels.hotkey(key);
        }
        self.tell_menu_state();
    }

    pub fn key_up(&mut self, key: KeyCode) {
        self.input(Event::Key(key, false));
        if key == FAST_FORWARD || key == REWIND {
            self.set_speed(Speed::Normal);
        }
    }

    pub fn set_focused(&mut self, focused: bool) {
        self.input(Event::Focused(focused));
        if !focused {
            self.set_speed(Speed::Normal);
        }
    }

    pub(super) fn gamepad_button(&mut self, input: gilrs::Button) {
        match (self.menu.awaiting.take(), Navigation::of_gamepad(input)) {
            (Some(Binding::Gamepad(button)), _) => self.bind(|controls| controls.bind_gamepad_button(button, input)),
            (None, Some(navigation)) if self.menu_has_input() => self.navigate(navigation),
            _ => {}
        }
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.change_settings(|settings| settings.fullscreen = !settings.fullscreen);
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        let covered = self.menu.current().is_some_and(|(page, _)| page != Page::Fault);
        if let Some(game) = self.game().filter(|_| !covered || speed == Speed::Normal) {
            game.speed = speed;
            self.command(GameCommand::Speed(speed));
        }
    }
}

/// Menus have fixed keys and buttons, so that no remapping can lock the user out.
impl Navigation {
    fn of_key(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::ArrowUp => Self::Up,
            KeyCode::ArrowDown => Self::Down,
            KeyCode::ArrowLeft => Self::Left,
            KeyCode::ArrowRight => Self::Right,
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space | KeyCode::KeyZ => Self::Accept,
            KeyCode::Escape | KeyCode::KeyX => Self::Back,
            _ => return None,
        })
    }

    fn of_gamepad(button: gilrs::Button) -> Option<Self> {
        use gilrs::Button;
        Some(match button {
            Button::DPadUp => Self::Up,
            Button::DPadDown => Self::Down,
            Button::DPadLeft => Self::Left,
            Button::DPadRight => Self::Right,
            Button::South | Button::Start => Self::Accept,
            Button::East | Button::Mode => Self::Back,
            _ => return None,
        })
    }
}
