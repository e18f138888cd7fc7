//! Who called whom. The tree only grows, so an old ledger's indexes stay good.

use super::Stage;

/// What sort of thing spent the cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// One of the cart's functions.
    Lua,
    /// A call to the console's API. Its cycles also count as its caller's own.
    Peripheral,
    /// The console's own work in a stage.
    Console,
}

/// Something that spends cycles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// As its author named it, such as `enemy.updateAI`; its place if it has no name.
    pub name: String,
    /// The file that defines a Lua function.
    pub file: String,
    /// The line where a Lua function begins.
    pub line: u32,
    /// What it is.
    pub kind: FunctionKind,
}

impl Function {
    /// `file:line`, or `built in`.
    pub fn source(&self) -> String {
        match self.kind {
            FunctionKind::Lua => format!("{}:{}", self.file, self.line),
            _ => "built in".to_owned(),
        }
    }

    /// The name for people to read: `enemy.updateAI()`, but `enemy.lua:12` and `main chunk`.
    pub fn label(&self) -> String {
        if self.name.contains(' ') || self.name == self.source() {
            self.name.clone()
        } else {
            format!("{}()", self.name)
        }
    }
}

/// What one call path spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// The path, as a node of the [`CallTree`].
    pub node: u32,
    /// How often it was entered.
    pub calls: u64,
    /// Its cycles, without those of the paths below it.
    pub cycles: u64,
}

/// What one line of a Lua function spent, with the library and peripheral calls on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineCost {
    /// The function's index in the [`CallTree`].
    pub function: u32,
    /// The line in that function's file.
    pub line: u32,
    /// Its cycles.
    pub cycles: u64,
}

/// Every call path that has run. Node 0 is the root, and a parent comes before its children.
#[derive(Clone, Debug)]
pub struct CallTree {
    /// Each node's parent and function.
    nodes: Vec<(u32, u32)>,
    functions: Vec<Function>,
}

impl Default for CallTree {
    fn default() -> Self {
        let console = |name| Function { name, file: String::new(), line: 0, kind: FunctionKind::Console };
        let stages = Stage::ALL.map(|stage| console(format!("{} stage", stage.name())));
        let functions: Vec<_> = [console("whole frame".to_owned())].into_iter().chain(stages).collect();
        Self { nodes: (0..functions.len() as u32).map(|function| (0, function)).collect(), functions }
    }
}

impl CallTree {
    /// How many nodes after the root, and how many functions, stand for the console's own work.
    pub const STAGES: u32 = Stage::ALL.len() as u32;

    /// The node of the console's own work in a stage.
    pub fn stage_node(stage: Stage) -> u32 {
        1 + stage as u32
    }

    /// Adds a function, which gets the next index.
    pub fn add_function(&mut self, function: Function) {
        self.functions.push(function);
    }

    /// Adds a call path, which gets the next index.
    pub fn add_node(&mut self, parent: u32, function: u32) {
        self.nodes.push((parent, function));
    }

    /// How many call paths there are.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every function, by index.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// One function.
    pub fn function(&self, index: u32) -> &Function {
        &self.functions[index as usize]
    }

    /// The path that called this one.
    pub fn parent(&self, node: u32) -> u32 {
        self.nodes[node as usize].0
    }

    /// The function at the end of a path.
    pub fn function_at(&self, node: u32) -> u32 {
        self.nodes[node as usize].1
    }

    /// A path, and then each of those above it but the root.
    pub fn upwards(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node))).take_while(|&node| node != 0)
    }

    /// The function whose own cycles include this node's: its caller, for a peripheral call.
    pub fn owner_of(&self, node: u32) -> u32 {
        let (parent, function) = self.nodes[node as usize];
        if self.function(function).kind == FunctionKind::Peripheral { self.function_at(parent) } else { function }
    }
}
