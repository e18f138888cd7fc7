//! The CAP's accounts are exact, and its findings are right.

use prometeu_machine::cap::report::Function;
use prometeu_machine::cap::{Breakdown, Cadence, Cap, Ledger, Profiler, Report, Rule, Stage};
use prometeu_machine::{Profiling, cap::Calls};

use crate::rig::{Rig, bundled, mashing};

/// Recursion, methods, errors, coroutines that live across frames, library callbacks and a paused frame.
const TANGLE: &str = "local Player = {}
function Player:jump() gfx.rect(0, 0, 64, 64, 0) end
local odd
local function even(n) if n == 0 then return true end return (odd(n - 1)) end
function odd(n) if n == 0 then return false end return (even(n - 1)) end
local function fail() for _ = 1, 50 do end error({}) end
local function think() while true do even(7) coroutine.yield() end end
local thinker = coroutine.wrap(think)
function update()
  Player:jump()
  pcall(fail)
  thinker()
  table.sort({5, 3, 8, 1}, function(a, b) return a < b end)
  for _ = 1, sys.frame() == 3 and 1200000 or 0 do end
end
function draw() Player:jump() audio.play(audio.tune('track lead c4')) end";

fn report(rig: &Rig, cap: &str) -> Report {
    let mut profiler = Profiler::new(Cap::builtin(cap).unwrap());
    for ledger in &rig.ledgers {
        profiler.record(ledger, rig.machine.call_tree());
    }
    profiler.report("test", rig.machine.call_tree())
}

fn named<'a>(functions: &'a [Function], name: &str) -> &'a Function {
    functions.iter().find(|function| function.name == name).unwrap_or_else(|| panic!("no {name} in {functions:#?}"))
}

fn check_parts_add_up(rig: &Rig) {
    for ledger in &rig.ledgers[1..] {
        let (total, lua) = (ledger.stages.total(), ledger.stages[Stage::Update] + ledger.stages[Stage::Draw]);
        let breakdown = Breakdown::new(rig.machine.call_tree(), &ledger.costs);
        assert_eq!(breakdown.total(), total, "frame {}", ledger.frame);
        assert_eq!(breakdown.functions.iter().map(|function| function.own).sum::<u64>(), total);
        assert_eq!(ledger.lines.iter().map(|line| line.cycles).sum::<u64>(), lua, "frame {}", ledger.frame);
        assert!(breakdown.functions.iter().all(|function| function.own <= function.total && function.total <= total));
    }
}

#[test]
fn paths_functions_and_lines_each_add_up_to_every_frame() {
    check_parts_add_up(&Rig::new(TANGLE).run(5));
    check_parts_add_up(&Rig::of(bundled("duel"), false).play(&mashing(2, 600), 600));
}

#[test]
fn the_fast_meter_agrees_with_the_brute_force_counter() {
    let tangle = prometeu_cart::Cart::single("main.lua", TANGLE.as_bytes());
    for (cart, frames) in [(tangle, 4), (bundled("duel"), 500), (bundled("example"), 200)] {
        let [fast, slow] =
            [false, true].map(|reference| Rig::of(cart.clone(), reference).play(&mashing(3, frames), frames));
        let stages = |rig: &Rig| {
            rig.ledgers.iter().map(|ledger| (ledger.stages, ledger.ticks, ledger.digest)).collect::<Vec<_>>()
        };
        assert_eq!(stages(&fast), stages(&slow));
        let [fast, slow] = [fast, slow].map(|rig| report(&rig, "max"));
        assert_eq!(format!("{:?}", (fast.functions, fast.lines)), format!("{:?}", (slow.functions, slow.lines)));
    }
}

#[test]
fn profiling_changes_no_cycle_and_no_digest() {
    let mut unwatched = Rig::of(bundled("duel"), false);
    unwatched.machine.set_profiling(None);
    let [a, b] = [unwatched, Rig::of(bundled("duel"), false)].map(|rig| rig.run(600));
    assert!(a.ledgers.iter().zip(&b.ledgers).all(|(a, b)| (a.stages, a.digest) == (b.stages, b.digest)));
}

#[test]
fn functions_have_their_authors_names_and_own_their_peripheral_calls() {
    let report = report(&Rig::new(TANGLE).run(2), "max");
    let jump = named(&report.functions, "Player:jump");
    assert_eq!((jump.label.as_str(), jump.source.as_str(), jump.calls), ("Player:jump()", "main.lua:2", 4));
    let rect = named(&report.peripherals, "gfx.rect");
    assert_eq!((rect.calls, rect.own), (4, 4 * (8 + 64 * 64 / 256)));
    // GetGlobal, GetIndex, five Moves, Call and Return.
    assert_eq!(jump.own, rect.own + 4 * (2 + 2 + 5 + 4 + 1));
    assert_eq!(named(&report.functions, "main.lua:13").label, "main.lua:13");
    assert_eq!(named(&report.functions, "fail").calls, 2);

    let [think, even, odd] = ["think", "even", "odd"].map(|name| named(&report.functions, name));
    assert_eq!((think.calls, think.runs, even.calls), (1, 2, 8));
    assert_eq!(even.total, even.own + odd.own, "recursion is counted once");
}

#[test]
fn calls_are_counted_by_peripheral_and_an_actors_fields_are_not_calls() {
    let rig = Rig::new(
        "local world, tune = pcam.world(), audio.tune('track lead c4')
        local actor = world:spawn{x = 1}
        function update() actor.x = actor.x + 1 actor:stall(1) world:step() audio.play(tune) input.down('a') end
        function draw() for i = 1, 130 do gfx.pixel(i, 0, 0) end end",
    )
    .run(2);
    assert_eq!(rig.ledgers[2].calls, Calls { gfx: 130, audio: 1, pcam: 2 });
    let violations = report(&rig, "lite").violations;
    assert_eq!(
        Vec::from_iter(violations.iter().map(|v| (v.frame, v.rule, v.used, v.limit))),
        [1, 2].map(|frame| (frame, Rule::GfxCalls, 130, 128))
    );
}

#[test]
fn memory_is_live_bytes_and_is_judged_on_exactly_the_right_frames() {
    let mut rig = Rig::new(
        "local kept
        function update()
          local _ = ('g'):rep(400000)
          if sys.frame() == 40 then kept = ('k'):rep(300000) elseif sys.frame() == 43 then kept = nil end
        end",
    );
    rig.machine.set_profiling(Some(Profiling { memory_limit: 256 << 10, watched: false }));
    let rig = rig.run(60);
    assert!(rig.ledgers[39].memory < 2000, "{}", rig.ledgers[39].memory);
    let report = report(&rig, "lite");
    let over = report.violations.iter().filter(|violation| violation.rule == Rule::Memory);
    assert_eq!(
        Vec::from_iter(over.map(|violation| (violation.frame, violation.used / 2000))),
        [(40, 150), (41, 150), (42, 150)]
    );
}

const SCHEDULED: &str = "local function think() for _ = 1, 3000 do end end
local function route() for _ = 1, 2500 do end end
local function blink() end
local sweep = coroutine.wrap(function() while true do for _ = 1, 100 do end coroutine.yield() end end)
function update()
  if sys.every(2) then think() end
  if sys.every(4, OFFSET) then route() end
  if sys.every(3) then sweep() end
  if math.random(10) == 1 then blink() end
end";

#[test]
fn each_function_has_a_cadence_and_a_cost_per_run() {
    let report = report(&Rig::new(&SCHEDULED.replace("OFFSET", "1")).run(600), "lite");
    let cadence = |name| named(&report.functions, name).cadence;
    assert_eq!(["update", "think", "route", "main.lua:4"].map(cadence), [1, 2, 4, 3].map(Cadence::Every));
    std::assert_matches!(cadence("blink"), Cadence::Irregular(gap) if (7.0..14.0).contains(&gap));
    assert!((3000..3020).contains(&named(&report.functions, "think").cycles_per_run));
    assert!(report.passed && report.pile_ups.is_empty());
}

#[test]
fn work_that_lands_on_the_same_frames_is_found() {
    let piled = report(&Rig::new(&SCHEDULED.replace("OFFSET", "0")).run(600), "lite");
    let [pile_up] = &piled.pile_ups[..] else { panic!("{:#?}", piled.pile_ups) };
    assert_eq!((pile_up.frames, pile_up.first_frame), (150, 4));
    assert_eq!(Vec::from_iter(pile_up.functions.iter().map(|work| &work.name[..])), ["think", "route"]);

    // No offset would help one call that is too dear by itself.
    let dear = "local function plan() for _ = 1, 9000 do end end function update() if sys.every(4) then plan() end end";
    let dear = report(&Rig::new(dear).run(60), "lite");
    assert!(!dear.passed && dear.pile_ups.is_empty());
}

#[test]
fn statistics_are_those_of_the_frames_and_a_long_run_keeps_its_spike() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut costs: Vec<u64> = (0..30_000).map(|_| random.u64(100..=5000)).collect();
    costs[18_230] = 5001;
    let (mut profiler, tree) = (Profiler::new(Cap::builtin("lite").unwrap()), Default::default());
    for (frame, &cycles) in (1..).zip(&costs) {
        let mut ledger = Ledger { frame, ..Ledger::default() };
        ledger.stages[Stage::Update] = cycles;
        profiler.record(&ledger, &tree);
    }
    let report = profiler.report("test", &tree);
    costs.sort_unstable();
    let cycles = report.cycles;
    assert_eq!([cycles.p50, cycles.p90, cycles.p99], [14_999, 26_999, 29_699].map(|rank| costs[rank]));
    assert_eq!(
        (cycles.total, cycles.peak, cycles.peak_frame, report.problem_frames),
        (costs.iter().sum(), 5001, 18_231, 1)
    );
    assert_eq!(report.distribution[0].frames, costs.partition_point(|&cycles| cycles <= 500) as u64);
    assert_eq!(report.distribution[10].frames, 1);
    assert!(report.graph.len() <= 1200 && report.graph.iter().map(|column| column.frames).sum::<u64>() == 30_000);
    assert_eq!(
        Vec::from_iter(report.graph.iter().filter(|column| column.problems > 0).map(|column| column.frame)),
        [18_231]
    );
}

#[test]
fn a_cap_file_changes_what_it_names_and_explains_its_mistakes() {
    let cap = Cap::from_toml("base = 'Lite'\ncycles = 7_000\nmemory = '1.5 MiB'", "mine").unwrap();
    assert_eq!((&cap.name[..], cap.cycles, cap.memory, cap.gfx_calls), ("mine", 7000, 3 << 19, Some(128)));
    assert_eq!(Cap::from_toml("cycles = 9", "").unwrap().gfx_calls, None);
    for (line, cause) in [
        ("cylces = 9", "unknown key"),
        ("cycles = 0", "from 1 up"),
        ("memory = 'big'", "512 KiB"),
        ("base = 'x'", "lite"),
    ] {
        let error = Cap::from_toml(&format!("name = 'x'\n{line}"), "").unwrap_err();
        assert!(error.line == Some(2) && error.cause.contains(cause), "{error}");
    }
}
