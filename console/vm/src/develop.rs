//! The VM as a developer's tools see it: hot reload and debugging. None of it costs the program a cycle.

use crate::compile::without_preamble;
use crate::debug::MAX_CALLS;
use crate::{Carry, Child, Context, Frame, Key, Patch, Result, Step, SyntaxError, Value, Vm};

impl Vm {
    fn free_of_charge<T>(&mut self, work: impl FnOnce(&mut Context) -> T) -> T {
        let cycles = self.cycles();
        let outcome = work(&mut self.context());
        self.heap_mut().set_meter(cycles, 0);
        outcome
    }

    /// Remembers what the top level has made, as the base for [`patch`](Self::patch). Modules that are required later
    /// join it by themselves.
    pub fn keep_base(&mut self) {
        self.heap_mut().keep_base();
    }

    /// The modules that were first required after [`keep_base`](Self::keep_base).
    pub fn late_modules(&self) -> Vec<String> {
        self.heap().state.watched.base.as_ref().map(|base| base.late_modules.clone()).unwrap_or_default()
    }

    /// Brings in an edit. `scratch` has run the new top level, and required the [late modules](Self::late_modules).
    /// A call in progress is dropped. After an error, restore a snapshot.
    pub fn patch(&mut self, scratch: &mut Vm, carry: Carry) -> Result<Patch> {
        self.free_of_charge(|cx| {
            cx.abandon();
            cx.patch(scratch.heap(), carry)
        })
    }

    /// The Lua calls in progress, or those that an error has just ended, innermost first.
    pub fn calls(&mut self) -> Vec<Frame> {
        let cx = self.context();
        cx.frames()
            .filter(|frame| frame.pc.is_some())
            .take(MAX_CALLS)
            .map(|frame| cx.traceback_frame(&frame, None))
            .collect()
    }

    /// Replaces the breakpoints, each a file and a line. Gives the line with code that each falls on, if its file is
    /// loaded. They are not part of a snapshot.
    pub fn set_breakpoints(&mut self, breakpoints: &[(impl AsRef<str>, u32)]) -> Vec<Option<u32>> {
        self.context().set_breakpoints(breakpoints.iter().map(|(file, line)| (file.as_ref().into(), *line)).collect())
    }

    /// Says where to stop next, besides at breakpoints.
    pub fn step(&mut self, step: Step) {
        self.context().arm(step);
    }

    /// Whether the last pause was a breakpoint or the end of a step. Running again goes on as if it had not been.
    pub fn is_stopped(&self) -> bool {
        self.core.thread.stopped
    }

    /// Allows or mutes all stops. They are allowed at first.
    pub fn set_debugging(&mut self, on: bool) {
        self.core.stops.muted = !on;
    }

    /// The first `limit` parts of the state at `path`. The empty path gives the roots.
    pub fn children(&mut self, path: &[Key], limit: usize) -> Vec<Child> {
        self.context().children(path, limit)
    }

    /// Sets the variable or field at `path` to the literal that `text` spells.
    pub fn edit(&mut self, path: &[Key], text: &str) -> Result<(), String> {
        self.free_of_charge(|cx| cx.edit(path, text))
    }

    /// A function that runs `source`, an expression or statements. It sees the globals, the file-level locals (those
    /// of main.lua first) and the variables of one of the [`calls`](Self::calls).
    pub fn load_snippet(&mut self, source: &str, call: Option<usize>) -> Result<Value, String> {
        let mut load = |source: &str| self.free_of_charge(|cx| cx.load_among_locals("prompt", source.as_bytes(), call));
        let loaded = load(&format!("return {source}")).or_else(|_| load(source));
        loaded.map_err(|error| error.hint.map_or(error.message.clone(), |hint| format!("{} ({hint})", error.message)))
    }

    /// The source file `file` as a function that sees the globals and the file-level locals of all other files.
    pub fn load_among_locals(&mut self, file: &str, source: &str) -> Result<Value, SyntaxError> {
        self.free_of_charge(|cx| cx.load_among_locals(file, without_preamble(source.as_bytes()), None))
    }
}
