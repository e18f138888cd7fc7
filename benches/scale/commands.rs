//! The commands. This program holds the whole command line, so it runs each as a copy of itself.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::{ROW, child, run};

/// A command is run again, up to `ROUNDS` times, until it has had this long.
const ENOUGH: Duration = Duration::from_millis(300);
const ROUNDS: usize = 5;

pub fn time_all(folder: &Path, frames: u64) {
    for (row, arguments) in [
        ("`new`", "new ROUND --template fighter"),
        ("`check`", "check cart"),
        ("`test`, eight of 10 frames", "test cart"),
        ("`actions`", "actions cart"),
        ("`actions --svg`", "actions cart --svg wheels.svg"),
        ("`disasm`, all the code in one file", "disasm whole.lua"),
        ("`lua`, that file", "lua whole.lua"),
        ("`pack`", "pack cart -o cart.pmc"),
        ("`pack --standalone`", "pack cart --standalone -o game.exe"),
        ("To frame 1, from a folder", "run cart --headless --frames 1"),
        ("To frame 1, from a `.pmc`", "run cart.pmc --headless --frames 1"),
    ] {
        time(row, || child(folder), arguments);
    }
    let standalone = || {
        let mut command = Command::new(folder.join("game.exe"));
        command.current_dir(folder);
        command
    };
    time("To frame 1, standalone", standalone, "--headless --frames 1");
    time_those_that_play(folder, frames);
}

pub fn time_those_that_play(folder: &Path, frames: u64) {
    for (row, arguments) in [
        ("`run --headless`", "run cart --headless --input input.txt"),
        ("`run --record`", "run cart --headless --input input.txt --record game.rec"),
        ("`run`, replaying that", "run cart --headless --input game.rec"),
        ("`certify`", "certify cart --input input.txt"),
        ("`certify --json`", "certify cart --input input.txt --json report.json"),
        ("`certify --html`", "certify cart --input input.txt --html report.html"),
        ("`certify --baseline`", "certify cart --input input.txt --baseline report.json"),
    ] {
        time(row, || child(folder), &format!("{arguments} --frames {frames}"));
    }
}

fn time(row: &str, program: impl Fn() -> Command, arguments: &str) {
    let began = Instant::now();
    for round in (0..ROUNDS).take_while(|_| began.elapsed() < ENOUGH) {
        run(program().env(ROW, row).args(arguments.replace("ROUND", &format!("round{round}")).split(' ')));
    }
}
