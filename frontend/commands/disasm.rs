//! `prometeu disasm`.

use std::process::ExitCode;

/// Shows the instructions and costs of each line of a Lua file.
#[derive(clap::Args)]
pub struct Args {}

/// Runs the command.
pub fn run(_args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no `disasm` command")
}
