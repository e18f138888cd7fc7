//! Breakpoints, the call stack and the tree of state.

use prometeu_audio::VoiceView;

use super::{Child, DebugStep, Key};
use crate::{Machine, Place, TraceEntry};

impl Machine {
    /// Replaces the breakpoints, and gives the line with code that each moved down to, if its file is loaded.
    pub fn set_breakpoints<'a>(&mut self, places: impl IntoIterator<Item = &'a Place>) -> Vec<Option<u32>> {
        let places: Vec<_> = places.into_iter().map(|place| (place.file.as_str(), place.line)).collect();
        self.vm.set_breakpoints(&places)
    }

    /// Says where to stop next, besides the breakpoints.
    pub fn step(&mut self, step: DebugStep) {
        self.vm.step(step);
    }

    /// Says whether breakpoints and steps stop the machine.
    pub fn set_debugging(&mut self, debugging: bool) {
        self.debugging = debugging;
        self.vm.set_debugging(debugging);
    }

    /// Whether the last tick was cut short by a breakpoint or a step. The next one is the rest of it, so that the
    /// cart's cycles and sound are as without the stop.
    pub fn is_stopped(&self) -> bool {
        self.vm.is_stopped()
    }

    /// The Lua calls of a frame that is stopped, over capacity or faulted, innermost first.
    pub fn calls(&mut self) -> Vec<TraceEntry> {
        if self.is_between_frames() { Vec::new() } else { self.vm.calls().into_iter().map(Into::into).collect() }
    }

    /// Up to `limit` of the values at a path in the tree of state. The empty path gives the roots.
    pub fn children(&mut self, path: &[Key], limit: usize) -> Vec<Child> {
        self.vm.children(path, limit)
    }

    /// Sets a place in that tree to a Lua literal.
    pub fn edit(&mut self, path: &[Key], literal: &str) -> Result<(), String> {
        self.vm.edit(path, literal)
    }

    /// What is sounding.
    pub fn voices(&self) -> Vec<VoiceView> {
        self.board.state.audio.views().collect()
    }
}
