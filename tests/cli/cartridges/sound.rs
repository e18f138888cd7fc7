//! The `audio` module, heard through `--wav`.

use crate::sandbox::Sandbox;

/// Plays the cart in `game`, and gives what it printed and the peak of each tick's left and right side.
fn hear(sandbox: &Sandbox, frames: &str) -> (String, Vec<[u16; 2]>) {
    let printed = sandbox.run(&["run", "game", "--headless", "--frames", frames, "--wav", "out.wav"]).success();
    let samples: Vec<i16> = hound::WavReader::open(sandbox.path("out.wav")).unwrap().into_samples().flatten().collect();
    let peak =
        |tick: &[i16], side| tick.iter().skip(side).step_by(2).map(|sample| sample.unsigned_abs()).max().unwrap();
    (printed, samples.chunks(1600).map(|tick| [peak(tick, 0), peak(tick, 1)]).collect())
}

fn write_wav(sandbox: &Sandbox, path: &str, level: i16, frames: u32) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(sandbox.path(path), spec).unwrap();
    (0..frames).for_each(|_| wav.write_sample(level).unwrap());
    wav.finalize().unwrap();
}

#[test]
fn calls_are_heard_in_the_tick_of_their_frame() {
    let sandbox = Sandbox::with(&[(
        "game/main.lua",
        "local sound, voice = audio.sound('Steady.WAV')
         print(sound == audio.sound('steady.wav'), audio.length(sound))
         local script = {
           [2] = function() voice = audio.play(sound, { pan = -1, loop = true }) end,
           [3] = function() audio.set(voice, { pan = 0, volume = 0.5 }) end,
           [5] = function() print(audio.playing(voice), audio.position(voice)) audio.stop(voice) end,
           [6] = function() print(audio.playing(voice), audio.position(voice), audio.playing(nil)) end,
           [7] = function() audio.volume(nil, 0.25) audio.music(sound) audio.stop_effects() end,
           [8] = function() audio.stop_music() end,
         }
         function update() (script[sys.frame()] or math.random)() end",
    )]);
    write_wav(&sandbox, "game/steady.wav", 8_000, 24_000);
    let (printed, peaks) = hear(&sandbox, "9");
    assert_eq!(printed, "true\t0.5\ntrue\t0.05\nfalse\tnil\tfalse\n");
    let expected = [[0, 0], [8000, 0], [8000, 3995], [4000; 2], [4000; 2], [0; 2], [2000; 2], [2000; 2], [0; 2]];
    assert_eq!(peaks, expected);
}

#[test]
fn a_long_file_loaded_in_a_frame_spreads_over_ticks() {
    let sandbox =
        Sandbox::with(&[("game/main.lua", "function update() print(audio.length(audio.sound('long.wav'))) end")]);
    write_wav(&sandbox, "game/long.wav", 1, 48_000 * 90);
    let (printed, ticks) = hear(&sandbox, "2");
    assert_eq!(printed, "90.0\n90.0\n");
    assert!(ticks.len() > 3);
}

#[test]
fn mistakes_name_the_call_and_the_cause() {
    let cases = [
        ("audio.sound('hti.tune')", "did you mean \"hit.tune\"?"),
        ("audio.sound('hit.tune')", "hit.tune:2: \"h4\" is not a note"),
        ("audio.tune('tempo 90\\ntrack lead c:3x')", "line 2 of the tune: \":3x\" is not a length"),
        ("audio.play('coin')", "make one with audio.sound or audio.synth"),
        ("audio.play(audio.synth('coin'), { volum = 1 })", "did you mean \"volume\"?"),
        ("audio.play(audio.synth('coin'), { pan = 0 / 0 })", "pan must be from -1 to 1, not NaN"),
        ("audio.stop(audio.synth('coin'))", "use what audio.play returned"),
        ("audio.synth('explode')", "explosion"),
        ("audio.synth({ wave = 'sawtooth' })", "unknown wave \"sawtooth\""),
    ];
    for (code, expected) in cases {
        let sandbox = Sandbox::with(&[("game/main.lua", &format!("\n{code}")), ("game/hit.tune", "track lead\nh4")]);
        let error = sandbox.run(&["run", "game", "--headless", "--frames", "1"]).failure();
        assert!(error.contains("main.lua:2") && error.contains(expected), "{code}: {error}");
    }
}
