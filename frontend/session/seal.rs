//! Guards a stored snapshot. The machine believes whatever a snapshot says, so one is used only if this very build
//! wrote it, in this data folder, for this recording.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

const KEY_BYTES: usize = 32;
const TAG_BYTES: usize = 32;

/// Tells this executable from any other, without the time that reading it would take.
static BUILD: LazyLock<Option<String>> = LazyLock::new(|| {
    let path = env::current_exe().ok()?;
    let file = fs::metadata(&path).ok()?;
    Some(format!("{:?}", (env!("CARGO_PKG_VERSION"), path, file.len(), file.modified().ok()?)))
});

pub(super) struct Seal {
    build: &'static str,
    key_file: PathBuf,
}

impl Seal {
    /// Make it as the session starts: later, an upgrade may have put another executable in the place of this one.
    pub fn new(key_file: PathBuf) -> Option<Self> {
        Some(Self { build: BUILD.as_deref()?, key_file })
    }

    /// Signs the snapshot at the end of the recording with this hash.
    pub fn close(&self, recording: u128, mut body: Vec<u8>) -> Option<Vec<u8>> {
        body.extend(self.mac(recording, &body)?.finalize().into_bytes());
        Some(body)
    }

    pub fn open<'a>(&self, recording: u128, file: &'a [u8]) -> Option<&'a [u8]> {
        let (body, tag) = file.split_last_chunk::<TAG_BYTES>()?;
        self.mac(recording, body)?.verify_slice(tag).ok().map(|()| body)
    }

    /// The key is made if there is none.
    fn mac(&self, recording: u128, body: &[u8]) -> Option<Hmac<Sha256>> {
        let stored = fs::read(&self.key_file).ok().and_then(|key| <[u8; KEY_BYTES]>::try_from(key).ok());
        let mac = Hmac::new_from_slice(&stored.or_else(|| make_key(&self.key_file).ok())?).ok()?;
        Some([self.build.as_bytes(), &recording.to_le_bytes(), body].into_iter().fold(mac, Hmac::chain_update))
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
