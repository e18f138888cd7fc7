//! Edits to actions, images, maps and sounds.

use std::fs;

use super::studio::Studio;
use crate::sandbox::{Image, Sandbox};

const ACTIONS: &str = "
BEAM:
  wrap: terminate
  ticks: 240
  windows:
    - {property: IMPACT, phases: 0-20, damage: 10, data: {power: 10}, box: [0, -10, 40, 10]}
TAUNT:
  wrap: terminate
";
const FIGHT: &str = "
local world = pcam.world()
local hero = world:spawn({ name = 'hero', x = 0 })
local foe = world:spawn({ name = 'foe', x = 10, hurtbox = { 0, -10, 10, 10 } })
local hits = 0
function update()
  foe.data.frames, hero.y = sys.frame(), 0
  for _, event in ipairs(world:step()) do
    if event.defender == foe then hits = hits + 1 end
  end
end";

fn fight() -> Studio {
    let mut studio = Studio::with(&[("game/main.lua", FIGHT), ("game/actions/moves.yaml", ACTIONS)], &[]);
    studio.say(":pause\nhero:perform('BEAM')");
    studio.step(25);
    studio
}

#[test]
fn the_top_level_s_world_and_actors_are_kept_with_no_duplicates() {
    let mut studio = fight();
    let state = "#world:actors(), hero.action, hero.phase, foe.data.frames == sys.frame()";
    assert_eq!(studio.ask(state), "2 BEAM 2 true");
    studio.edit("main.lua", "hits + 1", "hits + 2");
    assert_eq!(studio.ask(state), "2 BEAM 2 true");

    studio.edit(
        "main.lua",
        "local hits",
        "local pet = world:spawn({ name = 'pet', x = 99, data = { legs = 4 } })\nlocal hits",
    );
    studio.edit("main.lua", "hits + 2", "hits + pet.data.legs");
    assert_eq!(studio.ask("#world:actors(), pet.name, pet.x, pet.data.legs"), "3 pet 99 4");
}

#[test]
fn a_spawn_that_no_function_used_is_not_made_again() {
    let mut studio = Studio::on(
        "local world = pcam.world()
local idle = world:spawn({ name = 'idle' })
world:spawn({ name = 'nameless' })
function update() world:step() end",
    );
    studio.edit("main.lua", "world:step()", "world:step() n = 1");
    assert_eq!(studio.ask("#world:actors()"), "2");
    studio.edit("main.lua", "n = 1", "idle.x = 7");
    studio.step(1);
    assert_eq!(studio.ask("#world:actors(), world:actors()[1].x"), "2 7");
    studio.sandbox.write(
        "game/main.lua",
        studio.sandbox.read("game/main.lua").replace("world:", "arena:").replace("local world", "local arena"),
    );
    studio.expect("Reloaded");
    assert_eq!(studio.ask("#arena:actors(), arena:actors()[1] == idle"), "2 true");
}

#[test]
fn an_action_file_applies_at_once_and_keeps_phase_and_hit_memory() {
    let mut studio = fight();
    assert_eq!(studio.ask("hero.phase, hits, hero:value('power')"), "2 1 10");
    studio.edit("actions/moves.yaml", "power: 10", "power: 25");
    studio.step(2);
    assert_eq!(studio.ask("hero.phase, hits, hero:value('power')"), "2 1 25");

    studio.change("actions/moves.yaml", "0-20", "0-99");
    studio.expect("error: actions/moves.yaml:6");
    assert_eq!(studio.ask("hero.action"), "BEAM");

    studio.sandbox.write("game/actions/moves.yaml", "TAUNT:\n  wrap: terminate\n");
    studio.expect("Reloaded actions/moves.yaml");
    assert_eq!(studio.ask("hero.action, hero.free"), "nil true");
}

fn write_png(sandbox: &Sandbox, path: &str, rgb: [u8; 3]) {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 16, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&rgb.repeat(16 * 8)).unwrap();
    sandbox.write(path, bytes);
}

#[test]
fn images_and_maps_change_behind_the_handles_that_the_game_holds() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="tiles.png" width="16" height="8"/></tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;
    let main = "function init() held = { gfx.sheet('hero.png'), gfx.tilemap('level.tmx') } end
function draw() gfx.sprite(held[1], 1, 0, 20) gfx.map(held[2], 1, 0, 0) end";
    let sandbox = Sandbox::with(&[("game/main.lua", main), ("game/level.tmx", map)]);
    write_png(&sandbox, "game/hero.png", [255, 0, 0]);
    write_png(&sandbox, "game/tiles.png", [0, 0, 255]);
    let mut studio = Studio::start(sandbox, "game", &["--screenshot", "last.png"]);
    studio.step(1);

    studio.sandbox.write("game/hero.png", b"\x89PNG\r\n\x1a\n");
    studio.expect("error: hero.png");
    assert_eq!(studio.ask("gfx.read(held[1], 0, 0) == 0xFF0000"), "true");
    write_png(&studio.sandbox, "game/hero.png", [0, 255, 0]);
    studio.expect("Reloaded hero.png");
    write_png(&studio.sandbox, "game/tiles.png", [255, 255, 0]);
    studio.expect("Reloaded tiles.png");
    studio.edit("level.tmx", "1,0", "0,2");

    // No frame has run since: a paused picture shows the edit too.
    studio.say(":quit");
    assert!(studio.console.wait().unwrap().success());
    let picture = Image::open(&studio.sandbox.path("last.png"));
    assert_eq!([picture.at(0, 20), picture.at(0, 0), picture.at(8, 0)], [0x00FF00, 0, 0xFFFF00]);
}

fn write_wav(sandbox: &Sandbox, level: i16) {
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut wav = hound::WavWriter::create(sandbox.path("music.wav"), spec).unwrap();
    (0..80_000).for_each(|_| wav.write_sample(level).unwrap());
    wav.finalize().unwrap();
    fs::rename(sandbox.path("music.wav"), sandbox.path("game/music.wav")).unwrap();
}

#[test]
fn music_plays_on_through_edits_to_the_code_and_to_itself() {
    let main = "local voice = audio.music(audio.sound('music.wav'))\nfunction update() n = 1, audio.playing(voice) end";
    let sandbox = Sandbox::with(&[("game/main.lua", main)]);
    write_wav(&sandbox, 4000);
    let mut studio = Studio::start(sandbox, "game", &["--wav", "out.wav"]);
    studio.step(5);
    studio.edit("main.lua", "n = 1", "n = 2");
    studio.step(5);
    write_wav(&studio.sandbox, 12_000);
    studio.expect("Reloaded music.wav");
    studio.step(5);
    assert_eq!(studio.ask("math.floor(audio.position(voice) * 60 + 0.5) == sys.frame()"), "true");

    studio.say(":quit");
    assert!(studio.console.wait().unwrap().success());
    let samples: Vec<i16> =
        hound::WavReader::open(studio.sandbox.path("out.wav")).unwrap().into_samples().flatten().collect();
    let (quiet, loud) = (samples[3200], samples[samples.len() - 1]);
    assert!(quiet > 1000 && (loud - 3 * quiet).abs() < 10, "{quiet} then {loud}");
    assert!(samples[3200..].iter().all(|&sample| sample >= quiet - 10), "the music has a gap");
}

#[test]
fn an_edited_effect_changes_in_the_copies_that_the_game_holds() {
    let mut studio =
        Studio::on("local beep = audio.synth('coin')\nfunction init() held = { beep } end\nfunction update() end");
    let before = studio.ask("audio.length(held[1])");
    studio.edit("main.lua", "'coin'", "'explosion'");
    assert_ne!(studio.ask("audio.length(held[1])"), before);
}
