//! Reads the VM's profiler and memory into ledgers. It is outside the snapshot, and the cart cannot sense it.

use std::sync::Arc;

use prometeu_vm::{LineSample, Sample, Vm};

use crate::api;
use crate::cap::{CallTree, Cost, Function, FunctionKind, Ledger, LineCost};

/// A watched machine counts its memory at least this often.
const WATCHED_COUNT_FRAMES: u64 = 15;

/// What the ledgers hold beyond the stages and the counts of calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profiling {
    /// Memory is counted in every frame that may be over this many bytes.
    pub memory_limit: u64,
    /// Whether someone watches frame by frame: each ledger then has its lines, and memory is kept fresh.
    pub watched: bool,
}

#[derive(Default)]
pub(crate) struct Probe {
    pub tree: Arc<CallTree>,
    profiling: Option<Profiling>,
    samples: Vec<Sample>,
    memory: Gauge,
}

impl Probe {
    pub fn is_on(&self) -> bool {
        self.profiling.is_some()
    }

    pub fn set(&mut self, profiling: Option<Profiling>, vm: &mut Vm) {
        self.profiling = profiling;
        vm.set_profiling(profiling.is_some());
    }

    /// Drops what was gathered about a future that is being abandoned.
    pub fn forget(&mut self, vm: &mut Vm) {
        vm.take_calls(&mut self.samples);
        self.samples.clear();
        if self.profiling.is_some_and(|profiling| profiling.watched) {
            vm.take_lines(&mut Vec::new());
        }
        self.memory.counted = None;
    }

    pub fn take_costs(&mut self, vm: &mut Vm, costs: &mut Vec<Cost>) {
        if !self.is_on() {
            return;
        }
        vm.take_calls(&mut self.samples);
        self.grow_tree(vm);
        let cost = |sample: Sample| Cost { node: ours(sample.node), calls: sample.calls.into(), cycles: sample.own };
        costs.extend(self.samples.drain(..).map(cost));
        // A frame that goes on for ever must not grow for ever.
        if costs.len() > 2 * self.tree.node_count() {
            costs.sort_unstable_by_key(|cost| cost.node);
            costs.dedup_by(|next, sum| {
                next.node == sum.node && {
                    (sum.calls, sum.cycles) = (sum.calls + next.calls, sum.cycles + next.cycles);
                    true
                }
            });
        }
    }

    pub fn take_lines(&mut self, vm: &mut Vm) -> Vec<LineCost> {
        let mut lines = Vec::new();
        vm.take_lines(&mut lines);
        let cost = |LineSample { function, line, cycles }| LineCost { function: ours(function), line, cycles };
        lines.into_iter().map(cost).collect()
    }

    /// Completes a ledger. `other_bytes` is the cart's memory outside the VM.
    pub fn close(&mut self, vm: &mut Vm, other_bytes: u64, ledger: &mut Ledger) {
        let Some(profiling) = self.profiling else { return };
        if profiling.watched || ledger.frame == 0 {
            ledger.lines = self.take_lines(vm);
        }
        if ledger.frame > 0 {
            if profiling.watched && ledger.frame.is_multiple_of(WATCHED_COUNT_FRAMES) {
                self.memory.counted = None;
            }
            ledger.memory = self.memory.read(vm, other_bytes, profiling.memory_limit);
        }
    }

    fn grow_tree(&mut self, vm: &Vm) {
        let profile = vm.profile();
        let known = |count: usize| count - CallTree::STAGES as usize;
        let new_nodes = &profile.nodes()[known(self.tree.node_count())..];
        let new_functions = &profile.functions()[known(self.tree.functions().len())..];
        if new_nodes.is_empty() && new_functions.is_empty() {
            return;
        }
        let tree = Arc::make_mut(&mut self.tree);
        for info in new_functions {
            let (name, kind) = match info.native {
                true => (api::usage(&info.name), FunctionKind::Peripheral),
                false => (info.name.clone(), FunctionKind::Lua),
            };
            tree.add_function(Function { name, file: info.file.clone(), line: info.line, kind });
        }
        for node in new_nodes {
            tree.add_node(ours(node.parent), ours(node.function));
        }
    }
}

/// The VM's nodes and functions share our root, and come after our stages.
fn ours(index: u32) -> u32 {
    if index == 0 { 0 } else { index + CallTree::STAGES }
}

/// Counting live bytes walks the heap, so it is done only when the answer could matter.
#[derive(Default)]
struct Gauge {
    /// The VM's live and ever-allocated bytes at the last count.
    counted: Option<(u64, u64)>,
    peak: u64,
}

impl Gauge {
    fn read(&mut self, vm: &mut Vm, other_bytes: u64, limit: u64) -> u64 {
        let allocated = vm.allocated_bytes();
        let matters_above = limit.min(self.peak + self.peak / 8);
        let live = match self.counted {
            Some((live, then)) if live + (allocated - then) + other_bytes <= matters_above => live,
            _ => self.counted.insert((vm.live_bytes(), allocated)).0,
        };
        self.peak = self.peak.max(live + other_bytes);
        live + other_bytes
    }
}
