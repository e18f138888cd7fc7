//! Edits to Lua.

use super::studio::Studio;

#[test]
fn bodies_are_swapped_in_functions_methods_and_stored_callbacks() {
    let mut studio = Studio::on(
        "local Hero = {}
Hero.__index = Hero
function Hero:greet() return 'hello ' .. self.name end
local function counter()
  local calls = 0
  return function() calls = calls + 1 return 'old', calls end
end
local function plain() return 1 end
local hero, callback
local frames = 0
function init() hero, callback = setmetatable({ name = 'Ana' }, Hero), counter() end
function update() frames = frames + 1 said = table.concat({ plain(), hero:greet(), callback() }, ' ') end",
    );
    studio.step(3);
    let frames: u32 = studio.ask("frames").parse().unwrap();
    assert!(studio.edit("main.lua", "return 1", "return 2").ends_with("Reloaded main.lua: plain."));
    studio.edit("main.lua", "'hello '", "'goodbye '");
    studio.edit("main.lua", "'old'", "'new'");
    studio.step(1);
    assert_eq!(studio.ask("frames, said"), format!("{0} 2 goodbye Ana new {0}", frames + 1));
    assert_eq!(studio.count("notice"), 3, "{:#?}", studio.heard);
}

#[test]
fn tuning_applies_and_the_game_keeps_its_state() {
    let mut studio = Studio::on(
        "local SPEED = 2
local tuning = { jump = 5, gravity = 1 }
local x, score = 0, 0
function update() x, score = x + SPEED, score + tuning.jump end",
    );
    studio.step(2);
    let frames: u32 = studio.ask("sys.frame()").parse().unwrap();
    assert!(studio.edit("main.lua", "SPEED = 2", "SPEED = 3").contains("SPEED"));
    assert!(studio.edit("main.lua", "jump = 5", "jump = 100").contains("tuning.jump"));
    studio.step(1);
    assert_eq!(studio.ask("x, score"), format!("{} {}", 2 * frames + 3, 5 * frames + 100));

    studio.edit("main.lua", "= 0, 0", "= 0, 7");
    studio.expect("score");
    assert_eq!(studio.ask("score"), (5 * frames + 100).to_string());
}

#[test]
fn new_functions_locals_fields_and_modules_are_there_at_once() {
    let mut studio = Studio::on("local hero = { x = 0 }\nfunction update() hero.x = hero.x + 1 end");
    studio.step(2);
    let x = studio.ask("hero.x");
    studio.sandbox.write("game/rules/combat/damage.lua", "return { of = function(n) return 2 * n end }");
    studio.expect("Reloaded rules/combat/damage.lua");
    studio.edit(
        "main.lua",
        "{ x = 0 }\nfunction update() hero.x = hero.x + 1",
        "{ x = 0, hp = 50 }
local damage, BLOW = require('rules.combat.damage'), 4
local function hurt() hero.hp = hero.hp - damage.of(BLOW) end
function update() hurt()",
    );
    studio.step(1);
    studio.edit("rules/combat/damage.lua", "2 * n", "10 * n");
    studio.step(1);
    assert_eq!(studio.ask("hero.x, hero.hp"), format!("{x} 2"));
}

#[test]
fn a_module_that_is_required_late_reloads_too() {
    let main = "function init() boss = require('boss') end function update() boss.hp = boss.hp - 1 end";
    let boss = "return { hp = 0, taunt = function() return 'grr' end }";
    let mut studio = Studio::with(&[("game/main.lua", main), ("game/boss.lua", boss)], &[]);
    studio.step(2);
    studio.edit("boss.lua", "grr", "roar");
    assert_eq!(studio.ask("boss.taunt(), boss.hp + sys.frame()"), "roar 0");
    studio.change("boss.lua", " end", "");
    studio.expect("error: boss.lua:1");
    studio.expect("Not reloaded");
}

#[test]
fn the_top_level_has_its_effects_once_and_reloaded_runs_each_time() {
    let mut studio = Studio::on(
        "print('top level')
local reloads, lucky = 0, math.random(1000000)
function reloaded() reloads = reloads + 1 print('reload', reloads) end
function update() local _ = lucky + 1 end",
    );
    let lucky = studio.ask("lucky");
    studio.edit("main.lua", "lucky + 1", "lucky + 2");
    studio.expect("reload\t1");
    studio.edit("main.lua", "print('reload', reloads)", "error('oops')");
    studio.expect("error: main.lua:3: oops");
    assert_eq!(studio.ask("reloads, lucky"), format!("1 {lucky}"));
    assert_eq!(studio.count("top level"), 1);
}

#[test]
fn an_edit_to_init_is_noticed_and_a_replay_applies_it_with_the_same_input() {
    let main = "function init() x, luck = 100, 0 end
function update()
  if input.down('right') then x = x + 1 end
  luck = luck + math.random(100)
end";
    let files = [("game/main.lua", main), ("walk.txt", "1 p1 right\n6 p1 -\n")];
    let mut studio = Studio::with(&files, &["--input", "walk.txt", "--seed", "7"]);
    studio.step(10);
    let before = studio.ask("sys.frame(), luck");
    studio.edit("main.lua", "100, 0", "500, 0");
    studio.expect("init() has changed");
    assert_eq!(studio.ask("x"), "105");
    studio.say(":replay");
    studio.expect("Replayed to frame");
    assert_eq!(studio.ask("x, sys.frame(), luck"), format!("505 {before}"));
}

#[test]
fn a_blank_cart_starts_when_its_first_game_is_saved() {
    let mut studio = Studio::on("");
    studio.sandbox.write("game/main.lua", "function init() n = 41 end function update() print(n + 1) end");
    studio.expect("42");
}

#[test]
fn developing_changes_nothing_that_a_cart_does() {
    let sandbox = crate::sandbox::Sandbox::default();
    let [played, developed] = ["run", "dev"]
        .map(|command| sandbox.run(&[command, "duel", "--headless", "--frames", "90", "--digest"]).success());
    assert_eq!(played, developed);
}

#[test]
fn a_reload_of_each_bundled_game_changes_only_what_was_edited() {
    for game in ["duel", "example", "horde"] {
        let sandbox = crate::sandbox::Sandbox::default();
        for file in prometeu::bundled::named(game).unwrap().files() {
            sandbox.write(&format!("game/{}", file.path()), file.bytes());
        }
        let mut studio = Studio::start(sandbox, "game", &[]);
        studio.step(20);
        let notice = studio.edit("main.lua", "function draw()", "function draw() gfx.pixel(0, 0, 0)");
        studio.step(20);
        assert_eq!(notice, "notice: Reloaded main.lua: draw.");
        assert_eq!((studio.count("notice: "), studio.count("error: ")), (1, 0), "{:#?}", studio.heard);
    }
}

#[test]
fn without_a_window_there_are_still_60_frames_a_second() {
    let sandbox = crate::sandbox::Sandbox::with(&[("main.lua", "function update() end")]);
    let start = std::time::Instant::now();
    sandbox.run(&["dev", "main.lua", "--headless", "--frames", "60"]).success();
    assert!(start.elapsed().as_secs_f64() >= 1.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_thousand_reloads_leak_nothing() {
    let cart = |version| {
        let assets = format!(
            "local art, image = gfx.art('aa\\naa', {{ a = {} }}), gfx.image(64, 64)
local beep, world = audio.synth('coin', {{ volume = {} }}), pcam.world()
local hero = world:spawn({{ name = 'hero' }})
function reloaded() gfx.size(art) gfx.size(image) audio.play(beep) hero.x = #world:actors() end\n",
            version * 8,
            version as f32 / 2000.0
        );
        assets + &super::studio::large_cart(300, version)
    };
    let mut studio = Studio::on(&cart(0));
    let mut reload = |versions: std::ops::Range<usize>| {
        for version in versions {
            studio.sandbox.write("game/main.lua", cart(version));
            studio.expect(&format!("drew {version}."));
        }
        studio.resident_kib()
    };
    let (warm, after) = (reload(1..100), reload(100..1100));
    assert!(after < warm + 2048, "from {warm} KiB to {after} KiB");
    assert_eq!(studio.ask("hero.x, frames == sys.frame()"), "1 true");
}
