//! What the CAP's evidence costs: the same frames with no profiling, as `certify` profiles them, and as a window does.
//!
//! `cargo bench -p prometeu-machine --bench cap`. A window also rasterises and mixes, so its row is compared with a
//! run that does those too.

#[expect(dead_code, reason = "only the tests use the rest of the rig")]
#[path = "../tests/it/rig.rs"]
mod rig;

use std::hint::black_box;

use cpu_time::ThreadTime;
use prometeu_cart::Cart;
use prometeu_machine::cap::{Cap, Profiler};
use prometeu_machine::input::Script;
use prometeu_machine::{Machine, Options, Profiling};

const ROUNDS: usize = 9;

/// Many calls of small functions, with garbage: the worst case for attribution and for counting memory.
const SWARM: &str = "local swarm = {}
for i = 1, 1000 do swarm[i] = { x = i % 320, y = i % 180, speed = { x = 1, y = 0.5 } } end
local function wrap(value, size) return value % size end
local function move(fly) fly.x, fly.y = wrap(fly.x + fly.speed.x, 320), wrap(fly.y + fly.speed.y, 180) end
function update()
  for i, fly in ipairs(swarm) do
    if sys.every(8, i) then fly.speed = { x = math.random(3) - 2, y = math.random() } end
    move(fly)
  end
end
function draw() for _, fly in ipairs(swarm) do gfx.pixel(fly.x, fly.y, 0xFFFFFF) end end";

/// Microseconds a frame, the boot apart.
fn play(cart: &Cart, script: &Script, frames: u64, shown: bool, profiled: bool) -> f64 {
    let mut machine = Machine::new(cart.clone(), Options::default());
    let mut profiler = Profiler::new(Cap::default());
    machine.set_mixing(shown);
    machine.set_profiling(profiled.then_some(Profiling { memory_limit: profiler.cap().memory, watched: shown }));
    let mut start = ThreadTime::now();
    while machine.frame() < frames {
        let tick = machine.replay_tick(&script.timeline.at(machine.next_frame()));
        assert_eq!(machine.fault(), None);
        match tick.ledger {
            Some(boot) if boot.frame == 0 => start = ThreadTime::now(),
            Some(ledger) if profiled => _ = profiler.record(&ledger, machine.call_tree()),
            _ => {}
        }
        if shown {
            black_box(machine.picture());
        }
    }
    black_box(profiler.report("", machine.call_tree()));
    start.elapsed().as_secs_f64() * 1e6 / frames as f64
}

fn main() {
    let cases = [
        ("duel, demo", rig::bundled("duel"), String::new(), 6000),
        ("duel, two players", rig::bundled("duel"), rig::mashing(1, 6000), 6000),
        ("horde", rig::bundled("horde"), rig::mashing(1, 3000), 3000),
        ("example", rig::bundled("example"), String::new(), 6000),
        ("1,000 flies", Cart::single("main.lua", SWARM.as_bytes()), String::new(), 600),
    ];
    println!("| Cart | As in | µs a frame | profiled | slower by |\n|---|---|---|---|---|");
    for (name, cart, script, frames) in cases {
        let script = script.parse().expect("a valid script");
        for (place, shown) in [("certify", false), ("a window", true)] {
            let mut best = [f64::INFINITY; 2];
            for profiled in [false, true].repeat(ROUNDS) {
                let time = &mut best[usize::from(profiled)];
                *time = time.min(play(&cart, &script, frames, shown, profiled));
            }
            let [plain, profiled] = best;
            println!("| {name} | {place} | {plain:.1} | {profiled:.1} | {:.0}% |", 100.0 * (profiled / plain - 1.0));
        }
    }
}
