//! The tree of call paths. Each call and return gives the cycles since the last one to the path that was running.

use super::{FunctionInfo, Node, Profile, Sample};
use crate::Native;
use crate::heap::Units;
use hashbrown::HashMap;

/// Past these, a new path hangs from the root: a function's own cycles and calls stay exact, and memory bounded.
const MAX_NODES: usize = 1 << 15;
const MAX_DEPTH: u8 = 200;
const MAX_EDGES: usize = 4 * MAX_NODES;

const RECENT: usize = 4096;
/// Sets a native's index apart from a Lua function's first instruction.
const NATIVE: u32 = 1 << 31;

pub struct Tree {
    nodes: Vec<Node>,
    depths: Vec<u8>,
    /// What ran on each path since it was last taken.
    samples: Vec<Sample>,
    children: HashMap<(u32, u32), u32>,
    /// A parent and a callee's key, with their node. It spares nearly every call both maps.
    recent: [(u64, u32); RECENT],
    /// The same for up to `MAX_EDGES`, so that a cart with more paths than that does not name them again.
    edges: HashMap<u64, u32>,
    current: u32,
    /// The paths of the calls in progress are the first `depth`.
    callers: Vec<u32>,
    depth: usize,
    /// The cycle count up to which all has been given out.
    mark: u64,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            depths: vec![0],
            samples: vec![Sample::default()],
            children: HashMap::new(),
            recent: [(u64::MAX, 0); RECENT],
            edges: HashMap::new(),
            current: 0,
            callers: Vec::new(),
            depth: 0,
            mark: 0,
        }
    }
}

impl Tree {
    pub fn forget_recent(&mut self) {
        self.recent.fill((u64::MAX, 0));
        self.edges.clear();
    }

    /// The call from the current path to the function with `key`, and its place among the recent ones.
    #[inline(always)]
    fn edge_to(&self, key: u32) -> (u64, usize) {
        let edge = u64::from(self.current) << 32 | u64::from(key);
        (edge, (edge.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT.ilog2())) as usize)
    }

    /// Gives the cycles so far to the current path, and makes `node` the current one.
    #[inline(always)]
    fn switch_to(&mut self, node: u32, cycles: u64) {
        let (spent, left) =
            (cycles - std::mem::replace(&mut self.mark, cycles), std::mem::replace(&mut self.current, node));
        self.samples.get_mut(left as usize).into_iter().for_each(|sample| sample.own += spent);
    }

    fn child(&mut self, mut parent: u32, function: u32) -> u32 {
        if self.nodes[parent as usize].function == function {
            return parent;
        }
        if !self.children.contains_key(&(parent, function))
            && (self.nodes.len() >= MAX_NODES || self.depths[parent as usize] >= MAX_DEPTH)
        {
            parent = 0;
        }
        *self.children.entry((parent, function)).or_insert_with(|| {
            let node = self.nodes.len() as u32;
            self.nodes.push(Node { parent, function });
            self.depths.push(self.depths[parent as usize] + 1);
            self.samples.push(Sample { node, ..Sample::default() });
            node
        })
    }
}

impl Profile {
    /// Every call path that has run. Number 0 is the root, which stands for the host.
    pub fn nodes(&self) -> &[Node] {
        &self.tree.nodes
    }

    /// Enters the function with `key`, unless that is a path that has not been taken lately.
    #[inline(always)]
    pub(crate) fn enter_recent(&mut self, key: u32, calls: u32, cycles: u64) -> bool {
        let tree = &mut self.tree;
        let (edge, place) = tree.edge_to(key);
        let (known, node) = tree.recent[place];
        let Some(caller) = tree.callers.get_mut(tree.depth).filter(|_| known == edge) else { return false };
        (*caller, tree.depth) = (tree.current, tree.depth + 1);
        tree.switch_to(node, cycles);
        tree.samples
            .get_mut(node as usize)
            .into_iter()
            .for_each(|sample| sample.calls = sample.calls.wrapping_add(calls));
        true
    }

    #[inline(always)]
    fn enter(&mut self, key: u32, calls: u32, cycles: u64, function: impl Fn(&mut Self) -> u32) {
        while !self.enter_recent(key, calls, cycles) {
            std::hint::cold_path();
            let (edge, place) = self.tree.edge_to(key);
            let node = self.tree.edges.get(&edge).copied().unwrap_or_else(|| {
                let (function, tree) = (function(self), &mut self.tree);
                let node = tree.child(tree.current, function);
                tree.edges.extend((tree.edges.len() < MAX_EDGES).then_some((edge, node)));
                node
            });
            let tree = &mut self.tree;
            tree.recent[place] = (edge, node);
            tree.callers.resize(tree.callers.len().max(2 * tree.depth + 1), 0);
        }
    }

    /// The Lua function that starts at `entry` begins, or with no `calls` goes on, at cycle `cycles`.
    #[inline]
    pub(crate) fn enter_lua(&mut self, entry: u32, calls: u32, cycles: u64, units: &Units) {
        self.enter(entry, calls, cycles, |this| this.lua_function(units.at(entry as usize), entry as usize));
    }

    #[inline]
    pub(crate) fn enter_native(&mut self, index: usize, native: &Native, cycles: u64) {
        let key = NATIVE | index as u32;
        let describe = || FunctionInfo { name: native.qualified_name(), native: true, ..FunctionInfo::default() };
        self.enter(key, 1, cycles, |this| this.function(key, describe));
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self, cycles: u64) {
        let tree = &mut self.tree;
        let caller = tree.callers.get(tree.depth.wrapping_sub(1)).copied();
        tree.depth = tree.depth.saturating_sub(1);
        tree.switch_to(caller.unwrap_or(0), cycles);
    }

    pub(crate) fn leave_all(&mut self, cycles: u64) {
        self.tree.depth = 0;
        self.leave(cycles);
    }

    /// Goes on from cycle `cycles`, giving nothing the cycles since the last event.
    pub(crate) fn skip_to(&mut self, cycles: u64) {
        self.tree.mark = cycles;
    }

    pub(crate) fn take_calls(&mut self, cycles: u64, out: &mut Vec<Sample>) {
        self.tree.switch_to(self.tree.current, cycles);
        for sample in self.tree.samples.iter_mut().filter(|sample| sample.calls > 0 || sample.own > 0) {
            out.push(std::mem::replace(sample, Sample { node: sample.node, ..Sample::default() }));
        }
    }
}
