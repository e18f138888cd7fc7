//! Tells what a file is from its first bytes, so that a format that cannot be read is refused by name.

use prometeu_cart::Diagnostic;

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
            [b'R', b'I', b'F', b'F', ..] if has(b"WAVE") => match super::wav::unsupported_feature(bytes) {
                Some(feature) => format!("WAV with {feature}"),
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
        Err(Diagnostic::new(format!("{format} is not supported"))
            .with_help("export it as mono or stereo PCM WAV, or Ogg Vorbis"))
    }
}
