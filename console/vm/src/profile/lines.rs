//! Cycles by line. Only jumps, calls and returns are counted: how often each instruction ran is the running sum of
//! the arrivals and departures before it.

use super::{LineSample, Profile};
use crate::exec::Env;
use hashbrown::HashMap;

#[derive(Default)]
pub struct Lines {
    /// How often control arrived at each instruction from elsewhere, less how often it left just before it.
    flow: Vec<i64>,
    /// The cycles of each instruction that `flow` does not account for.
    extra: Vec<u64>,
    /// Cycles by function and line that have not been taken yet.
    gathered: HashMap<(u32, u32), u64>,
}

impl Profile {
    /// Makes room to count `instructions`.
    pub(crate) fn cover(&mut self, instructions: usize) {
        self.lines.flow.resize(instructions, 0);
        self.lines.extra.resize(instructions, 0);
    }

    #[inline(always)]
    pub(crate) fn arrive(&mut self, pc: usize) {
        self.lines.flow.get_mut(pc).into_iter().for_each(|count| *count += 1);
    }

    #[inline(always)]
    pub(crate) fn depart(&mut self, pc: usize) {
        self.lines.flow.get_mut(pc).into_iter().for_each(|count| *count -= 1);
    }

    #[inline(always)]
    pub(crate) fn add_extra(&mut self, pc: usize, cycles: u64) {
        self.lines.extra.get_mut(pc).into_iter().for_each(|extra| *extra += cycles);
    }

    pub(super) fn gather_lines(&mut self, env: &Env) {
        let mut samples = Vec::new();
        self.drain_flow(env, &mut samples);
        for LineSample { function, line, cycles } in samples {
            *self.lines.gathered.entry((function, line)).or_default() += cycles;
        }
    }

    fn drain_flow(&mut self, env: &Env, out: &mut Vec<LineSample>) {
        let (mut runs, mut function, mut function_end) = (0, 0, 0);
        let mut unit = None;
        let (mut flow, mut extra) = (std::mem::take(&mut self.lines.flow), std::mem::take(&mut self.lines.extra));
        for (pc, (flow, extra)) in flow.iter_mut().zip(&mut extra).enumerate() {
            if runs | *flow | *extra as i64 == 0 {
                continue;
            }
            runs += std::mem::take(flow);
            if runs == 0 && *extra == 0 {
                continue;
            }
            if pc >= function_end {
                unit = env.linked.range(..=pc).next_back().map(|(_, unit)| unit);
            }
            let Some(unit) = unit else { continue };
            if pc >= function_end {
                (function, function_end) =
                    (self.lua_function(unit, pc), unit.start + unit.proto_at(pc).code.end as usize);
            }
            let cycles = runs as u64 * u64::from(env.sites[pc].cost) + std::mem::take(extra);
            let line = unit.line_at(pc);
            match out.last_mut() {
                Some(last) if (last.function, last.line) == (function, line) => last.cycles += cycles,
                _ => out.push(LineSample { function, line, cycles }),
            }
        }
        (self.lines.flow, self.lines.extra) = (flow, extra);
    }

    pub(crate) fn take_lines(&mut self, env: &Env, out: &mut Vec<LineSample>) {
        self.drain_flow(env, out);
        let start = out.len();
        out.extend(self.lines.gathered.drain().map(|((function, line), cycles)| LineSample { function, line, cycles }));
        out[start..].sort_unstable_by_key(|sample| (sample.function, sample.line));
    }
}
