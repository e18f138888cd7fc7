//! The INPUT peripheral, and the text format of scripts.

use prometeu_machine::input::{Button, PointerButton, Script, TickInput};

use crate::rig::Rig;

/// The frames, up to `last`, in which a Lua condition holds under an input script.
fn frames_when(condition: &str, script: &str, last: u64) -> Vec<u64> {
    let rig = Rig::new(&format!("function update() if {condition} then print(sys.frame()) end end"));
    rig.play(script, last).prints.iter().map(|frame| frame.parse().unwrap()).collect()
}

fn tap(input: &mut TickInput, button: Button) {
    input.pads[0].set(button, true);
    input.pads[0].set(button, false);
}

#[test]
fn a_press_is_seen_as_pressed_down_held_and_released() {
    let script = "2 p3 a\n5 p3 -";
    assert_eq!(frames_when("input.pressed('a', 3)", script, 9), [2]);
    assert_eq!(frames_when("input.any(3)", script, 9), [2]);
    assert_eq!(frames_when("input.down('a', 3)", script, 9), [2, 3, 4]);
    assert_eq!(frames_when("input.held('a', 3) == 3", script, 9), [4]);
    assert_eq!(frames_when("input.released('a', 3)", script, 9), [5]);
    assert_eq!(frames_when("input.buffered('a', 5, 3)", script, 9), [2, 3, 4, 5, 6]);
    assert_eq!(frames_when("input.down('a') or input.down('b', 3)", script, 9), [0; 0]);
    assert_eq!(frames_when("input.repeated('up')", "1 p1 up", 25), [1, 16, 20, 24]);
}

#[test]
fn no_tap_is_lost_however_it_falls_between_frames() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut rig = Rig::new("function update() if input.pressed('a') then print() end end").run(0);
    let (mut input, mut presses) = (TickInput::default(), 0);
    for _ in 0..500 {
        let was_down = input.pads[0].held.contains(Button::A);
        let edges = random.usize(..3);
        for edge in 0..edges {
            let down = was_down == (edge % 2 == 1);
            input.pads[0].set(Button::A, down);
            presses += usize::from(down);
        }
        // A frame shows one edge of a button, so two edges take two frames.
        (0..edges.max(1)).for_each(|_| rig.tick(input.take()));
        assert_eq!(rig.prints.len(), presses);
    }
}

#[test]
fn input_holds_still_in_a_paused_frame_and_taps_made_meanwhile_reach_the_next() {
    let mut rig = Rig::new(
        "function update()
          local before = input.down('a')
          for _ = 1, sys.frame() == 1 and 2500000 or 0 do end
          print(before, input.down('a'))
        end",
    )
    .run(0);
    let mut input = TickInput::default();
    rig.tick(input.take());
    tap(&mut input, Button::A);
    (0..4).for_each(|_| rig.tick(input.take()));
    assert_eq!(rig.prints, ["false\tfalse", "true\ttrue", "false\tfalse"]);
}

#[test]
fn opposite_directions_cancel() {
    let script = "1 p1 left\n2 p1 left+right+a\n3 p1 right\n4 p1 up+down+right";
    let rig = Rig::new("function update() print(input.down('left'), input.down('right'), input.axis()) end");
    assert_eq!(
        rig.play(script, 4).prints,
        ["true\tfalse\t-1\t0", "false\tfalse\t0\t0", "false\ttrue\t1\t0", "false\ttrue\t1\t0"]
    );
}

#[test]
fn directions_are_relative_to_facing() {
    let rig = Rig::new("function update() print(input.direction() .. input.direction(-1)) end");
    assert_eq!(
        rig.play("2 p1 right\n3 p1 down+left\n4 p1 up\n5 p1 up+right", 5).prints,
        ["55", "64", "13", "88", "97"]
    );
}

#[test]
fn a_motion_is_true_from_its_last_direction_until_its_first_grows_old() {
    let fireball = "10 p1 down\n13 p1 down+right\n16 p1 right";
    assert_eq!(frames_when("input.motion('236')", fireball, 60), Vec::from_iter(16..=29));
    assert_eq!(frames_when("input.motion('236', 1, 1, 6)", fireball, 60), [16, 17]);
    assert_eq!(frames_when("input.motion('214', -1)", fireball, 60), Vec::from_iter(16..=29));
    assert_eq!(frames_when("input.motion('236', -1) or input.motion('632')", fireball, 60), [0; 0]);
    assert_eq!(frames_when("input.motion('236')", "10 p1 down\n13 p1 down+right\n40 p1 right", 60), [0; 0]);
    assert_eq!(frames_when("input.motion('66')", "10 p1 right", 60), [0; 0]);
    assert_eq!(frames_when("input.motion('66')", "10 p1 right\n12 p1 -\n14 p1 right", 60)[0], 14);
}

#[test]
fn a_charge_needs_30_frames_in_any_direction_that_includes_it() {
    assert_eq!(frames_when("input.motion('[4]6')", "1 p1 left\n15 p1 down+left\n31 p1 right", 60)[0], 31);
    assert_eq!(frames_when("input.motion('[4]6')", "2 p1 left\n15 p1 down+left\n31 p1 right", 60), [0; 0]);
    assert_eq!(frames_when("input.motion('[4]6')", "1 p1 left\n15 p1 down\n16 p1 left\n35 p1 right", 60), [0; 0]);
}

#[test]
fn the_pointer_is_latched_like_a_pad() {
    let mut rig = Rig::new(
        "function update()
          print(input.pointer_pressed(), input.pointer_down('right'), input.wheel(), input.pointer())
        end",
    )
    .run(0);
    let mut input = TickInput::default();
    (input.pointer.x, input.pointer.y, input.pointer.wheel) = (-3, 90, 2);
    input.pointer.set(PointerButton::Left, true);
    input.pointer.set(PointerButton::Left, false);
    input.pointer.set(PointerButton::Right, true);
    (0..2).for_each(|_| rig.tick(input.take()));
    assert_eq!(rig.prints, ["true\ttrue\t2\t-3\t90", "false\ttrue\t0\t-3\t90"]);
}

#[test]
fn a_wrong_argument_explains_itself() {
    for (call, explanation) in [
        ("input.pressed('z')", "the Z key is button \"a\""),
        ("input.down('lfet')", "did you mean \"left\"?"),
        ("input.down('jump')", "the buttons are up, down"),
        ("input.down(4)", "buttons have names"),
        ("input.down('a', 0)", "pads count from 1 to 4"),
        ("input.motion('236a')", "with no button"),
        ("input.direction(2)", "facing is 1 for right or -1 for left"),
    ] {
        let fault = Rig::new(call).fault();
        assert!(fault.message.contains(explanation), "{fault}");
    }
}

#[test]
fn a_script_reads_the_same_however_it_is_typed() {
    let clean: Script = "1 p1 right\n30 p1 right+a\n30 p2 b\n32 p1 -".parse().unwrap();
    for typed in [
        "# frame pad buttons\r\n\r\n1\tP1\tRight # walk\r\n30 p1 A+RIGHT\r\n30 p2 b\r\n32 p1 -\r\n",
        "# Old Macs end lines so.\r1 p1 right\r30 p1 right+a\r30 p2 b\r32 p1 -\r",
        "  001 p1 right\n30 p1 right + a\n32 p1 -\n30 p2 b\n30 p2 b",
    ] {
        assert_eq!(typed.parse::<Script>().unwrap(), clean);
    }
}

#[test]
fn a_wrong_script_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("0 p1 a", "frames count from 1"),
        ("1.5 p1 a", "\"1.5\" is not a frame number"),
        ("2 p5 a", "\"p5\" is not a pad"),
        ("2 p1", "write - for none"),
        ("2 p1 z", "the Z key is button \"a\""),
        ("2,p1,a", "a frame, a pad and its buttons"),
        ("1 p1 b", "line 1 already sets this"),
        ("2 pointer 10", "x, y and its buttons"),
        ("seed 4", "only a recording"),
        ("recording 2", "has version 2"),
    ] {
        let error = format!("1 p1 a\n{line}").parse::<Script>().unwrap_err();
        assert!(error.line == Some(2) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_recording_is_written_as_it_was_read() {
    let text = "recording 1\ncart abc\nseed 9\ncard 2 00ff\n1 p1 right+a\n1 pointer 3 -4 left+middle wheel -1\n\
                2 p4 start\n2 digest 00000000000000ff\n7 p1 -\n7 pointer 3 -4\n";
    assert_eq!(text.parse::<Script>().unwrap().to_string(), text);
}
