//! The worst cases of `audio` and `save`.

use crate::{Case, case};

/// Sixteen voices of a tune that has more notes sounding than the mixer plays, on the dearest instrument.
const BUSY: &str = r#"
local track = "track guitar echo=0.5 delay=0.05 release=4 vibrato=1 (c3+e+g+b+d+f:64)x64\n"
local tune, voice = audio.tune("tempo 400\n" .. track:rep(12))
local blip = audio.synth("blip")
for _ = 1, 16 do voice = audio.play(tune, { loop = true, start = 0.3, pitch = 1.1 }) end
local all = { volume = 1, pan = 0, pitch = 1.1, loop = true, priority = 0, fade = 0, start = 0.3, paused = false }
"#;

fn wav(encoding: u16, bits: u16, channels: u16, bytes: u32) -> Vec<u8> {
    let frame = channels * bits / 8;
    let format = [encoding, channels, 44_100, 0, 0, 0, frame, bits].map(u16::to_le_bytes);
    let header = [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", format.as_flattened(), b"data", &bytes.to_le_bytes()];
    header.concat().into_iter().chain((0..bytes).map(|index| (index % 61) as u8)).collect()
}

fn chained_ogg() -> Vec<u8> {
    include_bytes!("../../../audio/tests/files/vorbis.ogg").repeat(2)
}

fn busy(calls: &'static str, body: &str) -> Case {
    case(calls, "with the mixer at its limit", body).setup(BUSY)
}

fn load(what: &str, make: fn() -> Vec<u8>) -> Case {
    case("audio.sound", what, "pcall(audio.sound, 'a')").assets(&[("a", make)])
}

fn tune(what: &str, text: &str) -> Case {
    case("audio.tune", what, "audio.tune(text .. '#' .. i)").setup(format!("local text = {text} .. ' '"))
}

fn save(what: &str, fill: &str) -> [Case; 2] {
    let setup = format!("local value = {{}} {fill} save.write(1, value)");
    [case("save.write", what, "save.write(1, value)"), case("save.read", what, "save.read(1)")]
        .map(|case| case.setup(&setup))
}

pub fn cases() -> Vec<Case> {
    let mut cases = vec![
        busy("audio.play", "audio.play(tune, all) audio.play(tune, all)"),
        busy("audio.music", "audio.music(blip, all) audio.music(tune, all)"),
        busy("audio.set", "audio.set(voice, all) audio.set(voice, all)"),
        busy("audio.stop audio.stop_music", "audio.stop(voice, 9) audio.stop_music(9) audio.stop(voice, 9)"),
        busy("audio.stop_effects", "audio.stop_effects(9) audio.stop_effects(9) audio.stop_effects(9)"),
        busy("audio.playing audio.position", "audio.playing(voice) audio.position(voice) audio.position(voice)"),
        busy("audio.length audio.volume", "audio.length(tune) audio.volume(1, 1) audio.volume(1, 1)"),
        case("audio.play", "stealing, at the highest pitch", "audio.play(s, high) audio.play(s) audio.play(s, high)")
            .setup("local s, high = audio.sound('a'), { pitch = 16, loop = true }")
            .assets(&[("a", || wav(1, 16, 2, 4))]),
        case("audio.play", "a misspelt option", "pcall(audio.play, s, wrong)")
            .setup("local s, wrong = audio.synth('blip'), { priorities = 1 }"),
        load("16-bit stereo", || wav(1, 16, 2, 8 << 20)),
        load("8-bit mono", || wav(1, 8, 1, 4 << 20)),
        load("64-bit floats in 8 channels", || wav(3, 64, 8, 8 << 20)),
        load("opening an Ogg", chained_ogg),
        load("a file that is no sound", || vec![0; 64]),
        case("audio.sound", "a known file, spelt otherwise", "audio.sound('./É')")
            .assets(&[("é", || wav(1, 8, 1, 9))]),
        case("audio.sound", "a missing file", "pcall(audio.sound, 'sounds/long name.wav')")
            .assets(&[("sounds/long game.wav", Vec::new)]),
        case(
            "audio.synth",
            "new, with everything on",
            "audio.synth('crash', { frequency = i, drive = 2, vibrato = 1 })",
        ),
        case("audio.synth", "new and short", "audio.synth('crash', { frequency = i % 2000 + 1, length = 0.005 })"),
        case("audio.synth", "known", "audio.synth('ride')"),
        case("audio.synth", "a misspelt preset", "pcall(audio.synth, 'explosions')"),
        tune("written out", "'track lead ' .. ('c '):rep(2000)"),
        tune("repeated chords", "'tempo 400 \\ntrack lead (~c+e+g+b+d+f:64)x8000'"),
        tune("one note", "'track lead c'"),
        tune("blank lines", "'track lead c' .. ('\\n'):rep(20000)"),
        case("save.write save.size", "one number", "save.write(1, i) save.size(1)"),
        case("save.write", "a cycle", "pcall(save.write, 1, t)").setup("local t = {} t[1.5] = { [2.5] = t }"),
    ];
    cases.extend(save("integers", "for i = 1, 30000 do value[i] = 1 end"));
    cases.extend(save("empty tables", "for i = 1, 10000 do value[i] = {} end"));
    cases.extend(save("string keys", "for i = 1, 4000 do value['k' .. i] = true end"));
    cases.extend(save("nested tables", "for _ = 1, 99 do value = { value } end"));
    cases
}
