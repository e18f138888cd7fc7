//! The notes of a track or a pattern.

use prometeu_cart::Diagnostic;

use crate::Tune;
use crate::synth::Drum;

/// Time is counted in parts that every note length is a whole number of.
pub(super) const QUARTER: u32 = 96;
const MAX_CHORD: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub line: u32,
    /// The time that passes after it: 0 for all of a chord but its last note.
    pub advance: u32,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Strike { tone: Tone, length: u32, velocity: f32, slides: bool },
    Rest,
    Tie,
    Bar,
    Instrument(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Tone {
    /// In semitones, with a4 at 69.
    Pitch(i32),
    Drum(Drum),
}

/// How many words a tune has used of its limit.
#[derive(Default)]
pub(super) struct WordCount(pub usize);

impl WordCount {
    pub fn add(&mut self, words: usize) -> Result<(), Diagnostic> {
        self.0 = self.0.saturating_add(words);
        if self.0 > Tune::MAX_WORDS {
            return Err(Diagnostic::new(format!("the tune has more than {} notes when written out", Tune::MAX_WORDS)));
        }
        Ok(())
    }
}

/// Words being collected, with the octave and length that the next note takes if it gives none.
pub(super) struct Phrase {
    words: Vec<Word>,
    /// Where each unclosed bracket began, and its line.
    brackets: Vec<(usize, u32)>,
    octave: i32,
    length: u32,
}

impl Default for Phrase {
    fn default() -> Self {
        Self { words: Vec::new(), brackets: Vec::new(), octave: 4, length: QUARTER }
    }
}

impl Phrase {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn push(&mut self, kind: Kind, advance: u32, line: u32, count: &mut WordCount) -> Result<(), Diagnostic> {
        count.add(1).map(|()| self.words.push(Word { line, advance, kind }))
    }

    /// Reads a note, chord, rest, tie, bracket or bar line.
    pub fn read(&mut self, text: &str, line: u32, count: &mut WordCount) -> Result<(), Diagnostic> {
        match text {
            "|" => self.push(Kind::Bar, 0, line, count),
            "(" => count.add(1).map(|()| self.brackets.push((self.words.len(), line))),
            _ if text.starts_with(')') => self.repeat(&text[1..], count),
            _ => self.read_timed(text, line, count),
        }
    }

    fn repeat(&mut self, times: &str, count: &mut WordCount) -> Result<(), Diagnostic> {
        let (start, _) = self.brackets.pop().ok_or_else(|| Diagnostic::new("this ) closes no ("))?;
        let times = times.strip_prefix('x').and_then(|times| times.parse().ok()).filter(|&times: &usize| times > 0);
        let times = times.ok_or_else(|| Diagnostic::new("a repeat needs its count").with_help("write (c d e)x4"))?;
        let part = start..self.words.len();
        count.add(part.len().max(1).saturating_mul(times - 1))?;
        (1..times).for_each(|_| self.words.extend_from_within(part.clone()));
        Ok(())
    }

    /// Appends a pattern's words, moved by `semitones`.
    pub fn insert(&mut self, pattern: &[Word], semitones: i8, count: &mut WordCount) -> Result<(), Diagnostic> {
        count.add(pattern.len())?;
        self.words.extend(pattern.iter().copied().map(|mut word| {
            if let Kind::Strike { tone: Tone::Pitch(pitch), .. } = &mut word.kind {
                *pitch += i32::from(semitones);
            }
            word
        }));
        Ok(())
    }

    fn read_timed(&mut self, text: &str, line: u32, count: &mut WordCount) -> Result<(), Diagnostic> {
        const MARKS: [char; 2] = ['!', '?'];
        let velocity = if text.contains('!') {
            1.35
        } else if text.contains('?') {
            0.55
        } else {
            1.0
        };
        let (name, length) = text.split_once(':').map_or((text, None), |(name, length)| (name, Some(length)));
        if let Some(length) = length {
            self.length = read_length(length.trim_end_matches(MARKS))?;
        }
        let (name, length) = (name.trim_end_matches(MARKS), self.length);
        match name {
            "r" => return self.push(Kind::Rest, length, line, count),
            "-" => return self.push(Kind::Tie, length, line, count),
            _ => {}
        }
        let (chord, slides) = name.strip_prefix('~').map_or((name, false), |chord| (chord, true));
        let size = chord.split('+').count();
        if size > MAX_CHORD {
            return Err(Diagnostic::new(format!("a chord has at most {MAX_CHORD} notes")));
        }
        for (index, name) in chord.split('+').enumerate() {
            let tone = self.read_pitch(name).map(Tone::Pitch).or_else(|| Drum::named(name).map(Tone::Drum));
            let tone = tone.ok_or_else(|| {
                Diagnostic::new(format!("\"{name:.40}\" is not a note or a drum"))
                    .with_help("notes are written like c4, f#3:8 or bb5:2., with spaces between them")
                    .suggesting(name, Drum::names().chain(super::score::KEYWORDS))
            })?;
            let advance = if index + 1 == size { length } else { 0 };
            self.push(Kind::Strike { tone, length, velocity, slides }, advance, line, count)?;
        }
        Ok(())
    }

    fn read_pitch(&mut self, name: &str) -> Option<i32> {
        const STEPS_FROM_A: [i32; 7] = [9, 11, 0, 2, 4, 5, 7];
        let [letter @ b'a'..=b'g', rest @ ..] = name.as_bytes() else { return None };
        let (accidental, rest) = match rest {
            [b'#', rest @ ..] => (1, rest),
            [b'b', rest @ ..] => (-1, rest),
            _ => (0, rest),
        };
        match rest {
            [octave @ b'0'..=b'9'] => self.octave = i32::from(octave - b'0'),
            [] => {}
            _ => return None,
        }
        Some(12 * (self.octave + 1) + STEPS_FROM_A[usize::from(letter - b'a')] + accidental)
    }

    pub fn finish(self) -> Result<Vec<Word>, Diagnostic> {
        match self.brackets.last() {
            Some(&(_, line)) => Err(Diagnostic::new("this ( is never closed").at_line(line)),
            None => Ok(self.words),
        }
    }
}

fn read_length(text: &str) -> Result<u32, Diagnostic> {
    let digits = text.trim_end_matches(['.', 't']);
    let (times, over) = match &text[digits.len()..] {
        "" => (1, 1),
        "." => (3, 2),
        ".." => (7, 4),
        "t" => (2, 3),
        _ => (1, 0),
    };
    let whole = 4 * QUARTER * times;
    match digits.parse::<u32>() {
        Ok(part @ 1..=64) if whole.is_multiple_of(part * over) => Ok(whole / (part * over)),
        _ => Err(Diagnostic::new(format!("\":{text:.40}\" is not a length")).with_help(
            "lengths are 1, 2, 4, 8, 16, 32 and 64, with . for dotted or t for a triplet; join others with -",
        )),
    }
}
