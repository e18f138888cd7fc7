//! The emulation thread. It has the session, the gamepads and the speaker, and never waits for the window.

mod game;
mod pacer;
mod worker;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;
use prometeu_machine::Fault;
use winit::event_loop::EventLoopProxy;

pub use self::pacer::{Pacer, is_near_60_hz};
use self::worker::Worker;
use super::capture::Capture;
use crate::input::{self, Bindings, Gamepad};
use crate::panels::{PanelJob, Views, Watchers};
use crate::session::{Setup, StateInfo, printable};

/// What the window asks.
pub enum Command {
    /// Ends the game, if there is one, and starts this.
    Play(Box<Setup>, Watchers),
    /// Ends the game.
    Stop,
    /// Ends the game and the thread.
    Quit,
    /// For the game, if there is one.
    Game(GameCommand),
    Input(input::Event),
    Configure {
        bindings: Bindings,
        volume: f32,
    },
    /// While a menu is open the game stands still, and gamepads drive the menu.
    MenuOpen(bool),
    /// A picture waited this long for a display of nearly 60 Hz.
    DisplayWaited(Duration),
}

pub enum GameCommand {
    Restart,
    Pause(bool),
    Step,
    Speed(Speed),
    SaveState(u8),
    LoadState(u8),
    /// Answered with [`Event::States`].
    ListStates,
    Capture(Capture),
    Panel(PanelJob),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    Normal,
    Fast,
    Rewind,
}

/// What the window is told.
pub enum Event {
    /// A message that is already on the terminal.
    Notice(String),
    /// The gamepads that are now plugged in.
    Gamepads(Vec<Gamepad>),
    /// A gamepad's button went down in a menu. A stick counts as the d-pad.
    MenuButton(gilrs::Button),
    /// A gamepad asks for the pause menu.
    OpenMenu,
    /// A gamepad asks to rewind, to hurry, or to go on as usual.
    Speed(Speed),
    /// A file was dropped on the window, and winit has not seen it.
    #[cfg(target_os = "linux")]
    Dropped(std::path::PathBuf),
    /// The cart's save states.
    States(Vec<StateInfo>),
    /// Something else has changed that the window shows.
    Redraw,
    /// The thread has ended.
    Ended,
}

/// The game, as the window shows it.
pub struct View {
    pub picture: Arc<[u16]>,
    pub frame: u64,
    pub fault: Option<Arc<Fault>>,
    pub paused: bool,
    /// How far, from 0 to 1, a save state has been rebuilt.
    pub loading: Option<f32>,
    pub log: Arc<Log>,
}

/// The last lines that the cart printed.
#[derive(Clone, Default)]
pub struct Log {
    pub lines: VecDeque<Arc<str>>,
    /// How many it has printed in all.
    pub count: u64,
}

/// What has come for the window since it last looked. Only the newest view is kept.
#[derive(Default)]
pub struct Mail {
    pub events: Vec<Event>,
    pub view: Option<(View, Views)>,
}

/// The way to the window, from any thread.
#[derive(Clone)]
pub struct Mailbox {
    mail: Arc<Mutex<Option<Mail>>>,
    wake: EventLoopProxy<()>,
}

impl Mailbox {
    pub fn send(&self, event: Event) {
        self.post(|mail| mail.events.push(event));
    }

    /// Shows a message on the terminal and in the window.
    pub fn notice(&self, text: String) {
        _ = writeln!(io::stderr(), "{}", printable(&text));
        self.send(Event::Notice(text));
    }

    fn post(&self, add: impl FnOnce(&mut Mail)) {
        let mut mail = self.mail.lock().unwrap_or_else(PoisonError::into_inner);
        let was_empty = mail.is_none();
        add(mail.get_or_insert_default());
        drop(mail);
        if was_empty {
            // This fails only once the window is closed.
            _ = self.wake.send_event(());
        }
    }

    pub fn take(&self) -> Mail {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default()
    }
}

/// The window's handle on the thread.
pub struct Emulation {
    pub mailbox: Mailbox,
    commands: mpsc::Sender<Command>,
    thread: Option<thread::JoinHandle<anyhow::Result<ExitCode>>>,
}

impl Emulation {
    pub fn start(wake: EventLoopProxy<()>) -> anyhow::Result<Self> {
        /// Closes the window however the thread ends.
        struct Farewell(Mailbox);
        impl Drop for Farewell {
            fn drop(&mut self) {
                self.0.send(Event::Ended);
            }
        }

        let mailbox = Mailbox { mail: Arc::default(), wake };
        let (commands, inbox) = mpsc::channel();
        let farewell = Farewell(mailbox.clone());
        let thread = thread::Builder::new()
            .name("emulation".into())
            .stack_size(MACHINE_STACK)
            .spawn(move || Worker::new(farewell.0.clone()).run(&inbox))?;
        Ok(Self { mailbox, commands, thread: Some(thread) })
    }

    pub fn send(&self, command: Command) {
        // This fails only after the thread has ended, and `Event::Ended` is then on its way.
        _ = self.commands.send(command);
    }

    /// Ends the game, waits until its files are written, and gives the exit status. Later calls give nothing.
    pub fn finish(&mut self) -> Option<anyhow::Result<ExitCode>> {
        self.send(Command::Quit);
        Some(self.thread.take()?.join().unwrap_or_else(|_| Err(anyhow!("the emulation thread crashed"))))
    }
}

/// The stack of a thread that runs a machine: what a headless run has on the main thread.
pub const MACHINE_STACK: usize = 8 << 20;
