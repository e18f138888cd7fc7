//! The picture and the sound as files.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use prometeu_machine::{HEIGHT, Picture, WIDTH};

use super::files::cannot_write;

/// A WAV file counts its bytes in 32 bits, which is enough for six hours.
const MAX_WAV_SAMPLES: u32 = 6 * 3600 * 48_000 * 2;

/// Encodes a picture as a PNG file.
pub fn png(picture: &Picture) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.to_rgb8())?;
    writer.finish()?;
    Ok(bytes)
}

/// The file of `--wav`.
pub(super) struct Wav {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl Wav {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let (sample_rate, sample_format) = (prometeu_audio::SAMPLE_RATE, hound::SampleFormat::Int);
        let spec = hound::WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format };
        Ok(Self {
            writer: hound::WavWriter::create(path, spec).with_context(|| cannot_write(path))?,
            path: path.into(),
        })
    }

    pub fn add(&mut self, samples: &[i16]) -> anyhow::Result<()> {
        ensure!(
            self.writer.len() < MAX_WAV_SAMPLES,
            "{}: a WAV file holds six hours at most",
            cannot_write(&self.path)
        );
        let mut writer = self.writer.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| writer.write_sample(sample));
        writer.flush().with_context(|| cannot_write(&self.path))
    }

    pub fn close(self) -> anyhow::Result<()> {
        self.writer.finalize().with_context(|| cannot_write(&self.path))
    }
}
