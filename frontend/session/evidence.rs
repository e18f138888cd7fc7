//! What the CAP has seen of a session: the whole run in summary, and its last frames in full.

use std::collections::VecDeque;
use std::sync::Arc;

use prometeu_machine::cap::{CallTree, Cap, Ledger, Profiler};

/// Ten seconds.
pub const HISTORY_FRAMES: usize = 600;
/// How many problem frames stay open to inspection after they have left the history.
const KEPT_PROBLEMS: usize = 100;

/// The CAP's evidence about a session.
pub struct Evidence {
    /// The whole run.
    pub profiler: Profiler,
    /// The last frames, oldest first. It is empty without a window.
    pub history: VecDeque<Arc<Ledger>>,
    /// The last problem frames, oldest first. It is empty without a window.
    pub problems: VecDeque<Arc<Ledger>>,
    watched: bool,
}

impl Evidence {
    pub(super) fn new(cap: Cap, watched: bool) -> Self {
        Self { profiler: Profiler::new(cap), history: VecDeque::new(), problems: VecDeque::new(), watched }
    }

    pub(super) fn record(&mut self, ledger: Ledger, tree: &CallTree) {
        let is_problem = self.profiler.record(&ledger, tree);
        if self.watched && ledger.frame > 0 {
            self.keep(Arc::new(ledger), is_problem);
        }
    }

    /// Starts again under another CAP, from the frames that are still in the history.
    pub(super) fn switch(&mut self, cap: Cap, tree: &CallTree) {
        self.profiler = self.profiler.under(cap);
        self.problems.clear();
        for ledger in std::mem::take(&mut self.history) {
            let is_problem = self.profiler.record(&ledger, tree);
            self.keep(ledger, is_problem);
        }
    }

    /// Takes the frames after `frame` off the graph. They were played, so the summary keeps them.
    pub(super) fn rewind_to(&mut self, frame: u64) {
        for ledgers in [&mut self.history, &mut self.problems] {
            ledgers.truncate(ledgers.partition_point(|ledger| ledger.frame <= frame));
        }
    }

    fn keep(&mut self, ledger: Arc<Ledger>, is_problem: bool) {
        if is_problem {
            push_within(&mut self.problems, ledger.clone(), KEPT_PROBLEMS);
        }
        push_within(&mut self.history, ledger, HISTORY_FRAMES);
    }
}

fn push_within<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
