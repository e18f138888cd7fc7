//! `prometeu dev`.

mod prompt;

use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use anyhow::Context;
use prometeu_cart::{Cart, Diagnostic};
use prometeu_machine::input::TickInput;

use self::prompt::Prompt;
use crate::cli::say;
use crate::session::{Mode, PlayArgs, Session, Setup, cart_cap};
use crate::storage::CartWatcher;
use crate::window::Pacer;

/// Plays a cart, and reloads it whenever one of its files is saved.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    play: PlayArgs,
    /// Run at 60 Hz with no window, sound or pads
    #[arg(long)]
    headless: bool,
    /// Rasterise and mix every frame although nobody looks, for benchmarks
    #[arg(long, requires = "headless")]
    render: bool,
    /// Read Lua and the debugger's commands from standard input; ":help" lists them
    #[arg(long, requires = "headless")]
    prompt: bool,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cart = open_when_sound(&args.play.cart)?;
    let mode = match args {
        Args { render: true, .. } => Mode::Rendered,
        Args { headless: true, .. } => Mode::Headless,
        _ => Mode::Window,
    };
    let setup = Setup::for_cart(cart, args.play, mode)?.developing();
    if mode == Mode::Window {
        return crate::window::play(setup);
    }
    let mut session = Session::new(setup)?;
    let mut prompt = if args.prompt { Prompt::on_stdin()? } else { Prompt::default() };
    let mut pacer = Pacer::new(Instant::now());
    while !session.is_over() && !prompt.has_quit {
        thread::sleep(pacer.deadline().saturating_duration_since(Instant::now()));
        pacer.tick(Instant::now());
        session.poll_files()?;
        prompt.obey(&mut session)?;
        if !prompt.is_paused || session.loading().is_some() {
            session.tick(TickInput::default())?;
            prompt.is_paused |= session.machine().is_stopped();
        }
        session.flush()?;
    }
    session.finish()
}

/// Opens the cart. A mistake on a line of its manifest is waited out like any other.
fn open_when_sound(path: &Path) -> anyhow::Result<Cart> {
    let checked = |version: Result<Cart, Diagnostic>| version.and_then(|cart| cart_cap(&cart).map(|_| cart));
    let mut reported = match checked(crate::bundled::open(path)) {
        Err(error) if error.line.is_some() => None,
        version => return Ok(version?),
    };
    let watcher = CartWatcher::start(path, &[])?;
    loop {
        match checked(watcher.wait().context("the cart's files can no longer be watched")?) {
            Ok(cart) => return Ok(cart),
            Err(error) if reported.as_ref() == Some(&error) => {}
            Err(error) => {
                say(&format!("error: {error}\nThe cart starts when that is fixed."));
                reported = Some(error);
            }
        }
    }
}
