//! The parts of a pattern that match one byte: `a`, `.`, `%d` and `[a-f%d]`.

use super::PatternError;

/// A set of bytes, one bit each.
#[derive(Clone, Copy, PartialEq)]
pub struct ByteSet([u64; 4]);

/// A scan that gets past this many bytes is worth a look at whether it seeks a single byte.
const NEAR: usize = 16;

/// The set of each byte alone, and the set that it stands for after a `%`. Looking these up beats working them out.
pub static PLAIN: [ByteSet; 256] = sets_of_bytes(false);
pub static ESCAPED: [ByteSet; 256] = sets_of_bytes(true);

const fn sets_of_bytes(escaped: bool) -> [ByteSet; 256] {
    let (mut sets, mut index) = ([ByteSet::EMPTY; 256], 0);
    while index < sets.len() {
        let byte = index as u8;
        sets[index] = if escaped { ByteSet::escaped(byte) } else { ByteSet::range(byte, byte) };
        index += 1;
    }
    sets
}

impl ByteSet {
    pub const EMPTY: Self = Self([0; 4]);
    pub const ALL: Self = Self::EMPTY.inverse();

    /// The bytes from `low` to `high`; none if `high` is the smaller.
    const fn range(low: u8, high: u8) -> Self {
        /// The bits of word `word` that stand for bytes below `limit`.
        const fn below(limit: u32, word: u32) -> u64 {
            !u64::MAX.unbounded_shl(limit.saturating_sub(64 * word))
        }
        const fn bits(low: u8, high: u8, word: u32) -> u64 {
            below(high as u32 + 1, word) & !below(low as u32, word)
        }
        Self([bits(low, high, 0), bits(low, high, 1), bits(low, high, 2), bits(low, high, 3)])
    }

    pub const fn with(self, Self(other): Self) -> Self {
        Self([self.0[0] | other[0], self.0[1] | other[1], self.0[2] | other[2], self.0[3] | other[3]])
    }

    /// The union of ranges, each given as two bytes.
    const fn of(ranges: &[u8]) -> Self {
        match ranges {
            [low, high, rest @ ..] => Self::range(*low, *high).with(Self::of(rest)),
            _ => Self::EMPTY,
        }
    }

    pub const fn inverse(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2], !self.0[3]])
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    /// What `%` and this byte stand for. The C locale holds on every host.
    const fn escaped(byte: u8) -> Self {
        let set = Self::of(match byte.to_ascii_lowercase() {
            b'a' => b"azAZ",
            b'c' => b"\0\x1F\x7F\x7F",
            b'd' => b"09",
            b'g' => b"!~",
            b'l' => b"az",
            b'p' => b"!/:@[`{~",
            b's' => b"\t\r  ",
            b'u' => b"AZ",
            b'w' => b"azAZ09",
            b'x' => b"afAF09",
            b'z' => b"\0\0",
            _ => return Self::range(byte, byte),
        });
        if byte.is_ascii_uppercase() { set.inverse() } else { set }
    }

    /// Reads the set whose `[` is at `open`, and gives the position after its `]`.
    #[inline(always)]
    pub fn bracketed(pattern: &[u8], open: usize) -> Result<(Self, usize), PatternError> {
        let negated = pattern.get(open + 1) == Some(&b'^');
        let first = open + 1 + usize::from(negated);
        // The first member may be a `]`.
        let mut close = first;
        while close == first || pattern.get(close) != Some(&b']') {
            close += if *pattern.get(close).ok_or(PatternError::OpenSet)? == b'%' { 2 } else { 1 };
        }
        let (mut set, mut members) = (Self::EMPTY, &pattern[first..close]);
        loop {
            let more;
            (more, members) = match members {
                [b'%', letter, rest @ ..] => (ESCAPED[usize::from(*letter)], rest),
                [low, b'-', high, rest @ ..] => (Self::range(*low, *high), rest),
                [byte, rest @ ..] => (PLAIN[usize::from(*byte)], rest),
                [] => return Ok((if negated { set.inverse() } else { set }, close + 1)),
            };
            set = set.with(more);
        }
    }

    /// The offset of the first byte of `text` that is in the set, or else its length.
    #[inline(always)]
    pub fn find(&self, text: &[u8]) -> usize {
        self.find_where(text, true)
    }

    /// How many bytes at the start of `text` are in the set.
    #[inline(always)]
    pub fn run(&self, text: &[u8]) -> usize {
        self.find_where(text, false)
    }

    #[inline(always)]
    fn find_where(&self, text: &[u8], inside: bool) -> usize {
        let (near, far) = text.split_at(text.len().min(NEAR));
        match near.iter().position(|&byte| self.contains(byte) == inside) {
            Some(offset) => offset,
            None if far.is_empty() => text.len(),
            None => NEAR + (if inside { *self } else { self.inverse() }).find_far(far).unwrap_or(far.len()),
        }
    }

    #[inline(never)]
    fn find_far(self, text: &[u8]) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let lowest = (64 * word as u32 + self.0[word].trailing_zeros()) as u8;
        if self == PLAIN[usize::from(lowest)] {
            return memchr::memchr(lowest, text);
        }
        text.iter().position(|&byte| self.contains(byte))
    }
}
