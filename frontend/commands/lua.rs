//! `prometeu lua`.

use std::process::ExitCode;

/// Runs a plain Lua script on the PVM.
#[derive(clap::Args)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no `lua` command")
}
