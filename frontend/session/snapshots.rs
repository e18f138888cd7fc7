//! The snapshots that a rewind starts from, within a fixed amount of memory.

use std::collections::VecDeque;

use prometeu_cart::Cart;
use prometeu_machine::{Machine, Snapshot};

/// The frames between two snapshots, and so the most that one step of a rewind replays. Snapshots that are several
/// times `SMALL_SNAPSHOT_BYTES` are that much further apart, up to a point, so that they still reach back a minute.
const SNAPSHOT_FRAMES: u64 = 15;
const SMALL_SNAPSHOT_BYTES: u64 = 512 << 10;
const MAX_SPREAD: u64 = 4;
/// The most snapshots, and the most memory that they may take.
const MAX_SNAPSHOTS: usize = 5 * 3600 / SNAPSHOT_FRAMES as usize;
const MAX_BYTES: u64 = 128 << 20;
/// The most memory with the stepping stones of a rewind.
const MAX_REWINDING_BYTES: u64 = MAX_BYTES + (64 << 20);
/// The most versions of a cart under development that the snapshots keep alive. Each holds all of its code, compiled
/// to some 15 times its size, so there are fewer if their Lua would together be over `MAX_VERSIONS_BYTES`.
const MAX_VERSIONS: usize = 8;
const MAX_VERSIONS_BYTES: usize = 4 << 20;

/// Snapshots, oldest first. The last few may be stepping stones, which a rewind leaves for its own next steps.
#[derive(Default)]
pub(super) struct Snapshots {
    kept: VecDeque<Kept>,
    bytes: u64,
}

struct Kept {
    snapshot: Snapshot,
    /// The memory that it adds to the one before it.
    bytes: u64,
    is_stone: bool,
}

impl Snapshots {
    pub fn latest(&self) -> Option<&Snapshot> {
        self.kept.back().map(|kept| &kept.snapshot)
    }

    /// The earliest frame that a rewind can reach.
    pub fn reach(&self) -> Option<u64> {
        self.kept.front().map(|kept| kept.snapshot.frame())
    }

    /// Whether it is time for the next one.
    pub fn is_due(&self, frame: u64) -> bool {
        let spread = self.expected_bytes().div_ceil(SMALL_SNAPSHOT_BYTES).min(MAX_SPREAD);
        self.latest().is_none_or(|last| frame >= last.frame() + SNAPSHOT_FRAMES * spread)
    }

    fn expected_bytes(&self) -> u64 {
        self.kept.back().map_or(0, |kept| kept.bytes)
    }

    /// Adds a snapshot, in the place of the oldest ones if need be.
    pub fn keep(&mut self, machine: &Machine) {
        // Writing over the oldest spares the host the faults of fresh pages, which a large cart would feel as a hitch.
        let mut oldest = self.shrink_to(MAX_SNAPSHOTS - 1, MAX_BYTES.saturating_sub(self.expected_bytes()));
        oldest.iter_mut().for_each(|oldest| machine.snapshot_into(oldest));
        self.push(oldest.unwrap_or_else(|| machine.snapshot()), false);
        self.shrink_to(MAX_SNAPSHOTS, MAX_BYTES);
    }

    /// Gives the last of those that it drops. The newest always stays.
    fn shrink_to(&mut self, count: usize, bytes: u64) -> Option<Snapshot> {
        let mut dropped = None;
        while self.kept.len() > 1 && (self.kept.len() > count || self.bytes > bytes) {
            let oldest = self.kept.pop_front()?;
            self.bytes -= oldest.bytes;
            dropped = Some(oldest.snapshot);
        }
        dropped
    }

    /// How many more stepping stones there is room for. They never take an older snapshot's place.
    pub fn room_for_stones(&self) -> u64 {
        MAX_REWINDING_BYTES.saturating_sub(self.bytes) / self.expected_bytes().max(1)
    }

    pub fn keep_stone(&mut self, machine: &Machine) {
        self.push(machine.snapshot(), true);
    }

    pub fn drop_stones(&mut self) {
        self.drop_newest(|kept| kept.is_stone);
    }

    pub fn forget_after(&mut self, frame: u64) {
        self.drop_newest(|kept| kept.snapshot.frame() > frame);
    }

    /// Forgets the machine's frame and all after it, and the versions of its cart that are too old.
    pub fn make_way_for(&mut self, machine: &Machine) {
        self.drop_newest(|kept| kept.is_stone || kept.snapshot.frame() >= machine.frame());
        let version = |index: usize| self.kept[index].snapshot.cart().hash();
        let mut reloads = (1..self.kept.len()).rev().filter(|&index| version(index) != version(index - 1));
        let too_old = reloads.nth(versions_kept(machine.cart()) - 2).unwrap_or(0);
        self.shrink_to(self.kept.len() - too_old, u64::MAX);
    }

    fn drop_newest(&mut self, is_dropped: impl Fn(&Kept) -> bool) {
        while let Some(dropped) = self.kept.pop_back_if(|kept| is_dropped(kept)) {
            self.bytes -= dropped.bytes;
        }
    }

    fn push(&mut self, snapshot: Snapshot, is_stone: bool) {
        let bytes = self.latest().map_or_else(|| snapshot.bytes(), |latest| snapshot.bytes_after(latest));
        self.bytes += bytes;
        self.kept.push_back(Kept { snapshot, bytes, is_stone });
    }
}

fn versions_kept(cart: &Cart) -> usize {
    let code: usize = cart.files().filter(|file| file.has_extension(&["lua"])).map(|file| file.bytes().len()).sum();
    (MAX_VERSIONS_BYTES / code.max(1)).clamp(2, MAX_VERSIONS)
}
