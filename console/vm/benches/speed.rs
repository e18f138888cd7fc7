//! The PVM, with metering on, beside lua5.4 and LuaJIT's interpreter: programs, compiling and snapshots.
//!
//! `cargo bench -p prometeu-vm --bench speed [-- NAME]`. Each figure is the least CPU time of several runs in turn.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use cpu_time::ProcessTime;
use prometeu_vm::{Host, Options, Outcome, Source, Vm, compile};

const ROUNDS: usize = 5;
const LUA: &[&str] = &["lua5.4"];
const LUAJIT: &[&str] = &["luajit", "-joff"];

#[derive(Default)]
struct Printed(Vec<u8>);

impl Host for Printed {
    fn print(&mut self, line: &[u8]) {
        self.0.extend(line.iter().chain(b"\n"));
    }

    fn module(&mut self, _: &str) -> Result<Source, String> {
        Err("a benchmark is one file".into())
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ProcessTime::now();
    let outcome = black_box(work());
    (start.elapsed().as_secs_f64(), outcome)
}

fn least(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

/// A VM that has run `source`, and what it printed.
fn run(source: &[u8]) -> (Vm, Vec<u8>) {
    let (mut vm, mut printed) = (Vm::new(&[], Options::default()), Printed::default());
    let main = vm.load(&compile("bench.lua", source).expect("valid Lua")).expect("room for the code");
    vm.start(main, &[]);
    assert_eq!(vm.run(&mut printed, u64::MAX), Outcome::Finished);
    (vm, printed.0)
}

/// The time that a peer takes for `work`, with `path` set, and what it prints; none if it cannot run it.
fn run_peer(peer: &[&str], work: &str, path: &Path) -> Option<(f64, Vec<u8>)> {
    let script =
        format!("local path, start = os.getenv('BENCH'), os.clock() {work} io.stderr:write(os.clock() - start)");
    let output = Command::new(peer[0]).args(&peer[1..]).args(["-e", &script]).env("BENCH", path).output().ok()?;
    Some((String::from_utf8_lossy(&output.stderr).parse().ok()?, output.stdout))
}

fn programs(group: &str) -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/lua").join(group));
    let mut paths: Vec<_> = folder.expect("a group of programs").map(|entry| entry.expect("a file").path()).collect();
    paths.sort();
    paths
}

fn time_programs(group: &str) {
    println!("\n| {group} | PVM, ms | lua5.4, ms | Ratio | Ratio to LuaJIT's interpreter |\n|---|---|---|---|---|");
    let mut logarithms = Vec::new();
    for path in programs(group) {
        let source = fs::read(&path).expect("a program");
        let rounds = [(); ROUNDS].map(|()| {
            let (ours, (_, printed)) = seconds(|| run(&source));
            let (lua, expected) = run_peer(LUA, "dofile(path)", &path).expect("lua5.4 runs it");
            assert_eq!(printed, expected, "{}", path.display());
            [ours, lua, run_peer(LUAJIT, "dofile(path)", &path).map_or(f64::INFINITY, |(time, _)| time)]
        });
        let [ours, lua, luajit] = [0, 1, 2].map(|column| least(rounds.map(|round| round[column])));
        let luajit = if luajit.is_finite() { format!("{:.2}×", luajit / ours) } else { "not run".into() };
        let name = path.file_stem().unwrap_or_default().display();
        println!("| {name} | {:.0} | {:.0} | {:.2}× | {luajit} |", 1e3 * ours, 1e3 * lua, lua / ours);
        logarithms.push((lua / ours).ln());
    }
    println!("| geometric mean | | | {:.2}× | |", (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp());
}

fn time_compiling() {
    println!("\n| Lines | Compiling, ms | lua5.4's compiler, ms | Ours over theirs |\n|---|---|---|---|");
    let sources =
        ["games", "styles"].into_iter().flat_map(programs).map(|path| fs::read_to_string(path).expect("a program"));
    let functions: String = sources.map(|source| format!("program = function(...)\n{source}\nend\n")).collect();
    for lines in [10_000, 100_000] {
        let (source, path) = (
            functions.repeat(lines / functions.lines().count()),
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("large.lua"),
        );
        fs::write(&path, &source).expect("a scratch file");
        let ours =
            least([(); ROUNDS].map(|()| seconds(|| compile("large.lua", source.as_bytes()).expect("valid Lua")).0));
        let lua =
            least([(); ROUNDS].map(|()| run_peer(LUA, "assert(loadfile(path))", &path).expect("lua5.4 compiles it").0));
        println!("| {} | {:.1} | {:.1} | {:.2} |", source.lines().count(), 1e3 * ours, 1e3 * lua, ours / lua);
    }
}

/// The entities make garbage as they move, so that the snapshots fall all through the collector's cycle.
fn time_snapshots() {
    const FRAMES: u32 = 600;
    println!("\n| Entities | Snapshot and restore, µs | Share of a frame |\n|---|---|---|");
    for entities in [1_000, 10_000, 100_000] {
        let source = format!(
            "local all = {{}}
             for i = 1, {entities} do all[i] = {{x = i, y = 0, vx = 1, vy = 1, hp = 9, t = 0, state = 'idle', id = i}} end
             function update() for i = 1, #all, 50 do all[i].x = ({{all[i].x + 1, 0}})[1] end end"
        );
        let mut vm = run(source.as_bytes()).0;
        let mut snapshot = vm.snapshot();
        let mut frame = || {
            vm.start(vm.heap().get_field(vm.heap().globals(), "update"), &[]);
            assert_eq!(vm.run(&mut (), u64::MAX), Outcome::Finished);
            seconds(|| {
                vm.snapshot_into(&mut snapshot);
                vm.restore(&snapshot);
            })
            .0
        };
        let mean = least([(); ROUNDS].map(|()| (0..FRAMES).map(|_| frame()).sum::<f64>() / f64::from(FRAMES)));
        println!("| {entities} | {:.1} | {:.2}% |", 1e6 * mean, 100.0 * 60.0 * mean);
    }
}

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let wanted = |name: &&str| only.as_ref().is_none_or(|only| only == name);
    ["games", "styles", "others"].into_iter().filter(wanted).for_each(time_programs);
    if wanted(&"compiling") {
        time_compiling();
    }
    if wanted(&"snapshots") {
        time_snapshots();
    }
}
