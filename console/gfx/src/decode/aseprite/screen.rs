//! A first pass over an Aseprite file.

use super::damaged;
use crate::cost::{self, Work};
use crate::decode::admit;
use crate::{Result, limits};

/// Walks the frames and chunks, whose sizes and layer numbers the library trusts, and hides the chunks not needed.
pub(super) fn screened(bytes: &[u8], owed: &mut Work) -> Result<Vec<u8>> {
    const HEADER: usize = 128;
    const FRAME_HEADER: usize = 16;
    const CHUNK_HEADER: usize = 6;
    let number = |at: usize, length: usize| {
        let field = bytes.get(at..at + length).ok_or_else(damaged)?;
        Ok(field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
    };
    let end_of = |at: usize, least: usize, outer_end: usize| {
        Some(at.saturating_add(number(at, 4)?)).filter(|end| (at + least..=outer_end).contains(end)).ok_or_else(damaged)
    };
    let (mut screened, mut frame, mut layers, frames) = (bytes.to_vec(), HEADER, 0, number(6, 2)?);
    admit(number(8, 2)?, number(10, 2)?, frames, owed)?;
    for _ in 0..frames {
        let (mut chunk, frame_end) = (frame + FRAME_HEADER, end_of(frame, FRAME_HEADER, bytes.len())?);
        // As the library does, this goes by the frame's count of chunks: the long one, or else the old short one.
        let chunks = Some(number(frame + 12, 4)?).filter(|&count| count > 0).unwrap_or(number(frame + 6, 2)?);
        for _ in 0..chunks {
            match number(chunk + 4, 2)? {
                0x2004 => layers += 1,
                0x2005 if number(chunk + CHUNK_HEADER, 2)? >= layers => return Err(damaged()),
                // Cels, the three kinds of palette, tags, slices and tilesets.
                0x2005 | 0x0004 | 0x0011 | 0x2019 | 0x2018 | 0x2022 | 0x2023 => {}
                _ => screened[chunk + 4..chunk + CHUNK_HEADER].fill(0xFF),
            }
            chunk = end_of(chunk, CHUNK_HEADER, frame_end)?;
        }
        frame = frame_end;
    }
    limits::check("layers", layers, limits::LAYERS)?;
    limits::check("layers times frames", layers * frames, 16 * limits::FRAMES)?;
    *owed += (layers * frames) as Work * 4 * cost::CYCLE;
    screened.truncate(frame);
    Ok(screened)
}
