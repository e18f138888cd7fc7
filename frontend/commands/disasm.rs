//! `prometeu disasm`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use prometeu_vm::Listing;

use super::lua::sources::Sources;

/// Shows the instructions and costs of each line of a Lua file.
///
/// A line's cycles are the sum of its instructions' fixed costs. Library functions, new memory and work that depends
/// on the operands are charged on top, as the code runs.
#[derive(clap::Args)]
pub struct Args {
    /// The Lua file.
    file: PathBuf,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut sources = Sources::default();
    let chunk = sources.compile_file(&args.file)?;
    let source = sources.text(&chunk.file).unwrap_or_default();
    let mut stdout = BufWriter::new(io::stdout().lock());
    write!(stdout, "{}", Listing::new(&chunk, &source))?;
    stdout.flush()?;
    Ok(ExitCode::SUCCESS)
}
