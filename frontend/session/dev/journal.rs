//! The developer's log: prints, notices, errors and the prompt's lines, in the order in which they came.

use std::collections::VecDeque;
use std::sync::Arc;

const MAX_LINES: usize = 1000;
const MAX_LINE_CHARS: usize = 400;

/// Who says a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The cart.
    Print,
    /// The console.
    Notice,
    /// The console, of something that went wrong.
    Error,
    /// The developer, at the prompt.
    Question,
    /// The prompt.
    Answer,
}

/// A line of the log.
#[derive(Clone, Debug)]
pub struct Line {
    /// Who says it.
    pub tone: Tone,
    /// What is said.
    pub text: Arc<str>,
}

/// The last lines. A clone shares them.
#[derive(Clone, Default)]
pub struct Journal {
    lines: Arc<VecDeque<Line>>,
    is_kept: bool,
}

impl Journal {
    pub(in crate::session) fn new(is_kept: bool) -> Self {
        Self { lines: Arc::default(), is_kept }
    }

    /// The lines, oldest first.
    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }

    pub(in crate::session) fn add(&mut self, tone: Tone, text: &str) {
        if !self.is_kept {
            return;
        }
        let lines = Arc::make_mut(&mut self.lines);
        for line in text.split('\n') {
            if lines.len() == MAX_LINES {
                lines.pop_front();
            }
            lines.push_back(Line { tone, text: line.chars().take(MAX_LINE_CHARS).collect::<String>().into() });
        }
    }
}
