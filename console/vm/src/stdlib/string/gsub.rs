//! `string.gsub`.

use std::ops::Range;

use super::pattern::{Capture, Progress, Search};
use crate::stdlib::work::{Text, kept_integer, kept_size, kept_string, size_value};
use crate::{Argument, Context, Error, Flow, Heap, Mismatch, Name, Result, Str, Table, Value, View, library, number};

// Stages. Above the job's slots is a parked search, or the replacement for the latest match.
const SEARCHING: u32 = 0;
const ANSWERED: u32 = 1;

/// Cycles for each match, beside the matching.
const PER_MATCH: u64 = 2;

#[derive(Clone, Copy)]
enum Replacement {
    Template(Str),
    Number(Value),
    Lookup(Table),
    Call(Value),
}

impl Argument<'_> for Replacement {
    const TYPE: &'static str = "string|function|table";

    fn read(_: &Heap, value: Value) -> Result<Self, Mismatch> {
        match value.view() {
            View::Str(template) => Ok(Self::Template(template)),
            View::Int(_) | View::Float(_) => Ok(Self::Number(value)),
            View::Table(table) => Ok(Self::Lookup(table)),
            _ if value.is_function() => Ok(Self::Call(value)),
            _ => Err(Mismatch::Invalid(format!("string/function/table expected, got {}", value.type_name()))),
        }
    }
}

/// Strings of bytes.
#[library("string")]
pub mod natives {
    use super::*;

    /// `s` with the first `n` matches of `pattern` replaced, or all of them, and how many there were. The replacement
    /// is a string in which `%1` to `%9` are captures and `%0` the match, a table to look the first capture up in, or
    /// a function to call with the captures. From a table or function, nil and false keep the match.
    #[cost(4, "4 + the matching + 2 per match + 1 per `%` in a replacement")]
    #[resume(resume)]
    #[returns("string", "integer")]
    fn gsub(cx: &mut Context, s: Str, pattern: Str, replacement: Replacement, n: Option<i64>) -> Result<Flow> {
        let limit = n.unwrap_or(i64::MAX);
        let mut job =
            Job { subject: s, pattern, replacement, limit, count: 0, copied: 0, latest: 0..0, earlier: Value::NIL };
        let mut search = job.first_search(cx);
        Text::compose(cx, |cx, text| job.advance(cx, text, &mut search))
    }
}

fn resume(cx: &mut Context, stage: u32) -> Result<Flow> {
    let top = cx.pop();
    let mut job = Job::unpark(cx)?;
    Text::compose(cx, |cx, text| {
        if stage == SEARCHING {
            let mut search = Search::unpark(cx, top);
            return job.advance(cx, text, &mut search);
        }
        cx.charge(PER_MATCH);
        job.substitute(cx, text, top)?;
        let mut search = job.first_search(cx);
        search.continue_after(job.latest.end);
        job.advance(cx, text, &mut search)
    })
}

struct Job {
    subject: Str,
    pattern: Str,
    replacement: Replacement,
    limit: i64,
    count: i64,
    /// How much of the subject the output accounts for. A match that is kept does not move it.
    copied: usize,
    latest: Range<usize>,
    /// The output of earlier steps.
    earlier: Value,
}

impl Job {
    /// Makes a search from the start. An anchored pattern matches once at most.
    #[inline]
    fn first_search(&mut self, cx: &Context) -> Search {
        let anchored = cx.bytes(self.pattern).starts_with(b"^");
        if anchored {
            self.limit = self.limit.min(1);
        }
        Search::new(0, anchored)
    }

    fn advance(&mut self, cx: &mut Context, text: &mut Text, search: &mut Search) -> Result<Flow> {
        let began = cx.cycles();
        while self.count < self.limit {
            let rests = text.fills_step(cx.cycles() - began);
            match if rests { Progress::Unfinished } else { search.run(cx, self.subject, self.pattern)? } {
                Progress::Found => {}
                Progress::Failed => break,
                Progress::Unfinished => {
                    self.park(cx, text)?;
                    let parked = search.park(cx)?;
                    cx.push(parked);
                    return Ok(Flow::proceed(SEARCHING));
                }
            }
            cx.charge(PER_MATCH);
            (self.count, self.latest) = (self.count + 1, search.whole());
            match self.replacement {
                Replacement::Template(template) => {
                    self.drop_match(cx, text)?;
                    let mut escapes = 0;
                    let expanded = expand(cx.bytes(template), cx.bytes(self.subject), search, text, &mut escapes);
                    cx.charge(escapes);
                    expanded?;
                }
                Replacement::Number(number) => self.substitute(cx, text, number)?,
                Replacement::Lookup(table) => {
                    let key = search.capture_value(cx, self.subject, 0)?;
                    let value = cx.get(table, key);
                    if value.is_nil() && !cx.metamethod(table.into(), Name::INDEX).is_nil() {
                        self.park(cx, text)?;
                        return cx.index(table.into(), key, ANSWERED);
                    }
                    self.substitute(cx, text, value)?;
                }
                Replacement::Call(function) => {
                    self.park(cx, text)?;
                    cx.push(function);
                    let arguments = search.push_captures(cx, self.subject)?;
                    return cx.call(arguments, ANSWERED);
                }
            }
            search.continue_after(self.latest.end);
        }
        let result = if self.copied == 0 && self.earlier.is_nil() && text.bytes.is_empty() {
            self.subject
        } else {
            text.push(&cx.bytes(self.subject)[self.copied..])?;
            text.finish(cx, self.earlier)?
        };
        cx.push(result.into());
        cx.push(self.count.into());
        Ok(Flow::results(2))
    }

    /// Copies the subject up to the latest match, and passes over the match.
    #[inline]
    fn drop_match(&mut self, cx: &Context, text: &mut Text) -> Result<()> {
        let copied = std::mem::replace(&mut self.copied, self.latest.end);
        text.push(&cx.bytes(self.subject)[copied..self.latest.start])
    }

    /// Puts what a table or function gave in the place of the latest match.
    fn substitute(&mut self, cx: &mut Context, text: &mut Text, value: Value) -> Result<()> {
        if value.is_truthy() {
            self.drop_match(cx, text)?;
            if !text.push_value(cx, value)? {
                return Err(Error::new(format!("invalid replacement value (a {})", value.type_name())));
            }
        }
        Ok(())
    }

    fn park(&mut self, cx: &mut Context, text: &mut Text) -> Result<()> {
        let replacement = match self.replacement {
            Replacement::Template(template) => template.into(),
            Replacement::Lookup(table) => table.into(),
            Replacement::Number(value) | Replacement::Call(value) => value,
        };
        let [copied, start, end] = [self.copied, self.latest.start, self.latest.end].map(size_value);
        let (limit, count, earlier) = (self.limit.into(), self.count.into(), text.park(cx, self.earlier)?);
        cx.set_count(0);
        for kept in [self.subject.into(), self.pattern.into(), replacement, limit, count, copied, start, end, earlier] {
            cx.push(kept);
        }
        Ok(())
    }

    fn unpark(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            subject: kept_string(cx.slot(0)),
            pattern: kept_string(cx.slot(1)),
            replacement: cx.argument(2)?,
            limit: kept_integer(cx.slot(3)),
            count: kept_integer(cx.slot(4)),
            copied: kept_size(cx.slot(5)),
            latest: kept_size(cx.slot(6))..kept_size(cx.slot(7)),
            earlier: cx.slot(8),
        })
    }
}

/// Appends a replacement string with its captures filled in. `escapes` counts the work, also when it fails.
#[inline]
fn expand(mut template: &[u8], subject: &[u8], found: &Search, text: &mut Text, escapes: &mut u64) -> Result<()> {
    while let Some(escape) = template.iter().position(|&byte| byte == b'%') {
        *escapes += 1;
        text.push(&template[..escape])?;
        match template.get(escape + 1) {
            Some(b'%') => text.push(b"%")?,
            Some(b'0') => text.push(&subject[found.whole()])?,
            Some(digit @ b'1'..=b'9') => match found.capture(usize::from(digit - b'1'))? {
                Capture::Text(range) => text.push(&subject[range])?,
                Capture::Position(position) => number::write_int(position as i64, &mut text.bytes),
            },
            _ => return Err(Error::new("invalid use of '%' in replacement string")),
        }
        template = &template[escape + 2..];
    }
    text.push(template)
}
