//! The command line. Exit status: 0 for success, 2 for usage, 1 for any other failure.

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{actions, check, disasm, lua, pack, run};

const EXAMPLES: &str = "\
Examples:
  prometeu run duel                            play a bundled cart
  prometeu run my-game --cap lite              play a folder, measured against PROMETEU-LITE
  prometeu run duel --headless --frames 600 --screenshot duel.png
  prometeu certify my-game --html report.html  find out where the cycles go";

/// A fantasy console for Lua carts that counts every cycle.
#[derive(Parser)]
#[command(name = "prometeu", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each command's help is the comment on its `Args`.
#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    Actions(actions::Args),
    Pack(pack::Args),
    Lua(lua::Args),
    Disasm(disasm::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::run(args),
        Command::Check(args) => check::run(args),
        Command::Actions(args) => actions::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Lua(args) => lua::run(args),
        Command::Disasm(args) => disasm::run(args),
    };
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
