//! The parts of a pattern that match one byte: `a`, `.`, `%d` and `[a-f%d]`.

use super::PatternError;

/// A set of bytes, one bit each.
#[derive(Clone, Copy)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    pub const EMPTY: Self = Self([0; 4]);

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

    const fn with(self, Self(other): Self) -> Self {
        Self([self.0[0] | other[0], self.0[1] | other[1], self.0[2] | other[2], self.0[3] | other[3]])
    }

    /// The union of ranges, each given as two bytes.
    const fn of(ranges: &[u8]) -> Self {
        match ranges {
            [low, high, rest @ ..] => Self::range(*low, *high).with(Self::of(rest)),
            _ => Self::EMPTY,
        }
    }

    fn inverse(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    #[inline]
    fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    /// The set that `%` and this letter name. The C locale holds on every host.
    #[inline]
    fn named(letter: u8) -> Option<Self> {
        let set = match letter.to_ascii_lowercase() {
            b'a' => const { Self::of(b"azAZ") },
            b'c' => const { Self::of(b"\0\x1F\x7F\x7F") },
            b'd' => const { Self::of(b"09") },
            b'g' => const { Self::of(b"!~") },
            b'l' => const { Self::of(b"az") },
            b'p' => const { Self::of(b"!/:@[`{~") },
            b's' => const { Self::of(b"\t\r  ") },
            b'u' => const { Self::of(b"AZ") },
            b'w' => const { Self::of(b"azAZ09") },
            b'x' => const { Self::of(b"afAF09") },
            b'z' => const { Self::of(b"\0\0") },
            _ => return None,
        };
        Some(if letter.is_ascii_uppercase() { set.inverse() } else { set })
    }

    /// Reads the set whose `[` is at `open`, and gives the position after its `]`.
    #[inline(never)]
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
            members = match members {
                [b'%', letter, rest @ ..] => {
                    set = set.with(Self::named(*letter).unwrap_or_else(|| Self::range(*letter, *letter)));
                    rest
                }
                [low, b'-', high, rest @ ..] => {
                    set = set.with(Self::range(*low, *high));
                    rest
                }
                [byte, rest @ ..] => {
                    set.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
                    rest
                }
                [] => return Ok((if negated { set.inverse() } else { set }, close + 1)),
            };
        }
    }
}

/// What one byte of the subject must be.
#[derive(Clone, Copy)]
pub enum Class {
    Any,
    Byte(u8),
    Set(ByteSet),
}

impl Class {
    /// The class that `%` and this byte stand for.
    #[inline(always)]
    pub fn escaped(byte: u8) -> Self {
        ByteSet::named(byte).map_or(Self::Byte(byte), Self::Set)
    }

    /// The bytes that are in either class.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        let set = |class| match class {
            Self::Any => ByteSet::EMPTY.inverse(),
            Self::Byte(byte) => ByteSet::range(byte, byte),
            Self::Set(set) => set,
        };
        Self::Set(set(self).with(set(other)))
    }

    #[inline]
    pub fn matches(&self, byte: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Byte(own) => *own == byte,
            Self::Set(set) => set.contains(byte),
        }
    }

    /// How many bytes at the start of `text` match.
    #[inline]
    pub fn run(&self, text: &[u8]) -> usize {
        match self {
            Self::Any => None,
            Self::Byte(own) => text.iter().position(|byte| byte != own),
            Self::Set(set) => text.iter().position(|&byte| !set.contains(byte)),
        }
        .unwrap_or(text.len())
    }

    /// The first byte of `text` that matches.
    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        match self {
            Self::Byte(own) => memchr::memchr(*own, text),
            _ => text.iter().position(|&byte| self.matches(byte)),
        }
    }

    /// The last byte of `text` that matches.
    #[inline]
    pub fn find_last(&self, text: &[u8]) -> Option<usize> {
        text.iter().rposition(|&byte| self.matches(byte))
    }
}
