//! The CAP overlay, with real keys and clicks. The window is 960×652.

use super::rig::{DATA, Rig, bounds};

const GAME: u32 = 0x00FF00;
const UPDATE: u32 = 0x3F8FDC;
const PROBLEM: u32 = 0xFF6B57;

/// Within `plus` always, and over `lite` in one frame of every 100.
const CART: &str = "local function plan() for _ = 1, 9000 do end end
function update()
  for _ = 1, 4000 do end
  if sys.every(100) then plan() end
  print(sys.frame())
end
function draw() gfx.clear(0x00FF00) end";

#[track_caller]
fn wait_for_picture(rig: &Rig, scale: usize, overlay: bool) {
    rig.wait_for_screen(&format!("whole picture at {scale}x with overlay {overlay}"), |screen| {
        let is_whole = screen.pixels.iter().filter(|&&pixel| pixel == GAME).count() == 320 * 180 * scale * scale;
        (is_whole && bounds(screen, UPDATE).is_some() == overlay).then_some(())
    });
}

#[test]
fn f1_steps_through_compact_full_and_off_and_none_hides_the_game() {
    let rig = Rig::playing(CART);
    for (scale, overlay) in [(3, true), (2, true), (3, false), (3, true)] {
        wait_for_picture(&rig, scale, overlay);
        rig.xdotool("key F1");
    }
}

#[test]
fn the_cap_is_switched_a_problem_frame_is_picked_and_the_report_is_written() {
    let rig = Rig::playing(CART);
    rig.wait_for_print("\n101\n");
    rig.xdotool("key F1");
    wait_for_picture(&rig, 2, true);
    assert_eq!(bounds(&rig.screen(), PROBLEM), None);
    rig.xdotool("mousemove 695 18 sleep 0.3 click 1");
    rig.wait_for_screen("marks on problem frames", |screen| bounds(screen, PROBLEM));

    // The first row of the list of problem frames pauses the game, and the stage bar then shows that frame's excess.
    let is_over = |screen: &crate::sandbox::Image| {
        (440..500).chain(360..440).any(|y| (130..310).all(|x| screen.at(x, y) == PROBLEM))
    };
    rig.xdotool("mousemove 800 514 sleep 0.3 click 1");
    rig.wait_for_screen("the picked frame", |screen| is_over(screen).then_some(()));
    rig.xdotool("key F2");
    rig.wait_for_notice("Wrote the CAP report");

    let reports = std::fs::read_dir(rig.sandbox.path(DATA).join("reports")).unwrap();
    let path = reports.map(|entry| entry.unwrap().path()).next().unwrap();
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
    assert_eq!([&report["cap"]["name"], &report["violations"][0]["cause"]], ["PROMETEU-LITE", "plan"]);
    let last = report["first_frame"].as_u64().unwrap() + report["frames"].as_u64().unwrap() - 1;
    assert_eq!(rig.stdout().lines().last().unwrap(), last.to_string(), "the game stands still");
    assert!(path.with_extension("html").is_file() && path.with_extension("txt").is_file());
}
