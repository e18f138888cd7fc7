//! What symphonia does not tell about a file: the name of a format that it cannot read, and a WAV's loop.

use std::ops::Range;

use prometeu_cart::Diagnostic;

/// More chunks than any real WAV has.
const MAX_CHUNKS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Wav,
    Ogg,
}

impl Container {
    /// Goes by the contents, whatever the file is called.
    pub fn of(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let start = &bytes[..bytes.len().min(512)];
        let has = |mark: &[u8]| start.windows(mark.len()).any(|window| window == mark);
        let format = match start {
            [b'R', b'I', b'F', b'F', ..] if has(b"WAVE") => match wav_encoding(bytes) {
                Some(encoding) => format!("WAV with {encoding}"),
                None => return Ok(Self::Wav),
            },
            [b'O', b'g', b'g', b'S', ..] if has(b"OpusHead") => "Ogg Opus".into(),
            [b'O', b'g', b'g', b'S', ..] if has(b"\x7fFLAC") => "Ogg FLAC".into(),
            [b'O', b'g', b'g', b'S', ..] if has(b"Speex") => "Ogg Speex".into(),
            [b'O', b'g', b'g', b'S', ..] => return Ok(Self::Ogg),
            [b'R', b'I', b'F', b'X', ..] => "big-endian WAV (RIFX)".into(),
            [b'R', b'F', b'6', b'4', ..] => "64-bit WAV (RF64)".into(),
            [b'f', b'L', b'a', b'C', ..] => "FLAC".into(),
            [b'F', b'O', b'R', b'M', ..] => "AIFF".into(),
            [b'M', b'T', b'h', b'd', ..] => "MIDI".into(),
            [b'I', b'D', b'3', ..] | [0xff, 0xe2..=0xfb, ..] => "MP3".into(),
            [] => return Err(Diagnostic::new("the file is empty")),
            _ => return Err(Diagnostic::new("this is not a WAV, Ogg Vorbis or .tune file")),
        };
        Err(Diagnostic::new(format!("{format} is not supported")).with_help("export it as PCM WAV or Ogg Vorbis"))
    }
}

/// The name of a WAV's encoding if it is not PCM, floating point, A-law, µ-law or ADPCM.
fn wav_encoding(wav: &[u8]) -> Option<String> {
    Some(match u16::from_le_bytes(*chunk(wav, b"fmt ")?.first_chunk()?) {
        0x01..=0x03 | 0x06 | 0x07 | 0x11 | 0xfffe => return None,
        0x22 => "TrueSpeech compression".into(),
        0x31 => "GSM 6.10 compression".into(),
        0x50 | 0x55 => "MP3 compression".into(),
        tag => format!("encoding {tag:#06x}"),
    })
}

/// The frames of the first loop in a WAV's sampler chunk.
pub(super) fn wav_loop(wav: &[u8]) -> Option<Range<i64>> {
    let (words, _) = chunk(wav, b"smpl")?.as_chunks();
    let word = |index: usize| words.get(index).map(|&word| i64::from(u32::from_le_bytes(word)));
    let (loops, first, last) = (word(7)?, word(11)?, word(12)?);
    (loops > 0).then_some(first..last + 1)
}

fn chunk<'a>(wav: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = wav.get(12..)?;
    for _ in 0..MAX_CHUNKS {
        let (name, after_name) = rest.split_first_chunk()?;
        let (size, body) = after_name.split_first_chunk()?;
        let size = u32::from_le_bytes(*size) as usize;
        if name == wanted {
            return body.get(..size);
        }
        rest = body.get(size.checked_next_multiple_of(2)?..)?;
    }
    None
}
