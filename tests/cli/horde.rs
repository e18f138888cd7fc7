//! The bundled horde, under its CAP.

use std::fmt::Write;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Gives the text report and the JSON one.
fn certify(input: &str, frames: u32, more: &[&str]) -> (String, Value) {
    let (sandbox, frames) = (Sandbox::with(&[("input.txt", input)]), frames.to_string());
    let arguments = ["certify", "horde", "--input", "input.txt", "--frames", &frames, "--json", "report.json"];
    let text = sandbox.run(&[&arguments, more].concat()).success();
    (text, serde_json::from_str(&sandbox.read("report.json")).unwrap())
}

fn calls(report: &Value, name: &str) -> u64 {
    let function = report["functions"].as_array().unwrap().iter().find(|function| function["name"] == name);
    function.map_or(0, |function| function["calls"].as_u64().unwrap())
}

#[test]
fn a_whole_game_fits_the_cap() {
    let (_, report) = certify(include_str!("horde/victory.txt"), 14_300, &["--strict", "--seed", "2"]);
    assert_eq!(report["cap"]["name"], "PROMETEU-PLUS");
    assert_eq!((calls(&report, "gifts.open"), calls(&report, "scores.add")), (7, 1));
}

#[test]
fn five_minutes_of_mashing_on_four_pads_fit_the_cap() {
    let buttons = ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select"];
    let (mut rng, mut input) = (fastrand::Rng::with_seed(1), String::new());
    for frame in (1..18_000).step_by(3) {
        let held: Vec<_> =
            buttons.into_iter().filter(|&button| rng.u8(..) < if button == "start" { 2 } else { 80 }).collect();
        writeln!(input, "{frame} p{} {}", rng.u8(1..=4), if held.is_empty() { "-".into() } else { held.join("+") })
            .unwrap();
    }
    let (_, report) = certify(&input, 18_000, &["--strict"]);
    assert!(calls(&report, "combat.contact") > 100);
}

#[test]
fn bunching_the_work_makes_spikes_whose_causes_are_named() {
    let (text, report) = certify("1 p1 select\n60 p1 -\n", 600, &[]);
    assert_eq!(report["passed"], false);
    assert!(text.contains("Primary cause: paths.find()"), "{text}");
    assert!(text.contains("enemy.updateAI(), every 2 frames"), "{text}");
}
