//! Carts and memory cards on the host's disk.

mod archive;
mod atomic;
mod card;
mod folder;
mod standalone;
mod watch;

use std::fs;
use std::path::Path;

use prometeu_cart::{Cart, Diagnostic, MAX_CART_BYTES, MAX_FILES};

pub use archive::pack;
pub use atomic::{replace_file, replace_file_with};
pub use card::{CardStore, default_data_dir};
pub use folder::{cart_folder, on_disk};
pub use standalone::{embedded_cart, write_standalone};
pub use watch::CartWatcher;

/// Reads the cart at `path`: a folder, a `.pmc` (or any zip), or a single `.lua` file.
pub fn open_cart(path: &Path) -> Result<Cart, Diagnostic> {
    let location = fs::canonicalize(path).map_err(|error| io_error(path, "open the cart", &error))?;
    let file_name = location.file_name().unwrap_or_default().to_string_lossy();
    let cart = if location.is_dir() {
        folder::read(&location, &file_name)
    } else if let Some(folder) = folder::stood_for(&location) {
        return open_cart(folder);
    } else if !location.is_file() {
        Err(not_a_cart())
    } else if has_extension(path, "lua") {
        read_single(&location, &file_name)
    } else if has_extension(path, "pmc") || archive::is_zip(&location) {
        let name = location.file_stem().unwrap_or_default().to_string_lossy();
        let file = fs::File::open(&location).map_err(|error| io_error(path, "open the cart", &error))?;
        archive::read(std::io::BufReader::new(file), &name)
    } else {
        standalone::read(&location).and_then(|cart| cart.ok_or_else(not_a_cart))
    };
    match cart {
        Ok(cart) => Ok(cart.located_at(location.as_os_str().as_encoded_bytes())),
        Err(error) if error.file.is_none() => Err(error.in_file(path.display().to_string())),
        Err(error) => Err(error),
    }
}

/// Whether `path` is free or holds an earlier pack, so that a slip in `pack -o` cannot destroy a source file.
pub fn may_replace_with_pack(path: &Path) -> bool {
    let Ok(metadata) = fs::metadata(path) else { return true };
    metadata.is_file()
        && (metadata.len() == 0 || has_extension(path, "pmc") || archive::is_zip(path) || standalone::holds_cart(path))
}

fn read_single(path: &Path, file_name: &str) -> Result<Cart, Diagnostic> {
    let unreadable = |error| io_error(path, "read the cart", &error);
    Tally::default().add(fs::metadata(path).map_err(unreadable)?.len())?;
    Ok(Cart::single(file_name, fs::read(path).map_err(unreadable)?))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn not_a_cart() -> Diagnostic {
    Diagnostic::new("this is not a cart").with_help("a cart is a folder with a main.lua, a .pmc file or a .lua file")
}

fn io_error(path: &Path, action: &str, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot {action}: {error}")).in_file(path.display().to_string())
}

/// Holds a cart to its limits before any of it is read.
#[derive(Default)]
struct Tally {
    entries: usize,
    bytes: u64,
}

impl Tally {
    fn add(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.entries > MAX_FILES {
            return Err(Diagnostic::new(format!("the cart has more than {MAX_FILES} files and folders")));
        }
        if self.bytes > MAX_CART_BYTES {
            return Err(Diagnostic::new(format!("the cart's files add up to more than {} MiB", MAX_CART_BYTES >> 20)));
        }
        Ok(())
    }
}
