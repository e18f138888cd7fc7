//! The cases of the honesty benchmark. The tests check them too.

use prometeu_vm::opcode::INSTRUCTIONS;
use prometeu_vm::{Native, Role, STANDARD};

/// Copies of the repeated code in each round, so that the loop's own jump hardly counts.
const COPIES: usize = 8;

/// One way to spend a whole tick on an instruction or a library function.
pub struct Case {
    pub subject: &'static str,
    pub setup: &'static str,
    pub body: &'static str,
}

impl Case {
    /// A program that prints once when it is set up, and then repeats the body for ever.
    pub fn program(&self) -> String {
        let (fixtures, rounds) = (include_str!("fixtures.lua"), format!("do {} end\n", self.body).repeat(COPIES));
        format!("{fixtures}return (function() {}\nprint() while true do\n{rounds}end end)()", self.setup)
    }
}

pub fn all() -> Vec<Case> {
    let lines = include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let read = |line: &'static str| match line.splitn(3, '|').map(str::trim).collect::<Vec<_>>()[..] {
        [subject, setup, body] => Case { subject, setup, body },
        _ => panic!("a case has three parts: {line}"),
    };
    lines.map(read).collect()
}

/// The instructions and library functions that have no case.
pub fn missing() -> Vec<String> {
    let natives = STANDARD.iter().flat_map(|library| library.natives);
    let functions = natives.filter(|native| matches!(native.role, Role::Function) && !native.hidden);
    let declared =
        INSTRUCTIONS.iter().map(|instruction| instruction.name.into()).chain(functions.map(Native::qualified_name));
    let cases = all();
    declared.filter(|name| cases.iter().all(|case| case.subject != name)).collect()
}
