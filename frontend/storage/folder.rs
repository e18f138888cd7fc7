//! A cart that is a folder.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use prometeu_cart::{Cart, Diagnostic, MAIN_FILE, MANIFEST_FILE, path};
use walkdir::{DirEntry, WalkDir};

use super::{Tally, has_extension, io_error, standalone};

/// The canonical folder of the cart that `path` names, if that cart is a folder.
pub fn cart_folder(path: &Path) -> Option<PathBuf> {
    let location = fs::canonicalize(path).ok()?;
    let folder = stood_for(&location).unwrap_or(&location);
    on_disk(folder, MAIN_FILE).is_file().then(|| folder.to_owned())
}

/// A main.lua beside a cart.toml stands for its folder, and so does the cart.toml.
pub(super) fn stood_for(file: &Path) -> Option<&Path> {
    let name = file.file_name()?;
    let is_entry = [MAIN_FILE, MANIFEST_FILE].iter().any(|entry| name.eq_ignore_ascii_case(entry));
    file.parent().filter(|folder| is_entry && file.is_file() && on_disk(folder, MANIFEST_FILE).is_file())
}

/// Where a cart's `path` is in its `folder`, whose names may have another letter case or form of accents. The parts
/// that do not exist stay as given.
pub fn on_disk(folder: &Path, path: &str) -> PathBuf {
    path.split('/').fold(folder.to_owned(), |folder, name| {
        let (given, key) = (folder.join(name), path::key(name));
        if given.exists() {
            return given;
        }
        let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        entries.find(|entry| path::key(&entry.file_name().to_string_lossy()) == key).map_or(given, |entry| entry.path())
    })
}

/// Reads the folder at the canonical path `root`.
pub(super) fn read(root: &Path, name: &str) -> Result<Cart, Diagnostic> {
    let is_main = |entry: &DirEntry| entry.file_name().eq_ignore_ascii_case(MAIN_FILE);
    let shallow = |depth| WalkDir::new(root).min_depth(depth).max_depth(depth).sort_by_file_name().into_iter();
    fs::read_dir(root).map_err(|error| io_error(root, "read the folder", &error))?;
    // A folder given by mistake may be huge, so it is turned away before it is read.
    if !shallow(1).flatten().any(|entry| is_main(&entry)) {
        let nested = shallow(2).flatten().find(is_main).map(|entry| (cart_path(root, entry.path()), []));
        return Cart::new(name, nested);
    }
    let mut files = Vec::new();
    for (file, size) in list(root)? {
        let mut bytes = Vec::with_capacity(size as usize);
        match fs::File::open(&file).and_then(|file| file.take(size).read_to_end(&mut bytes)) {
            Ok(_) => files.push((cart_path(root, &file), bytes)),
            // An editor's temporary file can go between listing and reading.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(io_error(&file, "read the file", &error)),
        }
    }
    Cart::new(name, files)
}

/// The cart's files and their sizes.
fn list(root: &Path) -> Result<Vec<(PathBuf, u64)>, Diagnostic> {
    let mut tally = Tally::default();
    let mut files = Vec::new();
    let is_shown = |entry: &DirEntry| !path::is_hidden(&entry.file_name().to_string_lossy());
    for entry in
        WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let (metadata, entry) = match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok(found) => found,
            Err(error) if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => continue,
            Err(error) => return Err(Diagnostic::new(format!("cannot read the folder: {error}"))),
        };
        if entry.path_is_symlink() && !fs::canonicalize(entry.path()).is_ok_and(|target| target.starts_with(root)) {
            return Err(Diagnostic::new("this link leads outside the cart")
                .in_file(cart_path(root, entry.path()))
                .with_help("put a copy in the cart's folder in place of the link"));
        }
        if metadata.is_file() && !is_packed_cart(entry.path(), metadata.len()) {
            tally.add(metadata.len())?;
            files.push((entry.into_path(), metadata.len()));
        } else {
            tally.add(0)?;
        }
    }
    Ok(files)
}

/// What `pack` wrote into the cart's own folder must not be packed the next time.
fn is_packed_cart(file: &Path, size: u64) -> bool {
    const SMALLEST_EXECUTABLE: u64 = 1 << 20;
    has_extension(file, "pmc") || (size > SMALLEST_EXECUTABLE && standalone::holds_cart(file))
}

fn cart_path(root: &Path, file: &Path) -> String {
    file.strip_prefix(root).unwrap_or(file).to_string_lossy().replace('\\', "/")
}
