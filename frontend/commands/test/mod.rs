//! `prometeu test`.

mod goldens;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use prometeu_machine::cap::counted;
use prometeu_machine::trial;

use self::goldens::Goldens;
use crate::cli::say;
use crate::session::printable;

/// Runs a cart's tests/*.lua, each on a fresh machine.
#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .pmc file or the name of a bundled cart
    cart: PathBuf,
    /// Run only the tests whose file name holds one of these words
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Write the pictures of test.screenshot as the new golden ones
    #[arg(long)]
    update: bool,
    /// Seeds math.random
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cart = crate::bundled::open(&args.cart)?;
    let folder = crate::storage::cart_folder(&args.cart);
    ensure!(folder.is_some() || !args.update, "--update needs a cart that is a folder");
    ensure!(trial::files(&cart).next().is_some(), "{} has no tests: they are the files tests/*.lua", cart.title());
    let wanted = |path: &str| {
        let name = prometeu_cart::path::file_name(path).to_lowercase();
        args.words.is_empty() || args.words.iter().any(|word| name.contains(&word.to_lowercase()))
    };
    let files: Vec<_> = trial::files(&cart).filter(|file| wanted(file.path())).collect();
    ensure!(!files.is_empty(), "no test's name holds {}", args.words.join(" or "));

    let (mut goldens, mut failed) = (Goldens::new(&cart, folder.as_deref(), args.update), 0);
    let mut suite = trial::Suite::new(cart.clone(), args.seed);
    for file in &files {
        let line = match suite.run(file, &mut goldens) {
            Ok(frames) => format!("ok    {} ({})", file.path(), counted(frames, "frame")),
            Err(fault) => {
                failed += 1;
                say(&format!("error: {fault}"));
                format!("FAIL  {}", file.path())
            }
        };
        writeln!(io::stdout(), "{}", printable(&line))?;
    }
    writeln!(io::stdout(), "{} passed, {failed} failed", files.len() - failed)?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
