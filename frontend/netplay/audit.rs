//! Compares every confirmed tick with the other side's, and says where they first differ.

use std::collections::VecDeque;

use prometeu_machine::Machine;
use prometeu_machine::api::pcam::ActorHandle;
use prometeu_pcam::Pose;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::packet::Checks;

/// With these, a packet stays within its limit.
const MAX_HASHES: usize = 48;
const MAX_POSES: usize = 256;

struct Record {
    frame: u64,
    hash: u32,
    actors: Vec<ActorHandle>,
    poses: Vec<[u8; 3]>,
}

#[derive(Default)]
pub(super) struct Audit {
    /// From tick `first` on: those that either side has yet to compare.
    records: VecDeque<Record>,
    first: u64,
    agreed_here: u64,
    agreed_there: u64,
    /// Whether tick `agreed_here` differs.
    pub has_desync: bool,
    /// The other side's poses in the tick that differs.
    poses_there: Option<Vec<[u8; 3]>>,
}

impl Audit {
    pub fn record(&mut self, machine: &Machine) {
        let (actors, poses): (_, Vec<_>) =
            machine.pcam().actors().map(|(handle, actor)| (handle, Pose::to_bytes(actor.pose()))).unzip();
        let frame = machine.next_frame() - 1;
        let hash = xxh3_64_with_seed(poses.as_flattened(), machine.digest() ^ frame) as u32;
        self.records.push_back(Record { frame, hash, actors, poses });
    }

    fn get(&self, tick: u64) -> Option<&Record> {
        self.records.get(usize::try_from(tick.checked_sub(self.first)?).ok()?)
    }

    fn count(&self) -> u64 {
        self.first + self.records.len() as u64
    }

    /// What the other side has not compared yet. It is sent again and again, so none of it can be lost.
    pub fn checks(&self) -> Checks {
        let hashes = (self.agreed_there..).map_while(|tick| self.get(tick)).map(|record| record.hash).take(MAX_HASHES);
        let poses = self.differing().map(|record| record.poses.iter().copied().take(MAX_POSES).collect());
        Checks { agreed: self.agreed_here, first: self.agreed_there, hashes: hashes.collect(), poses }
    }

    pub fn compare(&mut self, checks: Checks) {
        self.agreed_there = self.agreed_there.max(checks.agreed.min(self.count()));
        while let Some(here) = self.get(self.agreed_here)
            && let Some(&there) =
                self.agreed_here.checked_sub(checks.first).and_then(|at| checks.hashes.get(at as usize))
        {
            if here.hash != there {
                self.has_desync = true;
                break;
            }
            self.agreed_here += 1;
        }
        self.poses_there = checks.poses.or(self.poses_there.take());
        let done = self.agreed_here.min(self.agreed_there);
        self.records.drain(..(done - self.first) as usize);
        self.first = done;
    }

    /// Whether there is nothing more to learn from the other side.
    pub fn is_settled(&self) -> bool {
        if self.has_desync { self.poses_there.is_some() } else { self.records.is_empty() }
    }

    fn differing(&self) -> Option<&Record> {
        self.get(self.agreed_here).filter(|_| self.has_desync)
    }

    /// The first frame that differs, and how.
    pub fn desync(&self, machine: &Machine) -> Option<(u64, String)> {
        let here = self.differing()?;
        let Some(there) = &self.poses_there else { return Some((here.frame, "the digests differ".into())) };
        let library = machine.pcam().library();
        let place = |bytes| Pose::from_bytes(bytes, library).flatten();
        let describe = |pose: Option<Pose>| match pose {
            Some(Pose { action, phase }) => format!("in {} phase {phase}", library[action].name),
            None => "in no action".into(),
        };
        let how = match here.poses.iter().zip(there).position(|(here, there)| here != there) {
            Some(index) => {
                let (ours, theirs) = (place(here.poses[index]), place(there[index]));
                let there = match (ours, theirs) {
                    (Some(ours), Some(theirs)) if ours.action == theirs.action => format!("phase {}", theirs.phase),
                    _ => describe(theirs),
                };
                format!("{} was {} here, {there} there", machine.pcam().name(here.actors[index]), describe(ours))
            }
            None if here.poses.len().min(MAX_POSES) != there.len() => "the numbers of actors differ".into(),
            None => "the digests differ, though no actor does".into(),
        };
        Some((here.frame, how))
    }
}
