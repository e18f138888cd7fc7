//! `prometeu completions`.

use std::io::{self, Write};
use std::process::ExitCode;

/// Prints the script that makes a shell complete these commands.
#[derive(clap::Args)]
pub struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

/// Runs the command.
pub fn run(args: Args, mut command_line: clap::Command) -> anyhow::Result<ExitCode> {
    // The generator panics on a write that fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command_line, "prometeu", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
