//! Start-up, processor use and memory.

use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::rig::{Process, Rig, speaker};
use crate::sandbox::PROMETEU;

/// Pyxel's colour 1.
const BACKGROUND: [u8; 3] = [0x2B, 0x33, 0x5F];
const CART: &str = "
function draw()
  gfx.clear(0x2B335F)
  for i = 1, 100 do gfx.rect((sys.frame() + 37 * i) % 320, 13 * i % 180, 8, 8, 0xFFAA00) end
end";
const PYXEL: &str = "
import pyxel
def draw():
    pyxel.cls(1)
    for i in range(1, 101): pyxel.rect((pyxel.frame_count + 37 * i) % 320, 13 * i % 180, 8, 8, 9)
pyxel.init(320, 180, title='PROMETEU peer', fps=60, display_scale=3)
pyxel.run(lambda: None, draw)";

/// Long enough for the notices to go.
const SETTLE: Duration = Duration::from_secs(7);
const SPAN: Duration = Duration::from_secs(4);
const HEADING: &str =
    "| State | % of a core | of which the software GPU | of which emulation | MiB |\n|---|---|---|---|---|";

fn start(rig: &Rig, program: &str, args: &[&str]) -> Process {
    Process::spawn(rig.command(program).args(args).env("SDL_AUDIODRIVER", "dummy").stderr(Stdio::null()))
}

pub fn compare() {
    let rig = Rig::new(&[("main.lua", CART), ("scene.py", PYXEL)]);
    let python = env::var("PYTHON").unwrap_or("python3".into());
    let scenes = [("PROMETEU", PROMETEU, &["run", "main.lua"][..]), ("Pyxel", &python, &["scene.py"])];
    println!("| Start to the first frame on the screen, best of 7 | ms |\n|---|---|");
    for (name, program, args) in scenes {
        let best = (0..7).map(|_| time_start(&rig, program, args)).min().unwrap_or_default();
        println!("| {name} | {} |", best.as_millis());
    }

    println!("\n{HEADING}");
    for (name, program, args) in scenes {
        report(&format!("{name}, the scene"), &start(&rig, program, args));
    }
    let console = start(&rig, PROMETEU, &["run", "main.lua"]);
    rig.focus();
    rig.xdotool("key F1 F1");
    report("the scene, without the overlay", &console);
    drop(console);
    report("Hub", &start(&rig, PROMETEU, &[]));
    let duel = start(&rig, PROMETEU, &["run", "duel"]);
    report("duel", &duel);
    rig.focus();
    rig.xdotool("key p");
    report("duel, paused", &duel);
}

/// An hour of the duel with sound, and each minute a rewind and a state saved and loaded.
pub fn soak() {
    let rig = Rig::new(&[]);
    let heard = speaker::plug_in(&rig.sandbox);
    let duel = start(&rig, PROMETEU, &["run", "duel"]);
    rig.focus();
    rig.shrink_window();
    println!("{HEADING}");
    for minute in 1..=60 {
        let end = Instant::now() + Duration::from_secs(60) - SETTLE - SPAN;
        rig.xdotool("key F5 sleep 2 key F7 sleep 2 keydown BackSpace sleep 1 keyup BackSpace");
        sleep(end - Instant::now());
        report(&format!("minute {minute}"), &duel);
        heard.lock().unwrap().clear();
    }
}

fn time_start(rig: &Rig, program: &str, args: &[&str]) -> Duration {
    let (x, screen) = x11rb::connect(Some(&rig.display)).unwrap();
    let root = x.setup().roots[screen].root;
    let shows_scene = || {
        let row = x.get_image(ImageFormat::Z_PIXMAP, root, 400, 300, 64, 1, u32::MAX).unwrap().reply().unwrap().data;
        row.chunks(4).any(|pixel| pixel[..3].iter().rev().zip(BACKGROUND).all(|(shown, own)| shown.abs_diff(own) < 8))
    };
    rig.wait_for("empty screen", || (!shows_scene()).then_some(()));
    let (began, mut process) = (Instant::now(), start(rig, program, args));
    while !shows_scene() {
        assert!(process.0.try_wait().unwrap().is_none(), "{program} did not start");
        sleep(Duration::from_millis(2));
    }
    began.elapsed()
}

fn report(state: &str, process: &Process) {
    let folder = format!("/proc/{}", process.0.id());
    let nanoseconds = |thread_name: &str| -> f64 {
        let threads = fs::read_dir(format!("{folder}/task")).unwrap().flatten().map(|thread| thread.path());
        let read = |thread: &Path, file| fs::read_to_string(thread.join(file)).unwrap_or_default();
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
    let mebibytes = resident.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0;
    println!("| {state} | {all:.1} | {gpu:.1} | {emulation:.1} | {mebibytes:.1} |");
}
