//! The CAP overlay, with real keys and clicks. The window is 960×652.

use serde_json::Value;

use super::rig::{DATA, Rig, bounds};
use crate::sandbox::Image;

const GAME: u32 = 0x00FF00;
const UPDATE: u32 = 0x3F8FDC;
const PROBLEM: u32 = 0xFF6B57;

/// Within `plus` always, and over `lite` in one frame of every 100.
const CART: &str = "local function plan() for _ = 1, 9000 do end end
function update()
  for _ = 1, 4000 do end
  if sys.every(100) then plan() end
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
    wait_for_picture(&rig, 3, true);
    rig.xdotool("key F1");
    wait_for_picture(&rig, 2, true);
    assert_eq!(bounds(&rig.screen(), PROBLEM), None);
    rig.xdotool("mousemove 695 18 sleep 0.3 click 1");
    rig.wait_for_screen("marks on problem frames", |screen| bounds(screen, PROBLEM));

    // A click on the first of the problem frames pauses the game, and the stage bar then outlines its excess.
    let shows_excess = |screen: &Image| (400..430).any(|y| (140..300).all(|x| screen.at(x, y) == PROBLEM));
    rig.xdotool("mousemove 800 510 sleep 0.3 click 1");
    rig.wait_for_screen("the picked frame", |screen| shows_excess(screen).then_some(()));
    let [first, second] = [1, 2].map(|number| {
        rig.xdotool("sleep 0.3 key F2");
        rig.wait_for_notice(&format!("-{number}.html"));
        let reports = std::fs::read_dir(rig.sandbox.path(DATA).join("reports")).unwrap();
        let mut paths = reports.map(|entry| entry.unwrap().path());
        let path = paths.find(|path| path.to_string_lossy().ends_with(&format!("-{number}.json"))).unwrap();
        assert!(path.with_extension("html").is_file() && path.with_extension("txt").is_file());
        serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()
    });
    assert_eq!([&first["cap"]["name"], &first["violations"][0]["cause"]], ["PROMETEU-LITE", "plan"]);
    assert_eq!(first["frames"], second["frames"], "the game stands still");
}
