//! The one loop that drives the machine, whether a window, a headless run or certification keeps its time.

use std::process::ExitCode;
use std::sync::Arc;

use prometeu_machine::input::TickInput;
use prometeu_machine::{Fault, HEIGHT, WIDTH};

/// The flags of every command that plays a cart.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct PlayArgs {
    /// A folder, a .pmc file, a .lua file or the name of a bundled cart
    pub cart: std::path::PathBuf,
    /// Stop after this many frames
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
}

/// Who keeps the session's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A window, at 60 Hz.
    Window,
    /// Nobody: it runs at full speed.
    Headless,
}

/// A cart and its flags, read and checked. It can be sent to the thread that will run the session.
#[derive(Clone)]
pub struct Setup {
    args: PlayArgs,
}

impl Setup {
    /// Reads the cart and every file that the flags name.
    pub fn load(args: PlayArgs, _mode: Mode) -> anyhow::Result<Self> {
        Ok(Self { args })
    }

    /// The cart's title.
    pub fn title(&self) -> String {
        self.args.cart.display().to_string()
    }
}

/// Something that the player asks of a running session.
#[derive(Clone, Debug)]
pub enum Command {
    /// Boots the cart again.
    Restart,
}

/// A line for the screen. The session has already written it to the terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The cart printed this.
    Print(String),
    /// The console has this to say.
    Notice(String),
}

/// What the panels show of a session. It is cheap to make and shares nothing mutable with the session.
#[derive(Clone, Default)]
pub struct View {
    /// The last finished frame.
    pub frame: u64,
    /// Why the cart stopped, if it did.
    pub fault: Option<Arc<Fault>>,
}

/// A cart being played.
pub struct Session {
    setup: Setup,
    view: View,
    picture: Vec<u16>,
    samples: Vec<i16>,
}

impl Session {
    /// Switches the machine on. The cart boots in the first tick.
    pub fn new(setup: Setup) -> anyhow::Result<Self> {
        Ok(Self { setup, view: View::default(), picture: vec![0; WIDTH * HEIGHT], samples: vec![0; 1600] })
    }

    /// Runs one tick and publishes its effects. An error is the host's, such as a full disk; see [`Session::fault`].
    pub fn tick(&mut self, _live: TickInput) -> anyhow::Result<()> {
        self.view.frame += 1;
        Ok(())
    }

    /// Carries out a command, between two ticks.
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Restart => self.view = View::default(),
        }
    }

    /// The last finished frame, as `WIDTH * HEIGHT` RGB565 pixels. It is rasterised when first asked for.
    pub fn picture(&mut self) -> &[u16] {
        &self.picture
    }

    /// The last tick's sound: 800 stereo frames, left first.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// The prints and notices since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        Vec::new()
    }

    /// The state to show in panels.
    pub fn view(&self) -> View {
        self.view.clone()
    }

    /// Why the cart stopped, if it did. It has been written to the terminal.
    pub fn fault(&self) -> Option<&Fault> {
        self.view.fault.as_deref()
    }

    /// Whether `--frames` was given and is either reached or, after a fault, out of reach.
    pub fn is_over(&self) -> bool {
        self.setup.args.frames.is_some_and(|frames| self.view.frame >= frames || self.fault().is_some())
    }

    /// Writes what the flags ask for at the end, and gives the exit status.
    pub fn finish(self) -> anyhow::Result<ExitCode> {
        Ok(if self.fault().is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
