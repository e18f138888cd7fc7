//! What netplay's deepest rollback takes: a restore, then eight ticks with a snapshot before each, the last one mixed.
//!
//! `cargo bench -p prometeu-machine --bench rollback`. Each bundled cart is left alone for a minute, to show
//! its demo, and then gets four of seeded random input. It is timed, best of several runs, at the stretch of eight
//! frames that used the most cycles.

#[expect(dead_code, reason = "only the tests use the rest of the rig")]
#[path = "../tests/it/rig.rs"]
mod rig;

use cpu_time::ThreadTime;
use prometeu_machine::input::{Buttons, TickInput};
use prometeu_machine::{Machine, Options};

const DEPTH: usize = 8;
const STRETCHES: usize = 5 * 3600 / DEPTH;
const ROUNDS: usize = 200;

fn main() {
    println!("| Cart | Cycles a frame | Snapshot, KiB | Rollback of {DEPTH} ticks, ms |\n|---|---|---|---|");
    for name in ["duel", "example", "horde"] {
        let mut machine = Machine::new(rig::bundled(name), Options::default());
        let (mut random, mut input) = (fastrand::Rng::with_seed(1), TickInput::default());
        let (mut most_cycles, mut start, mut busiest_input) = (0, machine.snapshot(), input);
        for stretch in 0..STRETCHES {
            if stretch >= STRETCHES / 5 {
                input.pads.iter_mut().for_each(|pad| pad.held = Buttons::from_bits(random.u16(..) & random.u16(..)));
            }
            let before = machine.snapshot();
            let cycles =
                (0..DEPTH).filter_map(|_| machine.tick(&input).ledger).map(|ledger| ledger.stages.total()).sum();
            if cycles > most_cycles && before.frame() > 0 {
                (most_cycles, start, busiest_input) = (cycles, before, input);
            }
        }
        assert!(machine.fault().is_none(), "{:?}", machine.fault());

        let mut ring = vec![start.clone(); DEPTH];
        let roll_back = |_| {
            let clock = ThreadTime::now();
            machine.restore(&start);
            for (tick, snapshot) in ring.iter_mut().enumerate() {
                machine.snapshot_into(snapshot);
                machine.set_mixing(tick + 1 == DEPTH);
                machine.tick(&busiest_input);
            }
            clock.elapsed()
        };
        let best = (0..ROUNDS).map(roll_back).min().unwrap().as_secs_f64() * 1e3;
        let (title, cycles) = (machine.cart().title(), most_cycles / DEPTH as u64);
        println!("| {title} | {cycles} | {} | {best:.3} |", start.bytes() >> 10);
    }
}
