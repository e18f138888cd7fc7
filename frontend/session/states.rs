//! Save states on disk: for each slot, a recording from the boot, a thumbnail, and a snapshot that saves replaying.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, ensure};
use prometeu_cart::{Cart, CartId};
use prometeu_machine::input::Script;
use prometeu_machine::{Machine, Stored};

use super::captures::cannot_write;
use super::seal::Seal;
use super::setup::{read_script, read_text};
use crate::storage::replace_file;

/// How many save states a cart can have.
pub const STATE_SLOTS: u8 = 8;

/// A slot that holds a state.
#[derive(Clone, Debug)]
pub struct StateInfo {
    /// From 1.
    pub slot: u8,
    /// The frame at which it was saved, or 0 if it cannot be read.
    pub frame: u64,
    /// When it was saved.
    pub saved: SystemTime,
    /// A PNG of that frame.
    pub thumbnail: PathBuf,
}

pub(super) struct States {
    folder: Option<PathBuf>,
}

impl States {
    pub fn new(data_dir: Option<PathBuf>, id: &CartId) -> Self {
        Self { folder: data_dir.map(|dir| dir.join("states").join(format!("cart-{id}"))) }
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
            let recording = read_text(&path).ok().and_then(|text| text.parse::<Script>().ok());
            let frame = recording.map_or(0, |recording| recording.last_frame);
            Some(StateInfo { slot, frame, saved, thumbnail: path.with_extension("png") })
        };
        (1..=STATE_SLOTS).filter_map(info).collect()
    }

    pub fn write(&self, slot: u8, recording: &Script, thumbnail: &[u8]) -> anyhow::Result<()> {
        for (extension, bytes) in [("rec", recording.to_string().as_bytes()), ("png", thumbnail)] {
            let path = self.path(slot, extension)?;
            let written = self.folder.iter().try_for_each(fs::create_dir_all).and_then(|()| replace_file(&path, bytes));
            written.with_context(|| cannot_write(&path))?;
        }
        Ok(())
    }

    pub fn read(&self, slot: u8, cart: &Cart) -> anyhow::Result<Script> {
        let path = self.path(slot, "rec")?;
        ensure!(path.exists(), "slot {slot} is empty");
        let recording = read_script(&path)?;
        let origin = recording.origin.as_ref().filter(|_| recording.digests.contains_key(&recording.last_frame));
        let origin = origin.with_context(|| format!("the state in {} is damaged", path.display()))?;
        ensure!(origin.fits(cart), "the cart has changed since the state in slot {slot} was saved; the state is kept");
        Ok(recording)
    }

    /// Keeps the machine's state beside the recording that led to it. Without it the state only loads more slowly.
    pub fn write_snapshot(&self, slot: u8, recording: &Script, machine: &Machine) -> Option<()> {
        let body = postcard::to_allocvec(&machine.store()?).ok()?;
        fs::write(self.path(slot, "snapshot").ok()?, self.seal(recording)?.close(body)).ok()
    }

    /// The state at the end of a slot's recording, if it is there and can be trusted.
    pub fn read_snapshot(&self, slot: u8, recording: &Script) -> Option<Stored> {
        let file = fs::read(self.path(slot, "snapshot").ok()?).ok()?;
        postcard::from_bytes(self.seal(recording)?.open(&file)?).ok()
    }

    fn seal(&self, recording: &Script) -> Option<Seal> {
        Seal::new(&self.folder.as_ref()?.with_file_name("key"), &recording.to_string())
    }
}
