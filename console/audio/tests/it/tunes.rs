use prometeu_audio::{Audio, Controls, Tune};
use xxhash_rust::xxh3::xxh3_64;

use crate::signal::*;

/// At the default tempo a quarter note is 24,000 frames, or 30 ticks.
fn hear(text: &str, controls: Controls, ticks: usize) -> Vec<i16> {
    hear_file("a.tune", text.as_bytes(), controls, ticks)[0].clone()
}

fn once(text: &str) -> Vec<i16> {
    hear(text, Controls::default(), 150)
}

fn error(text: &str) -> String {
    load(&mut Audio::default(), "a.tune", text.as_bytes()).unwrap_err().to_string()
}

fn manual_example() -> String {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/audio.md")).unwrap();
    manual.split("```text").nth(1).unwrap().split("```").next().unwrap().into()
}

#[test]
fn notes_sound_at_their_pitch_and_time() {
    let heard = once("track sine a4 r:8 c#5 bb3+f4:4 ~a5");
    for (frames, hertz) in [
        (0..20_000, 440.0),
        (36_000..46_000, 554.37),
        (48_000..68_000, 233.08),
        (48_000..68_000, 349.23),
        (78_000..92_000, 880.0),
    ] {
        assert!(strength(&heard[frames], hertz) > 0.14, "{hertz} Hz");
    }
    assert_eq!(peak(&heard[24_100..36_001]), 0);
    assert_ne!(heard[36_010], 0);
}

#[test]
fn shorthand_is_the_same_as_writing_it_out() {
    let pairs = [
        ("track lead (c4:8 (d)x2)x2", "track lead c4:8 d4:8 d4:8 c4:8 d4:8 d4:8"),
        ("pattern p c4:8 kick\ntrack lead $p $p+2", "track lead c4:8 kick d4 kick"),
        ("track lead c4+e:4 -:8", "track lead c4+e4:4."),
        ("tempo 60 pattern loop c4:8 track lead $loop", "track lead c4"),
        ("track lead c4:4t c c", "track lead c4:6 c c"),
        ("track lead transpose=-12 c5", "track lead c4"),
        ("instrument soft lead gain=0.5\ntrack bell @soft c4", "track lead gain=0.5 c4"),
        ("swing 0.6666667\ntrack lead c4:8 d", "track lead c4:4t d:8t"),
        ("pattern Refrão c e\ntrack lead $REFRÃO", "track lead c e"),
        ("# notes\r\n\r\nTRACK Lead\r\n\tC#4 Bb4:2.| # end\r\n", "track lead c#4 bb4:2."),
    ];
    for (short, long) in pairs {
        assert!(once(short) == once(long) && peak(&once(long)) > 0, "{short}");
    }
}

#[test]
fn a_loop_is_the_same_as_its_bars_played_again_with_tails_and_echoes_across_the_join() {
    let track = "tempo 240\ntrack bell echo=0.5 release=0.3 g3:1";
    let looped = hear(&format!("loop 2\n{track} c4:2 e+crash"), looping(), 540);
    let written = hear(&format!("{track} (c4:2 e+crash)x9"), Controls::default(), 540);
    assert!(looped.iter().zip(&written).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_tune_that_does_not_loop_ends_after_its_last_echo() {
    let mut audio = Audio::default();
    let sound = load(&mut audio, "a.tune", b"track sine echo=0.5 delay=1 a4").unwrap();
    let voice = audio.play(sound, Controls::default()).unwrap();
    assert_eq!(audio.sound(sound).unwrap().seconds(), 0.5);
    assert!(peak(&listen(&mut audio, 85)[0][48_000..]) > 1_000 && audio.controls(voice).is_some());
    listen(&mut audio, 10);
    assert_eq!(audio.controls(voice), None);
}

#[test]
fn every_instrument_of_the_manual_is_in_tune_and_about_as_loud_as_the_rest() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/audio.md")).unwrap();
    let list = manual.split("Instruments:").nth(1).unwrap().split('.').next().unwrap();
    let names = Vec::from_iter(list.split('`').skip(1).step_by(2));
    assert_eq!(names.len(), 20);
    for name in names {
        let heard = hear(&format!("track {name} a3:1"), Controls::default(), 30);
        assert!((3_000..12_000).contains(&peak(&heard)), "{name} peaks at {}", peak(&heard));
        assert!(strength(&heard[..9_600], 220.0) > 5.0 * strength(&heard[..9_600], 233.0), "{name}");
    }
}

/// The same samples on every host, and in every release that does not mean to change the sound.
#[test]
fn the_manuals_tune_has_its_known_samples() {
    let heard = hear(&manual_example(), looping(), 480);
    assert!((15_000..29_000).contains(&peak(&heard)), "peaks at {}", peak(&heard));
    assert_eq!(xxh3_64(&Vec::from_iter(heard.iter().flat_map(|sample| sample.to_le_bytes()))), 8509812965262905097);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let cases = [
        ("track lead\nc d e |", "a.tune:2: this bar line comes 3 of 4 quarter notes into bar 1"),
        ("track leed c", "a.tune:1: unknown instrument \"leed\"\n  help: did you mean \"lead\"?"),
        ("track drums\n\nkik", "a.tune:3: \"kik\" is not a note or a drum\n  help: did you mean \"kick\"?"),
        ("track lead c:5", "a.tune:1: \":5\" is not a length"),
        ("track lead (c d\ne\ntrack bass c", "a.tune:1: this ( is never closed"),
        ("track lead (c d)", "a.tune:1: a repeat needs its count"),
        ("track lead volum=1 c", "a.tune:1: unknown key \"volum\"\n  help: did you mean \"volume\"?"),
        ("track lead $riff", "a.tune:1: unknown pattern \"riff\""),
        ("tempo 0", "a.tune:1: tempo must be from 20 to 400, not 0"),
        ("track lead c\nloop 2", "a.tune:2: the loop starts at bar 2, but the tune ends in bar 1"),
        ("c d e", "a.tune:1: \"c\" is outside any track or pattern"),
        ("", "a.tune: the tune has no notes"),
        ("track lead (((c)x999)x999)x999", "a.tune:1: the tune has more than 50000 notes"),
        ("track lead ()x99999999999999 c", "a.tune:1: the tune has more than 50000 notes"),
        ("tempo 20\ntrack lead (c:1)x9999", "a.tune: the tune is longer than 60 minutes"),
    ];
    for (text, expected) in cases {
        assert!(error(text).starts_with(expected), "{text}: {}", error(text));
    }
}

#[test]
fn no_edit_of_a_tune_panics() {
    let (example, mut random, mut played) = (manual_example().replace('|', ""), fastrand::Rng::with_seed(1), 0);
    let extras = [
        "\n",
        "é",
        "~",
        "-:1..",
        "c9",
        "cb0",
        "$riff+127",
        "(",
        ")x3",
        ":",
        "@",
        "gate=0.05",
        "fm=20",
        "decay=0",
        "beats 0.25",
    ];
    for _ in 0..1_000 {
        let mut words = Vec::from_iter(example.split(' '));
        for _ in 0..2 {
            let place = random.usize(..words.len());
            words[place] =
                if random.bool() { extras[random.usize(..extras.len())] } else { words[random.usize(..words.len())] };
        }
        let text = words.join(" ");
        if Tune::parse(&text).is_ok() {
            hear(&text, Controls { start: random.f32() * 9.0, pitch: 0.1 + random.f32() * 15.0, ..looping() }, 2);
            played += 1;
        }
    }
    assert!(played > 100, "only {played} edits were tunes");
}
