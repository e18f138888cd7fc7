//! Cost honesty: how long the host takes over a tick that is spent wholly on one instruction or library function.
//!
//! `cargo bench -p prometeu-vm --bench honesty [-- WORD]` runs the cases whose subject holds the word.

mod cases;

use std::process::ExitCode;

use cpu_time::ThreadTime;
use prometeu_vm::{Host, Options, Outcome, Source, Vm, compile};

use self::cases::Case;

const TICK: u64 = 1_000_000;
const LIMIT_MS: f64 = 16.0;
/// A trial is long enough to hold the collections that its garbage causes.
const TICKS_IN_TRIAL: u64 = 4;
const TRIALS: usize = 3;

/// Every read waits for the host's main memory. A price that covered this would be false for all other code, so it
/// is shown and not judged.
const CACHE_MISSES: Case = Case { subject: "GetIndex", setup: "local t, i = cycle(2000000), 1", body: "i = t[i]" };

#[derive(Default)]
struct Bench {
    is_set_up: bool,
}

impl Host for Bench {
    fn print(&mut self, _: &[u8]) {
        self.is_set_up = true;
    }

    fn module(&mut self, _: &str) -> Result<Source, String> {
        Err("there are no modules".into())
    }
}

/// Milliseconds of processor time for a tick, which is also nanoseconds for a cycle.
fn measure(case: &Case) -> f64 {
    let (mut vm, mut host) = (Vm::new(&[], Options::default()), Bench::default());
    let main =
        vm.load(&compile("case.lua", case.program().as_bytes()).expect("a case compiles")).expect("a case loads");
    vm.start(main, &[]);
    let mut run = |host: &mut Bench, cycles: u64| {
        let (before, clock) = (vm.cycles(), ThreadTime::now());
        if let Outcome::Failed(failure) = vm.run(host, before + cycles) {
            panic!("{}: {failure}", case.subject);
        }
        clock.elapsed().as_secs_f64() * 1e9 / (vm.cycles() - before) as f64
    };
    while !host.is_set_up {
        run(&mut host, 10_000);
    }
    (0..TRIALS).map(|_| run(&mut host, TICKS_IN_TRIAL * TICK)).fold(f64::INFINITY, f64::min)
}

fn main() -> ExitCode {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let (mut worst, mut over) = (0.0, 0);
    println!("ms a tick = ns a cycle");
    for case in cases::all().iter().filter(|case| case.subject.contains(&word)) {
        let time = measure(case);
        (worst, over) = (time.max(worst), over + usize::from(time >= LIMIT_MS));
        let mark = if time < LIMIT_MS { "" } else { "OVER" };
        println!("{time:8.1} {mark:4} {:22} {}  [{}]", case.subject, case.body, case.setup);
    }
    if CACHE_MISSES.subject.contains(&word) {
        println!("{:8.1} not judged: dependent reads at random in a list of 32 MB", measure(&CACHE_MISSES));
    }
    let missing = cases::missing();
    println!("worst {worst:.1} ms; {over} over {LIMIT_MS} ms; without a case: {missing:?}");
    ExitCode::from(u8::from(over > 0 || !missing.is_empty()))
}
