//! Reading and writing the files that a user names, with errors that name them too.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use prometeu_cart::{Diagnostic, plain_text};
use prometeu_machine::input::Script;

/// The largest input script, CAP file or baseline.
const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Reads a text file of the user's, however their editor saved it.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= MAX_TEXT_BYTES, "{} is larger than {} MiB", path.display(), MAX_TEXT_BYTES >> 20);
    Ok(plain_text(&bytes).map_err(|error| error.in_file(path.display().to_string()))?.into_owned())
}

pub(super) fn parse_script(text: &str, path: &Path) -> Result<Script, Diagnostic> {
    text.parse().map_err(|error: Diagnostic| error.in_file(path.display().to_string()))
}

/// Writes a file that a flag asked for.
pub fn write_output(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    std::fs::write(path, contents).with_context(|| cannot_write(path))
}

/// Fails now, and not at the end of a long run, if an output has no folder to go in.
pub fn check_output(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "{}: there is no folder {}", cannot_write(path), folder.display());
    ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
    Ok(())
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
