//! `string.find`, `string.match` and `string.gmatch`.

use super::pattern::{Progress, Search};
use super::start_offset;
use crate::stdlib::work::{kept_size, kept_string, size_value};
use crate::{Context, Flow, Result, Str, Value, library};

/// What a search is for. It is also the stage at which an unfinished one goes on.
const FIND: u32 = 0;
const MATCH: u32 = 1;
const ITERATE: u32 = 2;

// What the iterator of `gmatch` is bound to.
const SUBJECT: usize = 0;
const PATTERN: usize = 1;
const POSITION: usize = 2;
const HAS_MATCHED: usize = 3;

/// Strings of bytes.
#[library("string")]
pub mod natives {
    use super::*;

    /// Where `pattern` first matches in `s`, from position `init` on, then its captures. With `plain`, or when it has
    /// no special characters, the pattern is just text.
    #[cost(2, "2 + the matching; plain text: 2 + 1 per 8 bytes searched + 1 per 2 of the text")]
    #[resume(resume)]
    #[returns("integer?", "integer?", "string...")]
    fn find(cx: &mut Context, s: Str, pattern: Str, init: Option<i64>, plain: bool) -> Result<Flow> {
        let text = cx.bytes(pattern);
        let is_special =
            |byte: &u8| matches!(byte, b'^' | b'$' | b'*' | b'+' | b'?' | b'.' | b'(' | b'[' | b'%' | b'-');
        match if plain { None } else { text.iter().position(is_special) } {
            None => find_text(cx, s, pattern, init),
            Some(looked_at) => {
                cx.charge(looked_at as u64 / 4);
                begin(cx, s, pattern, init, FIND)
            }
        }
    }

    /// The captures of the first match of `pattern` in `s`, or the whole match, or nil.
    #[cost(2, "2 + the matching")]
    #[name("match")]
    #[resume(resume)]
    #[returns("string...")]
    fn first_match(cx: &mut Context, s: Str, pattern: Str, init: Option<i64>) -> Result<Flow> {
        begin(cx, s, pattern, init, MATCH)
    }

    /// For a `for` loop over the captures of each match of `pattern` in `s`.
    #[cost(4, "4; each step 2 + the matching")]
    #[returns("function")]
    fn gmatch(cx: &mut Context, s: Str, pattern: Str, init: Option<i64>) -> Result<Value> {
        let start = start_offset(init.unwrap_or(1), cx.bytes(s).len());
        cx.bind("string.next_match", &[s.into(), pattern.into(), size_value(start), false.into()])
    }

    /// A step of `string.gmatch`.
    #[cost(2)]
    #[hidden]
    #[resume(resume)]
    fn next_match(cx: &mut Context) -> Result<Flow> {
        let (subject, start) = (kept_string(cx.bound(SUBJECT)), kept_size(cx.bound(POSITION)));
        if start > cx.bytes(subject).len() {
            return Ok(Flow::results(0));
        }
        let mut search = Search::new(start, false);
        if cx.bound(HAS_MATCHED).is_truthy() {
            search.continue_after(start);
        }
        let pattern = kept_string(cx.bound(PATTERN));
        advance(cx, &mut search, subject, pattern, ITERATE)
    }
}

fn not_found(cx: &mut Context) -> Result<Flow> {
    cx.push(Value::NIL);
    Ok(Flow::results(1))
}

fn find_text(cx: &mut Context, subject: Str, text: Str, init: Option<i64>) -> Result<Flow> {
    let (subject, text) = (cx.bytes(subject), cx.bytes(text));
    let start = start_offset(init.unwrap_or(1), subject.len());
    let rest = subject.get(start..);
    let found = rest.and_then(|rest| match text {
        [byte] => memchr::memchr(*byte, rest),
        _ => memchr::memmem::find(rest, text),
    });
    let (searched, len) = (found.unwrap_or(rest.map_or(0, <[u8]>::len)), text.len());
    cx.charge((searched / 8 + len / 2) as u64);
    let Some(offset) = found else { return not_found(cx) };
    cx.push(size_value(start + offset + 1));
    cx.push(size_value(start + offset + len));
    Ok(Flow::results(2))
}

#[inline]
fn begin(cx: &mut Context, subject: Str, pattern: Str, init: Option<i64>, goal: u32) -> Result<Flow> {
    let len = cx.bytes(subject).len();
    let start = start_offset(init.unwrap_or(1), len);
    if start > len {
        return not_found(cx);
    }
    let mut search = Search::new(start, cx.bytes(pattern).starts_with(b"^"));
    advance(cx, &mut search, subject, pattern, goal)
}

fn resume(cx: &mut Context, goal: u32) -> Result<Flow> {
    let (parked, pattern, subject) = (cx.pop(), kept_string(cx.pop()), kept_string(cx.pop()));
    let mut search = Search::unpark(cx, parked);
    advance(cx, &mut search, subject, pattern, goal)
}

fn advance(cx: &mut Context, search: &mut Search, subject: Str, pattern: Str, goal: u32) -> Result<Flow> {
    match search.run(cx, subject, pattern)? {
        Progress::Found => {}
        Progress::Failed if goal == ITERATE => return Ok(Flow::results(0)),
        Progress::Failed => return not_found(cx),
        Progress::Unfinished => {
            for kept in [subject.into(), pattern.into(), search.park(cx)?] {
                cx.push(kept);
            }
            return Ok(Flow::proceed(goal));
        }
    }
    let whole = search.whole();
    if goal == FIND {
        cx.push(size_value(whole.start + 1));
        cx.push(size_value(whole.end));
        let captures = if search.capture_count() == 0 { 0 } else { search.push_captures(cx, subject)? };
        return Ok(Flow::results(2 + captures));
    }
    if goal == ITERATE {
        cx.set_bound(POSITION, size_value(whole.end));
        cx.set_bound(HAS_MATCHED, true.into());
    }
    search.push_captures(cx, subject).map(Flow::results)
}
