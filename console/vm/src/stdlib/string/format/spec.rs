//! One conversion of a format template, such as `%-8.3f`.

use crate::{Error, Result, decimal};

/// Lua's limit on the bytes between a `%` and its letter.
const LONGEST: usize = 20;

#[derive(Clone, Copy, Default)]
pub struct Spec {
    /// The letter, or `%`.
    pub kind: u8,
    pub left: bool,
    /// `+` or a space, to stand before a number that is not negative.
    pub positive: Option<u8>,
    pub alternate: bool,
    pub zeros: bool,
    pub width: usize,
    pub precision: Option<usize>,
}

impl Spec {
    /// Reads the conversion at the start of `text`, and gives its size.
    #[inline]
    pub fn read(text: &[u8]) -> Result<(Self, usize)> {
        match text.get(1) {
            Some(&kind @ (b'd' | b's' | b'q' | b'%')) => Ok((Self { kind, ..Self::default() }, 2)),
            _ => Self::read_modified(text),
        }
    }

    #[inline]
    fn read_modified(text: &[u8]) -> Result<(Self, usize)> {
        let is_modifier = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b' ' | b'#' | b'.');
        let size = 2 + text[1..].iter().take(LONGEST + 1).take_while(is_modifier).count();
        if size > LONGEST + 2 {
            return Err(Error::new("invalid format string to 'format' (conversion too long)"));
        }
        let written = text.get(..size).unwrap_or(text);
        let kind = text.get(size - 1).copied().unwrap_or(0);
        let (signed, has_alternate, numeric, has_precision) = match kind {
            b'a' | b'A' | b'e' | b'E' | b'f' | b'g' | b'G' => (true, true, true, true),
            b'd' | b'i' => (true, false, true, true),
            b'o' | b'x' | b'X' => (false, true, true, true),
            b'u' => (false, false, true, true),
            b's' => (false, false, false, true),
            b'c' | b'p' => (false, false, false, false),
            b'q' => return Err(Error::new("specifier '%q' cannot have modifiers")),
            _ => return Err(refused("invalid conversion '", written, "' to 'format'")),
        };
        let (mut spec, mut rest) = (Self { kind, ..Self::default() }, &written[1..]);
        loop {
            match rest[0] {
                b'-' => spec.left = true,
                sign @ (b'+' | b' ') if signed => spec.positive = spec.positive.max(Some(sign)),
                b'#' if has_alternate => spec.alternate = true,
                b'0' if numeric => spec.zeros = true,
                _ => break,
            }
            rest = &rest[1..];
        }
        spec.zeros &= !spec.left;
        if rest[0] != b'0' {
            spec.width = two_digits(&mut rest);
        }
        if has_precision && let Some(digits) = rest.strip_prefix(b".") {
            rest = digits;
            spec.precision = Some(two_digits(&mut rest));
        }
        if rest.len() == 1 {
            Ok((spec, size))
        } else {
            Err(refused("invalid conversion specification: '", written, "'"))
        }
    }

    /// Whether anything stands between the `%` and the letter.
    #[inline]
    pub fn is_modified(self) -> bool {
        self.width > 0 || self.precision.is_some() || self.left || self.positive.is_some()
    }

    #[inline]
    pub fn sign(self, negative: bool) -> Option<u8> {
        if negative { Some(b'-') } else { self.positive }
    }

    /// Brings the field that begins at `start` up to the width.
    #[inline]
    pub fn pad_with_spaces(self, out: &mut Vec<u8>, start: usize) {
        decimal::pad(out, start + self.width, if self.left { out.len() } else { start }, b' ');
    }
}

#[inline]
fn two_digits(text: &mut &[u8]) -> usize {
    let (number, rest) = match **text {
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', ref rest @ ..] => ((tens - b'0') * 10 + (units - b'0'), rest),
        [units @ b'0'..=b'9', ref rest @ ..] => (units - b'0', rest),
        ref rest => (0, rest),
    };
    *text = rest;
    number.into()
}

#[cold]
fn refused(before: &str, written: &[u8], after: &str) -> Error {
    Error::new(format!("{before}{}{after}", String::from_utf8_lossy(written)))
}
