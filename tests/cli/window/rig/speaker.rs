//! A sound card: ALSA writes to a small pipe, which is emptied in real time.

use std::fs::File;
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{CWD, Mode, mkfifoat};

use crate::sandbox::Sandbox;

pub const RATE: usize = 48_000;
/// A pipe frees its room a page at a time. With this many channels a page is 1.3 ms, and adds little latency.
const CHANNELS: usize = 32;
const PAGE_BYTES: usize = 4096;
const FRAMES_PER_PAGE: usize = PAGE_BYTES / (2 * CHANNELS);

/// What has been played so far, as left and right samples, and when each was.
pub type Recording = Arc<Mutex<Vec<(Instant, [i16; 2])>>>;

/// Makes the card the sandbox's default device.
pub fn plug_in(sandbox: &Sandbox) -> Recording {
    plug_in_drifting(sandbox, 0.0)
}

/// The same, with a clock that is fast by the share `drift`.
pub fn plug_in_drifting(sandbox: &Sandbox, drift: f64) -> Recording {
    let pipe = sandbox.path("speaker");
    mkfifoat(CWD, &pipe, Mode::RWXU).unwrap();
    let file = format!("type file; slave.pcm {{ type null }}; file {pipe:?}; format raw");
    let slave = format!("pcm {{ {file} }}; format S16_LE; rate {RATE}; channels {CHANNELS}");
    sandbox.write("alsa.conf", format!("pcm.!default {{ type plug; slave {{ {slave} }} }}"));

    let recording = Recording::default();
    let kept = Arc::downgrade(&recording);
    let length = move |frames: usize| Duration::from_secs_f64(frames as f64 / RATE as f64 / (1.0 + drift));
    thread::spawn(move || {
        // The device may be opened and closed several times before it plays.
        while let Ok(mut card) = File::open(&pipe) {
            _ = rustix::pipe::fcntl_setpipe_size(&card, PAGE_BYTES);
            let (mut due, mut bytes) = (None, [0; PAGE_BYTES]);
            while let (Ok(()), Some(recording)) = (card.read_exact(&mut bytes), kept.upgrade()) {
                let due = due.get_or_insert_with(Instant::now);
                let frames = bytes.chunks(2 * CHANNELS).map(|b| [[b[0], b[1]], [b[2], b[3]]].map(i16::from_le_bytes));
                recording.lock().unwrap().extend((0..).map(|index| *due + length(index)).zip(frames));
                *due += length(FRAMES_PER_PAGE);
                thread::sleep(due.saturating_duration_since(Instant::now()));
            }
        }
    });
    recording
}

/// Writes a stereo WAV of one second, whose samples run from -1 to 1.
pub fn write_sound(sandbox: &Sandbox, path: &str, at: impl Fn(f64) -> [f64; 2]) {
    let format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 2, sample_rate: RATE as u32, bits_per_sample: 16, sample_format: format };
    let mut wav = hound::WavWriter::create(sandbox.path(path), spec).unwrap();
    for sample in (0..RATE).flat_map(|index| at(index as f64 / RATE as f64)) {
        wav.write_sample((sample * 32767.0) as i16).unwrap();
    }
    wav.finalize().unwrap();
}
