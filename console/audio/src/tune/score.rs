//! The lines of a tune: its settings, instruments, patterns and tracks.

use std::collections::BTreeMap;

use prometeu_cart::Diagnostic;

use super::instrument::Instrument;
use super::phrase::{Kind, Phrase, Word, WordCount};
use crate::knob::{Knob, knobs, unknown};

pub(super) const KEYWORDS: [&str; 7] = ["tempo", "beats", "swing", "loop", "instrument", "pattern", "track"];
const MAX_TRACKS: usize = 12;
const MAX_INSTRUMENTS: usize = 128;
const MAX_PATTERNS: usize = 1024;

pub(super) struct Score {
    pub tempo: f32,
    pub beats: f32,
    pub swing: f32,
    pub loop_bar: f32,
    pub loop_line: u32,
    pub instruments: Vec<Instrument>,
    pub parts: Vec<Part>,
    pub count: WordCount,
    instrument_names: BTreeMap<String, usize>,
    patterns: BTreeMap<String, Vec<Word>>,
    /// What the notes being read belong to.
    open: Option<(Owner, Phrase)>,
}

const SCORE_KNOBS: &[Knob<Score>] = knobs![tempo: 20.0..=400.0, beats: 0.25..=32.0, swing: 0.0..=1.0];
const LOOP_KNOB: Knob<Score> = Knob { name: "loop", range: 1.0..=10_000.0, field: |score| &mut score.loop_bar };

/// A track as written.
pub(super) struct Part {
    pub instrument: usize,
    pub volume: f32,
    pub pan: f32,
    pub transpose: f32,
    pub gate: f32,
    pub echo: f32,
    pub delay: f32,
    pub words: Vec<Word>,
}

const PART_KNOBS: &[Knob<Part>] = knobs![
    volume: 0.0..=4.0,
    pan: -1.0..=1.0,
    transpose: -48.0..=48.0,
    gate: 0.05..=1.0,
    echo: 0.0..=1.0,
    delay: 0.05..=4.0,
];

enum Owner {
    Pattern(String),
    Track(Part),
}

impl Score {
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let built_in = Instrument::built_in();
        let mut score = Self {
            tempo: 120.0,
            beats: 4.0,
            swing: 0.0,
            loop_bar: 1.0,
            loop_line: 1,
            instruments: built_in.iter().map(|&(_, instrument)| instrument).collect(),
            parts: Vec::new(),
            count: WordCount::default(),
            instrument_names: built_in.iter().enumerate().map(|(index, &(name, _))| (name.into(), index)).collect(),
            patterns: BTreeMap::new(),
            open: None,
        };
        for (text, line) in text.lines().zip(1..) {
            let spaced = text.to_lowercase().replace('|', " | ").replace('(', " ( ").replace(')', " )");
            let words = spaced.split_whitespace().take_while(|word| !word.starts_with('#'));
            let placed = |error: Diagnostic| Diagnostic { line: error.line.or(Some(line)), ..error };
            // A keyword starts a statement anywhere, unless it is being used as a name.
            let goes_on = |last: &&str, next: &&str| !KEYWORDS.contains(next) || KEYWORDS.contains(last);
            let words = Vec::from_iter(words);
            words.chunk_by(goes_on).try_for_each(|statement| score.read_statement(statement, line)).map_err(placed)?;
        }
        score.close()?;
        Ok(score)
    }

    fn read_statement(&mut self, words: &[&str], line: u32) -> Result<(), Diagnostic> {
        if words.first().is_some_and(|word| KEYWORDS.contains(word)) {
            self.close()?;
        }
        let notes = match *words {
            ["instrument", name, base, ref settings @ ..] => return self.define_instrument(name, base, settings),
            ["pattern", name, ref notes @ ..] => self.open_pattern(name).map(|()| notes)?,
            ["track", instrument, ref notes @ ..] => self.open_track(instrument).map(|()| notes)?,
            ["loop", bar] => {
                self.loop_line = line;
                return LOOP_KNOB.set_text(self, bar);
            }
            [name, value] if let Some(knob) = Knob::find(SCORE_KNOBS, name) => return knob.set_text(self, value),
            [keyword, ..] if KEYWORDS.contains(&keyword) => {
                let rest = match keyword {
                    "instrument" => "a new name, then the instrument to start from",
                    "pattern" => "a name",
                    "track" => "an instrument",
                    _ => "one number, and nothing else",
                };
                return Err(Diagnostic::new(format!("{keyword} takes {rest}")));
            }
            _ => words,
        };
        notes.iter().try_for_each(|word| self.read_word(word, line))
    }

    fn read_word(&mut self, word: &str, line: u32) -> Result<(), Diagnostic> {
        let switch = word.strip_prefix('@').map(|name| self.instrument(name)).transpose()?;
        let Some((owner, phrase)) = &mut self.open else {
            return Err(Diagnostic::new(format!("\"{word:.40}\" is outside any track or pattern"))
                .with_help("start with a line like: track lead c4 e g")
                .suggesting(word, KEYWORDS));
        };
        if let Some(instrument) = switch {
            phrase.push(Kind::Instrument(instrument), 0, line, &mut self.count)
        } else if let Some(call) = word.strip_prefix('$') {
            let (name, shift) = call.find(['+', '-']).map_or((call, "0"), |sign| call.split_at(sign));
            let names = self.patterns.keys().map(String::as_str);
            let pattern = self.patterns.get(name).ok_or_else(|| unknown("pattern", name, names))?;
            let bad_shift = |_| Diagnostic::new(format!("\"{shift:.40}\" is not a number of semitones"));
            phrase.insert(pattern, shift.parse().map_err(bad_shift)?, &mut self.count)
        } else if word.contains('=') {
            let (Owner::Track(part), true) = (owner, phrase.is_empty()) else {
                return Err(Diagnostic::new(format!("\"{word:.40}\" must come before the notes of a track")));
            };
            let (key, value) = split_setting(word)?;
            match Knob::find(PART_KNOBS, key) {
                Some(knob) => knob.set_text(part, value),
                None => self.instruments[part.instrument].set(key, value, &Vec::from_iter(Knob::names(PART_KNOBS))),
            }
        } else {
            phrase.read(word, line, &mut self.count)
        }
    }

    fn instrument(&self, name: &str) -> Result<usize, Diagnostic> {
        let names = self.instrument_names.keys().map(String::as_str);
        self.instrument_names.get(name).copied().ok_or_else(|| unknown("instrument", name, names))
    }

    /// Adds a copy of an instrument, to be changed.
    fn copy_instrument(&mut self, name: &str) -> Result<usize, Diagnostic> {
        if self.instruments.len() == Instrument::built_in().len() + MAX_INSTRUMENTS {
            return Err(Diagnostic::new(format!("a tune has at most {MAX_INSTRUMENTS} instruments and tracks")));
        }
        self.instruments.push(self.instruments[self.instrument(name)?]);
        Ok(self.instruments.len() - 1)
    }

    fn define_instrument(&mut self, name: &str, base: &str, settings: &[&str]) -> Result<(), Diagnostic> {
        check_name(name)?;
        let index = self.copy_instrument(base)?;
        self.instrument_names.insert(name.into(), index);
        settings.iter().try_for_each(|setting| {
            let (key, value) = split_setting(setting)?;
            self.instruments[index].set(key, value, &[])
        })
    }

    fn open_pattern(&mut self, name: &str) -> Result<(), Diagnostic> {
        check_name(name)?;
        if self.patterns.contains_key(name) {
            return Err(Diagnostic::new(format!("there is already a pattern \"{name}\"")));
        }
        if self.patterns.len() == MAX_PATTERNS {
            return Err(Diagnostic::new(format!("a tune has at most {MAX_PATTERNS} patterns")));
        }
        self.open = Some((Owner::Pattern(name.into()), Phrase::default()));
        Ok(())
    }

    fn open_track(&mut self, instrument: &str) -> Result<(), Diagnostic> {
        if self.parts.len() == MAX_TRACKS {
            return Err(Diagnostic::new(format!("a tune has at most {MAX_TRACKS} tracks")));
        }
        let instrument = self.copy_instrument(instrument)?;
        let words = Vec::new();
        let part = Part { instrument, volume: 1.0, pan: 0.0, transpose: 0.0, gate: 0.9, echo: 0.0, delay: 0.75, words };
        self.open = Some((Owner::Track(part), Phrase::default()));
        Ok(())
    }

    fn close(&mut self) -> Result<(), Diagnostic> {
        match self.open.take() {
            Some((Owner::Pattern(name), phrase)) => drop(self.patterns.insert(name, phrase.finish()?)),
            Some((Owner::Track(part), phrase)) => self.parts.push(Part { words: phrase.finish()?, ..part }),
            None => {}
        }
        Ok(())
    }
}

fn split_setting(word: &str) -> Result<(&str, &str), Diagnostic> {
    word.split_once('=').filter(|(key, value)| !key.is_empty() && !value.is_empty()).ok_or_else(|| {
        Diagnostic::new(format!("\"{word:.40}\" is not a setting")).with_help("write key=value, with no spaces")
    })
}

fn check_name(name: &str) -> Result<(), Diagnostic> {
    if name.len() <= 32 && name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Ok(());
    }
    Err(Diagnostic::new(format!("\"{name:.40}\" is not a name")).with_help("use up to 32 letters, digits and _"))
}
