//! Tracebacks, and the report of an error that nothing caught.

use super::{Activation, Next};
use crate::{Context, Failure, Frame, Value};
use std::collections::VecDeque;

/// A deep traceback shows this many calls at each end.
const SHOWN: usize = 10;
/// The longest message of a failure, in bytes.
const MAX_MESSAGE: usize = 4096;

/// What to use for a global that other versions and hosts of Lua have.
const MISSING_GLOBALS: [(&str, &str); 7] = [
    ("unpack", "Lua 5.4 calls it table.unpack"),
    ("loadstring", "Lua 5.4 calls it load"),
    ("setfenv", "Lua 5.4 has the variable _ENV, and the last argument of load, instead"),
    ("getfenv", "Lua 5.4 has the variable _ENV instead"),
    ("bit", "Lua 5.4 has the operators & | ~ << >> instead"),
    ("bit32", "Lua 5.4 has the operators & | ~ << >> instead"),
    ("dofile", "load other files with require"),
];

impl Context<'_> {
    pub(crate) fn traceback_frame(&self, frame: &Activation, caller: Option<&Activation>) -> Frame {
        let Some(pc) = frame.pc else {
            let native = self.env.natives.of(frame.function, self);
            return Frame {
                function: native.map_or("?".into(), |native| native.qualified_name()),
                file: None,
                line: 0,
            };
        };
        let unit = self.state.units.at(pc);
        let proto = unit.proto_at(pc);
        let call = caller.filter(|_| proto.name.is_none()).and_then(|caller| self.name_of_call(frame, caller));
        let function = match call {
            Some((kind @ "metamethod", event)) => format!("{kind} '{event}'"),
            _ => unit.chunk.function_name(proto),
        };
        Frame { function, file: Some(unit.chunk.file.clone()), line: unit.line_at(pc) }
    }

    /// The two ends of `frames`.
    pub(crate) fn traceback(&self, frames: impl Iterator<Item = Activation>) -> Vec<Frame> {
        let is_shown = |(frame, _): &(Activation, _)| {
            frame.pc.is_some() || self.env.natives.of(frame.function, self).is_some_and(|native| !native.hidden)
        };
        let describe = |(frame, caller): (_, Option<_>)| self.traceback_frame(&frame, caller.as_ref());
        let mut frames = frames.peekable();
        let mut calls = std::iter::from_fn(|| Some((frames.next()?, frames.peek().copied()))).filter(is_shown);
        let mut shown: Vec<_> = calls.by_ref().take(SHOWN).map(describe).collect();
        let (mut outermost, mut skipped) = (VecDeque::new(), 0);
        for call in calls {
            if outermost.len() > SHOWN {
                outermost.pop_front();
                skipped += 1;
            }
            outermost.push_back(call);
        }
        if skipped > 0 {
            shown.push(Frame { function: format!("...\t(skipping {skipped} levels)"), file: None, line: 0 });
        }
        shown.extend(outermost.into_iter().map(describe));
        shown
    }

    /// Ends the call in progress with `error`.
    pub(super) fn fail(&mut self, error: Value) -> Failure {
        let message = match (error.as_str(), error.as_number()) {
            (Some(text), _) => {
                String::from_utf8_lossy(&self.bytes(text)[..self.bytes(text).len().min(MAX_MESSAGE)]).into_owned()
            }
            (_, Some(_)) => self.describe(error),
            _ => format!("(error object is a {} value)", self.kind_name(error)),
        };
        self.fail_with(&message)
    }

    /// Ends the call in progress with `message`, which may start with a place.
    pub(crate) fn fail_with(&mut self, message: &str) -> Failure {
        let traceback = self.traceback(self.frames());
        let innermost = traceback.iter().find_map(|frame| Some((frame.file.clone()?, frame.line)));
        let (mut place, mut message) = (innermost.unwrap_or_default(), message);
        // An error that is raised again gets another place in front; the last is where it began.
        // Only the first may name a file that did not compile; later on, that would be the cart's own words.
        let mut unloaded = message.find(".lua:").map(|at| &message[..at + 4]).filter(|file| !file.contains(':'));
        while let Some((inner, rest)) = self.split_place(message, unloaded.take()) {
            (place, message) = (inner, rest);
        }
        let missing =
            MISSING_GLOBALS.iter().find(|(name, _)| message.ends_with(&format!("nil value (global '{name}')")));
        let (message, hint) = match message.split_once(crate::error::HINT_MARK) {
            Some((message, hint)) => (message, Some(hint)),
            None => (message, missing.map(|&(_, hint)| hint)),
        };
        if self.core.thread.next != Next::Idle {
            (self.core.thread.top, self.core.thread.next) = (self.live_top(), Next::Failed);
            self.restart_profile();
        }
        Failure { message: message.into(), file: place.0, line: place.1, hint: hint.map(Into::into), traceback }
    }

    /// Splits `file:line: ` from the start of `message`, if that names loaded code or the `unloaded` file.
    fn split_place<'m>(&self, message: &'m str, unloaded: Option<&str>) -> Option<((String, u32), &'m str)> {
        let loaded = self.state.units.by_start.values().map(|unit| unit.chunk.file.as_str());
        loaded.chain(unloaded).find_map(|file| {
            let (line, rest) = message.strip_prefix(file)?.strip_prefix(':')?.split_once(": ")?;
            Some(((file.into(), line.parse().ok()?), rest))
        })
    }
}
