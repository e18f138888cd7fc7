//! Reading keys as numbers, names, phases and boxes, with an error for each way that they can be wrong.

use alloc::{format, string::String, vec::Vec};
use core::{ops::RangeInclusive, slice};

use super::{
    error::{Problem, Result, choices},
    tree::{Entry, Kind, Node},
};
use crate::{Data, LAST_PHASE, Phases, Rect, Value};

/// The most items in one list or one `data`.
const MAX_ITEMS: usize = 64;

/// A value, and the key that it is under.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub node: &'a Node,
}

/// A mapping whose keys have been checked.
pub(super) struct Fields<'a> {
    entries: &'a [Entry],
    line: u32,
}

impl<'a> Fields<'a> {
    /// Refuses repeated keys, and those not in `known`. `owner` is as in "an IMPACT window".
    pub fn check(self, owner: &str, known: &[&str]) -> Result<Self> {
        for (index, Entry { key, line, .. }) in self.entries.iter().enumerate() {
            if !known.iter().any(|name| name.eq_ignore_ascii_case(key)) {
                let help = if key.contains(':') { "put a space after the colon".into() } else { choices(key, known) };
                return Err(Problem::new(*line, format!("unknown key `{key}` in {owner}"), help));
            }
            if let Some(first) = self.entries[..index].iter().find(|other| other.key.eq_ignore_ascii_case(key)) {
                let help = format!("remove one; the other is on line {}", first.line);
                return Err(Problem::new(*line, format!("`{key}` is given twice"), help));
            }
        }
        Ok(self)
    }

    /// A key with nothing after it counts as absent.
    pub fn get(&self, key: &'a str) -> Option<Field<'a>> {
        let entry = self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))?;
        (!matches!(entry.value.kind, Kind::Null)).then_some(Field { key, node: &entry.value })
    }

    pub fn require(&self, key: &'a str, owner: &str, help: &str) -> Result<Field<'a>> {
        self.get(key).ok_or_else(|| self.missing(key, owner, help))
    }

    pub fn missing(&self, key: &str, owner: &str, help: &str) -> Problem {
        Problem::new(self.line, format!("{owner} has no `{key}`"), help)
    }

    pub fn optional<T>(&self, key: &'a str, read: impl FnOnce(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn number<T: TryFrom<i64>>(&self, key: &'a str, range: RangeInclusive<i64>) -> Result<Option<T>> {
        self.optional(key, |field| field.number(range))
    }

    pub fn flag(&self, key: &'a str) -> Result<bool> {
        Ok(self.optional(key, |field| Ok(field.word(&["false", "true", "no", "yes"])? % 2 == 1))?.unwrap_or(false))
    }

    /// Each item of a list, or the one value; nothing if the key is absent.
    pub fn each<T>(&self, key: &'a str, read: impl FnMut(Field<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).map_or(Ok(Vec::new()), |field| field.items()?.map(read).collect())
    }

    pub fn data(&self) -> Result<Data> {
        let mut data = Data::new();
        for Entry { key, line, value, .. } in self.optional("data", Field::entries)?.unwrap_or_default() {
            if data.iter().any(|(name, _)| name == key) {
                return Err(Problem::twice(key, *line));
            }
            let field = Field { key, node: value };
            data.push((
                key.clone(),
                match value.kind {
                    Kind::List(_) => Value::List(field.items()?.map(Field::value).collect::<Result<_>>()?),
                    _ => field.value()?,
                },
            ));
        }
        Ok(data)
    }
}

impl<'a> Field<'a> {
    pub fn problem(self, cause: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem::new(self.node.line, cause, help)
    }

    fn mismatch(self, wanted: &str, help: impl Into<String>) -> Problem {
        let found = match &self.node.kind {
            Kind::Null => "nothing".into(),
            Kind::Scalar { text, .. } => format!("`{text}`"),
            Kind::List(_) => "a list".into(),
            Kind::Map(_) => "a mapping".into(),
        };
        self.problem(format!("`{}` must be {wanted}, not {found}", self.key), help)
    }

    fn bounded<T>(self, items: &'a [T]) -> Result<&'a [T]> {
        let too_long = || self.problem(format!("`{}` has {} entries", self.key, items.len()), "the limit is 64");
        (items.len() <= MAX_ITEMS).then_some(items).ok_or_else(too_long)
    }

    pub fn entries(self) -> Result<&'a [Entry]> {
        match &self.node.kind {
            Kind::Map(entries) => self.bounded(entries),
            Kind::Null => Ok(&[]),
            _ => Err(self.mismatch("a mapping", "write `key: value` pairs under it, or in braces")),
        }
    }

    pub fn fields(self) -> Result<Fields<'a>> {
        self.fields_at(self.node.line)
    }

    /// `line` is where a missing key is reported.
    pub fn fields_at(self, line: u32) -> Result<Fields<'a>> {
        Ok(Fields { entries: self.entries()?, line })
    }

    pub fn is_list(self) -> bool {
        matches!(self.node.kind, Kind::List(_))
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let nodes = if let Kind::List(items) = &self.node.kind { items } else { slice::from_ref(self.node) };
        Ok(self.bounded(nodes)?.iter().map(move |node| Field { node, ..self }))
    }

    fn scalar(self) -> Option<&'a str> {
        if let Kind::Scalar { text, .. } = &self.node.kind { Some(text.trim()) } else { None }
    }

    pub fn name(self) -> Result<&'a str> {
        match self.scalar() {
            Some(name) if !name.contains(',') => Ok(name),
            _ => Err(self.mismatch("a name", "write one word; where several are allowed, as [first, second]")),
        }
    }

    /// Which of `words` it is, in any letter case.
    pub fn word(self, words: &[&str]) -> Result<usize> {
        let text = self.scalar().ok_or_else(|| self.mismatch("a word", choices("", words)))?;
        let index = words.iter().position(|word| word.eq_ignore_ascii_case(text));
        index.ok_or_else(|| self.problem(format!("`{}` cannot be `{text}`", self.key), choices(text, words)))
    }

    fn fraction(self) -> Option<Problem> {
        let text = self.scalar().filter(|text| text.contains(|c: char| c.is_ascii_digit()))?;
        let help = "PCAM-24 has no floats: round it, or count in smaller units such as tenths";
        text.parse::<f64>().is_ok().then(|| self.mismatch("an integer", help))
    }

    pub fn number<T: TryFrom<i64>>(self, range: RangeInclusive<i64>) -> Result<T> {
        let help = || format!("use a whole number from {} to {}", range.start(), range.end());
        match self.scalar().map(str::parse::<i128>) {
            Some(Ok(number)) => i64::try_from(number)
                .ok()
                .filter(|number| range.contains(number))
                .and_then(|number| T::try_from(number).ok())
                .ok_or_else(|| self.problem(format!("`{}` cannot be {number}", self.key), help())),
            _ => Err(self.fraction().unwrap_or_else(|| self.mismatch("an integer", help()))),
        }
    }

    fn value(self) -> Result<Value> {
        let Kind::Scalar { text, quoted } = &self.node.kind else {
            return Err(
                self.mismatch("an integer, text, a boolean or a list of them", "flatten it into several fields")
            );
        };
        match (text.parse(), text.to_lowercase().parse()) {
            _ if *quoted => Ok(Value::Text(text.clone())),
            (Ok(integer), _) => Ok(Value::Integer(integer)),
            (_, Ok(boolean)) => Ok(Value::Boolean(boolean)),
            _ => self.fraction().map_or_else(|| Ok(Value::Text(text.clone())), Err),
        }
    }

    /// One phase, given as part of this field's text.
    fn phase(self, text: &str) -> Result<u8> {
        match text.trim().parse::<u64>() {
            Ok(phase) if phase <= LAST_PHASE.into() => Ok(phase as u8),
            Ok(phase) => {
                let help = "phases run from 0 to 23; `ticks` makes an action longer";
                Err(self.problem(format!("there is no phase {phase}"), help))
            }
            Err(_) => Err(self.mismatch("whole phases", "write one phase, as 7, or a range, as 10-13")),
        }
    }

    pub fn phases(self) -> Result<Phases> {
        let text = self.scalar().unwrap_or_default();
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let (first, last) = (self.phase(first)?, self.phase(last)?);
        let help = || format!("write {last}-{first}; a range that goes round the wrap needs two windows");
        Phases::new(first, last).ok_or_else(|| self.problem(format!("the range {first}-{last} is reversed"), help()))
    }

    pub fn rect(self) -> Result<Rect> {
        let [x, y, w, h] = self.items()?.collect::<Vec<_>>()[..] else {
            return Err(
                self.problem("a box must have four numbers", "write [x, y, w, h]; `boxes` takes a list of those")
            );
        };
        let offset = |field: Self| field.number(-16_000..=16_000);
        let size = |field: Self, key| Field { key, ..field }.number(1..=16_000);
        Ok(Rect::new(offset(x)?, offset(y)?, size(w, "w")?, size(h, "h")?))
    }
}
