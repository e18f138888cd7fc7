//! `prometeu check`.

mod names;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use prometeu_cart::{Cart, Diagnostic, File};
use prometeu_machine::api::pcam;
use prometeu_machine::cap::counted;
use prometeu_vm::Mention;

use crate::cli::say;
use crate::session::cart_cap;

/// Finds errors in a cart without playing it.
///
/// It checks the syntax of all code, names of the API, files and actions named by literals, cart.toml and the
/// action files.
#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .pmc file, a .lua file or the name of a bundled cart
    cart: PathBuf,
}

/// What was found. An error would stop the cart if it were reached; a warning only looks wrong.
#[derive(Default)]
struct Findings {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cart = crate::bundled::open(&args.cart)?;
    let mut findings = Findings { errors: Vec::from_iter(cart_cap(&cart).err()), warnings: pcam::warnings(&cart) };
    let library = pcam::load_library(&cart).map_err(|errors| findings.errors.extend(errors)).ok();
    let sources = check_code(&cart, library.as_ref(), &mut findings);

    let count = |number: usize, noun| counted(number as u64, noun);
    let counts = [count(findings.errors.len(), "error"), count(findings.warnings.len(), "warning")];
    let status = if findings.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    for (level, mut found) in [("warning", findings.warnings), ("error", findings.errors)] {
        found.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        found.iter().for_each(|found| say(&format!("{level}: {found}")));
    }
    let actions = library.map_or(String::new(), |library| format!(" and {}", count(library.iter().len(), "action")));
    writeln!(std::io::stdout(), "checked {}{actions}: {}", count(sources, "Lua file"), counts.join(", "))?;
    Ok(status)
}

/// Returns how many files there were.
fn check_code(cart: &Cart, library: Option<&prometeu_pcam::Library>, findings: &mut Findings) -> usize {
    let sources: Vec<_> = cart.files().filter(|file| file.has_extension(&["lua"])).collect();
    let mut mentions = Vec::new();
    for file in &sources {
        match read_mentions(file) {
            Ok(found) => mentions.push((file.path(), found)),
            Err(error) => findings.errors.push(error),
        }
    }
    let complete = mentions.len() == sources.len();
    names::check(cart, library, &mentions, complete, findings);
    sources.len()
}

fn read_mentions(file: &File) -> Result<Vec<Mention>, Diagnostic> {
    let text = file.text()?;
    prometeu_vm::compile(file.path(), text.as_bytes()).map_err(|error| Diagnostic {
        help: error.hint,
        ..Diagnostic::new(error.message).in_file(file.path()).at_line(error.line)
    })?;
    Ok(prometeu_vm::mentions(text.as_bytes()))
}
