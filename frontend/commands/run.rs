//! `prometeu run`.

use std::process::ExitCode;

use crate::session::{Mode, PlayArgs, Setup};

/// Plays a cart.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    play: PlayArgs,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    crate::window::play(Setup::load(args.play, Mode::Window)?)
}
