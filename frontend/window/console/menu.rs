//! The menus: their pages, the rows of each, and what the rows do.

use std::time::{Duration, Instant};

use prometeu_machine::input::{Button, PADS};

use super::{Console, SavedState, Screen};
use crate::input::{Bindings, Event, GamepadEvent, KEYBOARD_PADS, gamepad_button_name, key_name};
use crate::panels::online::OnlinePanel;
use crate::session::STATE_SLOTS;
use crate::video::{Scaling, Shader};
use crate::window::emulation::GameCommand;
use crate::window::settings::MAX_DEAD_ZONE;

/// For this long after a fault, buttons that were meant for the game do not dismiss it.
const FAULT_GRACE: Duration = Duration::from_secs(1);
const SCALINGS: [(Scaling, &str); 2] = [(Scaling::Integer, "Whole pixels"), (Scaling::Sharp, "Fill, sharp")];
const SHADERS: [(Shader, &str); 4] =
    [(Shader::Plain, "Plain"), (Shader::Crt, "CRT"), (Shader::Lcd, "LCD"), (Shader::Custom, "Your own")];

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Main,
    Fault,
    Help,
    SaveState,
    LoadState,
    Settings,
    Controls,
    Keyboard(usize),
    Gamepad,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Navigation {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

/// A button whose key, or whose place on a gamepad, can be chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    Key(usize, Button),
    Gamepad(Button),
}

/// The open pages, the top one last, each with its selected row.
#[derive(Default)]
pub struct Menu {
    pages: Vec<(Page, usize)>,
    pub(super) awaiting: Option<Binding>,
    faulted_at: Option<Instant>,
}

pub struct Row {
    pub label: String,
    pub value: String,
    action: Action,
}

enum Action {
    Open(Page),
    Do(fn(&mut Console)),
    /// Steps a value by 1 or -1.
    Adjust(fn(&mut Console, isize)),
    /// Steps the player of the gamepad with this id.
    Assign(usize, usize),
    Bind(Binding),
    Slot(u8, fn(u8) -> GameCommand),
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    /// The top page and its selected row.
    pub fn current(&self) -> Option<(Page, usize)> {
        self.pages.last().copied()
    }

    pub fn select(&mut self, row: usize) {
        if let (Some((_, selected)), None) = (self.pages.last_mut(), self.awaiting) {
            *selected = row;
        }
    }

    pub(super) fn open(&mut self, page: Page) {
        self.pages.retain(|(open, _)| *open != page);
        self.pages.push((page, 0));
    }

    pub(super) fn toggle(&mut self, page: Page) {
        if self.pages.pop_if(|(top, _)| *top == page).is_none() {
            self.open(page);
        }
    }

    pub(super) fn show_fault(&mut self, faulted: bool) {
        if faulted != self.faulted_at.is_some() {
            let pages = Vec::from_iter(faulted.then_some((Page::Fault, 0)));
            *self = Self { pages, awaiting: None, faulted_at: faulted.then(Instant::now) };
        }
    }
}

impl Row {
    fn new(label: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), value: String::new(), action }
    }

    fn showing(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    /// Whether left and right change it.
    pub fn is_adjustable(&self) -> bool {
        matches!(self.action, Action::Adjust(_) | Action::Assign(..))
    }
}

impl Console {
    pub fn rows(&self, page: Page) -> Vec<Row> {
        use Action::{Do, Open};
        let back = |label| Row::new(label, Do(|console| _ = console.menu.pages.pop()));
        let restart = Row::new("Restart", Do(Console::restart));
        let online = Row::new("Play online", Do(Console::offer_online));
        let hub = Row::new("Hub", Do(Console::open_hub));
        let quit = Row::new("Quit", Do(Console::quit));
        let options = [("Settings", Page::Settings), ("Controls", Page::Controls), ("All keys", Page::Help)]
            .map(|(label, page)| Row::new(label, Open(page)));
        let mut rows = match page {
            Page::Fault => return vec![restart, hub, quit],
            Page::Main if matches!(self.screen, Screen::Game(_)) => {
                let save = Row::new("Save state", Do(|console| console.open_states(Page::SaveState)));
                let load = Row::new("Load state", Do(|console| console.open_states(Page::LoadState)));
                return [back("Resume"), restart, save, load]
                    .into_iter()
                    .chain(options)
                    .chain([online, hub, quit])
                    .collect();
            }
            Page::Main => options.into_iter().chain([online, quit]).collect(),
            Page::Help => Vec::new(),
            Page::SaveState => self.slot_rows(GameCommand::SaveState),
            Page::LoadState => self.slot_rows(GameCommand::LoadState),
            Page::Settings => self.settings_rows(),
            Page::Controls => self.controls_rows(),
            Page::Keyboard(player) => self.binding_rows(|button| Binding::Key(player, button)),
            Page::Gamepad => self.binding_rows(Binding::Gamepad),
        };
        rows.push(back("Back"));
        rows
    }

    fn slot_rows(&self, command: fn(u8) -> GameCommand) -> Vec<Row> {
        let row = |slot| {
            let age = self.state(slot).map_or("Empty".into(), SavedState::age);
            Row::new(format!("State {slot}"), Action::Slot(slot, command)).showing(age)
        };
        (1..=STATE_SLOTS).map(row).collect()
    }

    fn settings_rows(&self) -> Vec<Row> {
        use Action::Adjust;
        let scaling = Adjust(|console, by| console.change_settings(|s| cycle(&SCALINGS, &mut s.scaling, by)));
        let shader = Adjust(|console, by| console.change_settings(|s| cycle(&SHADERS, &mut s.shader, by)));
        let volume = Adjust(|console, by| console.change_settings(|s| nudge(&mut s.volume, by * 10, 100)));
        vec![
            Row::new("Scaling", scaling).showing(label(&SCALINGS, self.settings.scaling)),
            Row::new("Shader", shader).showing(label(&SHADERS, self.settings.shader)),
            Row::new("Fullscreen", Adjust(|console, _| console.toggle_fullscreen()))
                .showing(if self.settings.fullscreen { "On" } else { "Off" }),
            Row::new("Volume", volume).showing(format!("{}%", self.settings.volume)),
        ]
    }

    fn controls_rows(&self) -> Vec<Row> {
        use Action::{Adjust, Assign, Do, Open};
        let keyboards = (0..KEYBOARD_PADS).map(|n| Row::new(format!("Keys of pad {}", n + 1), Open(Page::Keyboard(n))));
        let gamepads = self.gamepads.iter().map(|gamepad| {
            Row::new(&gamepad.name, Assign(gamepad.id, gamepad.player)).showing(format!("Pad {}", gamepad.player + 1))
        });
        let dead_zone = Adjust(|console, by| console.bind(|c| nudge(&mut c.dead_zone, by * 5, MAX_DEAD_ZONE)));
        let last = [
            Row::new("Stick dead zone", dead_zone).showing(format!("{}%", self.settings.controls.dead_zone)),
            Row::new("Restore defaults", Do(|console| console.bind(|controls| *controls = Bindings::default()))),
        ];
        keyboards.chain([Row::new("Gamepad buttons", Open(Page::Gamepad))]).chain(gamepads).chain(last).collect()
    }

    fn binding_rows(&self, binding: impl Fn(Button) -> Binding) -> Vec<Row> {
        let controls = &self.settings.controls;
        let row = |button: Button| {
            let waiting = self.menu.awaiting == Some(binding(button));
            Row::new(button.name(), Action::Bind(binding(button))).showing(match binding(button) {
                Binding::Key(..) if waiting => "Press a key…".into(),
                Binding::Gamepad(_) if waiting => "Press a button…".into(),
                Binding::Key(player, _) => key_name(controls.key(player, button)),
                Binding::Gamepad(_) => gamepad_button_name(controls.gamepad_button(button)),
            })
        };
        Button::ALL.map(row).into()
    }

    /// Moves through the menu or, when none is open, the Hub.
    pub fn navigate(&mut self, navigation: Navigation) {
        match (self.menu.current(), &mut self.screen) {
            _ if self.menu.faulted_at.is_some_and(|at| at.elapsed() < FAULT_GRACE) => {}
            _ if self.menu.awaiting.take().is_some() => {}
            (Some((page, selected)), _) => self.navigate_page(page, selected, navigation),
            (None, Screen::Hub(hub)) if navigation != Navigation::Back => {
                if let Some(cart) = hub.navigate(navigation) {
                    self.open_cart(&cart);
                }
            }
            (None, _) => self.menu.open(Page::Main),
        }
        self.tell_menu_state();
    }

    fn navigate_page(&mut self, page: Page, selected: usize, navigation: Navigation) {
        use Navigation::{Accept, Back, Down, Left, Right, Up};
        let rows = self.rows(page);
        let selected = selected.min(rows.len() - 1);
        let by = if matches!(navigation, Up | Left) { -1 } else { 1 };
        match (navigation, &rows[selected].action) {
            (Back, _) if page == Page::Fault => {}
            (Back, _) => _ = self.menu.pages.pop(),
            (Up | Down, _) => self.menu.select(wrap(selected, by, rows.len())),
            (_, Action::Adjust(adjust)) => adjust(self, by),
            (_, &Action::Assign(id, player)) => {
                self.input(Event::Gamepad(id, GamepadEvent::Assigned(wrap(player, by, PADS))));
            }
            (Left | Right, _) => {}
            (Accept, &Action::Open(page)) => self.menu.open(page),
            (Accept, Action::Do(action)) => action(self),
            (Accept, &Action::Slot(slot, command)) => {
                self.use_slot(Some(slot), command);
                self.menu = Menu::default();
            }
            (Accept, &Action::Bind(binding)) => self.menu.awaiting = Some(binding),
        }
    }

    pub(super) fn bind(&mut self, change: impl FnOnce(&mut Bindings)) {
        self.menu.awaiting = None;
        self.change_settings(|settings| change(&mut settings.controls));
    }

    /// Opens the form for the cart that is playing or, in the Hub, starts the selected cart to show it.
    fn offer_online(&mut self) {
        self.menu = Menu::default();
        if matches!(self.screen, Screen::Hub(_)) {
            self.navigate(Navigation::Accept);
        }
        match self.game() {
            Some(game) if game.view.is_none() => game.offers_online = true,
            Some(_) => self.panels.hotkey(OnlinePanel::KEY),
            None => {}
        }
    }

    fn restart(&mut self) {
        self.command(GameCommand::Restart);
        self.menu = Menu::default();
    }
}

fn wrap(index: usize, by: isize, length: usize) -> usize {
    (index + length).wrapping_add_signed(by) % length
}

fn label<T: PartialEq>(choices: &[(T, &'static str)], chosen: T) -> &'static str {
    choices.iter().find(|(choice, _)| *choice == chosen).map_or("", |(_, label)| label)
}

fn cycle<T: Copy + PartialEq>(choices: &[(T, &str)], chosen: &mut T, by: isize) {
    let index = choices.iter().position(|(choice, _)| choice == chosen).unwrap_or(0);
    *chosen = choices[wrap(index, by, choices.len())].0;
}

fn nudge(percent: &mut u8, by: isize, max: u8) {
    *percent = percent.saturating_add_signed(by as i8).min(max);
}
