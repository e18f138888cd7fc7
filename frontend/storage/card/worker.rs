//! The thread that writes a card's slots.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use prometeu_machine::SlotWrite;

use super::slot::Slot;

const RETRY_AFTER: Duration = Duration::from_secs(1);

type Writes = BTreeMap<u8, Option<Arc<[u8]>>>;

/// Only the newest value of each slot waits, so a slow disk never builds a backlog. The lock is not held over a write.
#[derive(Clone, Default)]
struct Waiting(Arc<Mutex<Writes>>);

impl Waiting {
    fn lock(&self) -> MutexGuard<'_, Writes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Worker {
    waiting: Waiting,
    notices: Receiver<String>,
    /// Dropping the sender tells the thread to finish.
    running: Option<(SyncSender<()>, JoinHandle<bool>)>,
}

impl Worker {
    /// `slots` are all the card's slots, in order. `lock` is held until the last write is done.
    pub fn start(lock: File, slots: Vec<Slot>) -> io::Result<Self> {
        let waiting = Waiting::default();
        let (wake, woken) = mpsc::sync_channel(1);
        let (notify, notices) = mpsc::channel();
        let shared = waiting.clone();
        let thread = thread::Builder::new().name("memory card".into()).spawn(move || {
            let is_saved = run(slots, &shared, &woken, &notify);
            // Closing is not enough while a child process that is being started holds a copy of the file.
            let _ = lock.unlock();
            is_saved
        })?;
        Ok(Self { waiting, notices, running: Some((wake, thread)) })
    }

    pub fn write(&self, write: SlotWrite) {
        self.waiting.lock().insert(write.slot, write.bytes);
        if let Some((wake, _)) = &self.running {
            // A full channel has a wake-up on its way already.
            let _ = wake.try_send(());
        }
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.notices.try_iter()
    }

    /// Waits for the thread, and tells whether everything was written.
    pub fn finish(&mut self) -> bool {
        let Some((wake, thread)) = self.running.take() else { return true };
        drop(wake);
        thread.join().unwrap_or(false)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.finish();
    }
}

fn run(mut slots: Vec<Slot>, waiting: &Waiting, woken: &Receiver<()>, notify: &Sender<String>) -> bool {
    let mut unwritten = Writes::new();
    loop {
        let was_failing = !unwritten.is_empty();
        let is_last = if was_failing {
            woken.recv_timeout(RETRY_AFTER) == Err(RecvTimeoutError::Disconnected)
        } else {
            woken.recv().is_err()
        };
        unwritten.append(&mut waiting.lock());
        let mut failure = None;
        unwritten.retain(|&number, bytes| {
            let stored = slots[usize::from(number) - 1].store(bytes.clone());
            stored.map_err(|error| failure = Some(format!("slot {number} of the memory card: {error}"))).is_err()
        });
        let notice = match failure {
            Some(failure) if is_last => Some(format!("Could not write {failure}. It keeps its earlier save.")),
            Some(failure) if !was_failing => Some(format!("Could not write {failure}. Trying again every second.")),
            None if was_failing => Some("The memory card is saved.".into()),
            _ => None,
        };
        if let Some(notice) = notice {
            let _ = notify.send(notice);
        }
        if is_last {
            return unwritten.is_empty();
        }
    }
}
