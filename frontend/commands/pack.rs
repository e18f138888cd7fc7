//! `prometeu pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use indicatif::HumanBytes;

use crate::cli::say;
use crate::storage;

/// Packs a cart into one file: a .pmc, or an executable that plays it.
#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .lua or .pmc file, or the name of a bundled cart
    cart: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write an executable for this operating system, with the console in it
    #[arg(long)]
    standalone: bool,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cart = crate::bundled::open(&args.cart)?;
    let output = args.output.display();
    ensure!(
        storage::may_replace_with_pack(&args.output),
        "{output} exists and is not a packed cart, so it was left alone; name another file with -o"
    );
    let packed = storage::pack(&cart)?;
    let write = if args.standalone { storage::write_standalone } else { storage::replace_file };
    write(&args.output, &packed).with_context(|| format!("cannot write {output}"))?;
    let size = HumanBytes(args.output.metadata()?.len());
    say(&format!("Packed {} into {output} ({size}).", cart.title()));
    if cart.manifest().id.is_none() {
        say(&format!(
            "To keep players' saves if the cart's folder moves, add to its cart.toml: id = \"{}\"",
            cart.id()
        ));
    }
    Ok(ExitCode::SUCCESS)
}
