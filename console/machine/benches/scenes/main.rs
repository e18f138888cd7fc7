//! Whole frames of four scenes, run, rasterised and mixed, beside the same scenes on Pyxel.
//!
//! `cargo bench -p prometeu-machine --bench scenes`. It needs `pip install pyxel`; `PYTHON` names the interpreter.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use cpu_time::ThreadTime;
use prometeu_cart::Cart;
use prometeu_machine::input::TickInput;
use prometeu_machine::{Machine, Options};

const FRAMES: u32 = 200;
const ROUNDS: usize = 9;

fn open(folder: &Path) -> Cart {
    let file = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.expect("a scene's file");
        (entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path()).expect("a scene's file"))
    };
    Cart::new("scene", fs::read_dir(folder).expect("a scene's folder").map(file)).expect("a valid cart")
}

fn microseconds_per_frame(cart: Cart) -> f64 {
    let mut machine = Machine::new(cart, Options::default());
    machine.set_mixing(true);
    let mut run = |frames: u32| {
        let (start, last) = (ThreadTime::now(), machine.frame() + u64::from(frames));
        while machine.frame() < last {
            machine.tick(&TickInput::default());
            assert!(machine.fault().is_none(), "{:?}", machine.fault());
            black_box(machine.picture());
        }
        start.elapsed().as_secs_f64() * 1e6 / f64::from(frames)
    };
    run(1);
    (0..ROUNDS).map(|_| run(FRAMES)).fold(f64::INFINITY, f64::min)
}

fn pyxel(script: &Path) -> HashMap<String, f64> {
    let python = env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let output = Command::new(python).arg(script).output().expect("Python");
    assert!(output.status.success(), "Pyxel did not run:\n{}", String::from_utf8_lossy(&output.stderr));
    let figure = |line: &str| line.split_once(' ').and_then(|(name, time)| Some((name.into(), time.parse().ok()?)));
    String::from_utf8_lossy(&output.stdout).lines().filter_map(figure).collect()
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scenes");
    let peer = pyxel(&folder.join("pyxel_scenes.py"));
    println!("| Scene | PROMETEU, µs a frame | Pyxel | Ratio |\n|---|---|---|---|");
    for scene in ["sprites", "tiles", "primitives", "text"] {
        let (ours, theirs) = (microseconds_per_frame(open(&folder.join(scene))), peer[scene]);
        println!("| {scene} | {ours:.1} | {theirs:.1} | {:.2}× |", theirs / ours);
    }
}
