//! From costs by call path to a flame graph and a table of functions.

use std::cmp::Reverse;

use super::{CallTree, Cost, FunctionKind};

/// One bar of a flame graph: a call path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The function at the end of the path.
    pub function: u32,
    /// How many callers are above it. The root has none.
    pub depth: u32,
    /// The cycles to its left.
    pub start: u64,
    /// Its cycles, without those of the paths below it.
    pub own: u64,
    /// Its cycles, with those of the paths below it.
    pub total: u64,
    /// How often it was entered.
    pub calls: u64,
}

/// What one function spent, on all its paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FunctionCost {
    /// The function's index.
    pub function: u32,
    /// How often it was called.
    pub calls: u64,
    /// Its own cycles, which include its library and peripheral calls.
    pub own: u64,
    /// With the Lua functions that it called. Recursion is counted once.
    pub total: u64,
}

/// Where some cycles went.
#[derive(Clone, Debug, Default)]
pub struct Breakdown {
    /// The flame graph. The root is first, and each span is followed by those below it.
    pub spans: Vec<Span>,
    /// The cart's functions and the console's stages, by own cycles, which add up to the whole.
    pub functions: Vec<FunctionCost>,
    /// The calls to the console's API, by cycles.
    pub peripherals: Vec<FunctionCost>,
}

#[derive(Clone, Default)]
struct Path {
    span: Span,
    children: Vec<u32>,
}

impl Breakdown {
    /// Explains the costs of one frame or of many. A node may appear any number of times.
    pub fn new<'a>(tree: &CallTree, costs: impl IntoIterator<Item = &'a Cost>) -> Self {
        let mut paths = vec![Path::default(); tree.node_count()];
        for cost in costs {
            let span = &mut paths[cost.node as usize].span;
            span.own += cost.cycles;
            span.calls += cost.calls;
        }
        // Children have higher indexes than their parents, so from the end each node is complete when it is reached.
        for node in (0..paths.len() as u32).rev() {
            let Path { span, children } = &mut paths[node as usize];
            span.function = tree.function_at(node);
            span.total += span.own;
            let total = span.total;
            if node != 0 && (total + span.calls > 0 || !children.is_empty()) {
                let parent = &mut paths[tree.parent(node) as usize];
                parent.span.total += total;
                parent.children.push(node);
            }
        }
        let spans = lay_out(&paths);
        let (peripherals, functions) = by_function(tree, &spans)
            .into_iter()
            .partition(|cost| tree.function(cost.function).kind == FunctionKind::Peripheral);
        Self { spans, functions, peripherals }
    }

    /// The cycles explained.
    pub fn total(&self) -> u64 {
        self.spans.first().map_or(0, |root| root.total)
    }
}

/// Children go left to right in the order in which they first ran, so that a bar keeps its place from frame to frame.
fn lay_out(paths: &[Path]) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut pending = vec![(0, 0, 0)];
    while let Some((node, depth, start)) = pending.pop() {
        let Path { span, children } = &paths[node as usize];
        spans.push(Span { depth, start, ..*span });
        let mut end = start + span.total - span.own;
        for &child in children {
            end -= paths[child as usize].span.total;
            pending.push((child, depth + 1, end));
        }
    }
    spans
}

fn by_function(tree: &CallTree, spans: &[Span]) -> Vec<FunctionCost> {
    // With each cost, the end of the last span counted in its total: a span that starts before that is recursion.
    let mut costs = vec![(FunctionCost::default(), 0); tree.functions().len()];
    let mut callers: Vec<u32> = Vec::new();
    for span in spans {
        callers.truncate(span.depth as usize);
        if let (FunctionKind::Peripheral, Some(caller)) = (tree.function(span.function).kind, callers.last()) {
            costs[*caller as usize].0.own += span.own;
        }
        callers.push(span.function);
        let (cost, counted_to) = &mut costs[span.function as usize];
        cost.function = span.function;
        cost.calls += span.calls;
        cost.own += span.own;
        if span.start >= *counted_to {
            cost.total += span.total;
            *counted_to = span.start + span.total;
        }
    }
    let mut costs: Vec<_> = costs.into_iter().map(|(cost, _)| cost).filter(|cost| cost.own + cost.calls > 0).collect();
    costs.sort_by_key(|cost| Reverse(cost.own));
    costs
}
