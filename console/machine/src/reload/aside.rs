//! Lua that runs outside the frames and is in no ledger: the prompt, `reloaded()`, and a preview of `draw()`.

use prometeu_vm::{Outcome, Value};

use crate::cap::Ledger;
use crate::{CAPACITY, Effect, Fault, Machine, hints};

/// The ticks' worth of cycles that such a call may take.
const ASIDE_TICKS: u64 = 60;
const PREVIEW_TICKS: u64 = 4;

/// What came of a line typed at the prompt.
pub struct Answer {
    /// Its values as text, or its error.
    pub values: Result<Vec<String>, String>,
    /// What it printed.
    pub effects: Vec<Effect>,
    /// Whether what it changed stays. That is so between frames, if it did not fail.
    pub is_kept: bool,
}

impl Machine {
    /// Runs an expression or statements. They see the globals, each file's locals, and those of a `call` in
    /// [`Machine::calls`].
    pub fn evaluate(&mut self, source: &str, call: Option<usize>) -> Answer {
        self.unobserved(|machine| {
            let before = machine.snapshot();
            let values = machine.vm.load_snippet(source, call).and_then(|snippet| {
                machine.call_aside("the line", snippet, &[]).map_err(|fault| fault.message)?;
                Ok(machine.vm.results().into_iter().map(|value| machine.vm.heap().preview(value)).collect())
            });
            let is_kept = values.is_ok() && machine.is_between_frames();
            if !is_kept {
                machine.restore(&before);
            }
            Answer { values, effects: std::mem::take(&mut machine.board.effects), is_kept }
        })
    }

    /// Makes [`Machine::picture`] show what `draw()` would draw now, until the next frame. The state is unchanged.
    pub fn preview(&mut self) {
        if !self.is_between_frames() || self.frame() == 0 || !self.defines("draw") {
            return;
        }
        self.unobserved(|machine| {
            let before = machine.snapshot();
            machine.board.state.gfx.begin_frame();
            machine.vm.start(machine.global("draw"), &[]);
            let has_drawn = machine.finish_call("draw()", PREVIEW_TICKS).is_ok();
            if has_drawn {
                machine.board.state.gfx.end_frame();
                machine.picture_is_stale = true;
                machine.picture();
            }
            machine.restore(&before);
            machine.picture_is_stale = !has_drawn;
            machine.board.effects.clear();
        });
    }

    pub(super) fn call_reloaded(&mut self) -> Result<(), Box<Fault>> {
        if !self.defines("reloaded") {
            return Ok(());
        }
        let before = self.snapshot();
        self.call_aside("reloaded()", self.global("reloaded"), &[]).map_err(|mut fault| {
            self.restore(&before);
            fault.frame = self.frame();
            hints::complete(&mut fault, &self.board.cart);
            fault
        })
    }

    /// Does `work` out of sight of the profiler and the breakpoints.
    pub(crate) fn unobserved<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.vm.set_profiling(false);
        self.vm.set_debugging(false);
        let result = work(self);
        self.probe.forget(&mut self.vm);
        self.vm.set_profiling(self.probe.is_on());
        self.vm.set_debugging(self.debugging);
        if self.is_between_frames() {
            self.board.state.ledger = Ledger::default();
            self.board.state.cycles_entered = self.vm.cycles();
        }
        result
    }

    pub(super) fn call_aside(&mut self, what: &str, function: Value, arguments: &[Value]) -> Result<(), Box<Fault>> {
        self.vm.start(function, arguments);
        self.finish_call(what, ASIDE_TICKS)
    }

    /// Runs the call in progress to its end, which must come within `ticks`.
    pub(crate) fn finish_call(&mut self, what: &str, ticks: u64) -> Result<(), Box<Fault>> {
        let until = self.vm.cycles().saturating_add(ticks.saturating_mul(CAPACITY));
        let failure = match self.vm.run(&mut self.board, until) {
            Outcome::Finished | Outcome::Exited(_) => return Ok(()),
            Outcome::Paused => self.vm.interrupt(&format!("{what} did not finish in {ticks} ticks")),
            Outcome::Failed(failure) => failure,
        };
        Err(Box::new(failure.into()))
    }
}
