//! Seeded cases, which must print on the PVM what they print on lua5.4. `SEED=n` tries others.

use crate::rig::{self, Mode};

fn assert_as_on_lua(script: &str, cases: i64) {
    let seed = rig::seed();
    let path = format!("generated/{script}.lua");
    let (ours, theirs) =
        (rig::run_file(&path, &[seed, cases], Mode::Straight), rig::output_of_lua(&path, &[seed, cases]));
    for (ours, theirs) in ours.output.lines().zip(theirs.lines()) {
        assert_eq!(ours, theirs, "the PVM's is on the left");
    }
    assert_eq!(ours.passed().output.len(), theirs.len());
    assert!(theirs.lines().count() as i64 >= cases);
}

#[test]
fn programs_compute_the_same() {
    assert_as_on_lua("programs", 500);
}

#[test]
fn damaged_programs_are_refused_at_the_same_line() {
    assert_as_on_lua("mistakes", 200);
}

#[test]
fn patterns_match_the_same() {
    assert_as_on_lua("patterns", 5000);
}

#[test]
fn library_calls_give_the_same() {
    assert_as_on_lua("libraries", 1500);
}

#[test]
fn neighbouring_instructions_give_the_same_for_any_values() {
    assert_as_on_lua("neighbours", 1500);
}

#[test]
fn programs_cost_what_the_reference_counts() {
    for (path, cases) in [("generated/programs.lua", 100), ("generated/neighbours.lua", 1500)] {
        let run = |mode| rig::run_file(path, &[rig::seed() + 1, cases], mode).passed();
        assert!(run(Mode::Straight) == run(Mode::Reference), "{path}");
    }
}

#[test]
fn programs_do_the_same_in_every_mode() {
    rig::assert_same_in_every_mode("generated/programs.lua", &[3, 3]);
}
