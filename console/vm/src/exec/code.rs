//! Links loaded chunks into one run of instructions, and prepares the sums that meter them.
//!
//! Straight-line code is not metered as it runs. Each instruction knows the cost of those before it, and a jump, call
//! or return pays the difference.

use super::fast::{self, Form, Instr};
use super::stack::Stack;
use crate::heap::{Unit, Units};
use crate::native::Natives;
use crate::opcode::{Count, Field, Op, Operand, Reg};
use crate::proto::Coded;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most cycles of straight-line code between two checks of the fuel. An instruction that would pass it is left to
/// the generic step, which starts the sum again.
pub const SPAN: u32 = 2048;

/// The half of the VM that running code only borrows.
pub struct Env {
    pub stack: Stack,
    /// One for each site, and one more, so that every instruction has a next.
    pub code: Vec<Instr>,
    pub sites: Vec<Site>,
    pub natives: Natives,
    pub linked: BTreeMap<usize, Arc<Unit>>,
}

/// An instruction as the generic step sees it: its strings are symbols, and its jumps are to sites.
#[derive(Clone)]
pub struct Site {
    pub op: Op,
    pub cost: u32,
    /// The cost of the instructions before it, back to the last that starts the sum again.
    pub before: u32,
    /// Whether it starts the sum again.
    pub is_checkpoint: bool,
    /// Whether the instruction before it is on another line.
    pub starts_line: bool,
    live: u8,
    /// The form that its handler runs, if that can be fused with a neighbour's.
    pub form: Cell<Option<Form>>,
}

impl Site {
    fn vacant() -> Self {
        let (op, form) = (Op::Return { first: Reg(0), count: Count::Fixed(0) }, Cell::new(None));
        Self { op, cost: 0, before: 0, is_checkpoint: true, starts_line: false, live: 1, form }
    }

    /// The words of its frame that hold values, unless that depends on the instruction before.
    #[inline(always)]
    pub fn live_words(&self) -> Option<usize> {
        (self.live != Coded::OPEN).then_some(Reg(self.live).offset())
    }
}

impl Env {
    pub fn new(natives: Natives) -> Self {
        Self { stack: Stack::new(), code: Vec::new(), sites: Vec::new(), natives, linked: BTreeMap::new() }
    }

    /// Makes the code that of `units`, which may have lost some, and empties the inline caches.
    pub fn relink(&mut self, units: &Units) {
        self.linked.retain(|start, unit| units.by_start.get(start).is_some_and(|kept| Arc::ptr_eq(kept, unit)));
        self.code.iter().zip(&self.sites).for_each(|(instr, site)| instr.empty_cache(&site.op));
        units.by_start.values().for_each(|unit| self.link(unit));
    }

    pub fn link(&mut self, unit: &Arc<Unit>) {
        if self.linked.insert(unit.start, unit.clone()).is_some() {
            return;
        }
        let span = unit.span();
        if self.sites.len() <= span.end {
            self.sites.resize_with(span.end + 1, Site::vacant);
            self.code.resize_with(span.end + 1, Instr::default);
        }
        for proto in &unit.chunk.protos {
            let (mut before, mut last_line) = (0, 0);
            for index in proto.code.start as usize..proto.code.end as usize {
                let Coded { op, line, live } = unit.chunk.code[index];
                let (cost, starts_line) = (op.cost(), std::mem::replace(&mut last_line, line) != line);
                // IterCall's handler runs the IterLoop after it.
                let is_checkpoint = before + cost > SPAN - 1 && !matches!(op, Op::IterLoop { .. });
                let op = resolve(op, unit);
                let form = Cell::new(Form::of(op).filter(|_| !is_checkpoint));
                self.sites[span.start + index] = Site { op, cost, before, is_checkpoint, starts_line, live, form };
                before = if is_checkpoint { 0 } else { before + cost };
            }
        }
        for pc in span.clone() {
            self.code[pc] = fast::lower(&self.sites, pc, unit);
        }
        // A function ends in a return, which leads nothing, so no pair spans two.
        span.for_each(|pc| fast::fuse(self, pc));
    }
}

fn resolve(mut op: Op, unit: &Unit) -> Op {
    op.visit(|_, field| match field {
        Field::Text(text) | Field::Operand(Operand::Text(text)) => {
            text.0 = unit.symbols[text.0 as usize].map_or(0, |symbol| symbol.0);
        }
        Field::Target(target) => target.0 += unit.start as u32,
        _ => {}
    });
    op
}
