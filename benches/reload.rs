//! The time from saving a file to the first frame drawn by the new code, and the memory that reloads take.

#[allow(dead_code)]
#[path = "../tests/cli/sandbox.rs"]
mod sandbox;
#[allow(dead_code)]
#[path = "../tests/cli/dev/studio.rs"]
mod studio;

use std::thread::sleep;
use std::time::{Duration, Instant};

use studio::{Studio, large_cart};

fn main() {
    println!("| Lines | Reloads | Median | 99 in 100 | Memory after 50 | At the end |\n|---|---|---|---|---|---|");
    for (lines, reloads) in [(100, 100), (10_000, 1000), (100_000, 60)] {
        let mut studio = Studio::with(&[("game/main.lua", &large_cart(lines, 0))], &["--render"]);
        let (mut times, mut warm) = (Vec::new(), String::new());
        for version in 1..=reloads {
            let text = large_cart(lines, version);
            // A save can come at any point of a tick.
            sleep(Duration::from_micros(fastrand::Rng::with_seed(version as u64).u64(..16_667)));
            let saved = Instant::now();
            studio.sandbox.write("game/main.lua", text);
            studio.expect(&format!("drew {version}."));
            times.push(saved.elapsed());
            if version == 50 {
                warm = memory(&studio);
            }
        }
        times.sort();
        let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100].as_millis());
        println!("| {lines} | {reloads} | {median} ms | {worst} ms | {warm} | {} |", memory(&studio));
    }
}

#[cfg(target_os = "linux")]
fn memory(studio: &Studio) -> String {
    format!("{:.1} MiB", studio.resident_kib() as f64 / 1024.0)
}

#[cfg(not(target_os = "linux"))]
fn memory(_: &Studio) -> String {
    "not measured".into()
}
