//! From costs by call path to a flame graph and a table of functions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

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

#[derive(Default)]
struct Path {
    span: Span,
    children: Vec<u32>,
}

impl Breakdown {
    /// Explains the costs of one frame or of many. A node may appear any number of times.
    pub fn new<'a>(tree: &CallTree, costs: impl IntoIterator<Item = &'a Cost>) -> Self {
        let mut unsummed = BTreeMap::from([(0, Path::default())]);
        for cost in costs.into_iter().filter(|cost| cost.cycles + cost.calls > 0) {
            let span = &mut unsummed.entry(cost.node).or_default().span;
            span.own += cost.cycles;
            span.calls += cost.calls;
        }
        // Children have higher indexes than their parents, so the last node is always complete.
        let mut paths = BTreeMap::new();
        while let Some((node, mut path)) = unsummed.pop_last() {
            path.span.function = tree.function_at(node);
            path.span.total += path.span.own;
            if node != 0 {
                let parent = unsummed.entry(tree.parent(node)).or_default();
                parent.span.total += path.span.total;
                parent.children.push(node);
            }
            paths.insert(node, path);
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
fn lay_out(paths: &BTreeMap<u32, Path>) -> Vec<Span> {
    let mut spans = Vec::with_capacity(paths.len());
    let mut pending = vec![(0, 0, 0)];
    while let Some((node, depth, start)) = pending.pop() {
        let Path { span, children } = &paths[&node];
        spans.push(Span { depth, start, ..*span });
        let mut end = start + span.total - span.own;
        for child in children {
            end -= paths[child].span.total;
            pending.push((*child, depth + 1, end));
        }
    }
    spans
}

fn by_function(tree: &CallTree, spans: &[Span]) -> Vec<FunctionCost> {
    // With each cost, the end of the last span counted in its total: a span that starts before that is recursion.
    let mut costs: BTreeMap<u32, (FunctionCost, u64)> = BTreeMap::new();
    let mut callers = Vec::new();
    for span in spans {
        callers.truncate(span.depth as usize);
        if let (FunctionKind::Peripheral, Some(caller)) = (tree.function(span.function).kind, callers.last()) {
            costs.entry(*caller).or_default().0.own += span.own;
        }
        callers.push(span.function);
        let (cost, counted_to) = costs.entry(span.function).or_default();
        cost.function = span.function;
        cost.calls += span.calls;
        cost.own += span.own;
        if span.start >= *counted_to {
            cost.total += span.total;
            *counted_to = span.start + span.total;
        }
    }
    let mut costs: Vec<_> =
        costs.into_values().map(|(cost, _)| cost).filter(|cost| cost.own + cost.calls > 0).collect();
    costs.sort_by_key(|cost| Reverse(cost.own));
    costs
}
