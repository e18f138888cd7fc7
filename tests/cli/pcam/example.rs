//! The bundled lesson.

use crate::sandbox::Sandbox;

const TRADE: &str = "\
MITIGATE: third at phase 10 is absorbed by attacker at 11.
IMPACT: attacker at phase 11 lands on defender at 5.
";

fn play(input: &str, frames: &str) -> String {
    Sandbox::with(&[("input.txt", input)])
        .run(&["run", "example", "--headless", "--input", "input.txt", "--frames", frames])
        .success()
}

/// A tap of each button in turn, 20 frames apart.
fn taps(buttons: &[&str]) -> String {
    (1..).zip(buttons).map(|(nth, button)| format!("{} p1 {button}\n{} p1 -\n", nth * 20, nth * 20 + 1)).collect()
}

#[test]
fn left_alone_it_plays_the_three_outcomes_in_turn() {
    let stall: String = (1..=4).map(|step| format!("Hit-stop, step {step}: attacker stays at phase 11.\n")).collect();
    let expected = format!(
        "1. Clean dodge\nVOID wins: attacker at phase 11 whiffs, as defender is at 9.\n2. Armoured trade\n{TRADE}\
         3. Hit-stop\n{TRADE}{stall}After 4 steps held, attacker goes on to phase 12.\n1. Clean dodge\n"
    );
    assert_eq!(play("", "1060"), expected);
}

#[test]
fn shifting_the_dodge_changes_the_outcome() {
    let expected = "1. Clean dodge\n\
        VOID wins: attacker at phase 11 whiffs, as defender is at 8.\n\
        VOID wins: attacker at phase 11 whiffs, as defender is at 7.\n\
        IMPACT: attacker at phase 11 lands on defender at 6.\n";
    assert_eq!(play(&taps(&["down"; 3]), "100"), expected);

    let early = play(&taps(&["up", "up", "up", "right", "left"]), "120");
    let (whiff, hit) = (
        "VOID wins: attacker at phase 11 whiffs, as defender is at 12.\n",
        "IMPACT: attacker at phase 12 lands on defender at 13.\n",
    );
    assert!(early.ends_with(&[whiff, hit, whiff].concat()), "{early}");
}

#[test]
fn it_keeps_to_the_lite_cap_alone_and_under_five_minutes_of_random_input() {
    let mut random = fastrand::Rng::with_seed(1);
    let buttons = ["up", "down", "left", "right", "a", "b", "-", "-", "left+a", "up+b"];
    let line = |frame| format!("{frame} p{} {}\n", random.u8(1..=4), buttons[random.usize(..buttons.len())]);
    let sandbox = Sandbox::with(&[("input.txt", &(1_100..19_100).step_by(2).map(line).collect::<String>())]);
    let report =
        sandbox.run(&["certify", "example", "--strict", "--input", "input.txt", "--frames", "19100"]).success();
    assert!(report.contains("PROMETEU-LITE"), "{report}");
}
