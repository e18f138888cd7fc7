//! The bundled lesson under its CAP. What it teaches is checked by the cart's own tests.

use crate::sandbox::Sandbox;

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
