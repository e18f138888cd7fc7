//! Cost honesty: host time for a tick's worth of each peripheral call at its worst.
//!
//! `cargo bench -p prometeu-machine --bench cost_honesty [-- FILTER]`. Each case fills a frame with one call. The time
//! includes rasterising, mixing and a snapshot on every tick. It fails if a declared call has no case, or if a
//! million cycles of any case take 16 ms or more.

mod audio;
mod gfx;
mod input;
mod pcam;

use std::hint::black_box;
use std::process::ExitCode;

use cpu_time::ThreadTime;
use prometeu_cart::Cart;
use prometeu_machine::input::TickInput;
use prometeu_machine::{CAPACITY, Machine, Options, api};
use prometeu_vm::Role;

const LIMIT_MS: f64 = 16.0;
const ROUNDS: usize = 5;

/// A file of a case's cart: its path, and what makes its bytes.
type Asset = (&'static str, fn() -> Vec<u8>);

/// One way to make a call as slow as it gets.
struct Case {
    /// The declared names that the case stands for, with spaces between.
    calls: &'static str,
    what: String,
    /// Lua that runs once, at boot.
    setup: String,
    /// Lua that runs at the start of the frame.
    before: String,
    /// Lua that is repeated until the tick is full. It may use `i`, which counts from 1.
    body: String,
    assets: Vec<Asset>,
}

fn case(calls: &'static str, what: impl Into<String>, body: impl Into<String>) -> Case {
    Case {
        calls,
        what: what.into(),
        setup: String::new(),
        before: String::new(),
        body: body.into(),
        assets: Vec::new(),
    }
}

impl Case {
    fn setup(self, lua: impl AsRef<str>) -> Self {
        Self { setup: format!("{}\n{}", self.setup, lua.as_ref()), ..self }
    }

    fn before(self, lua: impl AsRef<str>) -> Self {
        Self { before: format!("{}\n{}", self.before, lua.as_ref()), ..self }
    }

    fn assets(self, assets: &[Asset]) -> Self {
        Self { assets: [&self.assets, assets].concat(), ..self }
    }

    fn cart(&self) -> Cart {
        let Self { setup, before, body, .. } = self;
        let main = format!(
            "{setup}\nfunction update()\n{before}\nlocal i, cycles = 0, sys.cycles\n\
             repeat i = i + 1 do {body} end until cycles() > 980000\nend"
        );
        let files = self.assets.iter().map(|&(path, make)| (path, make()));
        Cart::new("case", files.chain([("main.lua", main.into_bytes())])).expect("a valid cart")
    }

    /// Milliseconds for each million cycles of the first frame, at best.
    fn measure(&self) -> Result<f64, String> {
        let mut machine = Machine::new(self.cart(), Options::default());
        machine.set_mixing(true);
        let tick = |machine: &mut Machine| {
            let ledger = machine.tick(&TickInput::default()).ledger;
            machine.fault().map_or(Ok(ledger), |fault| Err(fault.to_string()))
        };
        while !machine.is_between_frames() {
            tick(&mut machine)?;
        }
        let (booted, mut latest, mut best) = (machine.snapshot(), machine.snapshot(), f64::INFINITY);
        for _ in 0..ROUNDS {
            machine.restore(&booted);
            let start = ThreadTime::now();
            let ledger = loop {
                let ledger = tick(&mut machine)?;
                machine.snapshot_into(&mut latest);
                if let Some(ledger) = ledger {
                    break ledger;
                }
            };
            black_box(machine.picture());
            best = best.min(start.elapsed().as_secs_f64() * 1e3 * CAPACITY as f64 / ledger.stages.total() as f64);
        }
        Ok(best)
    }
}

fn main() -> ExitCode {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let cases: Vec<Case> =
        [gfx::cases, audio::cases, input::cases, pcam::cases].iter().flat_map(|cases| cases()).collect();
    let mut failures: Vec<String> = (api::libraries().iter().flat_map(|library| library.natives))
        .filter(|native| native.role != Role::Constant && !native.hidden)
        .map(|native| native.qualified_name().to_string())
        .filter(|name| !cases.iter().any(|case| case.calls.split(' ').any(|call| call == name)))
        .map(|name| format!("{name} has no case"))
        .collect();

    println!("| Call | Case | ms a tick |\n|---|---|---|");
    for case in cases.iter().filter(|case| case.calls.contains(&filter) || case.what.contains(&filter)) {
        let Case { calls, what, .. } = case;
        match case.measure().inspect(|ms| println!("| {calls} | {what} | {ms:.1} |")) {
            Ok(ms) if ms < LIMIT_MS => {}
            Ok(ms) => failures.push(format!("{calls}, {what}: {ms:.1} ms")),
            Err(fault) => failures.push(format!("{calls}, {what}: {fault}")),
        }
    }
    failures.iter().for_each(|failure| eprintln!("failed: {failure}"));
    ExitCode::from(u8::from(!failures.is_empty()))
}
