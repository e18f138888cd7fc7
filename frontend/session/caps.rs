//! Finds the CAP that a flag or a cart names.

use std::path::Path;

use prometeu_cart::{Cart, Diagnostic, MANIFEST_FILE};
use prometeu_machine::cap::Cap;

use super::files::read_text;

/// The CAP that a cart's manifest asks for.
pub fn cart_cap(cart: &Cart) -> Result<Cap, Diagnostic> {
    let Some(choice) = &cart.manifest().cap else { return Ok(Cap::default()) };
    match (Cap::builtin(choice), cart.find(choice)) {
        (Some(cap), _) => Ok(cap),
        (None, Some(file)) => cap_file(&file.text()?, Path::new(file.path())),
        (None, None) => {
            Err(Diagnostic { line: cart.manifest().cap_line, ..unknown_cap(choice).in_file(MANIFEST_FILE) })
        }
    }
}

/// The CAP of `--cap`.
pub(super) fn chosen_cap(choice: &str) -> anyhow::Result<Cap> {
    let path = Path::new(choice);
    match Cap::builtin(choice) {
        Some(cap) => Ok(cap),
        None if path.exists() => Ok(cap_file(&read_text(path)?, path)?),
        None => Err(crate::cli::UsageError(unknown_cap(choice).to_string()).into()),
    }
}

fn cap_file(text: &str, path: &Path) -> Result<Cap, Diagnostic> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Cap::from_toml(text, &name).map_err(|error| error.in_file(path.display().to_string()))
}

fn unknown_cap(choice: &str) -> Diagnostic {
    Diagnostic::new(format!("\"{choice}\" is neither a CAP nor a file of limits"))
        .with_help(format!("the CAPs are {}", Cap::BUILTIN.join(", ")))
        .suggesting(choice, Cap::BUILTIN)
}
