//! The processor time and peak memory of each command and feature, as the cart and the length of play grow tenfold.
//!
//! `cargo bench --bench scale` runs it all. After `--`, the words `size` and `length` choose a table, and `commands`,
//! `play`, `dev` and `panels` a group of rows. Each group, and each command, has a process of its own. Memory is that
//! of the whole process, and is known only on Linux.

mod carts;
mod commands;
mod meter;
mod panels;
mod sessions;

use std::collections::HashSet;
use std::env;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use carts::Size;
use meter::Reading;

/// The variables that tell a child process which group to run, and for how many frames; or else which command it is.
const GROUP: &str = "SCALE_GROUP";
const FRAMES: &str = "SCALE_FRAMES";
const ROW: &str = "SCALE_ROW";

const GROUPS: [&str; 4] = ["commands", "play", "dev", "panels"];
const SHORT_PLAY: u64 = 300;

struct Table {
    word: &'static str,
    title: &'static str,
    /// Each column's heading, cart and frames of play.
    columns: [(&'static str, Size, u64); 3],
}

const TABLES: [Table; 2] = [
    Table {
        word: "size",
        title: "By the size of the cart, with 5 s of play",
        columns: [
            ("Tiny", Size::TINY, SHORT_PLAY),
            ("1×", Size::largest(1), SHORT_PLAY),
            ("10×", Size::largest(10), SHORT_PLAY),
        ],
    },
    Table {
        word: "length",
        title: "By the length of play, on the tiny cart",
        columns: [("5 s", Size::TINY, SHORT_PLAY), ("6 min", Size::TINY, 6 * 3600), ("1 hour", Size::TINY, 60 * 3600)],
    },
];

fn main() -> ExitCode {
    if let Ok(row) = env::var(ROW) {
        return meter::whole_process(&row, prometeu::cli::main);
    }
    if let (Ok(group), Ok(frames)) = (env::var(GROUP), env::var(FRAMES)) {
        let frames = frames.parse().unwrap();
        match group.as_str() {
            "play" => sessions::play(frames),
            "dev" => sessions::develop(frames),
            _ => panels::draw_each(frames),
        }
        return ExitCode::SUCCESS;
    }
    let words: Vec<String> = env::args().collect();
    let is_chosen = |word: &str, among: &[&str]| {
        words.iter().any(|given| given == word) || !words.iter().any(|given| among.contains(&given.as_str()))
    };
    let groups: Vec<_> = GROUPS.into_iter().filter(|group| is_chosen(group, &GROUPS)).collect();
    for table in TABLES.iter().filter(|table| is_chosen(table.word, &TABLES.map(|table| table.word))) {
        table.print(&table.columns.map(|(_, size, frames)| table.measure(size, frames, &groups)));
    }
    ExitCode::SUCCESS
}

/// This program again, in `folder`.
fn child(folder: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.current_dir(folder);
    command
}

fn run(command: &mut Command) {
    let output = command.stdout(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
}

impl Table {
    fn measure(&self, size: Size, frames: u64, groups: &[&str]) -> Vec<Reading> {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        size.write(folder, frames);
        for &group in groups {
            match (group, self.word) {
                ("commands", "size") => commands::time_all(folder, frames),
                ("commands", _) => commands::time_those_that_play(folder, frames),
                // A panel shows the last ten seconds, however long the game has been.
                ("panels", "length") => {}
                _ => run(child(folder).env(GROUP, group).env(FRAMES, frames.to_string())),
            }
        }
        meter::readings(folder)
    }

    /// A row that was read several times shows the quickest reading.
    fn print(&self, columns: &[Vec<Reading>; 3]) {
        let [tiny, usual, large] = self.columns.map(|(heading, ..)| heading);
        println!("\n{}:\n", self.title);
        println!("| | {tiny}, ms | {usual}, ms | {large}, ms | Growth | {tiny}, MiB | {usual}, MiB | {large}, MiB |");
        println!("|---|---|---|---|---|---|---|---|");
        let mut printed = HashSet::new();
        for Reading { row, .. } in columns[2].iter().filter(|reading| printed.insert(&reading.row)) {
            let best = columns.each_ref().map(|column| {
                column.iter().filter(|reading| reading.row == *row).min_by_key(|reading| reading.time).unwrap()
            });
            let times = best.map(|reading| {
                let ms = reading.time.as_secs_f64() * 1e3;
                format!("{ms:.*}", (2.0 - ms.log10().floor()).clamp(0.0, 3.0) as usize)
            });
            let memory = best.map(|reading| reading.peak_kib.map_or(String::new(), |kib| (kib >> 10).to_string()));
            let growth = best[2].time.div_duration_f64(best[1].time);
            println!("| {row} | {} | {growth:.1}× | {} |", times.join(" | "), memory.join(" | "));
        }
    }
}
