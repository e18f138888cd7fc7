//! Save states: for each slot, a recording from the boot, a thumbnail, and a snapshot that saves replaying.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, ensure};
use prometeu_cart::{Cart, CartId};
use prometeu_machine::input::Script;
use prometeu_machine::{Machine, Snapshot, Stored};
use xxhash_rust::xxh3::xxh3_128;

use super::files::{cannot_write, parse_script, read_text, write_output};
use super::seal::Seal;
use crate::storage::replace_file;

/// How many save states a cart can have.
pub const STATE_SLOTS: u8 = 8;

/// A slot that holds a state.
#[derive(Clone, Debug)]
pub struct StateInfo {
    /// From 1.
    pub slot: u8,
    /// When it was saved.
    pub saved: SystemTime,
    /// A PNG of its frame.
    pub thumbnail: PathBuf,
}

/// A slot's recording, which is the lasting form of its state.
#[derive(Clone)]
pub(super) struct State {
    pub slot: u8,
    pub recording: Arc<Script>,
    /// Of the recording's file. A snapshot is good for that text alone.
    hash: u128,
}

/// The quickest way to the end of a recording.
pub(super) enum Way {
    Kept(Arc<Snapshot>),
    Stored(Box<Stored>),
    Replay,
}

pub(super) struct States {
    folder: Option<PathBuf>,
    seal: Option<Seal>,
    /// The states that this session has saved or loaded. Unlike those on disk, they have all that a reload needs.
    kept: BTreeMap<u8, (State, Arc<Snapshot>)>,
}

impl States {
    pub fn new(data_dir: Option<PathBuf>, id: &CartId) -> Self {
        let root = data_dir.map(|dir| dir.join("states"));
        Self {
            seal: root.as_ref().and_then(|root| Seal::new(root.join("key"))),
            folder: root.map(|root| root.join(format!("cart-{id}"))),
            kept: BTreeMap::new(),
        }
    }

    fn path(&self, slot: u8, extension: &str) -> anyhow::Result<PathBuf> {
        ensure!((1..=STATE_SLOTS).contains(&slot), "the slots for states are 1 to {STATE_SLOTS}");
        let folder = self.folder.as_ref().context("there is no folder to keep states in; give --data-dir")?;
        Ok(folder.join(format!("{slot}.{extension}")))
    }

    pub fn list(&self) -> Vec<StateInfo> {
        let info = |slot| {
            let path = self.path(slot, "rec").ok()?;
            let saved = fs::metadata(&path).and_then(|metadata| metadata.modified()).ok()?;
            Some(StateInfo { slot, saved, thumbnail: path.with_extension("png") })
        };
        (1..=STATE_SLOTS).filter_map(info).collect()
    }

    pub fn write(&self, slot: u8, recording: Script, thumbnail: &[u8]) -> anyhow::Result<State> {
        let (path, text) = (self.path(slot, "rec")?, recording.to_string());
        let made = self.folder.iter().try_for_each(fs::create_dir_all);
        made.and_then(|()| replace_file(&path, text.as_bytes())).with_context(|| cannot_write(&path))?;
        write_output(&path.with_extension("png"), thumbnail)?;
        Ok(State { slot, recording: recording.into(), hash: xxh3_128(text.as_bytes()) })
    }

    pub fn read(&self, slot: u8, cart: &Cart) -> anyhow::Result<(State, Way)> {
        let path = self.path(slot, "rec")?;
        ensure!(path.exists(), "slot {slot} is empty");
        let text = read_text(&path)?;
        let hash = xxh3_128(text.as_bytes());
        let (recording, way) = match self.find_snapshot(slot, hash) {
            Some(found) => found,
            None => (parse_script(&text, &path)?.into(), Way::Replay),
        };
        let origin = recording.origin.as_ref().filter(|_| recording.digests.contains_key(&recording.last_frame));
        let origin = origin.with_context(|| format!("the state in {} is damaged", path.display()))?;
        ensure!(origin.fits(cart), "the cart has changed since the state in slot {slot} was saved; the state is kept");
        Ok((State { slot, recording, hash }, way))
    }

    /// Remembers a machine that is at the end of a state's recording.
    pub fn keep(&mut self, state: &State, machine: &Machine) {
        self.kept.insert(state.slot, (state.clone(), machine.snapshot().into()));
    }

    /// Writes such a machine to the disk, with the recording in a form that is quick to read. If that fails, the
    /// state only loads more slowly.
    pub fn store(&self, state: &State, machine: &Machine) -> Option<()> {
        let body = postcard::to_vec(&(&state.recording, machine.store()?)).ok()?;
        fs::write(self.path(state.slot, "snapshot").ok()?, self.seal.as_ref()?.close(state.hash, body)?).ok()
    }

    fn find_snapshot(&self, slot: u8, hash: u128) -> Option<(Arc<Script>, Way)> {
        if let Some((state, snapshot)) = self.kept.get(&slot).filter(|(state, _)| state.hash == hash) {
            return Some((state.recording.clone(), Way::Kept(snapshot.clone())));
        }
        let file = fs::read(self.path(slot, "snapshot").ok()?).ok()?;
        let (recording, stored) = postcard::from_bytes(self.seal.as_ref()?.open(hash, &file)?).ok()?;
        Some((recording, Way::Stored(stored)))
    }
}
