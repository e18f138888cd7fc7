//! The boot, the stages, the capacity rule and faults.

use prometeu_machine::cap::Stage;
use prometeu_machine::input::TickInput;
use prometeu_machine::{CAPACITY, INPUT_CYCLES, SYNC_CYCLES};

use crate::rig::Rig;

#[test]
fn the_boot_comes_before_frame_1_and_update_before_draw() {
    let rig = Rig::new(
        "print('top', sys.frame())
        function init() print('init', sys.frame()) end
        function update() print('update', sys.frame()) end
        function draw() print('draw', sys.frame()) end",
    );
    assert_eq!(rig.run(2).prints, ["top\t0", "init\t0", "update\t1", "draw\t1", "update\t2", "draw\t2"]);
}

#[test]
fn a_cart_may_replace_its_functions_as_it_runs() {
    let rig = Rig::new("function update() print(1) function update() print(2) update = nil end end");
    assert_eq!(rig.run(4).prints, ["1", "2"]);
}

#[test]
fn a_frame_costs_what_the_cost_pages_say() {
    let empty = Rig::new("").run(1);
    assert_eq!(empty.ledgers[1].stages.total(), INPUT_CYCLES + SYNC_CYCLES);

    let cycles =
        |body: &str| Rig::new(&format!("function update() {body} end")).run(1).ledgers[1].stages[Stage::Update];
    let nothing = cycles("");
    // GetGlobal 2, GetIndex 2, a Move for each argument, Call 4, and the function's own cost.
    assert_eq!(cycles("input.down('a')") - nothing, 2 + 2 + 1 + 4 + 4);
    assert_eq!(cycles("sys.every(4, 1)") - nothing, 2 + 2 + 2 + 4 + 2);
    assert_eq!(cycles("gfx.rect(0, 0, 32, 32, 0)") - nothing, 2 + 2 + 5 + 4 + 8 + 32 * 32 / 256);
    // Each turn is an Arith and a ForLoop.
    let sum = |turns: u64| cycles(&format!("local n = 0 for i = 1, {turns} do n = n + i end"));
    assert_eq!(sum(1100) - sum(100), 1000 * 2);
}

#[test]
fn sys_cycles_counts_from_the_start_of_each_frame_and_through_pauses() {
    let rig = Rig::new(
        "function update() for _ = 1, sys.frame() == 2 and 1500000 or 0 do end end
        function draw() print(sys.cycles()) end",
    )
    .run(3);
    for (ledger, seen) in rig.ledgers[1..].iter().zip(&rig.prints) {
        let after = ledger.stages.total() - seen.parse::<u64>().unwrap();
        assert!((SYNC_CYCLES..60).contains(&after), "{after}");
    }
    assert_eq!(rig.prints[0], rig.prints[2]);
}

#[test]
fn sys_every_is_true_on_its_own_frames() {
    let rig = Rig::new(
        "function update()
          if sys.every(4) then print('a' .. sys.frame()) end
          if sys.every(4, 1) then print('b' .. sys.frame()) end
          if sys.every(4, 7) then print('c' .. sys.frame()) end
        end",
    );
    assert_eq!(rig.run(8).prints, ["b1", "c3", "a4", "b5", "c7", "a8"]);
    assert!(Rig::new("sys.every(0)").fault().message.contains("at least 1 frame"));
}

#[test]
fn a_frame_takes_one_tick_for_each_capacity_begun() {
    let frame =
        |turns: u64| Rig::new(&format!("function update() for _ = 1, {turns} do end end")).run(1).ledgers.remove(1);
    let overhead = frame(1000).stages.total() - 1000;
    for (cycles, ticks) in
        [(CAPACITY - 1, 1), (CAPACITY, 1), (CAPACITY + 1, 2), (2 * CAPACITY, 2), (3 * CAPACITY + 5, 4)]
    {
        let ledger = frame(cycles - overhead);
        assert_eq!((ledger.stages.total(), ledger.ticks), (cycles, ticks));
    }
}

#[test]
fn one_dear_call_is_paid_off_over_several_ticks() {
    let ledger = Rig::new("function update() local _ = ('x'):rep(30e6) end").run(1).ledgers.remove(1);
    assert!(ledger.ticks > 1);
    assert_eq!(ledger.ticks, ledger.stages.total().div_ceil(CAPACITY));
}

#[test]
fn a_paused_frame_keeps_the_previous_picture_and_the_sound_playing() {
    let mut rig = Rig::new(
        "function init() audio.play(audio.tune('track lead c4:1')) end
        function draw()
          gfx.clear(sys.frame() == 1 and 0xFF0000 or 0x0000FF)
          for _ = 1, sys.frame() == 2 and 2500000 or 0 do end
        end",
    );
    rig.machine.set_mixing(true);
    let mut rig = rig.run(1);
    let mut seen = Vec::new();
    for _ in 0..3 {
        let before = *rig.machine.samples();
        rig.tick(TickInput::default());
        assert_ne!(*rig.machine.samples(), before);
        seen.push((rig.machine.frame(), rig.machine.picture().pixels()[0]));
    }
    assert_eq!(seen, [(1, 0xF800), (1, 0xF800), (2, 0x001F)]);
}

#[test]
fn an_endless_frame_is_a_fault_with_a_traceback_that_pcall_cannot_catch() {
    let fault = Rig::new(
        "local function spin()\nwhile true do end\nend\nfunction update()\nwhile true do pcall(spin) end\nend",
    )
    .fault();
    assert_eq!(fault.message, "frame 1 did not finish in 20 ticks");
    assert_eq!(fault.place.unwrap().to_string(), "main.lua:2");
    let functions: Vec<_> = fault.traceback.iter().map(|entry| entry.function.as_str()).collect();
    assert_eq!((functions[0], functions[functions.len() - 1]), ("spin", "update"));
    assert_eq!(Rig::new("while true do end").fault().message, "the boot did not finish in 20 ticks");
}

#[test]
fn a_fault_names_its_file_line_source_and_frame() {
    let fault = Rig::with(&[
        (
            "main.lua",
            "local enemy = require('foes.enemy')\nfunction update() if sys.frame() == 3 then enemy.think({}) end end",
        ),
        ("foes/enemy.lua", "local enemy = {}\r\nfunction enemy.think(e)\r\n  e.x = e.pos.x\r\nend\r\nreturn enemy"),
    ])
    .fault();
    assert_eq!(
        fault.to_string(),
        "foes/enemy.lua:3: attempt to index a nil value (field 'pos')
    3 | e.x = e.pos.x
traceback, in frame 3:
  foes/enemy.lua:3: in enemy.think
  main.lua:2: in update"
    );
}

#[test]
fn habits_from_other_consoles_get_a_hint() {
    for (main, line, hint) in [
        ("\nfunction _update() end\nfunction _draw() end", 2, "rename it to update"),
        ("function _draw() end", 1, "rename it to draw"),
        ("function TIC() end", 1, "rename it to update"),
        ("function love.draw() end", 1, "draw()"),
        ("function draw() cls() end", 1, "gfx.clear"),
        ("function update() if btnp(4) then end end", 1, "input.pressed"),
        ("function draw() gfx.rectt(1, 2, 3, 4, 5) end", 1, "did you mean gfx.rect?"),
        ("function draw() gfx.circfill(1, 2, 3, 4) end", 1, "gfx.disc"),
        ("local x = 1\nx += 1", 2, "x = x + y"),
        ("local x = 1\nupdate = {}", 2, "another name"),
    ] {
        let fault = Rig::new(main).fault();
        assert_eq!(fault.place.as_ref().map(|place| place.line), Some(line), "{fault}");
        assert!(fault.hint.as_ref().is_some_and(|text| text.contains(hint)), "{fault}");
    }
}

#[test]
fn a_function_that_will_never_be_called_gets_a_notice_when_the_cart_can_still_run() {
    let rig = Rig::new("function update() end\nfunction _draw() end").run(2);
    std::assert_matches!(&rig.notices[..], [only] if only.starts_with("main.lua:2: _draw() is never called"));
    let rig = Rig::new("local function update() end").run(2);
    assert_eq!(rig.notices, ["main.lua:1: the console cannot call update() because it is local"]);
    assert!(Rig::new("function _draw() end function draw() _draw() end").run(2).notices.is_empty());
}

#[test]
fn require_finds_folders_and_explains_a_miss() {
    let files = |main| [("main.lua", main), ("lib/init.lua", "return 'folder'"), ("enemy.lua", "")];
    assert_eq!(Rig::with(&files("print((require 'lib'))")).run(0).prints, ["folder"]);
    assert!(Rig::with(&files("require 'enmey'")).fault().message.contains("did you mean \"enemy.lua\"?"));
    assert!(Rig::with(&files("require 'enemy.lua'")).fault().message.contains("require(\"enemy\")"));
}

#[test]
fn line_endings_and_a_byte_order_mark_change_no_ledger() {
    let ledgers = |mark: &str, ending: &str| {
        let module =
            format!("{mark}{}local text = [[{ending}a{ending}b]]{ending}return #text{ending}", ending.repeat(200));
        let main = format!("{mark}function update(){ending}print(require('text'), collectgarbage('count')){ending}end");
        Rig::with(&[("main.lua", &main), ("text.lua", &module)]).run(2).ledgers
    };
    assert_eq!(ledgers("\u{feff}", "\r\n"), ledgers("", "\n"));
}
