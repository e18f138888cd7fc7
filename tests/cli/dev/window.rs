//! The developer's panels, with real keys and a real mouse.

use crate::window::rig::{Rig, bounds};

/// The picture shows the speed, so a test can read the state off the screen.
const WALKER: &str = "speed = 1
local x = 0
function update()
  if input.down('right') then
    x = x + speed
    print('walked to ' .. x .. ' in ' .. sys.frame() .. '.')
  end
end
function draw() gfx.clear(0x0000FF) gfx.rect(0, 0, 8 + speed, 8, 0xFF00FF) end
";

fn developing() -> Rig {
    let mut rig = Rig::new(&[("main.lua", WALKER)]);
    rig.start(&["dev", "main.lua"], &[]);
    rig.focus();
    wait_for_speed(&rig, 1);
    rig
}

#[track_caller]
fn wait_for_speed(rig: &Rig, speed: usize) {
    let shows = |[_, _, width, height]: [usize; 4]| (8 * width == (8 + speed) * height).then_some(());
    rig.wait_for_screen(&format!("speed of {speed}"), |screen| bounds(screen, 0xFF00FF).and_then(shows));
}

fn click(rig: &Rig, x: u32, y: u32) {
    rig.xdotool(&format!("mousemove --window {} {x} {y} sleep 0.5 click 1 sleep 0.5", rig.window("PROMETEU")));
}

fn type_line(rig: &Rig, text: &str) {
    rig.xdotool(&format!("type {text}"));
    rig.xdotool("key Return");
}

/// Walks for a moment, ends the loop if there is one, and gives the third step's print.
fn walk(rig: &Rig) -> String {
    rig.xdotool("keydown Right");
    rig.wait_for_print("walked to 3 ");
    rig.xdotool("keyup Right key bracketright");
    rig.wait_for_notice("oop");
    rig.stdout().lines().find(|line| line.contains("to 3 ")).unwrap().to_owned()
}

#[test]
fn a_loop_repeats_the_keys_that_were_pressed_under_new_code() {
    let rig = developing();
    rig.xdotool("key bracketleft");
    rig.wait_for_notice("The loop starts");
    let third_step = walk(&rig);
    rig.wait_for("second lap", || (rig.stdout().matches(&third_step).count() > 1).then_some(()));
    rig.sandbox.write("main.lua", WALKER.replace("speed = 1", "speed = 40"));
    wait_for_speed(&rig, 40);
    rig.wait_for_print(&third_step.replace("to 3 ", "to 120 "));
}

#[test]
fn a_key_replays_the_keys_that_were_pressed_after_a_new_init() {
    let rig = developing();
    walk(&rig);
    rig.xdotool("key p");
    let drawn = WALKER.replace("8 + speed", "8 + (x > 102 and 20 or 5)");
    rig.sandbox.write("main.lua", drawn + "function init() x = 100 end");
    rig.wait_for_notice("init() has changed");
    wait_for_speed(&rig, 5);
    rig.xdotool("key 0");
    wait_for_speed(&rig, 20);
}

#[test]
fn values_change_in_the_tree_and_at_the_prompt_and_a_fault_waits_for_its_fix() {
    let rig = developing();
    click(&rig, 250, 72);
    type_line(&rig, "12");
    wait_for_speed(&rig, 12);
    click(&rig, 200, 518);
    type_line(&rig, "speed=speed*2");
    wait_for_speed(&rig, 24);

    rig.sandbox.write("main.lua", WALKER.replace("0x0000FF", "sky.color"));
    rig.wait_for_notice("main.lua:9: attempt to index");
    rig.sandbox.write("main.lua", WALKER.replace("8 + speed", "9 + speed"));
    wait_for_speed(&rig, 25);
}

#[test]
fn a_click_on_a_line_sets_a_breakpoint_and_keys_step_from_it() {
    let rig = developing();
    click(&rig, 92, 18);
    click(&rig, 200, 140);
    rig.wait_for_notice("stopped: main.lua:4: in update");
    rig.xdotool("key 1");
    rig.wait_for("step", || (rig.stderr().matches("stopped").count() == 2).then_some(()));
}
