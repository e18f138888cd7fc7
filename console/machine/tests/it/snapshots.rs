//! Going back and playing again changes nothing.

use prometeu_cart::Cart;
use prometeu_machine::input::Script;
use prometeu_machine::{Machine, Options};

use crate::rig::{Rig, bundled, mashing};

/// All that can be seen of one tick.
fn observe(machine: &mut Machine, script: &Script) -> impl PartialEq + use<> {
    let tick = machine.replay_tick(&script.timeline.at(machine.next_frame()));
    assert_eq!(machine.fault(), None);
    let picture = machine.frame().is_multiple_of(16).then(|| machine.picture().pixels().to_vec());
    (tick.ledger, format!("{:?}", tick.effects), machine.digest(), *machine.samples(), picture)
}

/// Before every tick, one machine plays a few ticks with the wrong input and is then restored.
fn check_rollback_on_every_tick(cart: &Cart, script: &str, ticks: u64) {
    let (script, wrong) = (script.parse().unwrap(), mashing(99, ticks).parse().unwrap());
    let [mut straight, mut rolled] =
        [(); 2].map(|()| Machine::new(cart.clone(), Options { seed: 5, ..Options::default() }));
    straight.set_mixing(true);
    rolled.set_mixing(true);
    let mut snapshot = rolled.snapshot();
    for tick in 0..ticks {
        rolled.snapshot_into(&mut snapshot);
        for _ in 0..=tick % 3 {
            observe(&mut rolled, &wrong);
        }
        rolled.restore(&snapshot);
        assert!(observe(&mut rolled, &script) == observe(&mut straight, &script), "tick {tick} differs");
    }
}

#[test]
fn restoring_and_replaying_every_frame_of_a_duel_gives_the_straight_run() {
    check_rollback_on_every_tick(&bundled("duel"), &mashing(1, 2400), 2400);
}

#[test]
fn rolling_back_changes_nothing_in_the_demo_match_or_the_example() {
    check_rollback_on_every_tick(&bundled("duel"), "", 1200);
    check_rollback_on_every_tick(&bundled("example"), "", 600);
}

#[test]
fn a_stored_state_goes_on_in_a_new_machine_as_the_straight_run() {
    for name in ["duel", "example", "horde"] {
        let script = mashing(4, 1500).parse().unwrap();
        let new_machine = || {
            let mut machine = Machine::new(bundled(name), Options::default());
            machine.set_mixing(true);
            machine
        };
        let (mut straight, mut resumed) = (new_machine(), new_machine());
        for tick in 1..1500 {
            assert!(observe(&mut resumed, &script) == observe(&mut straight, &script), "{name}, tick {tick}");
            if tick % 293 == 0 {
                let bytes = postcard::to_vec(&resumed.store().unwrap()).unwrap();
                let earlier = std::mem::replace(&mut resumed, new_machine());
                // It takes its assets now from a machine that has decoded them, and now from the cart.
                let mut running = if tick % 2 == 0 { earlier } else { new_machine() };
                resumed.resume(postcard::from_bytes(&bytes).unwrap(), &mut running).unwrap();
                assert!(resumed.picture().pixels() == straight.picture().pixels());
            }
        }
    }
}

#[test]
fn rolling_back_changes_nothing_in_the_middle_of_frames_that_are_over_capacity() {
    let main = "local sorter = coroutine.wrap(function()
          while true do
            local list = {}
            for i = 1, 9000 do list[i] = math.random(1000) end
            table.sort(list, function(a, b) return a > b end)
            save.write(1, (save.read(1) or 0) + list[500])
            coroutine.yield(list[1000])
          end
        end)
        function update() print(sorter(), save.read(1), input.held('right')) end
        function draw() gfx.rect(sys.frame(), 0, 5, 5, 0xFFFFFF) end";
    check_rollback_on_every_tick(&Cart::single("main.lua", main.as_bytes()), "3 p1 right", 24);
}

#[test]
fn the_size_of_a_snapshot_includes_the_frame_that_it_shows() {
    let bytes = |pixels: u64| {
        let main = format!("function draw() for i = 1, {pixels} do gfx.pixel(i % 320, i % 180, i) end end");
        Rig::new(&main).run(2).machine.snapshot().bytes()
    };
    assert!(bytes(50_000) > bytes(1) + 6 * 50_000);
}

#[test]
fn the_size_of_a_snapshot_includes_the_saves_and_sounds_made_since_an_earlier_one() {
    let shared_bytes = |change: &str| {
        let main = format!(
            "local function tune(n) audio.synth('blip', {{ volume = n / 1000 }}) end
             for n = 1, 200 do tune(n) end
             save.write(2, ('x'):rep(30000))
             function update() if sys.frame() == 3 then {change} end end"
        );
        let rig = Rig::new(&main).run(2);
        let (earlier, later) = (rig.machine.snapshot(), rig.run(3).machine.snapshot());
        later.bytes_after(&earlier) - later.bytes()
    };
    assert_eq!(shared_bytes(""), 0);
    assert!((20_000..21_000).contains(&shared_bytes("save.write(1, ('x'):rep(20000))")));
    assert!((10_000..50_000).contains(&shared_bytes("tune(201)")));
}
