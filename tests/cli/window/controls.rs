//! Keys, gamepads and the mouse, from the device to the cart.

use super::rig::gamepad::{self, DPAD_Y, LEFT_TRIGGER, NORTH, SELECT, SOUTH, START, STICK_X};
use super::rig::{Rig, SETTINGS, bounds};

const REPORTER: &str = r#"
local buttons = { "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select" }
function init() print("ready") end
function update()
  for pad = 1, 4 do
    for _, button in ipairs(buttons) do
      if input.pressed(button, pad) then print(pad .. " +" .. button) end
      if input.released(button, pad) then print(pad .. " -" .. button) end
    end
  end
end
"#;

fn reporter() -> Rig {
    let rig = Rig::playing(REPORTER);
    rig.wait_for_print("ready");
    rig
}

#[test]
fn every_default_key_reaches_its_pad_even_as_a_tap_shorter_than_a_tick() {
    let rig = reporter();
    let buttons = "up down left right a b x y l r start select";
    // 62 is the right Shift, which xdotool would otherwise press together with the left one.
    for (pad, keys) in [(1, "Up Down Left Right z x a s q w Return 62"), (2, "i k j l v b f g r t h y")] {
        for (key, button) in keys.split(' ').zip(buttons.split(' ')) {
            rig.xdotool(&format!("key --delay 0 {key}"));
            rig.wait_for_print(&format!("{pad} +{button}\n"));
        }
    }
    assert_eq!(rig.stdout().matches('+').count(), 24, "{}", rig.stdout());
}

#[test]
fn losing_focus_releases_a_held_key() {
    let rig = reporter();
    rig.xdotool("keydown Right");
    rig.wait_for_print("1 +right");
    assert!(!rig.stdout().contains("-right"));
    rig.xdotool("windowfocus 0");
    rig.wait_for_print("1 -right");
}

#[test]
fn a_key_remapped_on_screen_works_and_is_saved() {
    let rig = reporter();
    // Menu, Controls, Keys of pad 1, the button "a", Space, and out again.
    rig.xdotool("key Escape Up Up Up Up Up Return Return Down Down Down Down Return space Escape Escape Escape");
    rig.xdotool("key z space");
    rig.wait_for_print("1 -a");
    assert_eq!(rig.stdout(), "ready\n1 +a\n1 -a\n");
    assert!(rig.sandbox.read(SETTINGS).contains("a = \"Space\""));
}

#[test]
fn a_gamepads_button_stick_and_d_pad_reach_the_cart() {
    let mut rig = Rig::new(&[("main.lua", REPORTER)]);
    let inside_dead_zone = (STICK_X, -8000);
    let moves = [(SOUTH, 1), (SOUTH, 0), (STICK_X, 32767), inside_dead_zone, (DPAD_Y, -1), (DPAD_Y, 0)];
    gamepad::plug_in(&rig.sandbox, &moves);
    rig.start(&["run", "main.lua"], &[]);
    rig.wait_for_print("1 +a\n1 -a\n1 +right\n1 -right\n1 +up\n1 -up\n");
    rig.wait_for_notice("is pad 1");
    assert!(!rig.stdout().contains("left") && !rig.stderr().contains("No gamepad"));
}

#[test]
fn a_gamepad_remapped_and_reassigned_on_screen_plays_as_chosen() {
    let mut rig = Rig::new(&[("main.lua", REPORTER)]);
    gamepad::plug_in(&rig.sandbox, &[(NORTH, 1), (NORTH, 0)]);
    rig.start(&["run", "main.lua"], &[]);
    rig.focus();
    rig.wait_for_print("1 +y");
    // Menu, Controls, Gamepad buttons, and the button "a".
    rig.xdotool("key Escape Up Up Up Up Up Return Down Down Return Down Down Down Down Return");
    let is_saved = || rig.sandbox.path(SETTINGS).exists() && rig.sandbox.read(SETTINGS).contains("\na = \"North\"");
    rig.wait_for("saved binding", || is_saved().then_some(()));
    rig.xdotool("key Escape Down Right");
    rig.wait_for_notice("is pad 2");
    rig.xdotool("key Escape Escape");
    rig.wait_for_print("2 +a\n2 -a\n");
    assert!(rig.sandbox.read(SETTINGS).contains("\ny = \"South\""));
}

#[test]
fn select_and_the_left_trigger_rewind() {
    let mut rig = Rig::new(&[("main.lua", "function update() print(sys.frame()) end")]);
    let chord = [(SELECT, 1), (LEFT_TRIGGER, 255), (LEFT_TRIGGER, 0), (SELECT, 0)];
    gamepad::plug_in(&rig.sandbox, &chord);
    rig.start(&["run", "main.lua"], &[]);
    rig.wait_for("frame played again", || {
        let frames: Vec<u32> = rig.stdout().lines().map(|line| line.parse().unwrap()).collect();
        frames.windows(2).any(|pair| pair[1] < pair[0]).then_some(())
    });
}

#[test]
fn unplugging_a_gamepad_releases_its_button_and_it_plays_again_when_back() {
    let mut rig = Rig::new(&[("main.lua", REPORTER)]);
    gamepad::plug_in(&rig.sandbox, &[(SOUTH, 1)]);
    rig.start(&["run", "main.lua"], &[gamepad::WATCH_FILES]);
    rig.wait_for_print("1 +a\n");
    gamepad::set_connected(&rig.sandbox, false);
    rig.wait_for_print("1 +a\n1 -a\n");
    rig.wait_for_notice("(pad 1) was unplugged");
    gamepad::set_connected(&rig.sandbox, true);
    rig.wait_for_print("1 +a\n1 -a\n1 +a\n");
}

#[test]
fn a_gamepad_alone_opens_the_menu_and_quits() {
    let mut rig = Rig::new(&[("main.lua", "")]);
    let open_menu = [(SELECT, 1), (START, 1), (SELECT, 0), (START, 0)];
    let up_and_accept = [(DPAD_Y, -1), (DPAD_Y, 0), (SOUTH, 1), (SOUTH, 0)];
    gamepad::plug_in(&rig.sandbox, &[open_menu, up_and_accept].concat());
    rig.start(&["run", "main.lua"], &[]);
    rig.wait_for_exit().success();
}

#[test]
fn the_pointer_is_in_the_consoles_pixels() {
    let rig = Rig::playing(
        "function update() if input.pointer_pressed() then print(input.pointer()) end end
         function draw() gfx.rect(200, 30, 1, 1, 0xFF00FF) end",
    );
    let [left, top, size, _] = rig.wait_for_screen("dot", |screen| bounds(screen, 0xFF00FF));
    for (offset, expected) in [(0, "200\t30\n"), (size, "201\t31\n")] {
        rig.xdotool(&format!("mousemove {} {} sleep 0.2 click 1", left + offset, top + offset));
        rig.wait_for_print(expected);
    }
}
