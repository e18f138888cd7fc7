//! When collections run. Only the bytes allocated decide, so it is the same on every host.

use super::{HEAP_START, Heap, MEMORY_LIMIT};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// The least that may be allocated between two collections, in bytes.
const LEAST_ALLOWANCE: usize = 256 << 10;
/// Up to this much garbage, four times the live bytes are allowed. Snapshots copy the garbage too.
const AMPLE_ALLOWANCE: usize = 3 << 19;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Schedule {
    /// `collectgarbage("stop")`: collect only at the memory limit.
    pub stopped: bool,
    /// What `collectgarbage` was last told to be; it changes nothing.
    pub generational: bool,
    /// The last `"setpause"` and `"setstepmul"`, which change nothing either.
    pub tuning: [i64; 2],
    always: bool,
    /// The bytes that the last collection left.
    survived: usize,
    /// The bytes that were allocated before the last collection.
    allocated: u64,
    /// The bytes of code, symbols and shapes after they were last pruned.
    program: usize,
}

impl Schedule {
    pub fn new(always: bool) -> Self {
        Self { always, tuning: [200, 100], ..Self::default() }
    }
}

impl Heap {
    /// The bytes of all objects, garbage included.
    pub(crate) fn used_bytes(&self) -> usize {
        8 * (self.state.top - HEAP_START)
    }

    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.state.schedule.allocated + (self.used_bytes() - self.state.schedule.survived) as u64
    }

    /// The bytes of loaded code, symbols and shapes.
    pub(crate) fn program_bytes(&self) -> usize {
        self.state.units.bytes() + self.state.symbols.bytes() + self.state.shapes.bytes()
    }

    /// Code, symbols and shapes are outside the heap, but bring the next collection nearer all the same.
    pub(super) fn count_program_growth(&mut self, bytes: usize) {
        self.state.threshold = self.state.threshold.saturating_sub(bytes / 8);
        if self.is_collection_due() {
            self.interrupt();
        }
    }

    pub(crate) fn is_collection_due(&self) -> bool {
        self.state.top > self.state.threshold
    }

    /// Collects garbage. It is an error if more than the memory limit is left.
    pub(crate) fn collect(&mut self, stack: &[Cell<u64>]) -> Result<()> {
        self.state.schedule.allocated = self.allocated_bytes();
        self.compact(stack);
        self.state.schedule.survived = self.used_bytes();
        let is_over_limit = |heap: &Self| heap.used_bytes() + heap.program_bytes() > MEMORY_LIMIT;
        if self.program_bytes() > 2 * self.state.schedule.program + LEAST_ALLOWANCE || is_over_limit(self) {
            self.prune(stack);
            self.state.schedule.program = self.program_bytes();
        }
        self.plan_collection();
        if !self.state.to_finalize.is_empty() {
            self.interrupt();
        }
        if is_over_limit(self) {
            // No allocation has paid for this collection, and a program can catch the error and cause another.
            self.charge_collection();
            return Err(Error::memory());
        }
        Ok(())
    }

    /// Charges for a collection that allocation has not paid for.
    pub(crate) fn charge_collection(&mut self) {
        self.charge((self.used_bytes() / 8 + self.program_bytes() / 64) as u64);
    }

    pub(crate) fn plan_collection(&mut self) {
        let schedule = &self.state.schedule;
        let kept = schedule.survived + schedule.program;
        let until_limit = MEMORY_LIMIT.saturating_sub(kept);
        let allowance = match () {
            () if schedule.always && !schedule.stopped => 0,
            () if kept > MEMORY_LIMIT => LEAST_ALLOWANCE,
            () if schedule.stopped => until_limit.max(kept / 4),
            () => {
                kept.max((4 * schedule.survived).clamp(LEAST_ALLOWANCE, AMPLE_ALLOWANCE)).min(until_limit.max(kept / 4))
            }
        };
        self.state.threshold = (HEAP_START + (schedule.survived + allowance) / 8).min(super::arena::WORDS);
        if self.is_collection_due() {
            self.interrupt();
        }
    }
}
