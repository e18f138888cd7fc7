//! Start-up time, processor use and memory in a window, beside Pyxel showing the same scene.
//!
//! `cargo bench --bench window` needs what `scripts/test` installs. `PYTHON` names a Python that has Pyxel, and
//! `SOAK_MINUTES` adds that many minutes of the duel, with its memory each minute.

#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../tests/cli/window/rig/mod.rs"]
mod rig;
#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../tests/cli/sandbox.rs"]
mod sandbox;

fn main() {
    #[cfg(target_os = "linux")]
    linux::main();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;
    use std::thread::sleep;
    use std::time::{Duration, Instant};
    use std::{env, fs};

    use crate::rig::{Process, Rig};
    use crate::sandbox::PROMETEU;

    const CART: &str = "
function draw()
  gfx.clear(0x202040)
  for i = 1, 100 do gfx.rect((sys.frame() + 37 * i) % 320, 13 * i % 180, 8, 8, 0xFFAA00) end
  if sys.frame() == 1 then print('first') end
end";
    const PYXEL: &str = "
import pyxel
def draw():
    pyxel.cls(1)
    for i in range(1, 101): pyxel.rect((pyxel.frame_count + 37 * i) % 320, 13 * i % 180, 8, 8, 9)
    if pyxel.frame_count == 0: print('first', flush=True)
pyxel.init(320, 180, title='PROMETEU peer', fps=60, display_scale=3)
pyxel.run(lambda: None, draw)";

    pub fn main() {
        let rig = Rig::new(&[("main.lua", CART), ("scene.py", PYXEL)]);
        let python = env::var("PYTHON").unwrap_or("python3".into());
        let start = |program: &str, args: &[&str]| {
            Process::spawn(rig.command(program).args(args).env("SDL_AUDIODRIVER", "dummy").stderr(Stdio::null()))
        };

        println!("| Start to first frame, best of 7 | ms |\n|---|---|");
        let scenes = [("PROMETEU", PROMETEU, &["run", "main.lua"][..]), ("Pyxel", &python, &["scene.py"])];
        let mut working = Vec::new();
        for (name, program, args) in scenes {
            let time = |_| {
                let (began, mut process) = (Instant::now(), start(program, args));
                BufReader::new(process.0.stdout.take()?).lines().next().map(|_| began.elapsed())
            };
            match (0..7).filter_map(time).min() {
                Some(best) => working.push((name, program, args, best)),
                None => println!("| {name} | did not start |"),
            }
        }
        working.iter().for_each(|(name, .., best)| println!("| {name} | {} |", best.as_millis()));

        println!(
            "\n| State | % of a core | of which the software GPU | of which emulation | MiB |\n|---|---|---|---|---|"
        );
        for (name, program, args, _) in working {
            report(&format!("{name}, the scene"), &start(program, args));
        }
        report("Hub", &start(PROMETEU, &[]));
        let duel = start(PROMETEU, &["run", "duel"]);
        report("duel", &duel);
        for minute in 1..=env::var("SOAK_MINUTES").map_or(0, |minutes| minutes.parse().unwrap()) {
            sleep(Duration::from_secs(60) - SETTLE - SPAN);
            report(&format!("duel, minute {minute}"), &duel);
        }
        rig.focus();
        rig.xdotool("key p");
        report("duel, paused", &duel);
    }

    /// Long enough for the notices to go.
    const SETTLE: Duration = Duration::from_secs(7);
    const SPAN: Duration = Duration::from_secs(4);

    fn report(state: &str, process: &Process) {
        let folder = format!("/proc/{}", process.0.id());
        let nanoseconds = |thread_name: &str| -> f64 {
            let threads = fs::read_dir(format!("{folder}/task")).unwrap().flatten().map(|thread| thread.path());
            let read = |thread: &std::path::Path, file| fs::read_to_string(thread.join(file)).unwrap_or_default();
            threads
                .filter(|thread| read(thread, "comm").starts_with(thread_name))
                .filter_map(|thread| read(&thread, "schedstat").split(' ').next()?.parse::<f64>().ok())
                .sum()
        };
        let sample = || ["", "llvmpipe", "emulation"].map(nanoseconds);
        sleep(SETTLE);
        let before = sample();
        sleep(SPAN);
        let after = sample();
        let [all, gpu, emulation] = [0, 1, 2].map(|i| 100.0 * (after[i] - before[i]) / SPAN.as_nanos() as f64);
        let status = fs::read_to_string(format!("{folder}/status")).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        let mebibytes = resident.trim_end_matches("kB").trim().parse::<u64>().unwrap() / 1024;
        println!("| {state} | {all:.1} | {gpu:.1} | {emulation:.1} | {mebibytes} |");
    }
}
