//! `prometeu check`.

use std::process::ExitCode;

/// Finds errors in a cart without playing it.
#[derive(clap::Args)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no `check` command")
}
