//! Guards a stored snapshot. The machine believes whatever a snapshot says, so one is used only if this very build
//! wrote it, in this data folder, for this recording.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

const KEY_BYTES: usize = 32;
const TAG_BYTES: usize = 32;

static BUILD: LazyLock<Option<u128>> =
    LazyLock::new(|| std::env::current_exe().and_then(fs::read).ok().map(|bytes| xxhash_rust::xxh3::xxh3_128(&bytes)));

pub(super) struct Seal(Hmac<Sha256>);

impl Seal {
    /// The seal for the end of `recording`. The key in `key_file` is made if there is none.
    pub fn new(key_file: &Path, recording: &str) -> Option<Self> {
        let stored = fs::read(key_file).ok().and_then(|key| <[u8; KEY_BYTES]>::try_from(key).ok());
        let key = stored.or_else(|| make_key(key_file).ok())?;
        let mac = Hmac::<Sha256>::new_from_slice(&key).ok()?.chain_update((*BUILD)?.to_le_bytes());
        Some(Self(mac.chain_update((recording.len() as u64).to_le_bytes()).chain_update(recording)))
    }

    pub fn close(self, mut body: Vec<u8>) -> Vec<u8> {
        body.extend(self.0.chain_update(&body).finalize().into_bytes());
        body
    }

    pub fn open(self, file: &[u8]) -> Option<&[u8]> {
        let (body, tag) = file.split_last_chunk::<TAG_BYTES>()?;
        self.0.chain_update(body).verify_slice(tag).ok().map(|()| body)
    }
}

/// A temporary file is readable by its owner alone, and stays so when it is given its name.
fn make_key(path: &Path) -> io::Result<[u8; KEY_BYTES]> {
    let mut key = [0; KEY_BYTES];
    getrandom::fill(&mut key)?;
    let mut file = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
    file.write_all(&key)?;
    file.persist(path)?;
    Ok(key)
}
