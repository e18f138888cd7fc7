//! A sound card: ALSA writes to a small pipe, which is emptied in real time.

use std::fs::File;
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::{CWD, Mode, mkfifoat};

use crate::sandbox::Sandbox;

pub const RATE: usize = 48_000;
const FRAMES_PER_READ: usize = 240;

/// What has been played so far, as left and right samples.
pub type Recording = Arc<Mutex<Vec<[i16; 2]>>>;

/// Makes the card the sandbox's default device.
pub fn plug_in(sandbox: &Sandbox) -> Recording {
    let pipe = sandbox.path("speaker");
    mkfifoat(CWD, &pipe, Mode::RWXU).unwrap();
    let file = format!("type file; slave.pcm {{ type null }}; file {pipe:?}; format raw");
    let slave = format!("pcm {{ {file} }}; format S16_LE; rate {RATE}; channels 2");
    sandbox.write("alsa.conf", format!("pcm.!default {{ type plug; slave {{ {slave} }} }}"));

    let recording = Recording::default();
    let kept = Arc::downgrade(&recording);
    thread::spawn(move || {
        // The device may be opened and closed several times before it plays.
        while let Ok(mut card) = File::open(&pipe) {
            _ = rustix::pipe::fcntl_setpipe_size(&card, 4096);
            let (mut due, mut bytes) = (Instant::now(), [0; 4 * FRAMES_PER_READ]);
            while let (Ok(()), Some(recording)) = (card.read_exact(&mut bytes), kept.upgrade()) {
                let frames = bytes.chunks(4).map(|b| [[b[0], b[1]], [b[2], b[3]]].map(i16::from_le_bytes));
                recording.lock().unwrap().extend(frames);
                due += Duration::from_secs(1) * FRAMES_PER_READ as u32 / RATE as u32;
                thread::sleep(due.saturating_duration_since(Instant::now()));
            }
        }
    });
    recording
}
