//! The prompt, edits to the state, and breakpoints.

use prometeu_cart::{Cart, File};
use prometeu_machine::reload::{Child, DebugStep, Key};
use prometeu_machine::{Place, TraceEntry};

use super::Tone;
use crate::session::Session;

const DESCRIBED_LOCALS: usize = 30;

impl Session {
    /// Runs a line of Lua in the cart, with the locals of one of the calls in progress. Gives its values as text, if
    /// it has any and did not fail.
    pub fn evaluate(&mut self, source: &str, call: usize) -> anyhow::Result<Option<String>> {
        self.terminal.journal.add(Tone::Question, source);
        self.catch_up();
        let call = Some(call).filter(|&call| call < self.calls().len());
        let answer = self.run.machine.evaluate(source, call);
        self.perform(answer.effects)?;
        if answer.is_kept {
            self.note_edit("a line at the prompt");
            self.run.machine.preview();
        }
        match answer.values {
            Ok(values) if !values.is_empty() => {
                let text = values.join(", ");
                self.terminal.journal.add(Tone::Answer, &text);
                return Ok(Some(text));
            }
            Ok(_) if answer.is_kept => {}
            Ok(_) => self.terminal.diagnose("notice", "In the middle of a frame, what the prompt changes is undone."),
            Err(error) => self.terminal.diagnose("error", &error),
        }
        Ok(None)
    }

    /// See [`prometeu_machine::Machine::calls`].
    pub fn calls(&mut self) -> Vec<TraceEntry> {
        self.run.machine.calls()
    }

    /// See [`prometeu_machine::Machine::children`].
    pub fn children(&mut self, path: &[Key], limit: usize) -> Vec<Child> {
        self.run.machine.children(path, limit)
    }

    /// The innermost calls in progress, each with its locals under it.
    pub fn describe_calls(&mut self, most: usize) -> String {
        let machine = &mut self.run.machine;
        let mut lines = Vec::new();
        for (index, call) in machine.calls().into_iter().take(most).enumerate() {
            lines.push(call.to_string());
            let locals = machine.children(&[Key::Call(index)], DESCRIBED_LOCALS);
            lines.extend(locals.into_iter().map(|local| format!("  {} = {}", local.label, local.value)));
        }
        lines.join("\n")
    }

    /// Sets a place in the tree of state to a Lua literal.
    pub fn edit(&mut self, path: &[Key], literal: &str) {
        match self.run.machine.edit(path, literal) {
            Ok(()) => {
                self.note_edit("an edit to the state");
                self.run.machine.preview();
            }
            Err(error) => self.terminal.notice(format!("The value is unchanged: {error}")),
        }
    }

    /// Removes a breakpoint, or sets one at the first line with code from there on.
    pub fn toggle_breakpoint(&mut self, mut place: Place) {
        let Some(file) = lua_file(&self.setup.cart, &place.file) else {
            return self.terminal.notice(format!("The cart has no Lua file \"{}\".", place.file));
        };
        place.file = file.path().into();
        let (machine, breakpoints) = (&mut self.run.machine, &mut self.dev.breakpoints);
        if !breakpoints.contains(&place) {
            place.line = machine.set_breakpoints([&place])[0].unwrap_or(place.line);
        }
        match breakpoints.iter().position(|known| *known == place) {
            Some(index) => _ = breakpoints.remove(index),
            None => breakpoints.push(place),
        }
        machine.set_breakpoints(&*breakpoints);
    }

    /// Says at which line the next ticks stop, besides the breakpoints.
    pub fn step(&mut self, step: DebugStep) {
        self.run.machine.step(step);
    }

    /// Keeps each breakpoint on its line of code, when lines above it have come or gone since the `old` cart.
    pub(super) fn move_breakpoints(&mut self, old: &Cart) {
        for place in &mut self.dev.breakpoints {
            let text = |cart| lua_file(cart, &place.file).and_then(|file| file.text().ok());
            if let (Some(before), Some(after)) = (text(old), text(&self.setup.cart)) {
                place.line = moved_line(&before, &after, place.line).unwrap_or(place.line);
            }
        }
        self.run.machine.set_breakpoints(&self.dev.breakpoints);
    }
}

fn lua_file<'a>(cart: &'a Cart, path: &str) -> Option<&'a File> {
    cart.find(path).filter(|file| file.has_extension(&["lua"]))
}

/// Finds the line of the same text that has the most of the same neighbours, and of those the nearest.
fn moved_line(before: &str, after: &str, line: u32) -> Option<u32> {
    const NEIGHBOURS: isize = 3;
    let [before, after] = [before, after].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let old = (line as usize).checked_sub(1)?;
    let is_alike = |new: usize, by| {
        let (was, is) = (old.checked_add_signed(by), new.checked_add_signed(by));
        was.and_then(|index| before.get(index)) == is.and_then(|index| after.get(index))
    };
    let unlikeness = |new: usize| (-NEIGHBOURS..=NEIGHBOURS).filter(|&by| !is_alike(new, by)).count();
    let candidates = (0..after.len()).filter(|&new| is_alike(new, 0));
    candidates.min_by_key(|&new| (unlikeness(new), new.abs_diff(old))).map(|new| new as u32 + 1)
}
