//! The carts that are built into the binary.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use prometeu_cart::{Cart, Diagnostic, MAIN_FILE};

use crate::storage;

static CARTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/carts");

/// The names of the bundled carts, in alphabetical order, which puts `duel` first.
pub fn names() -> Vec<&'static str> {
    let carts = CARTS.dirs().filter(|folder| folder.contains(folder.path().join(MAIN_FILE)));
    carts.filter_map(|folder| folder.path().to_str()).collect()
}

/// Opens the cart that a command line names: the one on disk if there is one, and otherwise a bundled one.
pub fn open(path: &Path) -> Result<Cart, Diagnostic> {
    let name = names().into_iter().find(|name| path.as_os_str().eq_ignore_ascii_case(name));
    match name {
        Some(name) if !path.join(MAIN_FILE).exists() => named(name),
        None if !path.exists() => Err(no_such_cart(&path.display().to_string())),
        _ => storage::open_cart(path),
    }
}

/// Opens a bundled cart, whatever is on disk.
pub fn named(name: &str) -> Result<Cart, Diagnostic> {
    let folder = CARTS.get_dir(name).ok_or_else(|| no_such_cart(name))?;
    Cart::new(name, files_in(folder).into_iter().map(|(path, contents)| (path.to_string_lossy(), contents)))
}

/// The files in and below a folder of the binary, by their paths inside it.
pub(crate) fn files_in(folder: &'static Dir) -> Vec<(&'static Path, &'static [u8])> {
    let (mut files, mut entries) = (Vec::new(), Vec::from_iter(folder.entries()));
    while let Some(entry) = entries.pop() {
        match entry {
            DirEntry::Dir(inner) => entries.extend(inner.entries()),
            DirEntry::File(file) => {
                files.extend(file.path().strip_prefix(folder.path()).map(|path| (path, file.contents())));
            }
        }
    }
    files
}

fn no_such_cart(name: &str) -> Diagnostic {
    Diagnostic::new("there is no such file, folder or bundled cart")
        .in_file(name)
        .with_help(format!("the bundled carts are {}", names().join(", ")))
        .suggesting(name, names())
}
