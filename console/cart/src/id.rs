//! The name of a cart's memory card.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use crate::Diagnostic;

const MAX_ID_BYTES: usize = 64;

/// 1 to 64 of `a-z 0-9 . _ -`, starting and ending with a letter or digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CartId(String);

impl CartId {
    /// Validates an id. Letter case does not matter.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let is_alphanumeric = |c: char| c.is_ascii_alphanumeric();
        let is_valid = text.len() <= MAX_ID_BYTES
            && text.starts_with(is_alphanumeric)
            && text.ends_with(is_alphanumeric)
            && text.chars().all(|c| is_alphanumeric(c) || "._-".contains(c));
        if is_valid {
            return Ok(Self(text.to_ascii_lowercase()));
        }
        Err(Diagnostic::new(format!("{text:?} is not a valid id")).with_help(format!(
            "use 1 to {MAX_ID_BYTES} of a-z, 0-9, '.', '_' and '-', starting and ending with a letter or digit"
        )))
    }

    /// An id that shows `name` and differs for each `location`.
    pub fn derive(name: &str, location: &[u8]) -> Self {
        let unaccented: String = name.nfd().filter(char::is_ascii).take(40).collect();
        let words = unaccented.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.map(|word| word.to_ascii_lowercase() + "-").collect();
        Self(format!("{stem}{:016x}", xxh3_64(location)))
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CartId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
