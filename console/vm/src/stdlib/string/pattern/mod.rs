//! Lua patterns: a backtracking matcher whose whole state is one plain value, so that it can stop after any item.

mod class;
mod matcher;

use std::ops::Range;

use smallvec::SmallVec;

use self::class::ByteSet;
use crate::stdlib::work::size_value;
use crate::{Context, Error, Result, Str, Value};

/// Why a pattern cannot be used. As in Lua, a fault shows only when matching reaches it.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum PatternError {
    #[error("malformed pattern (ends with '%')")]
    TrailingEscape,
    #[error("malformed pattern (missing ']')")]
    OpenSet,
    #[error("malformed pattern (missing arguments to '%b')")]
    ShortBalance,
    #[error("missing '[' after '%f' in pattern")]
    BareFrontier,
    #[error("invalid pattern capture")]
    StrayClose,
    #[error("unfinished capture")]
    OpenCapture,
    #[error("invalid capture index %{0}")]
    NoSuchCapture(usize),
    #[error("too many captures")]
    TooManyCaptures,
    #[error("pattern too complex")]
    TooComplex,
}

impl From<PatternError> for Error {
    #[cold]
    fn from(error: PatternError) -> Self {
        Error::new(error.to_string())
    }
}

/// How a call of [`Search::run`] ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Found,
    Failed,
    Unfinished,
}

/// What a pair of brackets caught.
pub enum Capture {
    Text(Range<usize>),
    /// From `()`, counted from 1.
    Position(usize),
}

/// Stands for no position: the end of a position capture, or of the match before the first.
const NOWHERE: u32 = u32::MAX;

/// A repetition that could still match another length.
#[derive(Clone, Copy)]
struct Choice {
    /// Where the repetition ends in the subject at present.
    at: u32,
    /// For a greedy one, the earliest that it may end. For a lazy one, where its class is in the pattern.
    limit: u32,
    /// The item after it.
    next: u32,
    lazy: bool,
    /// A pattern has no branches, so these two are all that must be undone to the captures.
    captures: u8,
    open: u32,
}

/// The `[set]` that was read last, and its place in the pattern. It saves time but never cycles.
struct LastSet {
    start: usize,
    end: usize,
    set: ByteSet,
}

impl LastSet {
    #[inline(never)]
    fn read(&mut self, pattern: &[u8], start: usize) -> Result<(), PatternError> {
        (self.set, self.end) = ByteSet::bracketed(pattern, start)?;
        self.start = start;
        Ok(())
    }
}

/// A search for one match, finished or not.
pub struct Search {
    anchored: bool,
    /// Where the previous match ended: an empty match there does not count.
    previous_end: u32,
    /// Where the current attempt began in the subject, how far it has come, and its next item in the pattern.
    start: u32,
    at: u32,
    item: u32,
    /// One bit for each capture that has not met its `)`.
    open: u32,
    captures: SmallVec<[u32; 2], 6>,
    choices: SmallVec<Choice, 6>,
    last_set: LastSet,
    /// Work that has not been charged, in eighths of a cycle.
    work: u64,
}

impl Search {
    /// A search from offset `start`, which must not be past the subject's end. If `anchored`, the pattern's first
    /// byte is a `^`.
    #[inline(always)]
    pub fn new(start: usize, anchored: bool) -> Self {
        let (start, item) = (start as u32, anchored.into());
        let (captures, choices) = (SmallVec::new(), SmallVec::new());
        let last_set = LastSet { start: usize::MAX, end: 0, set: ByteSet::EMPTY };
        Self { anchored, previous_end: NOWHERE, start, at: start, item, open: 0, captures, choices, last_set, work: 0 }
    }

    /// Makes this the search for the match after one that ended at `end`.
    #[inline]
    pub fn continue_after(&mut self, end: usize) {
        self.previous_end = end as u32;
        self.begin_at(end);
    }

    #[inline]
    fn begin_at(&mut self, start: usize) {
        (self.start, self.at, self.item, self.open) = (start as u32, start as u32, self.anchored.into(), 0);
        self.captures.clear();
        self.choices.clear();
    }

    /// Searches for about one quantum, and charges for it.
    #[inline]
    pub fn run(&mut self, cx: &mut Context, subject: Str, pattern: Str) -> Result<Progress> {
        let pattern = cx.bytes(pattern);
        let progress = matcher::run(self, cx.bytes(subject), pattern);
        // A faulty set is read to the pattern's end.
        let reading = if progress.is_err() { pattern.len() as u64 / 2 } else { 0 };
        cx.charge(std::mem::take(&mut self.work) / 8 + reading);
        Ok(progress?)
    }

    /// The part of the subject that was found.
    #[inline]
    pub fn whole(&self) -> Range<usize> {
        self.start as usize..self.at as usize
    }

    /// How many captures the pattern has.
    #[inline(always)]
    pub fn capture_count(&self) -> usize {
        self.captures.len()
    }

    /// A capture, counted from 0. In a pattern without any, the first is the whole match.
    #[inline(always)]
    pub fn capture(&self, index: usize) -> Result<Capture, PatternError> {
        match self.captures.get(index) {
            None if index == 0 => Ok(Capture::Text(self.whole())),
            None => Err(PatternError::NoSuchCapture(index + 1)),
            Some(_) if self.open >> index & 1 != 0 => Err(PatternError::OpenCapture),
            Some(&[start, NOWHERE]) => Ok(Capture::Position(start as usize + 1)),
            Some(&[start, end]) => Ok(Capture::Text(start as usize..end as usize)),
        }
    }

    /// A capture as a Lua value.
    #[inline(always)]
    pub fn capture_value(&self, cx: &mut Context, subject: Str, index: usize) -> Result<Value> {
        Ok(match self.capture(index)? {
            Capture::Text(range) => cx.substring(subject, range)?.into(),
            Capture::Position(position) => size_value(position),
        })
    }

    /// Pushes the captures, or the whole match if there are none, and says how many values that is.
    #[inline]
    pub fn push_captures(&self, cx: &mut Context, subject: Str) -> Result<usize> {
        let count = self.captures.len().max(1);
        for index in 0..count {
            let capture = self.capture_value(cx, subject, index)?;
            cx.push(capture);
        }
        Ok(count)
    }

    /// Puts an unfinished search on the heap.
    pub fn park(&self, cx: &mut Context) -> Result<Value> {
        let captured = self.captures.len() as u32;
        let head = [self.anchored.into(), self.previous_end, self.start, self.at, self.item, self.open, captured];
        let choices =
            self.choices.iter().flat_map(|c| [c.at, c.limit, c.next, c.lazy.into(), c.captures.into(), c.open]);
        let words = head.into_iter().chain(self.captures.iter().flatten().copied()).chain(choices);
        Ok(cx.new_buffer(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())?.into())
    }

    /// Takes back what [`Search::park`] gave.
    pub fn unpark(cx: &Context, parked: Value) -> Self {
        let bytes = cx.buffer(parked.as_buffer().expect("a parked search is a buffer"));
        let words: Vec<u32> = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
        let (&[anchored, previous_end, start, at, item, open, captured], rest) =
            words.split_first_chunk().expect("a parked search has a head");
        let (captures, choices) = rest.split_at(2 * captured as usize);
        let choice = |&[at, limit, next, lazy, captures, open]: &[u32; 6]| Choice {
            at,
            limit,
            next,
            lazy: lazy != 0,
            captures: captures as u8,
            open,
        };
        let (captures, choices) = (captures.as_chunks().0.into(), choices.as_chunks().0.iter().map(choice).collect());
        Self { previous_end, start, at, item, open, captures, choices, ..Self::new(0, anchored != 0) }
    }
}
