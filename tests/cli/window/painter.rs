//! The PCAM tools, under a real mouse.

use super::rig::{Rig, bounds};
use crate::sandbox::Image;

const VOID: u32 = 0x56B4E9;
const MITIGATE: u32 = 0xF0E442;
const IMPACT: u32 = 0xFF6B57;
const FIELD: u32 = 0x00FF00;

const FILE: &str = "cart/actions/moves.yaml";
const ACTIONS: &str = "# My moves\r
SWING:\r
  wrap: loop   # for ever\r
  windows:\r
    - {property: VOID, phases: 0-23}\r
    - {property: IMPACT,  phases: 10-13, box: [20, -30, 40, 20]}  # tuned\r
";

/// It prints its action's windows whenever they change. The dummy is just out of reach.
const CART: &str = r#"
local world, shown = pcam.world(), nil
world:spawn{name = "hero", x = 100, y = 100, idle = "SWING"}
world:spawn{name = "dummy", x = 180, y = 100, hurtbox = {-8, -40, 16, 40}}
function update()
  for _, e in ipairs(world:step("contact")) do print("hit at " .. e.attacker_phase) end
  local now = ""
  for _, w in ipairs(pcam.action("SWING").windows) do now = now .. ("%s %d-%d;"):format(w.property, w.first, w.last) end
  if now ~= shown then shown = now print(now) end
end
function draw() gfx.clear(0x00FF00) end"#;

/// The left, right and middle height of the bar of a colour in the lower part of the window.
/// Lettering has no long runs of one colour, and the playhead cuts a bar into pieces.
fn bar(screen: &Image, color: u32) -> Option<[usize; 3]> {
    let row = |y: usize| {
        let mut x = 0;
        let runs = screen.pixels[y * screen.width..][..screen.width].chunk_by(|a, b| a == b);
        runs.filter_map(move |run| {
            x += run.len();
            (run[0] == color && run.len() > 12).then_some([x - run.len(), x, y])
        })
    };
    let runs: Vec<_> = (screen.height * 6 / 10..screen.height).flat_map(row).collect();
    let (left, right) = (runs.iter().map(|run| run[0]).min()?, runs.iter().map(|run| run[1]).max()?);
    Some([left, right, (runs[0][2] + runs[runs.len() - 1][2]) / 2])
}

/// A running cart with the painter open and the CAP overlay off.
struct Studio {
    rig: Rig,
    /// The VOID bar, which spans the grid.
    grid: [usize; 3],
    impact_y: usize,
}

impl Studio {
    fn open() -> Self {
        let mut rig = Rig::new(&[("cart/main.lua", CART), (FILE, ACTIONS)]);
        rig.start(&["run", "cart"], &[]);
        rig.focus();
        rig.wait_for_print("IMPACT 10-13");
        rig.wait_for_screen("picture", |screen| bounds(screen, FIELD));
        rig.xdotool("key F1 F1 F6");
        let (grid, impact) = rig.wait_for_screen("painter", |screen| {
            // With the overlay gone, the last lane is at the foot of the window.
            bar(screen, VOID).zip(bar(screen, IMPACT).filter(|&[.., y]| y > 560))
        });
        Self { rig, grid, impact_y: impact[2] }
    }

    /// A place in the grid, in phases from its left and lanes from its top.
    fn at(&self, phase: f32, lane: usize) -> (usize, usize) {
        let [left, right, top] = self.grid;
        (left + ((right - left) as f32 * phase / 24.0) as usize, top + (self.impact_y - top) * lane / 3)
    }

    /// Holds the button until the cart has printed `effect`.
    fn drag(&self, (x, y): (usize, usize), (to_x, to_y): (usize, usize), effect: &str) {
        let printed = self.rig.stdout().len();
        self.rig.xdotool(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove {to_x} {to_y}"));
        self.wait_for_print_after(printed, effect);
        self.rig.xdotool("mouseup 1 sleep 0.3");
    }

    fn act(&self, words: &str, effect: &str) {
        let printed = self.rig.stdout().len();
        self.rig.xdotool(words);
        self.wait_for_print_after(printed, effect);
    }

    fn wait_for_print_after(&self, printed: usize, text: &str) {
        self.rig.wait_for(text, || self.rig.stdout()[printed..].contains(text).then_some(()));
    }
}

#[test]
fn painting_changes_the_running_game_and_saving_keeps_the_rest_of_the_file() {
    let studio = Studio::open();
    let rig = &studio.rig;
    studio.drag(studio.at(2.5, 2), studio.at(6.5, 2), "IMPACT 10-13;MITIGATE 2-6;");
    rig.wait_for_screen("new bar", |screen| bar(screen, MITIGATE));
    studio.drag(studio.at(11.5, 3), studio.at(14.5, 3), "IMPACT 13-16;");
    studio.drag(studio.at(16.85, 3), studio.at(20.5, 3), "IMPACT 13-20;");
    studio.act("key ctrl+z", "IMPACT 13-16;");
    let (x, y) = studio.at(4.5, 2);
    studio.act(&format!("mousemove {x} {y} sleep 0.3 click 3"), "IMPACT 13-16;\n");
    studio.act("key ctrl+z", "IMPACT 13-16;MITIGATE 2-6;");
    assert!(!rig.stdout().contains("hit"));

    let (x, y) = studio.at(14.5, 3);
    rig.xdotool(&format!("mousemove {x} {y} sleep 0.3 click 1 sleep 0.3"));
    let [left, top, width, _] = rig.wait_for_screen("picture", |screen| bounds(screen, FIELD));
    let pixel = |x: usize, y: usize| (left + x * width / 320, top + y * width / 320);
    studio.drag(pixel(160, 80), pixel(180, 80), "hit at 13");

    assert_eq!(rig.sandbox.read(FILE), ACTIONS);
    rig.xdotool("key ctrl+s");
    rig.wait_for_notice("Saved actions/moves.yaml");
    let expected = ACTIONS.replace("10-13", "13-16").replace("40, 20", "60, 20");
    assert_eq!(rig.sandbox.read(FILE), expected + "    - {property: MITIGATE, phases: 2-6}\r\n");

    // The log has the hits from before it was opened, each with a stripe in the colour of its outcome.
    rig.xdotool("key F6 F3");
    rig.wait_for_screen("log", |screen| (300..500).filter(|&y| screen.at(654, y) == IMPACT).nth(20));
}

#[test]
fn a_file_that_changed_meanwhile_is_never_overwritten_and_the_edits_are_not_lost() {
    let mut studio = Studio::open();
    studio.drag(studio.at(2.5, 1), studio.at(4.5, 1), "COUNTER 2-4;");
    let theirs = format!("{ACTIONS}# A note from the editor\r\n");
    studio.rig.sandbox.write(FILE, &theirs);
    studio.rig.xdotool("key ctrl+s");
    studio.rig.wait_for_notice("actions/moves.yaml was changed by something else");
    studio.rig.xdotool("key Escape Up Return");
    studio.rig.wait_for_exit().success();
    assert_eq!(studio.rig.sandbox.read(FILE), theirs);
    assert!(studio.rig.sandbox.read(&format!("{FILE}.unsaved")).contains("{property: COUNTER, phases: 2-4}"));
}
