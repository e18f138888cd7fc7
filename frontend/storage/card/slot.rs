//! A slot's two files: the newest generation and the one before it.
//!
//! Each holds a mark, a version (u32), the value's bytes (none for an erased slot) and a checksum (XXH3, u64) of all
//! that. Later versions keep this envelope, so that a newer file is never taken for a damaged one.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prometeu_machine::Card;
use xxhash_rust::xxh3::xxh3_64;

use crate::storage::replace_file;

const MARK: &[u8; 8] = b"PROMCARD";
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 64 * Card::SLOT_BYTES as u64;

pub(super) struct Slot {
    pub number: u8,
    newest: PathBuf,
    /// The newest good generation on the disk.
    kept: Option<Arc<[u8]>>,
    /// Whether the newest file must be copied aside, for someone to rescue, before it is replaced.
    is_damaged: bool,
}

enum Generation {
    Missing,
    Damaged,
    Good(Arc<[u8]>),
}

impl Slot {
    /// An error means that the slot may hold something that cannot be read now, and must not be overwritten.
    pub fn load(folder: &Path, number: u8, notices: &mut Vec<String>) -> Result<Self, String> {
        let newest = folder.join(format!("slot-{number:02}.sav"));
        let is_damaged = match read(&newest)? {
            Generation::Good(bytes) => return Ok(Self { number, newest, kept: Some(bytes), is_damaged: false }),
            Generation::Damaged => true,
            Generation::Missing => false,
        };
        let kept = match read(&newest.with_extension("prev"))? {
            Generation::Good(bytes) => Some(bytes),
            _ => None,
        };
        if is_damaged || kept.is_some() {
            let state = if is_damaged { "damaged" } else { "missing" };
            let outcome = if kept.is_some() { "the previous save is used" } else { "it reads as empty" };
            notices.push(format!("Slot {number} of the memory card is {state}, so {outcome} ({}).", newest.display()));
        }
        Ok(Self { number, newest, kept, is_damaged })
    }

    pub fn bytes(&self) -> Option<Arc<[u8]>> {
        self.kept.clone().filter(|bytes| !bytes.is_empty())
    }

    /// Whatever step this stops at, the newest file holds the old value or the new one.
    pub fn store(&mut self, bytes: Option<Arc<[u8]>>) -> io::Result<()> {
        if bytes == self.bytes() && !self.is_damaged {
            return Ok(());
        }
        let bytes = bytes.unwrap_or_default();
        if self.is_damaged {
            // Replacing the file matters more than keeping the evidence.
            let _ = fs::copy(&self.newest, self.newest.with_extension("damaged"));
        } else {
            // A first save is its own previous generation, so that it too outlives damage.
            replace_file(&self.newest.with_extension("prev"), &seal(self.kept.as_ref().unwrap_or(&bytes)))?;
        }
        replace_file(&self.newest, &seal(&bytes))?;
        (self.kept, self.is_damaged) = (Some(bytes), false);
        Ok(())
    }
}

fn seal(value: &[u8]) -> Vec<u8> {
    let mut file = [MARK, &VERSION.to_le_bytes()[..], value].concat();
    file.extend(xxh3_64(&file).to_le_bytes());
    file
}

fn unseal(file: &[u8]) -> Option<(u32, &[u8])> {
    let (sealed, checksum) = file.split_last_chunk()?;
    let (version, value) = sealed.strip_prefix(MARK)?.split_first_chunk()?;
    (xxh3_64(sealed) == u64::from_le_bytes(*checksum)).then_some((u32::from_le_bytes(*version), value))
}

fn read(path: &Path) -> Result<Generation, String> {
    let mut file = Vec::new();
    match fs::File::open(path).and_then(|opened| opened.take(MAX_FILE_BYTES).read_to_end(&mut file)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Generation::Missing),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
        Ok(_) => match unseal(&file) {
            Some((VERSION, value)) => Ok(Generation::Good(value.into())),
            Some(_) => Err(format!("{} was saved by a newer PROMETEU", path.display())),
            None => Ok(Generation::Damaged),
        },
    }
}
