//! The file of `--record`. Whole lines are added as they happen, so a crash loses nothing that was played.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use prometeu_machine::Tick;
use prometeu_machine::input::Script;

use super::files::cannot_write;
use super::past::{DIGEST_FRAMES, Past};

pub(super) struct Recorder {
    path: PathBuf,
    file: File,
    /// The frame of each write, and the length of the file after it.
    writes: Vec<(u64, u64)>,
}

impl Recorder {
    pub fn create(path: &Path, log: &Script) -> anyhow::Result<Self> {
        let file = File::create(path).with_context(|| cannot_write(path))?;
        let mut recorder = Self { path: path.into(), file, writes: Vec::new() };
        recorder.append(log, log.last_frame, &log.to_string())?;
        Ok(recorder)
    }

    /// Adds a tick that `log` does not hold yet.
    pub fn add(&mut self, tick: &Tick, log: &Script) -> anyhow::Result<()> {
        let mut lines = String::new();
        if let Some((frame, input)) = &tick.latched {
            Script::write_change(&mut lines, *frame, &log.timeline.at(*frame), input)?;
        }
        let is_due = |frame: u64| frame > 0 && frame.is_multiple_of(DIGEST_FRAMES);
        if let Some(ledger) = tick.ledger.as_ref().filter(|ledger| is_due(ledger.frame)) {
            Script::write_digest(&mut lines, ledger.frame, ledger.digest)?;
        }
        self.append(log, tick.latched.map_or(log.last_frame, |(frame, _)| frame), &lines)
    }

    /// Ends the recording with the last digest and, after a fault, with the frame that leads to it.
    pub fn close(mut self, past: &Past) -> anyhow::Result<PathBuf> {
        let (log, mut lines) = (&past.log, String::new());
        if !past.frame.is_multiple_of(DIGEST_FRAMES) {
            Script::write_digest(&mut lines, past.frame, past.digest)?;
        }
        if log.last_frame > past.frame {
            lines += &format!("{} p1 {}\n", log.last_frame, log.timeline.at(log.last_frame).pads[0]);
        }
        self.append(log, log.last_frame, &lines)?;
        Ok(self.path)
    }

    /// Adds the lines of `frame`. The file is in order of time, so undoing a rewound stretch is cutting off its end.
    fn append(&mut self, log: &Script, frame: u64, lines: &str) -> anyhow::Result<()> {
        let mut was_rewound = false;
        while self.writes.pop_if(|(written, _)| *written > log.last_frame).is_some() {
            was_rewound = true;
        }
        let length = self.writes.last().map_or(0, |&(_, length)| length);
        self.writes.extend((!lines.is_empty()).then_some((frame, length + lines.len() as u64)));
        let mut write = || {
            if was_rewound {
                self.file.set_len(length)?;
                self.file.seek(SeekFrom::End(0))?;
            }
            self.file.write_all(lines.as_bytes())
        };
        write().with_context(|| cannot_write(&self.path))
    }
}
