//! WAV and Ogg Vorbis, through symphonia.

use std::io::{Cursor, ErrorKind};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use prometeu_cart::Diagnostic;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::default::formats::{OggReader, WavReader};

use super::container::Container;
use super::{MAX_CHANNELS, wav};
use crate::pcm::Pcm;

pub(super) const STEP_CYCLES: u64 = 10_000;
const MAX_SOUND_BYTES: u64 = 128 << 20;
const MAX_CODEBOOK_VALUES: u64 = 2 << 20;
const RATES: RangeInclusive<u32> = 1_000..=384_000;

/// Reading the headers costs this; a Vorbis decoder builds large tables from them.
pub(super) fn opening_cycles(bytes: &[u8]) -> u64 {
    (if bytes.starts_with(b"OggS") { 200_000 } else { 2_000 }) + bytes.len() as u64 / 16
}

pub(super) struct Decoder {
    container: Container,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// For each channel kept, how much of each of the file's channels it takes.
    mix: Vec<Vec<f32>>,
    looped: Option<Range<i64>>,
    packet: Vec<Vec<f32>>,
    channels: Vec<Vec<i16>>,
    /// Cycles of work done beyond the steps so far, since a packet cannot be split.
    work_ahead: u64,
}

impl Decoder {
    pub fn open(bytes: &Arc<[u8]>) -> Result<Self, Diagnostic> {
        let container = Container::of(bytes)?;
        let source: Box<dyn MediaSource> = match container {
            Container::Wav => Box::new(ReadOnlySource::new(wav::tidied(bytes)?)),
            Container::Ogg => Box::new(Cursor::new(bytes.clone())),
        };
        let stream = MediaSourceStream::new(source, Default::default());
        let mut reader: Box<dyn FormatReader> = match container {
            Container::Wav => Box::new(WavReader::try_new(stream, Default::default()).map_err(unreadable)?),
            Container::Ogg => Box::new(OggReader::try_new(stream, Default::default()).map_err(unreadable)?),
        };
        let looped = if container == Container::Wav { wav::sampler_loop(bytes) } else { tagged_loop(&mut *reader) };
        let no_sound = || Diagnostic::new("the file holds no Vorbis or WAV sound");
        let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(no_sound)?;
        let rate = parameters.sample_rate.unwrap_or(0);
        if !RATES.contains(&rate) {
            let (low, high) = RATES.into_inner();
            return Err(Diagnostic::new(format!("the sample rate of {rate} Hz is outside {low} to {high} Hz")));
        }
        let mix = downmix(parameters.channels.as_ref().ok_or_else(no_sound)?)?;
        let frames = track.num_frames.unwrap_or(0);
        check_size(frames, mix.len())?;
        if container == Container::Ogg
            && codebook_values(parameters.extra_data.as_deref().unwrap_or_default()) > MAX_CODEBOOK_VALUES
        {
            return Err(unreadable(Error::Unsupported("Vorbis codebooks far larger than any encoder's")));
        }
        let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
        let (codec, track) = (codec.map_err(unreadable)?, track.id);
        let channels = mix.iter().map(|_| Vec::with_capacity(frames as usize)).collect();
        Ok(Self { container, reader, codec, track, rate, mix, looped, packet: Vec::new(), channels, work_ahead: 0 })
    }

    /// Does [`STEP_CYCLES`] of decoding, and tells whether there is more.
    pub fn step(&mut self) -> Result<bool, Diagnostic> {
        while self.work_ahead < STEP_CYCLES {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => return Ok(false),
                // Some encoders never mark the last page. Other players play what is there.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof && self.may_end_early() => {
                    return Ok(false);
                }
                Err(error) => return Err(unreadable(error)),
            };
            self.work_ahead += 100 + packet.data.len() as u64 / 4;
            if packet.track_id == self.track {
                self.codec.decode(&packet).map_err(unreadable)?.copy_to_vecs_planar(&mut self.packet);
                let frames = self.packet[0].len().max(packet.block_dur().get() as usize);
                let samples = (frames * self.packet.len()) as u64;
                self.work_ahead += if self.container == Container::Ogg { 2 * samples } else { samples / 2 };
                self.keep_packet()?;
            }
        }
        self.work_ahead -= STEP_CYCLES;
        Ok(true)
    }

    fn may_end_early(&self) -> bool {
        !self.channels[0].is_empty()
    }

    fn keep_packet(&mut self) -> Result<(), Diagnostic> {
        let frames = self.packet[0].len();
        check_size((self.channels[0].len() + frames) as u64, self.channels.len())?;
        for (channel, shares) in self.channels.iter_mut().zip(&self.mix) {
            let mut sum = vec![0.0; frames];
            for (source, &share) in self.packet.iter().zip(shares).filter(|&(_, &share)| share > 0.0) {
                sum.iter_mut().zip(source).for_each(|(sum, sample)| *sum += sample * share);
            }
            channel.extend(sum.iter().map(|sample: &f32| (sample * 32768.0 + 0.5_f32.copysign(*sample)) as i16));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Pcm, Diagnostic> {
        if self.channels[0].is_empty() {
            return Err(Diagnostic::new("the file holds no samples"));
        }
        self.channels.iter_mut().for_each(Vec::shrink_to_fit);
        Ok(Pcm::new(self.rate, self.channels, self.looped))
    }
}

fn check_size(frames: u64, channels: usize) -> Result<(), Diagnostic> {
    if frames.saturating_mul(2 * channels as u64) > MAX_SOUND_BYTES {
        return Err(Diagnostic::new(format!("the sound takes more than {} MiB when decoded", MAX_SOUND_BYTES >> 20))
            .with_help("that is 11 minutes of 48 kHz stereo; shorten it, or use mono or a lower sample rate"));
    }
    Ok(())
}

/// At least as many values as the codebooks in a Vorbis header unpack to. A few bytes can describe gigabytes of them,
/// and symphonia only limits each book. Books start at any bit, with a mark, their dimensions and their entries.
fn codebook_values(header: &[u8]) -> u64 {
    let starts = header.windows(9).flat_map(|bytes| {
        let bits = bytes.iter().rev().fold(0, |bits: u128, &byte| bits << 8 | u128::from(byte));
        (0..8).map(move |shift| (bits >> shift) as u64)
    });
    let books = starts.filter(|bits| bits & 0xff_ffff == 0x56_4342).map(|bits| (bits >> 24 & 0xffff, bits >> 40));
    books.filter(|&(dimensions, _)| dimensions <= 32).map(|(dimensions, entries)| dimensions * entries).sum()
}

/// Mono and stereo stay as they are. Surround sound is folded into stereo that cannot clip.
fn downmix(channels: &Channels) -> Result<Vec<Vec<f32>>, Diagnostic> {
    let left = Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER;
    let right = Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER;
    let share = |position: Position, own: Position| match position {
        Position::LFE1 => 0.0,
        _ if own.contains(position) => 1.0,
        _ if (left | right).contains(position) => 0.0,
        _ => std::f32::consts::FRAC_1_SQRT_2,
    };
    match (channels.count(), channels) {
        (1, _) => Ok(vec![vec![1.0]]),
        (2, _) => Ok(vec![vec![1.0, 0.0], vec![0.0, 1.0]]),
        (3..=MAX_CHANNELS, Channels::Positioned(positions)) => {
            let side = |own| {
                let total: f32 = positions.iter().map(|position| share(position, own)).sum();
                positions.iter().map(|position| share(position, own) / total.max(1.0)).collect()
            };
            Ok(vec![side(left), side(right)])
        }
        (count, _) => Err(Diagnostic::new(format!("a sound of {count} channels in this layout is not supported"))
            .with_help(format!("export it as mono, stereo or surround of up to {MAX_CHANNELS} channels"))),
    }
}

/// The loop that the LOOPSTART and LOOPLENGTH or LOOPEND comments give, in frames.
fn tagged_loop(reader: &mut dyn FormatReader) -> Option<Range<i64>> {
    let mut metadata = reader.metadata();
    let revision = metadata.skip_to_latest()?;
    let tags =
        || revision.per_track.iter().map(|track| &track.metadata).chain([&revision.media]).flat_map(|all| &all.tags);
    let number = |key: &str| {
        let tag = tags().find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(key))?;
        tag.raw.value.to_string().trim().parse::<u32>().ok().map(i64::from)
    };
    let start = number("LOOPSTART")?;
    Some(start..number("LOOPLENGTH").map(|length| start + length).or(number("LOOPEND")).unwrap_or(i64::MAX))
}

fn unreadable(error: Error) -> Diagnostic {
    let cause = match error {
        Error::Unsupported(feature) => format!("the file uses what is not supported ({feature})"),
        Error::ResetRequired => "chained Ogg streams are not supported".into(),
        Error::IoError(_) => "the file is cut short".into(),
        other => format!("the file is damaged ({other})"),
    };
    Diagnostic::new(cause).with_help("export it again as PCM WAV or Ogg Vorbis")
}
