//! One file of a cart.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use crate::{Diagnostic, path, plain_text};

/// A file of a cart. Cloning shares its bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct File {
    path: Arc<str>,
    hash: u128,
    bytes: Arc<[u8]>,
}

impl File {
    pub(crate) fn new(path: String, bytes: Arc<[u8]>) -> Self {
        let mut file = Self { path: path.into(), hash: 0, bytes };
        // A checkout that changes line endings is still the same cart.
        file.hash = match file.has_extension(&path::TEXT_EXTENSIONS).then(|| file.text()) {
            Some(Ok(text)) => xxh3_128(text.as_bytes()),
            _ => xxh3_128(&file.bytes),
        };
        file
    }

    /// The path as the cart spells it. Every way to name this file gives the same one, so it can be a key.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The contents.
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }

    /// The contents as [`plain_text`].
    pub fn text(&self) -> Result<Cow<'_, str>, Diagnostic> {
        plain_text(&self.bytes).map_err(|error| error.in_file(self.path()))
    }

    /// A hash of the contents, for caches and for finding what a reload changed.
    pub fn hash(&self) -> u128 {
        self.hash
    }

    /// Whether the name ends in one of these extensions (given without the dot), in any letter case.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        path::has_extension(&self.path, extensions)
    }

    /// Whether this is code or an asset, as opposed to a note or a recording kept beside them.
    pub fn is_playable(&self) -> bool {
        path::is_playable(&self.path)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} bytes)", self.path, self.bytes.len())
    }
}
