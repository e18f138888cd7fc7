//! Breakpoints, stepping, the state tree and the prompt.

use prometeu_vm::{Key, Options, Outcome, Step, Vm};

use crate::rig::{Recorder, started};

const PROGRAM: &str = "\
local total = 0
local function add(amount)
  local doubled = amount * 2

  total = total + doubled
end
for i = 1, 3 do
  add(i)
  hero = {name = 'Ada', items = {'key'}, hp = i}
end
print(total)
return hero.items[2].size";

fn debugged(breakpoints: &[u32]) -> Vm {
    let mut vm = started("main.lua", PROGRAM.as_bytes(), &[], Options::default());
    vm.set_breakpoints(&breakpoints.iter().map(|&line| ("main.lua", line)).collect::<Vec<_>>());
    vm
}

/// The line of the next stop.
fn go(vm: &mut Vm, step: Step) -> u32 {
    vm.step(step);
    assert_eq!(vm.run(&mut (), u64::MAX), Outcome::Paused);
    assert!(vm.is_stopped());
    vm.calls()[0].line
}

fn shown(vm: &mut Vm, path: &[Key]) -> Vec<String> {
    vm.children(path, 100).into_iter().map(|child| format!("{} = {}", child.label, child.value)).collect()
}

fn name(name: &str) -> Key {
    Key::Name(name.into())
}

#[test]
fn a_breakpoint_moves_down_to_code() {
    let placed = debugged(&[]).set_breakpoints(&[("main.lua", 2), ("main.lua", 4), ("main.lua", 99), ("other.lua", 1)]);
    assert_eq!(placed, [Some(3), Some(5), None, None]);
}

#[test]
fn stops_change_neither_output_nor_cycles() {
    let run = |breakpoints: &[u32]| {
        let (mut vm, mut host, mut stops) = (debugged(breakpoints), Recorder::default(), 0);
        while vm.run(&mut host, u64::MAX) == Outcome::Paused {
            stops += 1;
        }
        (stops, host.output, vm.cycles())
    };
    let (_, output, cycles) = run(&[]);
    assert_eq!(run(&[3, 9]), (6, output, cycles));
}

#[test]
fn steps_go_into_over_and_out_of_calls() {
    let mut vm = debugged(&[8]);
    let steps = [Step::Continue, Step::Into, Step::Over, Step::Out, Step::Continue, Step::Over];
    assert_eq!(steps.map(|step| go(&mut vm, step)), [8, 3, 5, 9, 8, 9]);
}

#[test]
fn a_stop_shows_locals_that_can_be_edited() {
    let mut vm = debugged(&[5]);
    go(&mut vm, Step::Continue);
    assert_eq!(shown(&mut vm, &[Key::Call(0)]), ["total = 0", "amount = 1", "doubled = 2"]);
    assert_eq!(shown(&mut vm, &[Key::Call(1)]), ["total = 0", "add = function add", "i = 1"]);
    vm.edit(&[Key::Call(0), name("doubled")], "-40").unwrap();
    assert!(vm.edit(&[Key::Call(0), name("doubled")], "forty").is_err());
    go(&mut vm, Step::Continue);
    assert_eq!(shown(&mut vm, &[Key::File("main.lua".into())]), ["total = -40"]);
}

#[test]
fn a_failure_leaves_its_state_to_look_at() {
    let mut vm = debugged(&[]);
    std::assert_matches!(vm.run(&mut (), u64::MAX), Outcome::Failed(_));
    assert_eq!(vm.calls()[0].line, 12);
    assert_eq!(shown(&mut vm, &[Key::Globals]), [r#"hero = {name = "Ada", items = {...}, hp = 3}"#]);
    vm.edit(&[Key::Globals, name("hero"), name("items"), Key::Index(1)], "'map'").unwrap();
    assert_eq!(shown(&mut vm, &[Key::Globals, name("hero"), name("items")]), [r#"[1] = "map""#]);
}

#[test]
fn a_snippet_runs_among_the_locals_of_a_stop_and_leaves_it_as_it_was() {
    let mut vm = debugged(&[5]);
    go(&mut vm, Step::Continue);
    go(&mut vm, Step::Continue);
    let stop = vm.snapshot();
    let snippet = vm.load_snippet("doubled + total, math.abs(-amount)", Some(0)).unwrap();
    vm.start(snippet, &[]);
    assert_eq!(vm.run(&mut (), u64::MAX), Outcome::Finished);
    assert_eq!(vm.results().iter().map(|value| value.as_int().unwrap()).collect::<Vec<_>>(), [6, 2]);
    assert!(vm.load_snippet("total += 1", None).unwrap_err().contains("x = x + y"));
    vm.restore(&stop);
    assert!(vm.is_stopped());
    go(&mut vm, Step::Continue);
    assert_eq!(shown(&mut vm, &[Key::Call(0)])[1], "amount = 3");
}

#[test]
fn a_mistake_after_a_length_sign_is_not_taken_for_a_first_line_to_skip() {
    assert!(debugged(&[]).load_snippet("#hero +", None).unwrap_err().contains("unexpected symbol"));
}

#[test]
fn keys_that_read_alike_in_short_are_edited_apart() {
    for keys in ["'\\254', '\\255'", "('x'):rep(999) .. 1, ('x'):rep(999) .. 2"] {
        let source = format!("local a, b = {keys} grid = {{}} grid[a], grid[b] = 0, 0");
        let mut vm = started("main.lua", source.as_bytes(), &[], Options::default());
        assert_eq!(vm.run(&mut (), u64::MAX), Outcome::Finished);
        let grid = [Key::Globals, name("grid")];
        let second = vm.children(&grid, 2).remove(1).key;
        vm.edit(&[&grid[..], &[second]].concat(), "7").unwrap();
        assert_eq!(Vec::from_iter(vm.children(&grid, 2).into_iter().map(|child| child.value)), ["0", "7"]);
    }
}
