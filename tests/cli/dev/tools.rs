//! The prompt, going back, loop mode and breakpoints.

use super::studio::Studio;
use crate::sandbox::Sandbox;

const WALKER: &str = "local SPEED = 1
local x = 0
local function advance(by)
  local moved = x + by
  return moved
end

function update()
  x = advance(SPEED)
  print('at', sys.frame(), x)
end
";

#[test]
fn the_prompt_reads_and_changes_the_game_and_survives_mistakes() {
    let mut studio = Studio::on(WALKER);
    studio.say(":pause\nx = 1000\nx + 1, 'a'");
    studio.expect("1001, \"a\"");
    for (mistake, cause) in [("x = 5 error('no')", "no"), ("x = ", "<eof>"), ("x = 5 while true do end", "not finish")]
    {
        studio.say(mistake);
        assert!(studio.expect("error: ").contains(cause), "{:#?}", studio.heard);
    }
    studio.step(1);
    assert_eq!(studio.ask("x"), "1001");
}

#[test]
fn stepping_back_crosses_a_reload_and_the_way_forward_has_the_new_code() {
    let mut studio = Studio::on(WALKER);
    studio.step(20);
    let frame: u32 = studio.ask("x").parse().unwrap();
    studio.edit("main.lua", "SPEED = 1", "SPEED = 100");
    studio.step(2);
    studio.say(":back");
    assert_eq!(studio.ask("x"), (frame + 100).to_string());
    studio.say(":back\n:back\n:back\n:back");
    assert_eq!(studio.ask("x, SPEED"), format!("{} 100", frame - 3));
    studio.step(1);
    assert_eq!(studio.ask("x"), (frame - 3 + 100).to_string());
}

#[test]
fn a_loop_repeats_under_each_edit() {
    let mut studio = Studio::on(WALKER);
    studio.step(1);
    let start: u32 = studio.ask("x").parse().unwrap();
    studio.say(":loop\n:step\n:step\n:step\n:step\n:end\n:play");
    studio.expect(&format!("Looping frames {} to {}.", start + 1, start + 4));
    let lap_ends_at = |studio: &mut Studio, distance: u32| {
        (0..2).for_each(|_| _ = studio.expect(&format!("at\t{}\t{}", start + 4, start + distance)));
    };
    lap_ends_at(&mut studio, 4);
    studio.edit("main.lua", "SPEED = 1", "SPEED = 10");
    lap_ends_at(&mut studio, 40);
    studio.edit("main.lua", "x + by", "x + by + nil");
    studio.expect("error: main.lua:4");
    studio.edit("main.lua", "nil", "1");
    lap_ends_at(&mut studio, 44);
    assert_eq!(studio.count(&format!("at\t{}\t", start + 5)), 0);
    studio.say(":end");
    studio.expect(&format!("at\t{}\t", start + 5));
}

#[test]
fn breakpoints_stop_step_and_follow_their_line() {
    let mut studio = Studio::on(WALKER);
    studio.say(":break main.lua:9");
    studio.expect("stopped: main.lua:9: in update");
    studio.say(":into");
    studio.expect("stopped: main.lua:4: in advance");
    studio.say(":over");
    studio.expect("stopped: main.lua:5: in advance");
    assert_eq!(studio.ask("moved - x, by"), "1 1");
    studio.say(":where");
    studio.expect("  by = 1");
    studio.expect("main.lua:9: in update");
    studio.say(":out");
    studio.expect("in update");

    studio.edit("main.lua", "local x", "-- Two new\n-- lines.\nlocal x");
    studio.say(":play");
    studio.expect("stopped: main.lua:11: in update");
    assert_eq!(studio.ask("x + 1 == sys.frame()"), "true");
    studio.say(":break main.lua:11\n:play");
    (0..3).for_each(|_| _ = studio.expect("at\t"));
}

#[test]
fn stopping_changes_neither_cycles_nor_sound() {
    let main = "local voice = audio.music(audio.synth('explosion'))
function update()
  local before = sys.cycles()
  print(before, sys.cycles(), audio.position(voice))
end";
    let sandbox = Sandbox::with(&[("game/main.lua", main)]);
    let flags = ["--frames", "120", "--digest"];
    let plain = sandbox.run(&[&["run", "game", "--headless"][..], &flags].concat()).success();
    let mut studio = Studio::start(sandbox, "game", &flags);
    studio.say(":break main.lua:4");
    for _ in 0..3 {
        studio.expect("stopped");
        studio.say(":play");
    }
    studio.expect("stopped");
    studio.say(":break main.lua:4\n:play");
    assert_eq!(studio.expect("digest"), plain.lines().last().unwrap());
}
