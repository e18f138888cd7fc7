//! The Hub, the menu, the fault screen, settings and captures.

use std::fs::File;

use super::rig::{DATA, Rig, SETTINGS, bounds, gamepad, speaker, wayland};
use crate::sandbox::{Image, Sandbox};

const FAULT_HEADING: u32 = 0xFF6B57;

#[test]
fn the_hub_shows_a_folders_cart_plays_it_and_remembers_it() {
    let mut rig = Rig::new(&[
        (SETTINGS, "cart_folders = ['../../../meus jogos']"),
        ("meus jogos/Ação/main.lua", "function init() print('booted') end function draw() gfx.clear(0x00FF00) end"),
        ("meus jogos/Ação/cart.toml", "title = 'Green Field'"),
        ("meus jogos/broken.pmc", "not a zip"),
    ]);
    rig.start(&[], &[]);
    rig.focus();
    // The folder's shelf is the last, however many carts are bundled.
    let to_last_shelf = "key --repeat 20 Down";
    rig.xdotool(to_last_shelf);
    let [left, top, ..] = rig.wait_for_screen("cover", |screen| bounds(screen, 0x00FF00).filter(|at| at[2] == 288));
    assert_eq!(rig.stdout(), "", "making a cover prints nothing");

    rig.xdotool("key Right Return");
    rig.wait_for_notice("broken.pmc");
    rig.xdotool(&format!("mousemove {} {} sleep 0.2 click 1", left + 9, top + 9));
    rig.window("Green Field");
    rig.wait_for_print("booted");

    rig.xdotool("key Escape Up Up Return");
    rig.window("^PROMETEU$");
    assert!(rig.sandbox.read(&format!("{DATA}/recent.txt")).ends_with("meus jogos/Ação\n"));
    rig.xdotool(to_last_shelf);
    rig.xdotool("key Up Return");
    rig.wait_for_print("booted\nbooted");
}

#[test]
fn a_cart_dropped_on_the_window_replaces_the_game_and_another_file_does_not() {
    let rig = Rig::playing("function update() if input.pressed('a') then print('first') end end");
    rig.sandbox.write("notes.txt", "");
    rig.sandbox.write("my game.lua", "print('second')");
    rig.drop_file("notes.txt");
    rig.wait_for_notice("this is not a cart");
    rig.xdotool("key z");
    rig.wait_for_print("first");
    rig.drop_file("my game.lua");
    rig.wait_for_print("second");
}

#[test]
fn on_wayland_keys_play_and_a_cart_can_be_dropped() {
    let first = "function update() if input.pressed('a') then print('first') end end
                 function draw() gfx.clear(0x00FF00) end";
    let mut rig = Rig::new(&[("main.lua", first), ("my game.lua", "print('second')")]);
    let _compositor = rig.start_wayland();
    rig.start(&["run", "main.lua"], &wayland::ENVIRONMENT);
    rig.wait_for_screen("game", |screen| bounds(screen, 0x00FF00));
    rig.xdotool("key z");
    rig.wait_for_print("first");
    rig.drag_on_wayland("my game.lua", 0x00FF00);
    rig.wait_for_print("second");
}

#[test]
fn a_fault_is_shown_offers_a_restart_and_ends_with_status_1() {
    let mut rig = Rig::playing(
        "function init() print('booted') end
         function update() if input.pressed('a') then hero.x = 1 end end
         function draw() gfx.clear(0x00FF00) end",
    );
    for boots in ["booted\n", "booted\nbooted\n"] {
        rig.wait_for_print(boots);
        rig.wait_for_screen("game", |screen| bounds(screen, 0x00FF00));
        // The second press was meant for the game, and must not restart it.
        rig.xdotool("key z sleep 0.2 key z");
        rig.wait_for_screen("fault screen", |screen| {
            bounds(screen, FAULT_HEADING).filter(|_| bounds(screen, 0x00FF00).is_none())
        });
        rig.xdotool(if boots == "booted\n" { "sleep 1.1 key Return" } else { "sleep 1.1 key Up Return" });
    }
    let error = rig.wait_for_exit().failure();
    assert!(error.contains("main.lua:2: attempt to index a nil value (global 'hero')"), "{error}");
}

#[test]
fn damaged_settings_are_reported_and_kept_while_the_game_plays() {
    let damaged = "volume = 50\nshader = crt\n";
    let mut rig = Rig::new(&[("main.lua", "print('playing')"), (SETTINGS, damaged)]);
    rig.start(&["run", "main.lua"], &[]);
    rig.wait_for_notice("settings.toml:2: ");
    rig.wait_for_print("playing");
    rig.focus();
    rig.xdotool("key Escape Down Down Down Down Return Right");
    rig.wait_for_notice("was not saved");
    assert_eq!(rig.sandbox.read(SETTINGS), damaged);
}

#[test]
fn screenshots_are_numbered_and_a_gif_runs_at_true_speed() {
    let rig = Rig::playing(
        "function update() print(sys.frame()) end
         function draw() gfx.clear(0x0000FF) gfx.rect(0, 0, sys.frame() % 320, 1, 0xFFFFFF) end",
    );
    rig.wait_for_print("\n90\n");
    rig.xdotool("key p F12 F12 F9");
    ["main-001.png", "main-002.png", "main-001.gif"].iter().for_each(|name| rig.wait_for_notice(name));
    let frames = rig.print_times().len();

    let shot = Image::open(&rig.sandbox.path(&format!("{DATA}/captures/main-002.png")));
    assert_eq!((shot.width, shot.height, shot.at(0, 2)), (640, 360, 0x0000FF));
    assert_eq!(bounds(&shot, 0xFFFFFF), Some([0, 0, 2 * (frames % 320), 2]));

    let file = File::open(rig.sandbox.path(&format!("{DATA}/captures/main-001.gif"))).unwrap();
    let delays: Vec<_> = gif::Decoder::new(file).unwrap().into_iter().map(|frame| frame.unwrap().delay).collect();
    let seconds = f64::from(delays.iter().sum::<u16>()) / 100.0;
    assert!((seconds - frames.min(600) as f64 / 60.0).abs() < 0.06, "{seconds} s for {frames} frames");
    assert!(delays.iter().all(|delay| (3..=4).contains(delay)), "{delays:?}");
}

#[test]
fn the_doctor_reports_what_there_is_and_what_is_missing() {
    let mut rig = Rig::new(&[(SETTINGS, "volume = 200")]);
    let mut doctor = |findings: &[&str], plug_in: fn(&Sandbox)| {
        plug_in(&rig.sandbox);
        rig.start(&["doctor"], &[]);
        let report = rig.wait_for_exit().success();
        findings.iter().for_each(|finding| assert!(report.contains(finding), "no {finding:?} in\n{report}"));
    };
    doctor(&["Display   X11", "llvmpipe", "Sound     none", "Gamepads  none", "volume goes from 0 to 100"], |_| {});
    doctor(&["Gamepads  Xbox 360", "48000 Hz"], |sandbox| {
        gamepad::plug_in(sandbox, &[]);
        speaker::plug_in(sandbox);
    });
}
