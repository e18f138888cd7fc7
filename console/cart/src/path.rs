//! Paths inside a cart. The rules are the same on every host: `/` or `\` separates folders, letter case and the
//! Unicode form of accents do not matter, and nothing leads out of the cart.

use unicode_normalization::UnicodeNormalization;

use crate::Diagnostic;

/// The longest path, in bytes.
pub const MAX_PATH_BYTES: usize = 255;

/// The plain form of `path`: folders joined by `/`, no `.` or `..`, accents composed, letter case kept.
pub fn normalize(path: &str) -> Result<String, Diagnostic> {
    if path.len() > MAX_PATH_BYTES {
        let start: String = path.chars().take(40).collect();
        return Err(Diagnostic::new(format!("the path \"{start}...\" is longer than {MAX_PATH_BYTES} bytes")));
    }
    let outside = || {
        Diagnostic::new(format!("the path \"{path}\" leads outside the cart"))
            .with_help("put the file in the cart's folder and name it from there, like \"art/hero.png\"")
    };
    if path.starts_with(['/', '\\']) || matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..]) {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            name => parts.push(name),
        }
    }
    Ok(parts.join("/").nfc().collect())
}

/// What every spelling of one path has in common.
pub fn key(path: &str) -> Result<String, Diagnostic> {
    normalize(path).map(|plain| plain.to_lowercase())
}

/// The cart path of `relative` as written inside the file `base`, such as a map's tileset.
pub fn beside(base: &str, relative: &str) -> Result<String, Diagnostic> {
    let is_absolute = relative.starts_with(['/', '\\']) || relative.get(1..2) == Some(":");
    match base.rsplit_once('/') {
        Some((folder, _)) if !is_absolute => normalize(&format!("{folder}/{relative}")),
        _ => normalize(relative),
    }
}

/// Whether a file or folder of this name is left out of carts: dot files, and what editors and desktops scatter.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

pub(crate) const TEXT_EXTENSIONS: [&str; 7] = ["lua", "yaml", "yml", "tmx", "tsx", "tx", "tune"];
const BINARY_EXTENSIONS: [&str; 6] = ["png", "ase", "aseprite", "wav", "ogg", "oga"];

/// Whether a path is that of code or an asset.
pub fn is_playable(path: &str) -> bool {
    has_extension(path, &TEXT_EXTENSIONS) || has_extension(path, &BINARY_EXTENSIONS)
}

pub(crate) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let Some((_, own)) = file_name(path).rsplit_once('.') else { return false };
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// The last part of a plain path.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
