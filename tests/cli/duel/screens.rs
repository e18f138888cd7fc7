//! The whole game through its pads: getting about, fighting, and what that costs.

use super::{duel_driven_by, play};
use crate::sandbox::Sandbox;
use std::fmt::Write;

/// An input script of short presses on one pad, each given as its frame and buttons.
fn taps(pad: u8, presses: &[(u32, &str)]) -> String {
    presses.iter().map(|(frame, buttons)| format!("{frame} p{pad} {buttons}\n{} p{pad} -\n", frame + 2)).collect()
}

/// What probe.lua printed.
struct Log(String);

impl Log {
    fn of(frames: u32, input: &str) -> Self {
        Self(play(&duel_driven_by(include_str!("probe.lua")), frames, input))
    }

    /// The frames and names of the lines about `subject`.
    fn about(&self, subject: &str) -> Vec<(u32, &str)> {
        let lines = self.0.lines().map(|line| line.split(' ').collect::<Vec<_>>());
        lines.filter(|words| words[1] == subject).map(|words| (words[0].parse().unwrap(), words[2])).collect()
    }

    fn names(&self, subject: &str) -> Vec<&str> {
        self.about(subject).into_iter().map(|(_, name)| name).collect()
    }

    /// A fighter's actions whose names start so.
    fn moves(&self, pad: &str, prefix: &str) -> Vec<&str> {
        self.names(pad).into_iter().filter_map(|name| name.strip_prefix(prefix)).collect()
    }
}

const TO_VERSUS: [(u32, &str); 2] = [(10, "start"), (20, "start")];
const TO_TRAINING: [(u32, &str); 3] = [(5, "up"), (10, "start"), (20, "start")];

#[test]
fn left_alone_it_plays_a_demo_within_seconds_and_goes_round() {
    let log = Log::of(9000, "");
    assert_eq!(log.names("screen")[..4], ["title", "demo", "title", "demo"]);
    assert!(log.about("screen")[1].0 <= 180);
    assert!(log.moves("p1", "BRASA_").len() > 10 && log.moves("p2", "TALOS_").len() > 10);
}

#[test]
fn two_presses_start_a_fight_between_two_pads_from_the_title_or_the_demo() {
    for at in [10, 400] {
        let input = taps(1, &[(at, "start"), (at + 10, "start"), (at + 120, "a")]) + &taps(2, &[(at + 150, "b")]);
        let log = Log::of(at + 200, &input);
        assert_eq!(log.about("screen").last(), Some(&(at + 10, "versus")));
        assert!(log.about("p1").contains(&(at + 120, "BRASA_LIGHT")), "{}", log.0);
        assert!(log.about("p2").contains(&(at + 150, "TALOS_HEAVY")), "{}", log.0);
    }
}

#[test]
fn motions_and_the_special_button_give_the_specials_whichever_way_one_faces() {
    for (pad, prefix, forward, back, specials) in [
        (1, "BRASA_SPECIAL_", "right", "left", ["EMBER", "PHOENIX", "COMET"]),
        (2, "TALOS_SPECIAL_", "left", "right", ["QUAKE", "ATLAS", "RAM"]),
    ] {
        let motions = ["down down+F F+a", "F down down+F+b", "down down+B B+a", "r", "down+r", "F+r"];
        let mut input = taps(1, &TO_VERSUS);
        for (start, motion) in (120..).step_by(130).zip(motions) {
            let steps = motion.replace('F', forward).replace('B', back) + " -";
            for (frame, buttons) in (start..).step_by(3).zip(steps.split(' ')) {
                writeln!(input, "{frame} p{pad} {buttons}").unwrap();
            }
        }
        assert_eq!(Log::of(900, &input).moves(&format!("p{pad}"), prefix), [specials, specials].concat());
    }
}

#[test]
fn the_left_side_can_be_the_cpu_and_a_rematch_follows_the_results() {
    let input = taps(1, &[(10, "start"), (15, "up"), (20, "start"), (4000, "a")]);
    let log = Log::of(4010, &input);
    assert_eq!(log.names("screen"), ["title", "select", "versus", "results", "versus"]);
    assert!(log.names("p1").contains(&"GLORY") && log.names("p2").contains(&"FALLEN"));
}

#[test]
fn the_arcade_is_won_by_beating_the_rival_and_then_the_shadow() {
    let easy_arcade = [(5, "down"), (10, "start"), (15, "up"), (20, "a")];
    // Fireballs are enough for the easy CPU, and the odd press of a takes each menu's first choice.
    let fireballs = (30..12_000).step_by(10).map(|frame| (frame, if frame % 300 == 0 { "a" } else { "r" }));
    let log = Log::of(12_000, &taps(1, &easy_arcade.into_iter().chain(fireballs).collect::<Vec<_>>()));
    assert_eq!(log.names("screen")[..7], ["title", "select", "versus", "results", "versus", "results", "select"]);
    assert!(!log.moves("p2", "TALOS_").is_empty() && !log.moves("p2", "BRASA_").is_empty());
}

#[test]
fn a_pause_holds_the_fight() {
    let input = taps(1, &TO_VERSUS) + &taps(1, &[(120, "b"), (125, "start"), (300, "start")]);
    let log = Log::of(400, &input);
    let [.., (120, "BRASA_HEAVY"), (ended, "STAND")] = log.about("p1")[..] else { panic!("{}", log.0) };
    assert_eq!(ended, 120 + 38 + 176);
}

#[test]
fn the_training_dummy_plays_back_what_was_recorded() {
    let record = [(30, "start"), (35, "down"), (40, "down"), (45, "a"), (60, "b"), (120, "a"), (160, "start")];
    let log = Log::of(390, &(taps(1, &TO_TRAINING) + &taps(1, &record)));
    assert_eq!(log.moves("p2", "TALOS_"), ["HEAVY", "LIGHT"].repeat(3));
    assert!(log.moves("p1", "BRASA_").is_empty());
}

#[test]
fn the_training_dummy_guards_high_and_low() {
    let guard = [(30, "start"), (35, "down"), (40, "right"), (45, "right"), (50, "right"), (55, "b")];
    let attacks = "60 p1 right\n120 p1 a\n122 p1 -\n170 p1 down+b\n172 p1 -\n";
    let log = Log::of(240, &(taps(1, &TO_TRAINING) + &taps(1, &guard) + attacks));
    assert_eq!(log.moves("p2", "BLOCK_"), ["HIGH", "LOW"]);
}

fn certify(frames: u32, input: &str) {
    let sandbox = Sandbox::with(&[("input.txt", input)]);
    let frames = frames.to_string();
    let report = sandbox.run(&["certify", "duel", "--strict", "--input", "input.txt", "--frames", &frames]).success();
    assert!(report.contains("10,000"), "{report}");
}

#[test]
fn a_full_game_is_certified_on_standard() {
    let both_hard = taps(1, &[(10, "start"), (15, "up"), (20, "a"), (25, "up"), (30, "a")]);
    assert_eq!(Log::of(9000, &both_hard).names("screen"), ["title", "select", "versus", "results"]);
    certify(9000, &both_hard);
}

#[test]
fn five_minutes_of_random_input_are_certified_on_standard() {
    const FRAMES: u32 = 5 * 60 * 60;
    // One chance in so many, for each button. Start is rare, or the game would be all menus.
    let odds = [("up", 8), ("down", 4), ("left", 3), ("right", 3), ("a", 5), ("b", 6), ("x", 12), ("y", 12)];
    let odds = [&odds[..], &[("l", 12), ("r", 8), ("start", 300), ("select", 100)]].concat();
    let mut random = fastrand::Rng::with_seed(9);
    let mut input = String::new();
    for (frame, pad) in (1..FRAMES).step_by(5).flat_map(|frame| (1..=4).map(move |pad| (frame, pad))) {
        let held: Vec<_> =
            odds.iter().filter(|(_, one_in)| random.u32(..*one_in) == 0).map(|(name, _)| *name).collect();
        writeln!(input, "{frame} p{pad} {}", if held.is_empty() { "-".into() } else { held.join("+") }).unwrap();
    }
    certify(FRAMES, &input);
}
