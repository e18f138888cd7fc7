//! Prints on standard output and diagnostics on standard error, in the order in which they happened.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

use super::{Journal, Mode, Tone};

/// How long a run at full speed may keep its prints back.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
/// The most messages that wait for a window to take them.
const MAX_MESSAGES: usize = 256;

/// A line for the screen. The session has already written it to the terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The cart printed this.
    Print(String),
    /// The console has this to say.
    Notice(String),
}

pub(super) struct Terminal {
    mode: Mode,
    stdout: BufWriter<Stdout>,
    is_terminal: bool,
    flushed: Instant,
    pub messages: VecDeque<Message>,
    pub journal: Journal,
}

impl Terminal {
    pub fn new(mode: Mode, keeps_journal: bool) -> Self {
        let stdout = io::stdout();
        let is_terminal = stdout.is_terminal();
        Self {
            mode,
            stdout: BufWriter::new(stdout),
            is_terminal,
            flushed: Instant::now(),
            messages: Default::default(),
            journal: Journal::new(keeps_journal),
        }
    }

    pub fn print(&mut self, line: String) -> io::Result<()> {
        writeln!(self.stdout, "{}", if self.is_terminal { printable(&line) } else { Cow::from(&line) })?;
        self.journal.add(Tone::Print, &line);
        self.keep(Message::Print(line));
        Ok(())
    }

    pub fn notice(&mut self, text: String) {
        self.diagnose("notice", &text);
        self.keep(Message::Notice(text));
    }

    pub fn diagnose(&mut self, level: &str, text: &str) {
        self.journal.add(if level == "error" { Tone::Error } else { Tone::Notice }, text);
        let _ = self.flush();
        crate::cli::say(&format!("{level}: {text}"));
    }

    pub fn end_tick(&mut self) -> io::Result<()> {
        let is_due = || self.mode == Mode::Window || self.flushed.elapsed() >= FLUSH_INTERVAL;
        if !self.stdout.buffer().is_empty() && is_due() { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.stdout.flush()
    }

    fn keep(&mut self, message: Message) {
        if self.mode == Mode::Window {
            if self.messages.len() == MAX_MESSAGES {
                self.messages.pop_front();
            }
            self.messages.push_back(message);
        }
    }
}

/// A cart's text without the control characters with which it could command a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    if text.contains(is_command) { text.replace(is_command, "\u{fffd}").into() } else { text.into() }
}
