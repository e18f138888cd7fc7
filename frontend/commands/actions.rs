//! `prometeu actions`.

use std::process::ExitCode;

/// Prints the frame data of a cart's actions.
#[derive(clap::Args)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no `actions` command")
}
