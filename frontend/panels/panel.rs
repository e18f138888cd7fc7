//! What a panel is: a half that watches the session on the emulation thread, and a half that draws.

use egui::{Key, Pos2, Rect, Ui, Vec2};

use crate::session::Session;

/// The half of a panel that lives on the emulation thread. A new one is made for each run of a cart.
pub trait Watcher: Default + Send + 'static {
    /// What the drawing half needs for one picture. It is made 60 times a second, so keep it cheap.
    type View: Send + 'static;

    /// Called after every tick, also those that nobody sees.
    fn after_tick(&mut self, _session: &mut Session) {}

    /// Called when a picture goes to the window, and after each [`Link::send`].
    fn view(&mut self, session: &mut Session) -> Self::View;
}

/// The half of a panel that lives on the window's thread. It outlives a restart or a change of cart.
pub trait Panel: Default + 'static {
    /// The other half.
    type Watcher: Watcher;

    /// The keys that reach [`Panel::hotkey`]. They are listed on the help screen.
    const HOTKEYS: &'static [Hotkey];

    /// One of [`Panel::HOTKEYS`] was pressed.
    fn hotkey(&mut self, key: Key, link: &mut Link<Self::Watcher>);

    /// Takes room at the window's edges with [`egui::Panel`]s. The picture gets what is left.
    fn dock(&mut self, ui: &mut Ui, link: &mut Link<Self::Watcher>);

    /// Draws over the picture, once its place is known.
    fn overlay(&mut self, _ui: &mut Ui, _picture: PictureRect, _link: &mut Link<Self::Watcher>) {}
}

/// A key and what it does, in a few words.
#[derive(Clone, Copy)]
pub struct Hotkey {
    /// The key, by physical position.
    pub key: Key,
    /// Its line on the help screen.
    pub help: &'static str,
}

pub(super) type Job<W> = Box<dyn FnOnce(&mut W, &mut Session) + Send>;

/// What a panel may ask of the console itself.
pub enum Request {
    /// Stop or resume the machine.
    Pause(bool),
    /// Pause, and run one tick.
    Step,
    /// Show a short message over the picture.
    Notice(String),
}

/// A panel's line to the running game.
pub struct Link<'a, W: Watcher> {
    /// The newest view from the panel's watcher.
    pub view: &'a W::View,
    /// Whether the machine is stopped.
    pub paused: bool,
    pub(super) jobs: &'a mut Vec<Job<W>>,
    pub(super) requests: &'a mut Vec<Request>,
}

impl<W: Watcher> Link<'_, W> {
    /// Runs `job` on the emulation thread between two ticks, also while paused. A new view follows.
    pub fn send(&mut self, job: impl FnOnce(&mut W, &mut Session) + Send + 'static) {
        self.jobs.push(Box::new(job));
    }

    /// Stops or resumes the machine.
    pub fn set_paused(&mut self, paused: bool) {
        self.requests.push(Request::Pause(paused));
    }

    /// Pauses, and runs one tick.
    pub fn step(&mut self) {
        self.requests.push(Request::Step);
    }

    /// Shows a short message over the picture, and on the terminal.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.requests.push(Request::Notice(text.into()));
    }
}

/// Where the console's picture is in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureRect {
    /// In egui's points.
    pub rect: Rect,
    /// Points to one of the console's pixels.
    pub scale: f32,
}

impl PictureRect {
    /// The place in the window of a place in the picture.
    pub fn to_window(self, x: f32, y: f32) -> Pos2 {
        self.rect.min + Vec2::new(x, y) * self.scale
    }
}
