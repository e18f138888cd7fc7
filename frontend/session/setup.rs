//! What a session is asked to do, and the reading of every file that this names.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use prometeu_cart::{Cart, Diagnostic};
use prometeu_machine::cap::Cap;
use prometeu_machine::input::Script;

use super::caps::{cart_cap, chosen_cap};
use super::files::{parse_script, read_text};
use crate::bundled;
use crate::netplay::Plan;
use crate::storage::{cart_folder, default_data_dir};

/// Without a window nobody can close a cart that is stuck, so it is given this many ticks for a frame.
const HEADLESS_MAX_TICKS: u64 = 600;
/// The length of a run that must end and was given no length.
const DEFAULT_FRAMES: u64 = 600;

/// The flags of every command that plays a cart.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct PlayArgs {
    /// A folder, a .pmc file, a .lua file or the name of a bundled cart
    pub cart: PathBuf,
    /// The limits to measure against: lite, standard, plus, max or a TOML file [default: the cart's own, or plus]
    #[arg(long)]
    pub cap: Option<String>,
    /// The seed of math.random [default: random in a window, 0 without]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// An input script or a recording to play
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Write a recording, which --input plays back and verifies
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Where memory cards and save states are kept [default: the user's data folder in a window, nowhere without]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Stop after this many frames
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Fault when a frame or the boot is unfinished after this many ticks [default: 600, but no limit in the window of `run`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub max_ticks: Option<u64>,
    /// Save the last frame, at 320×180
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Print a last line "digest HEX": a hash of all that the cart did
    #[arg(long)]
    pub digest: bool,
    /// Save all the sound
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
}

/// What a session is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Someone plays, at 60 Hz, and may watch the CAP overlay or rewind.
    Window,
    /// It runs at full speed for its output.
    Headless,
    /// Like `Headless`, but every frame is rasterised and mixed, as in a window.
    Rendered,
    /// It runs at full speed for its CAP report.
    Certify,
}

/// A cart and its flags, read and checked. It can be sent to the thread that will run the session.
#[derive(Clone)]
pub struct Setup {
    pub(super) args: PlayArgs,
    pub(super) mode: Mode,
    pub(super) cart: Cart,
    pub(super) cart_dir: Option<PathBuf>,
    pub(super) cap: Cap,
    pub(super) script: Option<Arc<Script>>,
    pub(super) plan: Option<Plan>,
    pub(super) developing: bool,
}

impl Setup {
    /// Reads the cart and every file that the flags name.
    pub fn load(args: PlayArgs, mode: Mode) -> anyhow::Result<Self> {
        Self::for_cart(bundled::open(&args.cart)?, args, mode)
    }

    /// Like [`Setup::load`], for a cart that is already open.
    pub fn for_cart(cart: Cart, args: PlayArgs, mode: Mode) -> anyhow::Result<Self> {
        let cap = match &args.cap {
            Some(choice) => chosen_cap(choice)?,
            None => cart_cap(&cart)?,
        };
        let canonical = |path: &Option<PathBuf>| path.as_ref().and_then(|path| path.canonicalize().ok());
        if canonical(&args.record).is_some_and(|record| Some(record) == canonical(&args.input)) {
            return Err(crate::cli::UsageError("--record would overwrite the file of --input".to_owned()).into());
        }
        let script = args.input.as_ref().map(|path| read_input(path, &cart, args.seed)).transpose()?;
        Ok(Self { cart_dir: cart_folder(&args.cart), args, mode, cart, cap, script, plan: None, developing: false })
    }

    /// Makes the session a match against another console.
    #[must_use]
    pub fn online(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Makes the session reload the cart when its files change, and wait for a fix after a fault.
    #[must_use]
    pub fn developing(self) -> Self {
        Self { developing: true, ..self }
    }

    /// Whether it is such a session.
    pub fn is_developing(&self) -> bool {
        self.developing
    }

    /// The cart's title.
    pub fn title(&self) -> String {
        self.cart.title().to_owned()
    }

    /// The cart.
    pub fn cart(&self) -> &Cart {
        &self.cart
    }

    /// The flags.
    pub fn args(&self) -> &PlayArgs {
        &self.args
    }

    /// The frame after which the session is over, if there is one.
    pub fn last_frame(&self) -> Option<u64> {
        let PlayArgs { frames, screenshot, digest, wav, record, .. } = &self.args;
        if frames.is_some() || self.mode == Mode::Window {
            return *frames;
        }
        let must_end =
            self.mode == Mode::Certify || *digest || [screenshot, wav, record].iter().any(|path| path.is_some());
        match &self.script {
            Some(script) if script.origin.is_some() => Some(script.last_frame),
            script => must_end.then(|| script.as_ref().map_or(0, |script| script.last_frame).max(DEFAULT_FRAMES)),
        }
    }

    pub(super) fn max_ticks(&self) -> Option<u64> {
        self.args.max_ticks.or((self.mode != Mode::Window || self.developing).then_some(HEADLESS_MAX_TICKS))
    }

    pub(super) fn data_dir(&self) -> Option<PathBuf> {
        self.args.data_dir.clone().or_else(|| default_data_dir().filter(|_| self.mode == Mode::Window))
    }

    pub(super) fn input_name(&self) -> String {
        self.args.input.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
    }

    pub(super) fn pick_seed(&self) -> u64 {
        let fresh = || if self.mode == Mode::Window { RandomState::new().hash_one(()) >> 32 } else { 0 };
        self.args.seed.unwrap_or_else(fresh)
    }
}

/// Reads the file of `--input`, and checks that it belongs to this run if it is a recording.
fn read_input(path: &Path, cart: &Cart, seed: Option<u64>) -> anyhow::Result<Arc<Script>> {
    let (script, name) = (parse_script(&read_text(path)?, path)?, path.display().to_string());
    if let Some(origin) = &script.origin {
        let help = "to play it on a changed cart, delete its \"cart\" line; its digests are still checked";
        let cause = format!("this was recorded on a different cart; the hash of this one is {}", cart.hash());
        ensure!(origin.fits(cart), Diagnostic::new(cause).in_file(&name).with_help(help));
        ensure!(seed.is_none_or(|seed| seed == origin.seed), "{name}: this was recorded with --seed {}", origin.seed);
    }
    Ok(Arc::new(script))
}
