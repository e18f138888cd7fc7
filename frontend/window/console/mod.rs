//! What the console is doing, and how the user changes that. It knows neither the window nor how things look.

mod hub;
mod keys;
mod menu;
mod states;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

pub use self::hub::Hub;
pub use self::keys::HOTKEYS;
pub use self::menu::{Menu, Navigation, Page, Row};
pub use self::states::SavedState;
use super::emulation::{Command, Emulation, Event, GameCommand, Speed, View};
use super::settings::{self, Settings};
use super::{folders, library};
use crate::input::{self, Gamepad};
use crate::panels::online::OnlinePanel;
use crate::panels::{Panels, Request};
use crate::session::{Mode, PlayArgs, Setup};

const MAX_NOTICES: usize = 4;

pub struct Console {
    pub settings: Settings,
    pub panels: Panels,
    pub screen: Screen,
    pub menu: Menu,
    /// The newest messages, and when each came.
    pub notices: VecDeque<(String, Instant)>,
    emulation: Emulation,
    config_folder: PathBuf,
    gamepads: Vec<Gamepad>,
    /// Until the window can show it, a game is made ready but stands still.
    is_visible: bool,
    /// Whether the emulation thread thinks that a menu is open.
    told_menu_open: bool,
    quit: bool,
}

/// What is under the menu.
pub enum Screen {
    Starting,
    Hub(Hub),
    Game(Game),
}

pub struct Game {
    pub title: String,
    /// `None` until the first picture comes.
    pub view: Option<View>,
    pub speed: Speed,
    pub states: Vec<SavedState>,
    /// The slot of the quick keys: the one last used.
    slot: u8,
    /// Whether the form for online play opens with the first picture.
    offers_online: bool,
    pub log_open: bool,
    pub last_print: Instant,
}

impl Console {
    pub fn new(emulation: Emulation) -> Self {
        let mut console = Self {
            settings: Settings::default(),
            panels: Panels::default(),
            screen: Screen::Starting,
            menu: Menu::default(),
            notices: VecDeque::new(),
            emulation,
            config_folder: folders::config().unwrap_or_default(),
            gamepads: Vec::new(),
            is_visible: false,
            told_menu_open: false,
            quit: false,
        };
        match Settings::load(&console.config_path(settings::FILE_NAME)) {
            Ok(settings) => console.settings = settings,
            Err(error) => console.notice(format!("{error:#}. The file is kept, and the default settings are used.")),
        }
        console.configure();
        console.tell_menu_state();
        console
    }

    pub fn become_visible(&mut self) {
        self.is_visible = true;
        self.tell_menu_state();
    }

    /// Ends the game and gives the exit status.
    pub fn finish(&mut self) -> Option<anyhow::Result<ExitCode>> {
        self.emulation.finish()
    }

    pub fn quit(&mut self) {
        self.quit = true;
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn send(&self, command: Command) {
        self.emulation.send(command);
    }

    /// Shows a message in the window and on the terminal.
    pub fn notice(&mut self, text: String) {
        self.emulation.mailbox.notice(text);
    }

    pub fn config_path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.config_folder.join(path)
    }

    pub fn window_title(&self) -> String {
        match &self.screen {
            Screen::Game(game) => format!("{} - PROMETEU", game.title.replace(char::is_control, " ")),
            _ => "PROMETEU".into(),
        }
    }

    pub fn view(&self) -> Option<&View> {
        match &self.screen {
            Screen::Game(game) => game.view.as_ref(),
            _ => None,
        }
    }

    fn game(&mut self) -> Option<&mut Game> {
        match &mut self.screen {
            Screen::Game(game) => Some(game),
            _ => None,
        }
    }

    /// Whether a new picture comes every tick.
    pub fn is_running(&self) -> bool {
        !self.menu.is_open() && self.view().is_some_and(|view| !view.paused)
    }

    pub fn play(&mut self, setup: Setup) {
        let PlayArgs { cart, data_dir, .. } = setup.args();
        // With a data folder of its own, a run leaves no trace in the user's.
        if data_dir.is_none()
            && let Err(error) = library::remember(cart)
        {
            self.notice(format!("The list of recent carts was not saved: {error:#}"));
        }
        let game = Game {
            title: setup.title(),
            view: None,
            speed: Speed::Normal,
            states: Vec::new(),
            slot: 1,
            offers_online: false,
            log_open: false,
            last_print: Instant::now(),
        };
        if setup.is_developing() {
            self.panels = Panels::developing();
        }
        self.send(Command::Play(Box::new(setup), self.panels.watchers()));
        self.show(Screen::Game(game));
    }

    /// Plays a cart. If it cannot be read, a notice says why and all goes on as it was.
    pub fn open_cart(&mut self, cart: &Path) {
        match Setup::load(PlayArgs { cart: cart.into(), ..Default::default() }, Mode::Window) {
            Ok(setup) => self.play(setup),
            Err(error) => self.notice(format!("{error:#}")),
        }
    }

    pub fn open_hub(&mut self) {
        self.send(Command::Stop);
        let folders = self.settings.cart_folders.iter().map(|folder| self.config_path(folder));
        self.show(Screen::Hub(Hub::new(library::shelves(folders), self.emulation.mailbox.clone())));
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.menu = Menu::default();
        self.tell_menu_state();
    }

    /// Takes in what the emulation thread sent. Says whether there was anything.
    pub fn read_mail(&mut self) -> bool {
        let mail = self.emulation.mailbox.take();
        let any = mail.view.is_some() || !mail.events.is_empty();
        if let (Some((view, views)), Screen::Game(game)) = (mail.view, &mut self.screen) {
            self.panels.receive(views, view.paused || view.fault.is_some());
            if view.log.count != game.view.as_ref().map_or(0, |old| old.log.count) {
                game.last_print = Instant::now();
            }
            if std::mem::take(&mut game.offers_online) {
                self.panels.hotkey(OnlinePanel::KEY);
            }
            self.menu.show_fault(view.fault.is_some());
            game.view = Some(view);
        }
        for event in mail.events {
            match event {
                Event::Notice(text) => {
                    self.notices.retain(|(shown, _)| *shown != text);
                    self.notices.push_back((text, Instant::now()));
                    self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES));
                }
                Event::Gamepads(gamepads) => self.gamepads = gamepads,
                Event::MenuButton(button) => self.gamepad_button(button),
                Event::OpenMenu => {
                    self.told_menu_open = true;
                    self.menu.open(Page::Main);
                }
                Event::Speed(speed) => self.set_speed(speed),
                #[cfg(target_os = "linux")]
                Event::Dropped(path) => self.open_cart(&path),
                Event::States(states) => self.receive_states(states),
                Event::Redraw => {}
                Event::Ended => self.quit = true,
            }
        }
        self.tell_menu_state();
        any
    }

    /// Passes on what the panels asked for.
    pub fn forward_panel_output(&mut self) {
        let (jobs, requests) = self.panels.take_output();
        jobs.into_iter().for_each(|job| self.command(GameCommand::Panel(job)));
        for request in requests {
            match request {
                Request::Pause(paused) => self.command(GameCommand::Pause(paused)),
                Request::Step => self.command(GameCommand::Step),
                Request::Notice(text) => self.notice(text),
            }
        }
    }

    fn command(&self, command: GameCommand) {
        self.send(Command::Game(command));
    }

    fn input(&self, event: input::Event) {
        self.send(Command::Input(event));
    }

    fn menu_has_input(&self) -> bool {
        !self.is_visible || self.menu.is_open() || matches!(self.screen, Screen::Hub(_))
    }

    fn tell_menu_state(&mut self) {
        if self.told_menu_open != self.menu_has_input() {
            self.told_menu_open = !self.told_menu_open;
            self.send(Command::MenuOpen(self.told_menu_open));
        }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        self.configure();
        if let Err(error) = self.settings.save_changes(&before, &self.config_path(settings::FILE_NAME)) {
            self.notice(format!("The change was not saved: {error:#}"));
        }
    }

    fn configure(&self) {
        // Squared, so that each step sounds about as large as the last.
        let volume = (f32::from(self.settings.volume) / 100.0).powi(2);
        self.send(Command::Configure { bindings: self.settings.controls.clone(), volume });
    }
}
