//! The way back to any earlier frame: every input since the boot, and snapshots to replay them from.

use prometeu_machine::input::{Origin, Script};
use prometeu_machine::{Machine, Snapshot, Tick};

use super::snapshots::Snapshots;

/// The frames between two digests in a recording.
pub(super) const DIGEST_FRAMES: u64 = 60;

pub(super) struct Past {
    /// The run so far, as a recording. Its last frame is the one that began last.
    pub log: Script,
    /// The last finished frame, and the digest after it.
    pub frame: u64,
    pub digest: u64,
    /// Whether something other than input has changed the run, so that the log no longer leads to it.
    pub is_broken: bool,
    pub snapshots: Snapshots,
    keeps_snapshots: bool,
    keeps_log: bool,
}

impl Past {
    pub fn new(origin: Origin, keeps_snapshots: bool, keeps_log: bool) -> Self {
        let log = Script { origin: Some(origin), ..Script::default() };
        let snapshots = Snapshots::default();
        Self { log, frame: 0, digest: 0, is_broken: false, snapshots, keeps_snapshots, keeps_log }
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
        self.snapshots.drop_stones();
        if self.snapshots.is_due(ledger.frame) {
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
        self.snapshots.make_way_for(machine);
        self.keep_snapshot(machine);
    }

    fn keep_snapshot(&mut self, machine: &Machine) {
        if self.keeps_snapshots {
            self.snapshots.keep(machine);
        }
    }

    /// Takes a machine that is at an earlier point of this run on to the end of `frame`.
    pub fn replay(&self, machine: &mut Machine, frame: u64) {
        while machine.frame() < frame && machine.fault().is_none() {
            machine.replay_tick(&self.log.timeline.at(machine.next_frame()));
        }
    }

    /// Forgets all after `frame`, and gives the snapshot from which to replay to it.
    pub fn rewind_to(&mut self, frame: u64) -> Option<&Snapshot> {
        self.snapshots.reach().filter(|&earliest| earliest <= frame)?;
        self.snapshots.forget_after(frame);
        self.log.truncate(frame);
        self.frame = frame;
        self.snapshots.latest()
    }

    pub fn break_off(&mut self) {
        self.is_broken = true;
        self.snapshots = Snapshots::default();
    }

    /// The recording that leads to the last finished frame.
    pub fn recording(&self) -> Script {
        let mut recording = self.log.clone();
        recording.truncate(self.frame);
        recording.digests.insert(self.frame, self.digest);
        recording
    }
}
