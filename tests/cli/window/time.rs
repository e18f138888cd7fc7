//! The machine keeps its own time. Nothing waits for vsync on a virtual display.

use std::thread::sleep;
use std::time::Duration;

use super::rig::{Rig, bounds};

const COUNTER: &str = "function update() print(sys.frame()) end";

/// The median rate over each run of 30 ticks among the next `ticks`, which a few stalls do not move.
fn ticks_a_second(rig: &Rig, ticks: usize) -> f64 {
    let from = rig.print_times().len();
    let times = rig.wait_for("ticks", || rig.print_times().get(from..from + ticks).map(<[_]>::to_vec));
    let mut rates: Vec<_> = times.windows(31).map(|run| 30.0 / (run[30] - run[0]).as_secs_f64()).collect();
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

#[track_caller]
fn assert_60_hz(rig: &Rig, ticks: usize) {
    let rate = ticks_a_second(rig, ticks);
    assert!((rate - 60.0).abs() < 0.6, "{rate} ticks a second");
}

/// Waits for half a second without a tick, and gives the number of frames so far.
fn standstill(rig: &Rig) -> usize {
    rig.wait_for("standstill", || {
        let frames = rig.print_times().len();
        sleep(Duration::from_millis(500));
        (rig.print_times().len() == frames).then_some(frames)
    })
}

#[test]
fn there_are_60_ticks_a_second_whatever_happens_to_the_window() {
    let rig = Rig::playing(COUNTER);
    assert_60_hz(&rig, 300);

    let window = rig.window("PROMETEU");
    for size in ["1 1", "1000 3", "333 777", "2000 1500", "640 480"] {
        rig.xdotool(&format!("windowsize {window} {size} sleep 0.1"));
    }
    rig.xdotool(&format!("windowunmap --sync {window}"));
    assert_60_hz(&rig, 180);
    rig.xdotool(&format!("windowmap --sync {window}"));
    assert_60_hz(&rig, 180);
}

#[test]
fn the_game_can_be_paused_stepped_and_hurried() {
    let rig = Rig::playing(COUNTER);
    rig.wait_for_print("5\n");
    rig.xdotool("key p");
    let frames = standstill(&rig);
    rig.xdotool("key period period");
    rig.wait_for_print(&format!("\n{}\n", frames + 2));
    assert_eq!(standstill(&rig), frames + 2);

    rig.xdotool("key p keydown Tab");
    rig.wait_for("fast-forward", || (ticks_a_second(&rig, 120) > 200.0).then_some(()));
    rig.xdotool("keyup Tab");
    rig.wait_for("return to 60 Hz", || (ticks_a_second(&rig, 60) < 62.0).then_some(()));
    rig.xdotool("key Escape");
    standstill(&rig);
}

#[test]
fn an_endless_loop_leaves_the_console_responsive() {
    let mut rig = Rig::playing("function update() print('stuck') while true do end end");
    rig.xdotool("sleep 0.5 key Escape Up Return");
    assert_eq!(rig.wait_for_exit().status, Some(0));
}

#[test]
fn a_key_rewinds_out_of_a_fault() {
    let rig = Rig::playing("function update() print(sys.frame()) assert(not input.down('a')) end");
    rig.wait_for_print("\n120\n");
    rig.xdotool("key z");
    rig.wait_for_notice("assertion failed");
    rig.xdotool("sleep 0.5 keydown BackSpace sleep 1.5 keyup BackSpace");
    rig.wait_for("frame 120 again", || (rig.stdout().matches("\n120\n").count() == 2).then_some(()));
}

#[test]
fn a_state_saved_from_the_menu_has_a_thumbnail_and_loads_in_a_later_run() {
    let mut rig = Rig::playing(
        "local score = 0
         function update() if input.pressed('a') then score = score + 1 print(score) end end
         function draw() gfx.clear(score == 1 and 0x00FF00 or 0) end",
    );
    rig.xdotool("key z");
    rig.wait_for_print("1\n");
    rig.xdotool("key Escape Down Down Return Down Return");
    rig.wait_for_notice("Saved state 2");
    rig.xdotool("key Escape Up Return");
    rig.wait_for_exit().success();

    rig.start(&["run", "main.lua"], &[]);
    rig.focus();
    rig.xdotool("key Escape Down Down Down Return Down");
    rig.wait_for_screen("thumbnail", |screen| bounds(screen, 0x00FF00).filter(|at| at[2..] == [320, 180]));
    rig.xdotool("key Return");
    rig.wait_for_screen("loaded game", |screen| bounds(screen, 0x00FF00).filter(|at| at[2] == 960));
    rig.xdotool("key z");
    rig.wait_for_print("2\n");
}
