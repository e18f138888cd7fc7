//! The card, as carts and players meet it.

use std::process::{Child, Stdio};

use crate::sandbox::{Outcome, PROMETEU, Sandbox, repo_path};

const RUN: [&str; 5] = ["run", "game", "--headless", "--data-dir", "data"];
const SLOT: &str = "data/cards/card-game/slot-01.sav";

/// Prints the count in slot 1, checks the text saved with it, and then saves the next count on every frame.
const COUNTER: &str = "
    local state = save.read(1) or { count = 0, text = ('0'):rep(2000) }
    assert(state.text == tostring(state.count % 10):rep(2000))
    print(state.count)
    function update()
      state.count = state.count + 1
      state.text = tostring(state.count % 10):rep(2000)
      save.write(1, state)
    end";

fn game(main: &str) -> Sandbox {
    Sandbox::with(&[("game/cart.toml", "id = 'game'"), ("game/main.lua", main)])
}

fn play(sandbox: &Sandbox, frames: &str) -> Outcome {
    sandbox.run(&[&RUN[..], &["--frames", frames]].concat())
}

/// A run that goes on until it is dropped, which kills it.
struct Running(Child);

impl Running {
    /// Returns once the run has replaced the slot's file.
    fn until_saved(sandbox: &Sandbox) -> Self {
        let before = std::fs::read(sandbox.path(SLOT)).ok();
        let mut command = sandbox.command(PROMETEU);
        let running = Self(command.args(RUN).args(["--frames", "999999999"]).stdout(Stdio::null()).spawn().unwrap());
        let has_saved = |_| {
            std::thread::sleep(std::time::Duration::from_millis(2));
            std::fs::read(sandbox.path(SLOT)).ok() != before
        };
        assert!((0..30_000).any(has_saved));
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Lua that builds one value of every kind, and a function that writes any value out in full.
const EVERYTHING: &str = r#"
    local shared = { "twice" }
    local value = { 1, 2.0, -0.0, 127, 128, -1, math.mininteger, math.maxinteger, 1 / 0, "", "é\0\255", true, false,
                    z = shared, a = shared, [2.5] = { {}, { [100] = 0 } }, [true] = 0 / 0 }
    local function show(v)
      if type(v) ~= "table" then return ("%q"):format(v) end
      local parts = {}
      for key, item in pairs(v) do parts[#parts + 1] = show(key) .. "=" .. show(item) end
      return "{" .. table.concat(parts, ",") .. "}"
    end
"#;

#[test]
fn every_kind_of_value_comes_back_in_the_next_run_and_from_the_first_releases_file() {
    let check = format!("{EVERYTHING} local back = save.read(1) print(show(back) == show(value), back.a == back.z)");
    let sandbox = game(&format!("{EVERYTHING} save.write(1, value)"));
    play(&sandbox, "1").success();
    sandbox.write("game/main.lua", &check);
    assert_eq!(play(&sandbox, "1").success(), "true\tfalse\n");
    sandbox.write(SLOT, std::fs::read(repo_path("tests/samples/slot-1.sav")).unwrap());
    sandbox.write("data/cards/card-game/slot-01.prev", "");
    assert_eq!(play(&sandbox, "1").success(), "true\tfalse\n");
}

#[test]
fn a_refused_write_names_the_place_and_leaves_the_slot() {
    let sandbox = game(
        "save.write(1, 'kept')
         local player, deep, wide = { items = {} }, {}, {}
         player.items[1] = { owner = player }
         for _ = 1, 200 do deep = { deep } end
         for _ = 1, 60 do wide = { wide, wide } end
         for _, value in ipairs({ player, { ai = print }, { [{}] = 1 }, ('x'):rep(32768), deep, wide }) do
           print(select(2, pcall(save.write, 1, value)))
         end
         print(select(2, pcall(save.read, 0)))
         print(save.read(1), save.size(1), save.read(2))",
    );
    let output = play(&sandbox, "1").success();
    let expected = [
        "value.items[1].owner makes a cycle",
        "value.ai is a function",
        "value has a table as a key",
        "larger than a slot's 32 KiB",
        "nest more than 100 deep",
        "larger than a slot's 32 KiB",
        "slots are 1 to 32, not 0",
        "kept\t6\tnil",
    ];
    assert_eq!(output.lines().count(), expected.len(), "{output}");
    output.lines().zip(expected).for_each(|(line, expected)| assert!(line.contains(expected), "{line}"));
}

#[test]
fn a_headless_run_touches_no_card_unless_given_a_folder() {
    let sandbox = game(COUNTER);
    for _ in 0..2 {
        assert_eq!(sandbox.run(&["run", "game", "--headless", "--frames", "3"]).success(), "0\n");
    }
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_frame_that_faults_saves_nothing() {
    let sandbox = game("print(save.read(1)) function update() save.write(1, sys.frame()) assert(sys.frame() < 3) end");
    play(&sandbox, "9").failure();
    assert_eq!(play(&sandbox, "1").success(), "2\n");
}

#[test]
fn a_kill_in_the_middle_of_writing_leaves_a_whole_and_newer_save() {
    let sandbox = game(COUNTER);
    let mut last = 0;
    for round in 0..12 {
        let running = Running::until_saved(&sandbox);
        std::thread::sleep(std::time::Duration::from_micros(round * 700));
        drop(running);
        let outcome = play(&sandbox, "1");
        assert_eq!(outcome.stderr, "");
        let count = outcome.success().trim().parse().unwrap();
        assert!(count > last + u64::from(round > 0), "{count} after {last}");
        last = count;
    }
    assert_eq!(std::fs::read_dir(sandbox.path("data/cards/card-game")).unwrap().count(), 3, "no litter is left");
}

#[test]
fn a_second_instance_plays_on_a_scratch_copy_and_says_so() {
    let sandbox = game(COUNTER);
    let first = Running::until_saved(&sandbox);
    sandbox.write("game/main.lua", "print(save.read(1).count > 0, save.read(2)) save.write(2, 'second')");
    let second = play(&sandbox, "1");
    assert!(second.stderr.contains("scratch memory card") && second.stderr.contains("another instance"));
    assert_eq!(second.success(), "true\tnil\n");
    drop(first);
    assert_eq!(play(&sandbox, "1").success(), "true\tnil\n");
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_keeps_the_earlier_save() {
    let sandbox = game(COUNTER);
    play(&sandbox, "5").success();
    let mut limited = sandbox.command("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", PROMETEU]).args(RUN).args(["--frames", "5"]);
    assert!(Outcome::of(&mut limited).failure().contains("Could not write slot 1"));
    let after = play(&sandbox, "1");
    assert_eq!((after.stdout.as_str(), after.stderr.as_str()), ("5\n", ""));
}
