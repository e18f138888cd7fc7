//! The format strings of `string.pack`. Sizes are those of a little-endian 64-bit machine on every host.

use crate::{Error, Result};

const LARGEST_INTEGER: usize = 16;
const NATIVE_ALIGNMENT: usize = 8;
pub const LARGEST_SIZE: usize = i32::MAX as usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    /// A string of exactly the field's size.
    Fixed,
    /// A string after its length. The field's size is the length's.
    Counted,
    /// A string before a zero byte.
    Terminated,
    /// Holds no value: a byte of padding, an alignment or a setting.
    Filler,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub kind: Kind,
    pub size: usize,
    /// Bytes to leave before it.
    pub padding: usize,
}

/// A place in a format string, and the settings in force there.
pub struct Layout {
    at: usize,
    pub big_endian: bool,
    max_alignment: usize,
}

impl Layout {
    pub const START: Self = Self { at: 0, big_endian: false, max_alignment: 1 };

    /// The next field, for data that has reached `offset`.
    #[inline]
    pub fn next(&mut self, format: &[u8], offset: usize) -> Result<Option<Field>> {
        let Some(&letter) = format.get(self.at) else { return Ok(None) };
        let (kind, size) = self.option(format)?;
        let natural = match kind {
            _ if letter == b'X' => self.alignment_of_next(format)?,
            Kind::Fixed => 1,
            _ => size.max(1),
        };
        let alignment = natural.min(self.max_alignment);
        if !alignment.is_power_of_two() {
            return Err(Error::argument(1, "format asks for alignment not power of 2"));
        }
        Ok(Some(Field { kind, size, padding: offset.wrapping_neg() & (alignment - 1) }))
    }

    fn alignment_of_next(&mut self, format: &[u8]) -> Result<usize> {
        match (self.at < format.len()).then(|| self.option(format)).transpose()? {
            Some((kind, size @ 1..)) if kind != Kind::Fixed => Ok(size),
            _ => Err(Error::argument(1, "invalid next option for option 'X'")),
        }
    }

    #[inline]
    fn option(&mut self, format: &[u8]) -> Result<(Kind, usize)> {
        let letter = format[self.at];
        self.at += 1;
        let integer = if letter.is_ascii_uppercase() { Kind::Unsigned } else { Kind::Signed };
        Ok(match letter {
            b'b' | b'B' => (integer, 1),
            b'h' | b'H' => (integer, 2),
            b'i' | b'I' => (integer, self.integer_size(format, 4)?),
            b'l' | b'L' | b'j' | b'J' | b'T' => (integer, 8),
            b'f' => (Kind::Float, 4),
            b'd' | b'n' => (Kind::Float, 8),
            b's' => (Kind::Counted, self.integer_size(format, 8)?),
            b'z' => (Kind::Terminated, 0),
            b'c' => (Kind::Fixed, self.number(format).ok_or_else(|| Error::new("missing size for format option 'c'"))?),
            b'x' => (Kind::Filler, 1),
            b'X' | b' ' => (Kind::Filler, 0),
            b'<' | b'>' | b'=' => {
                self.big_endian = letter == b'>';
                (Kind::Filler, 0)
            }
            b'!' => {
                self.max_alignment = self.integer_size(format, NATIVE_ALIGNMENT)?;
                (Kind::Filler, 0)
            }
            _ => return Err(Error::new(format!("invalid format option '{}'", letter.escape_ascii()))),
        })
    }

    fn integer_size(&mut self, format: &[u8], default: usize) -> Result<usize> {
        match self.number(format).unwrap_or(default) {
            size @ 1..=LARGEST_INTEGER => Ok(size),
            size => Err(Error::new(format!("integral size ({size}) out of limits [1,{LARGEST_INTEGER}]"))),
        }
    }

    /// Reads digits for as long as one more could not make the number too large.
    fn number(&mut self, format: &[u8]) -> Option<usize> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = format.get(self.at)
            && number < Some(LARGEST_SIZE / 10)
        {
            number = Some(number.unwrap_or(0) * 10 + usize::from(digit - b'0'));
            self.at += 1;
        }
        number
    }
}
