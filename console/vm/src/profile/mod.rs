//! Exact attribution of cycles to call paths and to lines. It belongs to the host: no snapshot holds it, and nothing
//! that a program sees depends on it.

mod lines;
mod tree;

use hashbrown::HashMap;

/// A function that has run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionInfo {
    /// The name that its author gave it, or its file and line.
    pub name: String,
    /// Its file; empty for a native.
    pub file: String,
    /// The line on which it starts.
    pub line: u32,
    /// Whether it is a native that takes the host.
    pub native: bool,
}

/// One call path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// The path of the caller, which comes earlier in the list.
    pub parent: u32,
    /// The function called.
    pub function: u32,
}

/// What ran on one call path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// The path.
    pub node: u32,
    /// How often it was called.
    pub calls: u32,
    /// The cycles spent in it, without the functions that it called.
    pub own: u64,
}

/// What ran on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineSample {
    /// The function that the line is in.
    pub function: u32,
    /// The line.
    pub line: u32,
    /// The cycles of its instructions, and of the natives that they called.
    pub cycles: u64,
}

/// The call paths and functions seen so far. Their numbers never change.
pub struct Profile {
    functions: Vec<FunctionInfo>,
    numbers: HashMap<FunctionInfo, u32>,
    /// The number of each function by its first instruction, or by its index as a native.
    known: HashMap<u32, u32>,
    tree: tree::Tree,
    lines: lines::Lines,
}

impl Default for Profile {
    fn default() -> Self {
        let root = FunctionInfo { name: "(root)".into(), ..FunctionInfo::default() };
        let (numbers, known, tree, lines) = Default::default();
        Self { functions: vec![root], numbers, known, tree, lines }
    }
}

/// Endless `load` of new code must not fill the host's memory: later functions all count as one.
const MAX_FUNCTIONS: usize = 1 << 16;

impl Profile {
    /// Every function that has run. Number 0 stands for the host.
    pub fn functions(&self) -> &[FunctionInfo] {
        &self.functions
    }

    fn function(&mut self, key: u32, describe: impl FnOnce() -> FunctionInfo) -> u32 {
        *self.known.entry(key).or_insert_with(|| {
            let mut info = describe();
            if self.functions.len() >= MAX_FUNCTIONS && !self.numbers.contains_key(&info) {
                info = FunctionInfo { name: "(other functions)".into(), ..FunctionInfo::default() };
            }
            *self.numbers.entry(info).or_insert_with_key(|info| {
                self.functions.push(info.clone());
                self.functions.len() as u32 - 1
            })
        })
    }

    /// The number of the Lua function that holds instruction `pc` of `unit`.
    fn lua_function(&mut self, unit: &crate::heap::Unit, pc: usize) -> u32 {
        let (chunk, proto) = (&unit.chunk, unit.proto_at(pc));
        let describe = || FunctionInfo {
            name: chunk.function_name(proto),
            file: chunk.file.clone(),
            line: proto.line,
            native: false,
        };
        self.function(unit.start as u32 + proto.code.start, describe)
    }

    /// Call it before the numbers of instructions change their meaning.
    pub(crate) fn forget_code(&mut self, env: &crate::exec::Env) {
        self.gather_lines(env);
        self.known.clear();
        self.tree.forget_recent();
    }
}
