//! Mistakes: none ends the session, and none loses the game.

use super::studio::Studio;
use crate::sandbox::Sandbox;

const COUNTER: &str = "local frames = 0
function update()
  frames = frames + 1
  print('frame', frames)
end
function draw() end
";

#[test]
fn after_a_syntax_error_the_old_version_plays_on() {
    let mut studio = Studio::on(COUNTER);
    studio.change("main.lua", "frames + 1", "frames + + 1");
    assert!(studio.expect("error: main.lua:3: ").contains("'+'"));
    studio.expect("the old version plays on");
    studio.expect("frame\t");
    studio.change("main.lua", "+ + 1", "+ 1");
    studio.expect("again what is playing");
    assert_eq!(studio.ask("frames == sys.frame()"), "true");
}

#[test]
fn a_file_that_is_cut_short_anywhere_loses_nothing() {
    let module = "local M = { total = 0 }\nfunction M.add() M.total = M.total + 1 end\nreturn M\n";
    let main = format!("local M = require('sum')\n{}", COUNTER.replace("print('frame', frames)", "M.add()"));
    let mut studio = Studio::with(&[("game/main.lua", &main), ("game/sum.lua", module)], &[]);
    for (path, text) in [("game/main.lua", &*main), ("game/sum.lua", module)] {
        let line_ends = text.trim_end().match_indices('\n').map(|(index, _)| index + 1);
        for length in [0, 9].into_iter().chain(line_ends) {
            studio.sandbox.write(path, &text[..length]);
            studio.expect("Not reloaded");
            studio.sandbox.write(path, text);
            studio.expect("again what is playing");
        }
    }
    assert_eq!(studio.ask("frames == sys.frame(), M.total == frames"), "true true");
}

#[test]
fn a_top_level_that_fails_or_never_ends_is_refused() {
    let mut studio = Studio::with(&[("game/main.lua", COUNTER)], &["--max-ticks", "5"]);
    studio.change("main.lua", "= 0", "= 0 gfx.sheet('missing.png')");
    assert!(studio.expect("error: main.lua:1: ").contains("missing.png"));
    studio.change("main.lua", "gfx.sheet('missing.png')", "while true do end");
    studio.expect("error: main.lua:1: the top level did not finish");
    assert_eq!(studio.ask("frames == sys.frame()"), "true");
}

#[test]
fn an_error_shows_its_locals_and_the_fix_resumes_from_the_start_of_the_frame() {
    let main = "local frames = 0
local function shoot(power)
  local target = nil
  print('shot', target.x + power)
end
function update()
  frames = frames + 1
  if input.pressed('a') then shoot(frames) end
end";
    let files = [("game/main.lua", main), ("tap.txt", "20 p1 a\n21 p1 -\n")];
    let mut studio = Studio::with(&files, &["--input", "tap.txt", "--frames", "40"]);
    studio.expect("error: main.lua:4: attempt to index a nil value");
    studio.expect("main.lua:8: in update");
    studio.expect("power = 20");
    assert_eq!(studio.ask("power + 1"), "21");

    studio.change("main.lua", "= nil", "= {");
    studio.expect("Not reloaded");
    assert_eq!(studio.ask("power"), "20");
    studio.edit("main.lua", "= {", "= { x = 100 }");
    studio.expect("shot\t120");
    assert!(studio.console.wait().unwrap().success());
    assert_eq!(studio.count("attempt to index"), 1);
}

#[test]
fn an_endless_loop_is_pointed_at_and_its_fix_loses_no_frame() {
    for (flags, verdict) in [(&[][..], "may be in an endless loop"), (&["--max-ticks", "5"], "did not finish in 5")] {
        let mut studio = Studio::with(&[("game/main.lua", COUNTER)], flags);
        studio.edit("main.lua", "  print", "  local waited = 'for ever' while waited do end print");
        studio.expect(verdict);
        studio.expect("main.lua:4: in update");
        studio.expect("waited = \"for ever\"");
        studio.edit("main.lua", "while waited do end", "");
        studio.expect("frame\t");
        let frames = studio.heard.iter().filter_map(|line| line.strip_prefix("frame\t")?.parse::<usize>().ok());
        assert!(frames.eq(1..=studio.count("frame\t")), "{:#?}", studio.heard);
    }
}

#[test]
fn a_cart_that_cannot_start_is_waited_for() {
    let files = [
        ("game/cart.toml", "title = "),
        ("game/main.lua", "function init() x = = nil + 1 end\nfunction update() print('x', x) end"),
    ];
    let mut studio = Studio::start(Sandbox::with(&files), "game", &[]);
    studio.expect("error: cart.toml:1");
    studio.change("cart.toml", "= ", "= 'Game'");
    studio.expect("error: main.lua:1");
    studio.change("main.lua", "= =", "=");
    studio.expect("attempt to perform arithmetic");
    studio.change("main.lua", "nil", "1");
    studio.expect("x\t2");
}

#[test]
fn a_cart_that_does_not_exist_is_an_error() {
    assert!(Sandbox::default().run(&["dev", "nowhere", "--headless"]).failure().contains("no such file"));
}

#[test]
fn an_edit_ends_a_recording_well_and_outlives_one_that_is_playing() {
    let mut studio = Studio::with(&[("game/main.lua", COUNTER)], &["--record", "take.rec"]);
    studio.edit("main.lua", "+ 1", "+ 2");
    assert_eq!(studio.count("take.rec is complete"), 1);
    let sandbox = Sandbox::with(&[("game/main.lua", COUNTER), ("take.rec", &studio.sandbox.read("take.rec"))]);
    sandbox.run(&["run", "game", "--headless", "--input", "take.rec"]).success();

    sandbox.run(&["run", "game", "--headless", "--frames", "6000", "--record", "long.rec"]).success();
    let mut studio = Studio::start(sandbox, "game", &["--input", "long.rec"]);
    studio.step(1);
    studio.edit("main.lua", "'frame'", "'tick'");
    studio.say(":replay\n:play");
    studio.expect("tick\t130");
}
