//! The heap: one flat array of words, allocated by bumping and collected by copying, so that a snapshot is one copy.

mod arena;
mod buffer;
mod cache;
mod collect;
mod dict;
mod image;
mod iterate;
mod meta;
mod object;
mod prune;
mod record;
mod schedule;
mod sequence;
mod shape;
mod string;
mod symbol;
mod table;
mod trace;
mod unit;
mod walk;
mod watch;

pub(crate) use arena::{Arena, HEAP_START};
pub(crate) use dict::Entry;
pub(crate) use image::Image;
pub(crate) use iterate::Cursor;
pub(crate) use meta::{FREE_HOPS, Root};
pub(crate) use object::{Closure, HEADER_WORDS};
pub(crate) use shape::{MAX_FIELDS, Shape};
pub use string::Strings;
pub(crate) use symbol::MAX_SYMBOL;
pub use symbol::Name;
pub(crate) use table::{TABLE_WORDS, TableHeader};
pub(crate) use unit::{Unit, Units};

use crate::{Error, Result, Value};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

/// The most memory that a program may keep, in bytes.
pub const MEMORY_LIMIT: usize = 64 << 20;
/// The longest string, in bytes.
pub const MAX_STRING: usize = MEMORY_LIMIT / 2;

/// Taken from the fuel to make the fast handlers stop at their next check.
const INTERRUPT: i64 = 1 << 40;

/// All Lua objects, and the cycle counter that their allocation is charged to.
pub struct Heap {
    pub(crate) words: Arena,
    pub(crate) state: State,
    /// Counts down as cycles are spent; the fast handlers stop when it is negative.
    pub(crate) fuel: i64,
    /// The cycle count at which the fuel is zero.
    horizon: i64,
    /// The state of `math.random`.
    pub(crate) random: [u64; 4],
    /// Spare room for building text without allocating.
    pub(crate) scratch: Vec<u8>,
    /// Whether there may be garbage to collect, code to link or finalisers to run.
    pub(crate) attention: bool,
    /// How the loaded code differs from what was last linked.
    pub(crate) news: News,
    pub(crate) caches: cache::Caches,
    workspace: trace::Workspace,
}

#[derive(Default)]
pub(crate) struct News {
    pub added: Vec<Arc<Unit>>,
    /// Units or shapes may be gone, and their numbers may return with another meaning.
    pub replaced: bool,
}

/// Everything beside the words themselves that a snapshot holds.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    /// The first free word.
    pub top: usize,
    /// A collection is due once `top` is past this.
    pub threshold: usize,
    pub schedule: schedule::Schedule,
    /// The last serial number given to an object.
    serial: u32,
    /// Keeps a cart from choosing keys that collide. Nothing that a cart can see depends on a hash.
    hash_seed: u64,
    pub roots: Vec<Value>,
    /// Tables with a `__gc`, oldest first.
    finalizable: Vec<u32>,
    /// Dead tables whose `__gc` is still to be called.
    pub to_finalize: VecDeque<Value>,
    pub watched: watch::Watched,
    // These three seldom change, so snapshots share them.
    symbols: Arc<symbol::Symbols>,
    shapes: Arc<shape::Shapes>,
    pub units: Arc<Units>,
}

impl Heap {
    pub(crate) fn new(collect_always: bool) -> Result<Self> {
        let state = State {
            top: HEAP_START,
            threshold: HEAP_START,
            schedule: schedule::Schedule::new(collect_always),
            serial: 0,
            hash_seed: foldhash::fast::RandomState::default().hash_one(0),
            roots: Vec::new(),
            finalizable: Vec::new(),
            to_finalize: VecDeque::new(),
            watched: watch::Watched::default(),
            symbols: Arc::default(),
            shapes: Arc::default(),
            units: Arc::default(),
        };
        let mut heap = Self {
            words: Arena::new(),
            state,
            fuel: 0,
            horizon: 0,
            random: [0; 4],
            scratch: Vec::new(),
            attention: false,
            news: News::default(),
            caches: cache::Caches::default(),
            workspace: trace::Workspace::default(),
        };
        heap.intern_names()?;
        heap.create_roots()?;
        Ok(heap)
    }

    /// Spends `cycles`.
    #[inline(always)]
    pub fn charge(&mut self, cycles: u64) {
        self.fuel -= cycles.min(INTERRUPT as u64) as i64;
    }

    /// The cycles spent since the VM was made.
    #[inline(always)]
    pub fn cycles(&self) -> u64 {
        (self.horizon - self.fuel) as u64
    }

    /// Sets the count to `cycles`, with `fuel` to go before the fast handlers stop.
    #[inline(always)]
    pub(crate) fn set_meter(&mut self, cycles: u64, fuel: i64) {
        (self.horizon, self.fuel) = (cycles as i64 + fuel, fuel);
    }

    /// Asks the driver to look at the heap before the next instruction.
    pub(crate) fn interrupt(&mut self) {
        self.attention = true;
        self.set_meter(self.cycles(), -INTERRUPT);
    }

    /// Allocates `words` and charges for them. They hold whatever was there before.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, words: usize) -> Result<usize> {
        let address = self.allocate_prepaid(words)?;
        self.fuel -= (words / 2) as i64;
        Ok(address)
    }

    /// Allocates for an instruction whose fixed cost covers it.
    #[inline(always)]
    pub(crate) fn allocate_prepaid(&mut self, words: usize) -> Result<usize> {
        if !self.has_room(words) {
            self.pass_threshold(words)?;
        }
        Ok(self.bump(words))
    }

    /// Whether `words` fit before the next collection is due.
    #[inline(always)]
    pub(crate) fn has_room(&self, words: usize) -> bool {
        self.state.top + words <= self.state.threshold
    }

    #[inline(always)]
    pub(crate) fn bump(&mut self, words: usize) -> usize {
        self.state.top += words;
        self.state.top - words
    }

    /// Nothing is collected here: objects move only between instructions, when no Rust code holds their addresses.
    #[cold]
    fn pass_threshold(&mut self, words: usize) -> Result<()> {
        if words > MEMORY_LIMIT / 8 || self.state.top + words > arena::WORDS {
            return Err(Error::memory());
        }
        self.interrupt();
        Ok(())
    }
}
