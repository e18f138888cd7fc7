//! `prometeu run`.

use std::process::ExitCode;

use prometeu_machine::input::TickInput;

use crate::session::{Mode, PlayArgs, Session, Setup};

/// Plays a cart.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub(crate) play: PlayArgs,
    /// Run at full speed, with no window, sound or pads
    #[arg(long)]
    headless: bool,
    /// Rasterise and mix every frame although nobody looks, for benchmarks
    #[arg(long, requires = "headless")]
    render: bool,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cart = crate::bundled::open(&args.play.cart)?;
    play(cart, args)
}

/// Plays a cart that is already open.
pub fn play(cart: prometeu_cart::Cart, args: Args) -> anyhow::Result<ExitCode> {
    if !args.headless {
        return crate::window::play(Setup::for_cart(cart, args.play, Mode::Window)?);
    }
    let mode = if args.render { Mode::Rendered } else { Mode::Headless };
    let mut session = Session::new(Setup::for_cart(cart, args.play, mode)?)?;
    while !session.is_over() && session.fault().is_none() {
        session.tick(TickInput::default())?;
    }
    session.finish()
}
