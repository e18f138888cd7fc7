//! Screenshots, and a GIF of the last seconds.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::Context;
use prometeu_gfx::Color;
use prometeu_machine::{HEIGHT, TICKS_PER_SECOND, WIDTH};

use super::emulation::Mailbox;
use super::folders;

const GIF_SECONDS: usize = 10;
/// Browsers slow down a GIF of more than 50 pictures a second, so it holds every second tick.
const TICKS_PER_SHOT: usize = 2;
/// Files are this many times the picture's size, because most viewers blur what they enlarge.
const SCALE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    Screenshot,
    Gif,
}

/// Keeps the last pictures, and writes files away from the emulation thread.
pub struct Camera {
    name: String,
    shots: VecDeque<Arc<[u16]>>,
    ticks: usize,
    mailbox: Mailbox,
    writers: Vec<thread::JoinHandle<()>>,
}

impl Camera {
    pub fn new(title: &str, mailbox: Mailbox) -> Self {
        let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name = words.join("-").to_lowercase().chars().take(40).collect();
        Self { name, shots: VecDeque::new(), ticks: 0, mailbox, writers: Vec::new() }
    }

    /// Takes in what was shown for one sixtieth of a second.
    pub fn film(&mut self, picture: &[u16]) {
        if self.ticks.is_multiple_of(TICKS_PER_SHOT) {
            if self.shots.len() * TICKS_PER_SHOT == GIF_SECONDS * TICKS_PER_SECOND as usize {
                self.shots.pop_front();
            }
            let same = self.shots.back().filter(|last| ***last == *picture).cloned();
            self.shots.push_back(same.unwrap_or_else(|| picture.into()));
        }
        self.ticks += 1;
    }

    pub fn save(&mut self, capture: Capture, picture: &[u16]) {
        let (name, mailbox, picture) = (self.name.clone(), self.mailbox.clone(), Arc::<[u16]>::from(picture));
        let mut shots = Vec::from(self.shots.clone());
        shots.extend(shots.is_empty().then(|| picture.clone()));
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(thread::spawn(move || {
            let saved = match capture {
                Capture::Screenshot => write_new(&name, "png", |file| write_png(file, &picture)),
                Capture::Gif => write_new(&name, "gif", |file| write_gif(file, &shots)),
            };
            mailbox.notice(match saved {
                Ok(path) => format!("Saved {}", path.display()),
                Err(error) => format!("Not saved: {error:#}"),
            });
        }));
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        self.writers.drain(..).for_each(|writer| _ = writer.join());
    }
}

/// Writes the first of `name-001`, `name-002`… that is not there yet.
fn write_new(
    name: &str,
    extension: &str,
    write: impl FnOnce(&mut BufWriter<File>) -> anyhow::Result<()>,
) -> anyhow::Result<PathBuf> {
    let folder = folders::captures()?;
    fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    let mut number = 0;
    let (path, file) = loop {
        number += 1;
        let path = folder.join(format!("{name}-{number:03}.{extension}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => break (path.clone(), created.with_context(|| path.display().to_string())?),
        }
    };
    let mut file = BufWriter::new(file);
    let written = write(&mut file).and_then(|()| Ok(file.flush()?));
    written.inspect_err(|_| _ = fs::remove_file(&path)).with_context(|| path.display().to_string())?;
    Ok(path)
}

/// The red, green and blue of an RGB565 pixel.
pub fn rgb(pixel: u16) -> [u8; 3] {
    let [_, red, green, blue] = Color(pixel).to_rgb().to_be_bytes();
    [red, green, blue]
}

fn enlarge<T: Copy>(pixels: &[T], width: usize) -> Vec<T> {
    pixels.chunks(width).flat_map(|row| [row; SCALE]).flatten().flat_map(|&pixel| [pixel; SCALE]).collect()
}

fn write_png(file: impl Write, picture: &[u16]) -> anyhow::Result<()> {
    let mut encoder = png::Encoder::new(file, (WIDTH * SCALE) as u32, (HEIGHT * SCALE) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&enlarge(picture, WIDTH).into_iter().flat_map(rgb).collect::<Vec<_>>())?;
    Ok(writer.finish()?)
}

/// Encodes pictures that were taken on every second tick.
pub fn write_gif(file: impl Write, shots: &[Arc<[u16]>]) -> anyhow::Result<()> {
    let mut encoder = gif::Encoder::new(file, (WIDTH * SCALE) as u16, (HEIGHT * SCALE) as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Delays are whole hundredths of a second. Rounding the running time, and not each delay, keeps the speed true.
    let hundredths = |shot: usize| shot * TICKS_PER_SHOT * 100 / TICKS_PER_SECOND as usize;
    let (mut shown, mut previous) = (0, None::<&[u16]>);
    for still in shots.chunk_by(|a, b| a == b) {
        let picture = &*still[0];
        let changed = |y: &usize| previous.is_none_or(|old| old[y * WIDTH..][..WIDTH] != picture[y * WIDTH..][..WIDTH]);
        let (top, bottom) = ((0..HEIGHT).find(changed).unwrap_or(0), (0..HEIGHT).rfind(changed).unwrap_or(0) + 1);
        let bytes: Vec<u8> = picture[top * WIDTH..bottom * WIDTH].iter().copied().flat_map(rgb).collect();
        let small = gif::Frame::from_rgb_speed(WIDTH as u16, (bottom - top) as u16, &bytes, 10);
        encoder.write_frame(&gif::Frame {
            top: (top * SCALE) as u16,
            width: small.width * SCALE as u16,
            height: small.height * SCALE as u16,
            delay: (hundredths(shown + still.len()) - hundredths(shown)) as u16,
            dispose: gif::DisposalMethod::Keep,
            buffer: Cow::Owned(enlarge(&small.buffer, WIDTH)),
            ..small
        })?;
        (shown, previous) = (shown + still.len(), Some(picture));
    }
    encoder.into_inner()?;
    Ok(())
}
