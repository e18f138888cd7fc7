//! Breakpoints and stepping. While there are any, the program runs one instruction at a time.

use crate::Context;
use crate::proto::Chunk;
use hashbrown::HashMap;

/// Where to stop next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// At a breakpoint.
    Continue,
    /// On the next line, also inside a call.
    Into,
    /// On the next line of this function, or after it returns.
    Over,
    /// After this function returns.
    Out,
}

#[derive(Default)]
pub struct Stops {
    breakpoints: Vec<(String, u32)>,
    /// The lines to stop at, by the first instruction of their unit.
    lines: HashMap<usize, Vec<u32>>,
    /// While stepping: the frame that the step began in, and the address below which it may end.
    step: Option<(usize, usize)>,
    /// Whether the run began at a stop, which it must not make again.
    pub leaving: bool,
    pub muted: bool,
}

/// The first line from `line` on that has code. On a function's heading, that is in its body.
fn line_with_code(chunk: &Chunk, line: u32) -> Option<u32> {
    let headed = chunk.protos.iter().find(|proto| proto.line == line && proto.last_line > line);
    let code = headed.map_or(&chunk.code[..], |proto| chunk.code_of(proto));
    code.iter().map(|coded| coded.line).filter(|&other| other >= line).min()
}

impl Stops {
    pub fn is_active(&self) -> bool {
        !self.muted && (self.step.is_some() || !self.breakpoints.is_empty())
    }

    /// Call it when units may have been replaced.
    pub fn forget_code(&mut self) {
        self.lines.clear();
    }

    /// A step that outlasts its call ends on the first line of the next.
    pub fn begin_call(&mut self) {
        if !self.muted {
            self.step = self.step.map(|_| (0, usize::MAX));
        }
    }
}

impl Context<'_> {
    pub(crate) fn set_breakpoints(&mut self, breakpoints: Vec<(String, u32)>) -> Vec<Option<u32>> {
        let units = || self.state.units.by_start.values().map(|unit| &unit.chunk);
        let placed =
            breakpoints.iter().map(|(file, line)| line_with_code(units().rfind(|chunk| chunk.file == *file)?, *line));
        let placed = placed.collect();
        self.core.stops.breakpoints = breakpoints;
        self.core.stops.forget_code();
        placed
    }

    pub(crate) fn arm(&mut self, step: Step) {
        let frame = self.frames().find(|frame| frame.pc.is_some()).map(|frame| frame.origin);
        self.core.stops.step = match (step, frame) {
            (Step::Continue, _) => None,
            (Step::Over, Some(frame)) => Some((frame, frame + 1)),
            (Step::Out, Some(frame)) => Some((frame, frame)),
            (_, frame) => Some((frame.unwrap_or(0), usize::MAX)),
        };
    }

    /// Whether to stop before the instruction that is next.
    pub(crate) fn must_stop(&mut self) -> bool {
        let crate::exec::Core { heap, thread, stops, .. } = &mut *self.core;
        if std::mem::take(&mut stops.leaving) {
            return false;
        }
        let (starts_line, frame) = (self.env.sites[thread.pc].starts_line, self.env.stack.origin(thread.base));
        let stepped = stops.step.is_some_and(|(from, ceiling)| frame < ceiling && (starts_line || frame < from));
        let mut at_breakpoint = || {
            let unit = heap.state.units.at(thread.pc);
            let in_file = stops.breakpoints.iter().filter(|(file, _)| *file == unit.chunk.file);
            let lines = stops
                .lines
                .entry(unit.start)
                .or_insert_with(|| in_file.filter_map(|&(_, line)| line_with_code(&unit.chunk, line)).collect());
            lines.contains(&unit.line_at(thread.pc))
        };
        let stop = stepped || starts_line && at_breakpoint();
        if stop {
            (stops.step, thread.stopped) = (None, true);
        }
        stop
    }
}
