//! Attribution of cycles to functions and lines.

use std::collections::BTreeMap;
use std::fs;

use prometeu_vm::{Options, Outcome, Vm};

use crate::rig::{Recorder, lua_folder, seed, started};

#[derive(Debug, Default, PartialEq)]
struct Totals {
    /// Calls and own cycles by call path.
    paths: BTreeMap<String, (u32, u64)>,
    lines: BTreeMap<(String, u32), u64>,
}

fn path(vm: &Vm, node: u32) -> String {
    let node = vm.profile().nodes()[node as usize];
    let name = &vm.profile().functions()[node.function as usize].name;
    if node.parent == 0 { name.clone() } else { format!("{} > {name}", path(vm, node.parent)) }
}

/// Runs `source` in slices of up to `stride` cycles, taking the profile after each.
fn profile(source: &[u8], reference: bool, stride: u64) -> Totals {
    let mut vm = started("test.lua", source, &[], Options { reference, ..Options::default() });
    let (mut totals, mut random, first) = (Totals::default(), fastrand::Rng::with_seed(seed() as u64), vm.cycles());
    let (mut calls, mut lines) = (Vec::new(), Vec::new());
    vm.set_profiling(true);
    loop {
        let before = vm.cycles();
        let outcome = vm.run(&mut Recorder::default(), before + random.u64(1..=stride));
        vm.take_calls(&mut calls);
        vm.take_lines(&mut lines);
        assert_eq!(calls.iter().map(|sample| sample.own).sum::<u64>(), vm.cycles() - before);
        for sample in calls.drain(..) {
            let total = totals.paths.entry(path(&vm, sample.node)).or_default();
            *total = (total.0 + sample.calls, total.1 + sample.own);
        }
        for sample in lines.drain(..).filter(|sample| sample.cycles > 0) {
            let file = vm.profile().functions()[sample.function as usize].file.clone();
            *totals.lines.entry((file, sample.line)).or_default() += sample.cycles;
        }
        if outcome != Outcome::Paused {
            assert_eq!(outcome, Outcome::Finished);
            assert_eq!(totals.lines.values().sum::<u64>(), vm.cycles() - first);
            return totals;
        }
    }
}

#[test]
fn cycles_are_those_of_the_cost_page() {
    let source = b"local function double(x)\n return x * 2\nend\nfor i = 1, 10 do\n double(i)\nend";
    let totals = profile(source, false, 1 << 40);
    // Move and Closure; Arith and Return; three Moves, ForPrepare and ForLoop; two Moves and Call; Return.
    let lines = [(1, 1 + 3), (2, 10 * (1 + 1)), (4, 3 + 2 + 10), (5, 10 * (2 + 4)), (6, 1)];
    assert_eq!(totals.lines, lines.map(|(line, cycles)| (("test.lua".into(), line), cycles)).into());
    assert_eq!(totals.paths, [("main chunk".into(), (1, 80)), ("main chunk > double".into(), (10, 20))].into());
}

#[test]
fn functions_have_the_names_that_their_author_gave_them() {
    let source = b"enemy, Player = {}, {moves = {kick = function() end}}
        function enemy.updateAI() end
        function Player:jump() end
        enemy.updateAI() Player:jump() Player.moves.kick() coroutine.wrap(function() pcall(enemy.updateAI) end)()";
    let paths =
        profile(source, false, 1 << 40).paths.into_keys().collect::<Vec<_>>().join("\n").replace("main chunk > ", "");
    assert_eq!(
        paths,
        "main chunk\nPlayer.moves.kick\nPlayer:jump\nenemy.updateAI\ntest.lua:4\ntest.lua:4 > enemy.updateAI"
    );
}

#[test]
fn the_fast_handlers_attribute_as_counting_each_instruction_does() {
    let folders = ["standard", "pvm"].into_iter().flat_map(|folder| fs::read_dir(lua_folder().join(folder)).unwrap());
    let mut files: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert!(!files.is_empty());
    for file in files {
        let source = fs::read(&file).unwrap();
        assert_eq!(profile(&source, false, 20_000), profile(&source, true, 1 << 40), "{}", file.display());
    }
}
