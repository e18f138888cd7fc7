//! `prometeu run` without a window.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Image, Outcome, PROMETEU, Sandbox, repo_path};

const WALKER: &str = "local x = 0
function update()
  x = x + input.axis()
  if input.pressed('a') then print(sys.frame(), x, math.random(1000000)) end
end
function draw() gfx.rect(x, 0, 1, 1, 0xFF0000) end";
const WALK: &str = "1 p1 right\n30 p1 right+a\n32 p1 -\n100 p1 left+a\n104 p1 -\n";

fn headless(sandbox: &Sandbox, flags: &str) -> Outcome {
    sandbox.run_line(&format!("run main.lua --headless {flags}"))
}

fn walker() -> Sandbox {
    Sandbox::with(&[("main.lua", WALKER), ("walk.txt", WALK)])
}

#[test]
fn a_script_plays_and_the_last_frame_is_saved() {
    let sandbox = walker();
    let stdout = headless(&sandbox, "--input walk.txt --frames 40 --screenshot last.png --digest").success();
    let [print, digest] = stdout.lines().collect::<Vec<_>>()[..] else { panic!("{stdout}") };
    assert!(print.starts_with("30\t30\t"), "{print}");
    assert!(u64::from_str_radix(digest.strip_prefix("digest ").unwrap(), 16).is_ok());
    let image = Image::open(&sandbox.path("last.png"));
    assert_eq!((image.width, image.height, image.at(31, 0), image.at(30, 0)), (320, 180, 0xFF0000, 0));
    assert!(!sandbox.path("home").exists(), "a headless run keeps nothing");
}

#[test]
fn the_seed_is_0_unless_given_and_rendering_changes_nothing() {
    let run = |flags| headless(&walker(), &format!("--input walk.txt --frames 40 --digest {flags}")).success();
    assert_eq!(run(""), run("--seed 0"));
    assert_eq!(run(""), run("--render"));
    assert_ne!(run(""), run("--seed 1"));
}

#[test]
fn a_script_with_a_bom_and_crlf_plays_alike_and_a_wrong_one_is_named() {
    let sandbox = walker();
    let clean = headless(&sandbox, "--input walk.txt --frames 40").success();
    sandbox.write("walk.txt", format!("\u{feff}{}", WALK.replace('\n', "\r\n")));
    assert_eq!(headless(&sandbox, "--input walk.txt --frames 40").success(), clean);
    sandbox.write("walk.txt", "1 p1 right\n2 p1 rihgt");
    let error = headless(&sandbox, "--input walk.txt").failure();
    assert!(error.contains("walk.txt:2: \"rihgt\" is not a button; did you mean \"right\"?"), "{error}");
}

#[test]
fn the_wav_has_800_samples_for_each_tick_of_the_frames() {
    let main = "function update()
          if sys.frame() == 11 then audio.play(audio.synth('coin')) end
          for _ = 1, sys.frame() == 20 and 1500000 or 0 do end
        end";
    let sandbox = Sandbox::with(&[("main.lua", main)]);
    headless(&sandbox, "--frames 30 --wav out.wav").success();
    let mut wav = hound::WavReader::open(sandbox.path("out.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels, wav.duration()), (48_000, 2, 31 * 800));
    let first_sound = wav.samples::<i16>().position(|sample| sample.unwrap() != 0).unwrap();
    assert_eq!(first_sound / 1600, 10);
}

#[test]
fn a_fault_goes_to_stderr_with_its_place_and_exits_1() {
    let sandbox = Sandbox::with(&[("main.lua", "print('before')\nfunction update()\n  error('\\27[2Jboom')\nend")]);
    let outcome = headless(&sandbox, "--digest");
    assert_eq!(outcome.stdout, "before\n");
    let error = outcome.failure();
    assert!(error.starts_with("error: main.lua:3: ") && error.contains("main.lua:3: in update"), "{error}");
    assert!(!error.contains('\x1b'), "a cart cannot command the terminal");
}

#[test]
fn a_cart_of_one_file_shows_its_source_whatever_it_is_called() {
    let sandbox = Sandbox::with(&[("Meu Jogo.lua", "\ncls()")]);
    let error = sandbox.run(&["run", "Meu Jogo.lua", "--headless"]).failure();
    assert!(error.starts_with("error: Meu Jogo.lua:2: ") && error.contains("2 | cls()"), "{error}");
}

#[test]
fn max_ticks_moves_the_limit_on_a_frame() {
    let sandbox = Sandbox::with(&[("main.lua", "function update() for _ = 1, 2500000 do end end")]);
    headless(&sandbox, "--frames 2 --max-ticks 3").success();
    assert!(headless(&sandbox, "--frames 2 --max-ticks 2").failure().contains("frame 1 did not finish in 2 ticks"));
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    let sandbox = walker();
    for flags in ["--frames many", "--cap lyte", "--max-ticks 0", "--unknown", "--input walk.txt --record ./walk.txt"] {
        assert_eq!(headless(&sandbox, flags).status, Some(2), "{flags}");
    }
    assert!(headless(&sandbox, "--cap lyte").stderr.contains("did you mean \"lite\"?"));
    assert!(sandbox.run(&["run", "dual", "--headless"]).failure().contains("did you mean \"duel\"?"));
    assert!(headless(&sandbox, "--screenshot nowhere/a.png").failure().contains("there is no folder nowhere"));
}

#[test]
fn bundled_carts_play_anywhere_and_as_their_folders_do() {
    for name in prometeu::bundled::names() {
        let run =
            |cart: &str| Sandbox::default().run(&["run", cart, "--headless", "--frames", "400", "--digest"]).success();
        assert_eq!(run(name), run(repo_path("carts").join(name).to_str().unwrap()));
    }
    let sandbox = Sandbox::with(&[("duel/main.lua", "print('mine')")]);
    assert_eq!(sandbox.run(&["run", "duel", "--headless", "--frames", "1"]).success(), "mine\n");
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let sandbox = Sandbox::with(&[("main.lua", "function update() print(sys.frame()) end")]);
    let mut command = sandbox.command(PROMETEU);
    let mut child =
        command.args(["run", "main.lua", "--headless"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "1");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

/// The first line of each cart says what three frames must give.
#[test]
fn careless_carts_run_or_fault_with_file_and_line() {
    let carts: Vec<_> =
        std::fs::read_dir(repo_path("tests/careless")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(carts.len() > 20);
    for cart in carts {
        let flags = ["--headless", "--frames", "3", "--max-ticks", "60", "--screenshot", "a.png", "--wav", "a.wav"];
        let outcome = Sandbox::default().run(&[&["run", cart.to_str().unwrap()], &flags[..]].concat());
        let name = cart.file_name().unwrap().to_str().unwrap();
        if std::fs::read_to_string(&cart).unwrap().starts_with("-- expect: runs") {
            outcome.success();
        } else {
            let error = outcome.failure();
            let line = error.strip_prefix(&format!("error: {name}:")).and_then(|rest| rest.split_once(':'));
            assert!(
                line.is_some_and(|(line, _)| line.parse::<u32>().is_ok()) && error.lines().count() < 40,
                "{name}: {error}"
            );
        }
    }
}

#[test]
fn a_recording_replays_with_its_own_seed_and_length() {
    let sandbox = walker();
    let played = headless(&sandbox, "--input walk.txt --seed 7 --frames 130 --record game.rec --digest").success();
    assert_eq!(headless(&sandbox, "--input game.rec --digest").success(), played);
    assert!(sandbox.run(&["certify", "main.lua", "--input", "game.rec"]).success().contains("Frames: 130"));
    assert!(headless(&sandbox, "--input game.rec --seed 8").failure().contains("recorded with --seed 7"));
}

#[test]
fn a_recording_brings_its_card_and_leaves_the_players_alone() {
    let sandbox = Sandbox::with(&[(
        "main.lua",
        "function init() save.write(1, (save.read(1) or 0) + 1) print(save.read(1)) end",
    )]);
    let play = |flags| headless(&sandbox, &format!("--data-dir data --frames 2 {flags}")).success();
    assert_eq!(
        [play(""), play("--record second.rec"), play(""), play("--input second.rec"), play("")],
        ["1\n", "2\n", "3\n", "2\n", "4\n"]
    );
}

#[test]
fn a_different_cart_and_a_divergence_are_named() {
    let sandbox = walker();
    headless(&sandbox, "--input walk.txt --frames 130 --record game.rec").success();
    let recording = sandbox.read("game.rec");
    sandbox.write("edited.rec", recording.replace("104 p1 -", "105 p1 -"));
    let error = headless(&sandbox, "--input edited.rec").failure();
    assert!(
        error.contains("edited.rec: the run has diverged from the recording by frame 120")
            && error.contains("frame 60"),
        "{error}"
    );

    sandbox.write("main.lua", format!("-- A comment.\n{WALKER}"));
    assert!(headless(&sandbox, "--input game.rec").failure().contains("recorded on a different cart"));
    sandbox.write("game.rec", recording.replace("\ncart ", "\n# cart "));
    headless(&sandbox, "--input game.rec").success();
}

#[test]
fn a_recording_of_a_fault_replays_the_fault() {
    let sandbox = Sandbox::with(&[
        ("main.lua", "function update() assert(input.held('b') < 9, 'too long') end"),
        ("in.txt", "70 p1 b"),
    ]);
    let fault = headless(&sandbox, "--input in.txt --record crash.rec").failure();
    assert_eq!(headless(&sandbox, "--input crash.rec").failure(), fault);
}

#[test]
fn a_recording_outlives_a_killed_process() {
    let sandbox = Sandbox::with(&[
        ("main.lua", "function update() print(sys.frame(), input.down('a')) end"),
        ("in.txt", "70 p1 a"),
    ]);
    let flags = ["run", "main.lua", "--headless", "--frames", "999999999", "--input", "in.txt", "--record", "game.rec"];
    let mut child = sandbox.command(PROMETEU).args(flags).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.nth(199).unwrap().unwrap(), "200\ttrue");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(headless(&sandbox, "--input game.rec").success().contains("\n180\ttrue\n"));
}

#[test]
fn the_recording_of_the_first_release_still_plays() {
    let [cart, recording] = ["tests/samples/recorded.lua", "tests/samples/recorded-v1.rec"].map(repo_path);
    let flags = ["run", cart.to_str().unwrap(), "--headless", "--input", recording.to_str().unwrap()];
    assert_eq!(Sandbox::default().run(&flags).success(), "visit\t2\n");
}
