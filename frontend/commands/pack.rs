//! `prometeu pack`.

use std::process::ExitCode;

/// Packs a cart into one file.
#[derive(clap::Args)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no `pack` command")
}
