//! The encodings of a tile layer's cells.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use prometeu_cart::Diagnostic;
use ruzstd::decoding::StreamingDecoder;

use crate::Result;
use crate::cells::Cell;
use crate::cost::{self, Work};
use crate::geometry::Rect;

/// A whole layer, or one chunk of an infinite map's.
pub(super) struct Patch {
    pub bounds: Rect,
    pub cells: Vec<Cell>,
}

impl Patch {
    pub fn count(&self) -> usize {
        (self.bounds.width() * self.bounds.height()) as usize
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    /// Also stands for plain XML, whose cells are elements and not text.
    #[default]
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

fn damaged(error: impl Display) -> Diagnostic {
    Diagnostic::new(format!("the layer's cells are damaged: {error}"))
}

impl Encoding {
    pub fn named(encoding: Option<String>, compression: Option<String>) -> Result<Self> {
        Ok(match (encoding.as_deref().unwrap_or("csv"), compression.as_deref().unwrap_or("")) {
            ("csv", "") => Self::Csv,
            ("base64", "") => Self::Base64,
            ("base64", "zlib") => Self::Zlib,
            ("base64", "gzip") => Self::Gzip,
            ("base64", "zstd") => Self::Zstd,
            (encoding, compression) => {
                let name = format!("{encoding} {compression}");
                return Err(Diagnostic::new(format!("the layer format \"{}\" is not supported", name.trim())));
            }
        })
    }

    pub fn setup_work(self) -> Work {
        if matches!(self, Self::Csv | Self::Base64) { 0 } else { cost::OPENED_FILE }
    }

    /// Reads the cells, and stops soon after the `expected` number.
    pub fn decode(self, text: &[u8], expected: usize) -> Result<Vec<Cell>> {
        if self == Self::Csv {
            let text = str::from_utf8(text).map_err(damaged)?;
            let cell = |field: &str| {
                field.trim().parse().map(Cell).map_err(|_| damaged(format!("{:.20?} is no tile", field.trim())))
            };
            return text.split_terminator(',').take(expected + 1).map(cell).collect();
        }
        let letters: Vec<u8> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed = BASE64_STANDARD.decode(letters).map_err(damaged)?;
        let stream: Box<dyn Read> = match self {
            Self::Zlib => Box::new(ZlibDecoder::new(&packed[..])),
            Self::Gzip => Box::new(GzDecoder::new(&packed[..])),
            Self::Zstd => Box::new(StreamingDecoder::new(&packed[..]).map_err(damaged)?),
            Self::Csv | Self::Base64 => Box::new(&packed[..]),
        };
        let mut bytes = Vec::new();
        stream.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| Cell(u32::from_le_bytes(word))).collect())
    }
}
