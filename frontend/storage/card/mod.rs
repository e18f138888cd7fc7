//! A cart's memory card on the disk: a locked folder of slot files, written by a worker so that no tick waits.

mod slot;
mod worker;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use prometeu_cart::CartId;
use prometeu_machine::{Card, SlotWrite};

use super::atomic::UNFINISHED_PREFIX;
use slot::Slot;
use worker::Worker;

/// The platform's usual folder for the console's data, if the user has a home.
pub fn default_data_dir() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "prometeu").map(|folders| folders.data_dir().to_owned())
}

/// Where a card's writes go. The default is a scratch card, whose writes go nowhere.
#[derive(Default)]
pub struct CardStore {
    worker: Option<Worker>,
    notices: Vec<String>,
}

impl CardStore {
    /// Opens the card of the cart `id` under `data_dir`, or with `None` an empty scratch card.
    ///
    /// If the card cannot be written safely, the game gets a scratch copy of it, and a notice says why.
    pub fn open(data_dir: Option<&Path>, id: &CartId) -> (Self, Card) {
        let mut store = Self::default();
        let Some(data_dir) = data_dir else { return (store, Card::default()) };
        // The prefix keeps an id such as "con" from naming a device on Windows.
        let folder = data_dir.join("cards").join(format!("card-{id}"));
        let mut lock = lock(&folder);
        let mut slots = Vec::new();
        for number in 1..=Card::SLOTS {
            match Slot::load(&folder, number, &mut store.notices) {
                Ok(slot) => slots.push(slot),
                Err(cause) => lock = lock.and(Err(cause)),
            }
        }
        let card = Card::from_slots(slots.iter().filter_map(|slot| Some((slot.number, slot.bytes()?))));
        match lock.and_then(|lock| Worker::start(lock, slots).map_err(|error| error.to_string())) {
            Ok(worker) => store.worker = Some(worker),
            Err(cause) => {
                store.notices.push(format!("Using a scratch memory card, so saves will not be kept: {cause}."))
            }
        }
        (store, card)
    }

    /// Sends a slot of a confirmed, live frame on its way to the disk.
    pub fn write(&mut self, write: SlotWrite) {
        if let Some(worker) = &self.worker {
            worker.write(write);
        }
    }

    /// What the player should be told since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.extend(self.worker.iter().flat_map(Worker::notices));
        std::mem::take(&mut self.notices)
    }

    /// Waits for the last writes and lets go of the card, as dropping does. Tells whether all of them reached the
    /// disk; if not, [`CardStore::take_notices`] says why.
    pub fn close(&mut self) -> bool {
        let Some(mut worker) = self.worker.take() else { return true };
        let is_saved = worker.finish();
        self.notices.extend(worker.notices());
        is_saved
    }
}

/// Takes the folder for this process. The system lets go of the lock however the process ends.
fn lock(folder: &Path) -> Result<File, String> {
    let unusable = |error| format!("cannot use {}: {error}", folder.display());
    fs::create_dir_all(folder).map_err(unusable)?;
    let lock = File::options().create(true).write(true).truncate(false).open(folder.join("lock")).map_err(unusable)?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => "another instance of this cart is using its card".into(),
        TryLockError::Error(error) => unusable(error),
    })?;
    for entry in fs::read_dir(folder).map_err(unusable)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX) {
            // Left by a process that was killed while writing. One that will not go does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(lock)
}
