//! The matching loop. It reads the pattern as it goes, so a search that fails early costs little.

use super::class::{ByteSet, ESCAPED, PLAIN};
use super::{Choice, NOWHERE, PatternError, Progress, Search};
use crate::stdlib::work::QUANTUM;

const MAX_CAPTURES: usize = 32;
const MAX_CHOICES: usize = 200;

// Prices, in eighths of a cycle.
const ITEM: u64 = 8;
const RETRY: u64 = 16;
const SET_BYTE: u64 = 4;
const SCANNED_BYTE: u64 = 1;

/// A search at work, with its hottest state where the compiler can keep it in registers.
struct Matcher<'a> {
    search: &'a mut Search,
    subject: &'a [u8],
    pattern: &'a [u8],
    at: usize,
    item: usize,
    work: u64,
}

/// Goes on with `search` until it ends or has done a quantum of work.
pub fn run(search: &mut Search, subject: &[u8], pattern: &[u8]) -> Result<Progress, PatternError> {
    let (at, item) = (search.at as usize, search.item as usize);
    let mut matcher = Matcher { search, subject, pattern, at, item, work: 0 };
    let progress = matcher.run();
    (search.at, search.item, search.work) = (matcher.at as u32, matcher.item as u32, matcher.work);
    progress
}

impl Matcher<'_> {
    #[inline(always)]
    fn run(&mut self) -> Result<Progress, PatternError> {
        // After a match, the next one seldom starts at once.
        if self.item == 0 && self.at as u32 == self.search.previous_end {
            self.start_from(self.at);
        }
        while self.work < 8 * QUANTUM {
            self.work += ITEM;
            if self.item < self.pattern.len() {
                if self.match_item()? || self.backtrack()? {
                    continue;
                }
            } else if self.at as u32 != self.search.previous_end {
                return Ok(Progress::Found);
            }
            if !self.start_from(self.search.start as usize + 1) {
                return Ok(Progress::Failed);
            }
        }
        Ok(Progress::Unfinished)
    }

    /// Moves past the next item, if the subject allows it.
    #[inline(always)]
    fn match_item(&mut self) -> Result<bool, PatternError> {
        let (matched, size) = match self.pattern[self.item..] {
            [b'(', b')', ..] => (self.begin_capture(false)?, 2),
            [b'(', ..] => (self.begin_capture(true)?, 1),
            [b')', ..] => (self.end_capture()?, 1),
            [b'$'] => (self.at == self.subject.len(), 1),
            [b'%', b'b', open, close, ..] => (self.match_balanced(open, close), 4),
            [b'%', b'b', ..] => return Err(PatternError::ShortBalance),
            [b'%', b'f', b'[', ..] => return self.match_frontier(),
            [b'%', b'f', ..] => return Err(PatternError::BareFrontier),
            [b'%', digit @ b'0'..=b'9', ..] => (self.match_capture_again(usize::from(digit - b'0'))?, 2),
            _ => return self.match_repetition(),
        };
        self.item += size;
        Ok(matched)
    }

    /// Reads the class that starts at `at`, and gives the position after it.
    #[inline(always)]
    fn class(&mut self, at: usize) -> Result<(&ByteSet, usize), PatternError> {
        Ok(match self.pattern[at..] {
            [b'%', letter, ..] => (&ESCAPED[usize::from(letter)], at + 2),
            [b'%'] | [] => return Err(PatternError::TrailingEscape),
            [b'.', ..] => (&ByteSet::ALL, at + 1),
            [b'[', ..] => {
                let known = &mut self.search.last_set;
                if known.start != at {
                    known.read(self.pattern, at)?;
                }
                self.work += (known.end - at) as u64 * SET_BYTE;
                (&known.set, known.end)
            }
            [byte, ..] => (&PLAIN[usize::from(byte)], at + 1),
        })
    }

    /// A class and its `*`, `+`, `-` or `?`, if it has one.
    #[inline(always)]
    fn match_repetition(&mut self) -> Result<bool, PatternError> {
        let (item, pattern, rest) = (self.item, self.pattern, &self.subject[self.at..]);
        let (class, end) = self.class(item)?;
        let one = usize::from(rest.first().is_some_and(|&byte| class.contains(byte)));
        let (least, most) = match pattern.get(end) {
            Some(&suffix @ (b'*' | b'+')) => (usize::from(suffix == b'+'), if one == 0 { 0 } else { class.run(rest) }),
            Some(b'?') => (0, one),
            Some(b'-') => {
                self.item = end + 1;
                return if one == 0 { Ok(true) } else { self.remember(true, item) };
            }
            _ => {
                (self.at, self.item) = (self.at + one, end);
                return Ok(one == 1);
            }
        };
        let earliest = self.at + least;
        (self.at, self.item) = (self.at + most, end + 1);
        self.work += most as u64 * SCANNED_BYTE;
        if most > least && self.item < self.pattern.len() { self.remember(false, earliest) } else { Ok(most >= least) }
    }

    #[inline(always)]
    fn remember(&mut self, lazy: bool, limit: usize) -> Result<bool, PatternError> {
        let Search { choices, captures, open, .. } = self.search;
        if choices.len() == MAX_CHOICES {
            return Err(PatternError::TooComplex);
        }
        let (at, limit, next) = (self.at as u32, limit as u32, self.item as u32);
        choices.push(Choice { at, limit, next, lazy, captures: captures.len() as u8, open: *open });
        Ok(true)
    }

    /// Gives the latest repetition that has one its next length. Lengths after which the following item is sure to
    /// fail are passed over.
    #[inline(always)]
    fn backtrack(&mut self) -> Result<bool, PatternError> {
        while let Some(choice) = self.search.choices.pop() {
            self.work += RETRY;
            let (at, limit) = (choice.at as usize, choice.limit as usize);
            let follower = self.required_byte(choice.next as usize);
            let end =
                if choice.lazy { self.lengthen(at, limit, follower)? } else { self.shorten(at, limit, &follower) };
            if let Some(end) = end {
                (self.at, self.item, self.search.open) = (end, choice.next as usize, choice.open);
                self.search.captures.truncate(choice.captures.into());
                if choice.lazy || end > limit {
                    self.search.choices.push(Choice { at: end as u32, ..choice });
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn shorten(&mut self, at: usize, earliest: usize, follower: &ByteSet) -> Option<usize> {
        let end = self.subject[earliest..at].iter().rposition(|&byte| follower.contains(byte));
        self.work += (at - earliest - end.unwrap_or(0)) as u64 * SCANNED_BYTE;
        end.map(|offset| earliest + offset)
    }

    #[inline(always)]
    fn lengthen(&mut self, at: usize, item: usize, follower: ByteSet) -> Result<Option<usize>, PatternError> {
        let rest = &self.subject[at..];
        let (class, _) = self.class(item)?;
        let Some((_, rest)) = rest.split_first().filter(|&(&first, _)| class.contains(first)) else { return Ok(None) };
        let passed = follower.with(class.inverse()).find(rest);
        self.work += passed as u64 * SCANNED_BYTE;
        Ok(Some(at + 1 + passed))
    }

    /// Begins the next attempt, at the first place from `next` on where it has a chance.
    #[inline(always)]
    fn start_from(&mut self, next: usize) -> bool {
        let Some(rest) = self.subject.get(next..).filter(|_| !self.search.anchored) else { return false };
        let passed = self.required_byte(0).find(rest);
        self.work += ITEM + passed as u64 * SCANNED_BYTE;
        self.search.begin_at(next + passed);
        (self.at, self.item) = (next + passed, 0);
        true
    }

    /// A set that the next byte, if there is one, must be in for the pattern to match from `item` on. Those items
    /// have been tried once already, so no fault in them goes unseen.
    #[inline(always)]
    fn required_byte(&mut self, mut item: usize) -> ByteSet {
        let (pattern, mut set, mut has_optional) = (self.pattern, ByteSet::EMPTY, false);
        loop {
            match pattern[item..] {
                [b'(' | b')', ..] => item += 1,
                [] | [b'%', b'b' | b'f' | b'0'..=b'9', ..] => return ByteSet::ALL,
                [b'$'] => return set,
                _ => {
                    let Ok((&class, end)) = self.class(item) else { return ByteSet::ALL };
                    match pattern.get(end) {
                        Some(b'*' | b'?' | b'-') if has_optional => return ByteSet::ALL,
                        Some(b'*' | b'?' | b'-') => (set, has_optional, item) = (class, true, end + 1),
                        _ => return set.with(class),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn begin_capture(&mut self, is_text: bool) -> Result<bool, PatternError> {
        let index = self.search.captures.len();
        if index == MAX_CAPTURES {
            return Err(PatternError::TooManyCaptures);
        }
        self.search.captures.push([self.at as u32, NOWHERE]);
        self.search.open |= u32::from(is_text) << index;
        Ok(true)
    }

    #[inline(always)]
    fn end_capture(&mut self) -> Result<bool, PatternError> {
        let innermost = self.search.open.checked_ilog2().ok_or(PatternError::StrayClose)?;
        self.search.open ^= 1 << innermost;
        self.search.captures[innermost as usize][1] = self.at as u32;
        Ok(true)
    }

    /// `%1` to `%9`.
    #[inline(always)]
    fn match_capture_again(&mut self, number: usize) -> Result<bool, PatternError> {
        let index = number.wrapping_sub(1);
        let closed = self.search.captures.get(index).filter(|_| self.search.open >> index & 1 == 0);
        let &[start, end] = closed.ok_or(PatternError::NoSuchCapture(number))?;
        let Some(text) = self.subject.get(start as usize..end as usize) else { return Ok(false) };
        self.work += text.len() as u64 / 4 * SCANNED_BYTE;
        let matched = self.subject[self.at..].starts_with(text);
        self.at += if matched { text.len() } else { 0 };
        Ok(matched)
    }

    /// `%bxy`.
    #[inline(always)]
    fn match_balanced(&mut self, open: u8, close: u8) -> bool {
        let Some(inside) = self.subject[self.at..].strip_prefix(&[open]) else { return false };
        let mut depth = 1;
        let last = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            depth == 0
        });
        self.work += last.unwrap_or(inside.len()) as u64 * 2 * SCANNED_BYTE;
        self.at += last.map_or(0, |last| last + 2);
        last.is_some()
    }

    /// `%f[set]`. Both ends of the subject count as a zero byte.
    #[inline(always)]
    fn match_frontier(&mut self) -> Result<bool, PatternError> {
        let (&set, end) = self.class(self.item + 2)?;
        self.item = end;
        let inside = |at: usize| set.contains(self.subject.get(at).copied().unwrap_or(0));
        Ok(inside(self.at) && !inside(self.at.wrapping_sub(1)))
    }
}
