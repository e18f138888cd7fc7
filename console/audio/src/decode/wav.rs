//! The chunks of a WAV, as far as symphonia does not read them or is stricter than the programs that write them.

use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use prometeu_cart::Diagnostic;

use super::MAX_CHANNELS;

/// More chunks than any real WAV has.
const MAX_CHUNKS: usize = 256;
const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

/// The start of the format chunk.
struct Format {
    encoding: u16,
    channels: u16,
    /// The bits that a sample takes up, which may be more than it uses.
    stored_bits: u32,
}

impl Format {
    fn of(wav: &[u8]) -> Option<Self> {
        let words = wav[chunk(wav, b"fmt ")?].as_chunks().0.first_chunk()?.map(u16::from_le_bytes);
        let [encoding, channels, _, _, _, _, frame_bytes, _] = words;
        Some(Self { encoding, channels, stored_bits: 8 * u32::from(frame_bytes / channels.max(1)) })
    }
}

pub(super) fn unsupported_feature(wav: &[u8]) -> Option<String> {
    let Format { encoding, channels, stored_bits } = Format::of(wav)?;
    Some(match encoding {
        _ if !(1..=MAX_CHANNELS).contains(&channels.into()) => format!("{channels} channels"),
        PCM if stored_bits > 32 => format!("{stored_bits}-bit integers"),
        PCM | MS_ADPCM | FLOAT | A_LAW | MU_LAW | IMA_ADPCM | EXTENSIBLE => return None,
        0x22 => "TrueSpeech compression".into(),
        0x31 => "GSM 6.10 compression".into(),
        0x50 | 0x55 => "MP3 compression".into(),
        _ => format!("encoding {encoding:#06x}"),
    })
}

/// The file with only its format and its samples, and with true lengths. Pipes, recorders and some well-known effect
/// makers write wrong ones, which other players overlook.
pub(super) fn tidied(wav: &Arc<[u8]>) -> Result<impl Read + use<>, Diagnostic> {
    let (Some(format), Some(range), Some(data)) = (Format::of(wav), chunk(wav, b"fmt "), chunk(wav, b"data")) else {
        return Err(Diagnostic::new("the file is cut short or damaged: its format or its samples are missing"));
    };
    let written = &wav[range];
    let body = match format.encoding {
        PCM | FLOAT => [&written[..14], &(format.stored_bits as u16).to_le_bytes()].concat(),
        A_LAW | MU_LAW => [&written[..16], &[0; 2]].concat(),
        _ => written[..written.len().min(1024) & !1].to_vec(),
    };
    let [body_length, data_length] = [body.len(), data.len()].map(|length| (length as u32).to_le_bytes());
    let header = [b"RIFF\xff\xff\xff\xffWAVEfmt ", &body_length[..], &body, b"data", &data_length].concat();
    let mut samples = Cursor::new(wav.clone());
    samples.set_position(data.start as u64);
    Ok(Cursor::new(header).chain(samples))
}

/// The frames of the first loop in the sampler chunk.
pub(super) fn sampler_loop(wav: &[u8]) -> Option<Range<i64>> {
    let (words, _) = wav[chunk(wav, b"smpl")?].as_chunks();
    let word = |index: usize| words.get(index).map(|&word| i64::from(u32::from_le_bytes(word)));
    let (loops, first, last) = (word(7)?, word(11)?, word(12)?);
    (loops > 0).then_some(first..last + 1)
}

/// Where a chunk's body lies, as far as the file has it.
fn chunk(wav: &[u8], wanted: &[u8; 4]) -> Option<Range<usize>> {
    let mut start = 12;
    for _ in 0..MAX_CHUNKS {
        let (name, rest) = wav.get(start..)?.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let length = rest.len().min(u32::from_le_bytes(*length) as usize);
        if name == wanted {
            return Some(start + 8..start + 8 + length);
        }
        start += 8 + length.next_multiple_of(2);
    }
    None
}
