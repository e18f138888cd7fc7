//! The command line. Exit status: 0 for success, 2 for usage, 1 for any other failure.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use prometeu_cart::Cart;

use crate::commands::{actions, certify, check, completions, dev, disasm, doctor, lua, new, online, pack, run, test};
use crate::session::printable;
use crate::storage;

/// A fantasy console for Lua carts that counts every cycle.
#[derive(Parser)]
#[command(name = "prometeu", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

// Each command's help is the comment on its `Args`.
#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    New(new::Args),
    Test(test::Args),
    Dev(dev::Args),
    Certify(certify::Args),
    Check(check::Args),
    Actions(actions::Args),
    Pack(pack::Args),
    Host(online::HostArgs),
    Join(online::JoinArgs),
    Lua(lua::Args),
    Disasm(disasm::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

/// A mistake on the command line that only a command can find.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Writes a line to standard error, without control characters. Unlike `eprintln!`, it survives a closed pipe.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    dispatch().unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        say(&format!("error: {error:#}"));
        ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
    })
}

fn dispatch() -> anyhow::Result<ExitCode> {
    if let Some(cart) = storage::embedded_cart()? {
        return play_standalone(cart);
    }
    let matches = crate::help::with_examples(Cli::command()).get_matches();
    let Some(command) = Cli::from_arg_matches(&matches)?.command else { return crate::window::hub() };
    match command {
        Command::Run(args) => run::run(args),
        Command::New(args) => new::run(args),
        Command::Test(args) => test::run(args),
        Command::Dev(args) => dev::run(args),
        Command::Certify(args) => certify::run(args),
        Command::Check(args) => check::run(args),
        Command::Actions(args) => actions::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Host(args) => online::host(args),
        Command::Join(args) => online::join(args),
        Command::Lua(args) => lua::run(args),
        Command::Disasm(args) => disasm::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    }
}

/// An executable that carries a cart plays it, and takes the flags of `run`.
fn play_standalone(cart: Cart) -> anyhow::Result<ExitCode> {
    let command = run::Args::augment_args(clap::Command::new("prometeu"))
        .about(format!("{}, on the PROMETEU console", printable(cart.title())))
        .mut_arg("cart", |cart| cart.long("cart").required(false).default_value("-").hide(true));
    let mut args = run::Args::from_arg_matches(&command.get_matches())?;
    args.play.cart = std::env::current_exe()?;
    run::play(cart, args)
}
