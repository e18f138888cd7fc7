//! The way back to any earlier frame: every input since the boot, and a ring of snapshots to replay them from.

use std::collections::VecDeque;

use prometeu_cart::Cart;
use prometeu_machine::input::{Origin, Script};
use prometeu_machine::{Machine, Snapshot, Tick};

/// The frames between two digests in a recording.
pub(super) const DIGEST_FRAMES: u64 = 60;
/// The frames between two snapshots, and so the most that one step of a rewind replays. Snapshots that are several
/// times `SMALL_SNAPSHOT_BYTES` are that much further apart, up to a point, so that they still reach back a minute.
const SNAPSHOT_FRAMES: u64 = 15;
const SMALL_SNAPSHOT_BYTES: u64 = 512 << 10;
const MAX_SPREAD: u64 = 4;
/// The most snapshots, and the most memory that they may take.
const MAX_SNAPSHOTS: usize = 5 * 3600 / SNAPSHOT_FRAMES as usize;
const MAX_SNAPSHOT_BYTES: u64 = 128 << 20;
/// How much more they may take during a rewind.
const MAX_STEPPING_STONE_BYTES: u64 = 64 << 20;
/// The most versions of a cart under development that the snapshots keep alive. Each holds all of its code, compiled
/// to some 15 times its size, so there are fewer if their Lua would together be over `MAX_VERSIONS_BYTES`.
const MAX_VERSIONS: usize = 8;
const MAX_VERSIONS_BYTES: usize = 4 << 20;

pub(super) struct Past {
    /// The run so far, as a recording. Its last frame is the one that began last.
    pub log: Script,
    /// The last finished frame, and the digest after it.
    pub frame: u64,
    pub digest: u64,
    /// Whether something other than input has changed the run, so that the log no longer leads to it.
    pub is_broken: bool,
    snapshots: VecDeque<Snapshot>,
    snapshot_bytes: u64,
    keeps_snapshots: bool,
    keeps_log: bool,
}

impl Past {
    pub fn new(origin: Origin, keeps_snapshots: bool, keeps_log: bool) -> Self {
        let log = Script { origin: Some(origin), ..Script::default() };
        let snapshots = VecDeque::new();
        Self { log, frame: 0, digest: 0, is_broken: false, snapshots, snapshot_bytes: 0, keeps_snapshots, keeps_log }
    }

    pub fn add(&mut self, tick: &Tick, machine: &Machine) {
        if let Some((frame, input)) = tick.latched.filter(|_| self.keeps_log) {
            self.log.timeline.set_from(frame, input);
            self.log.last_frame = frame;
        }
        let Some(ledger) = &tick.ledger else { return };
        (self.frame, self.digest) = (ledger.frame, ledger.digest);
        if self.keeps_log && ledger.frame > 0 && ledger.frame.is_multiple_of(DIGEST_FRAMES) {
            self.log.digests.insert(ledger.frame, ledger.digest);
        }
        let spread = |last: &Snapshot| last.bytes().div_ceil(SMALL_SNAPSHOT_BYTES).min(MAX_SPREAD);
        if self.latest().is_none_or(|last| ledger.frame >= last.frame() + SNAPSHOT_FRAMES * spread(last)) {
            self.keep_snapshot(machine);
        }
    }

    /// Takes up a run from a snapshot of the end of its recording.
    pub fn resume(&mut self, recording: &Script, machine: &Machine) {
        self.log.clone_from(recording);
        self.log.digests.retain(|frame, _| frame.is_multiple_of(DIGEST_FRAMES));
        (self.frame, self.digest) = (machine.frame(), machine.digest());
        self.keep_snapshot(machine);
    }

    /// Forgets the machine's frame and all after it, and goes on from the machine as it is.
    pub fn amend(&mut self, machine: &Machine) {
        (self.frame, self.digest) = (machine.frame(), machine.digest());
        self.log.truncate(self.frame);
        self.snapshots.retain(|snapshot| snapshot.frame() < self.frame);
        let version = |index: usize| self.snapshots[index].cart().hash();
        let mut reloads = (1..self.snapshots.len()).rev().filter(|&index| version(index) != version(index - 1));
        let too_old = reloads.nth(versions_kept(machine.cart()) - 2).unwrap_or(0);
        self.snapshots.drain(..too_old);
        self.snapshot_bytes = self.snapshots.iter().map(Snapshot::bytes).sum();
        self.keep_snapshot(machine);
    }

    fn keep_snapshot(&mut self, machine: &Machine) {
        if !self.keeps_snapshots {
            return;
        }
        // Writing over the oldest spares the host the faults of fresh pages, which a large cart would feel as a hitch.
        let bytes = self.latest().map_or(0, Snapshot::bytes);
        let mut oldest = None;
        while self.snapshots.len() >= MAX_SNAPSHOTS || self.snapshot_bytes + bytes > MAX_SNAPSHOT_BYTES {
            let Some(dropped) = self.snapshots.pop_front() else { break };
            self.snapshot_bytes -= dropped.bytes();
            oldest = Some(dropped);
        }
        oldest.iter_mut().for_each(|oldest| machine.snapshot_into(oldest));
        self.push(oldest.unwrap_or_else(|| machine.snapshot()));
    }

    /// Keeps a snapshot on the way to a rewind's frame, if that takes no older one's place.
    pub fn keep_stepping_stone(&mut self, machine: &Machine) {
        let bytes = self.latest().map_or(0, Snapshot::bytes);
        if machine.is_between_frames() && self.snapshot_bytes + bytes <= MAX_SNAPSHOT_BYTES + MAX_STEPPING_STONE_BYTES {
            self.push(machine.snapshot());
        }
    }

    fn push(&mut self, snapshot: Snapshot) {
        self.snapshot_bytes += snapshot.bytes();
        self.snapshots.push_back(snapshot);
    }

    pub fn latest(&self) -> Option<&Snapshot> {
        self.snapshots.back()
    }

    /// Takes a machine that is at an earlier point of this run on to the end of `frame`.
    pub fn replay(&self, machine: &mut Machine, frame: u64) {
        while machine.frame() < frame && machine.fault().is_none() {
            machine.replay_tick(&self.log.timeline.at(machine.next_frame()));
        }
    }

    /// The earliest frame that a rewind can reach.
    pub fn reach(&self) -> Option<u64> {
        self.snapshots.front().map(Snapshot::frame)
    }

    /// Forgets all after `frame`, and gives the snapshot from which to replay to it.
    pub fn rewind_to(&mut self, frame: u64) -> Option<&Snapshot> {
        self.reach().filter(|&earliest| earliest <= frame)?;
        while let Some(later) = self.snapshots.pop_back_if(|snapshot| snapshot.frame() > frame) {
            self.snapshot_bytes -= later.bytes();
        }
        self.log.truncate(frame);
        self.frame = frame;
        self.latest()
    }

    pub fn break_off(&mut self) {
        self.is_broken = true;
        self.snapshots.clear();
        self.snapshot_bytes = 0;
    }

    /// The recording that leads to the last finished frame.
    pub fn recording(&self) -> Script {
        let mut recording = self.log.clone();
        recording.truncate(self.frame);
        recording.digests.insert(self.frame, self.digest);
        recording
    }
}

fn versions_kept(cart: &Cart) -> usize {
    let code: usize = cart.files().filter(|file| file.has_extension(&["lua"])).map(|file| file.bytes().len()).sum();
    (MAX_VERSIONS_BYTES / code.max(1)).clamp(2, MAX_VERSIONS)
}
