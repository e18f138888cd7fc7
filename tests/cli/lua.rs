//! `prometeu lua` and `prometeu disasm`.

use crate::sandbox::Sandbox;

#[test]
fn a_script_has_its_arguments_output_and_clock() {
    let script = "io.write(arg[0], ' ', #arg, ' ', 1.5, '\\n') print(math.type(os.clock()), before, ...)";
    let sandbox = Sandbox::with(&[("show.lua", script)]);
    let output = sandbox.run(&["lua", "-e", "before = 7", "show.lua", "olá", "--help", "-e"]).success();
    assert_eq!(output, "show.lua 3 1.5\nfloat\t7\tolá\t--help\t-e\n");
}

#[test]
fn modules_come_from_the_folder_of_the_script() {
    let sandbox = Sandbox::with(&[
        ("my café/main.lua", "\u{feff}print(require('lib.a'), (require('b')))\r\nrequire('outside')\r\n"),
        ("my café/lib/a.lua", "return 'A'"),
        ("my café/b/init.lua", "return 'B'"),
        ("outside.lua", ""),
    ]);
    let outcome = sandbox.run(&["lua", "my café/main.lua"]);
    assert_eq!(outcome.stdout, "A\tB\n");
    let error = outcome.failure();
    assert!(error.contains("main.lua:2: module 'outside' not found"), "{error}");
}

#[test]
fn exit_sets_the_status_and_cannot_be_caught() {
    for (argument, status) in [("", 0), (", true", 0), (", false", 1), (", 7", 7)] {
        let script = format!("io.write('kept') pcall(os.exit{argument}) print('unreached')");
        let outcome = Sandbox::with(&[("exit.lua", &script)]).run(&["lua", "exit.lua"]);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(status), "kept"));
    }
}

#[test]
fn an_error_shows_its_line_and_traceback() {
    let sandbox = Sandbox::with(&[
        ("main.lua", "local enemy = require('enemy')\nenemy.move({})\n"),
        ("enemy.lua", "local enemy = {}\nfunction enemy.move(e)\n  e.pos.x = 1\nend\nreturn enemy\n"),
    ]);
    let wanted = "\
error: enemy.lua:3: attempt to index a nil value (field 'pos')
    3 |   e.pos.x = 1
traceback:
  enemy.lua:3: in enemy.move
  main.lua:2: in main chunk
";
    assert_eq!(sandbox.run(&["lua", "main.lua"]).failure(), wanted);
}

#[test]
fn habits_from_other_consoles_get_a_hint() {
    let sandbox = Sandbox::with(&[("add.lua", "x = 1\nx += 1\n"), ("differ.lua", "\nif 1 != 2 then end\n")]);
    for (command, file, advice) in [("lua", "add.lua", "+="), ("disasm", "differ.lua", "~=")] {
        let error = sandbox.run(&[command, file]).failure();
        let (problem, hint) = error.split_once("\nhint: ").unwrap();
        assert!(
            problem.contains(&format!("{file}:2:")) && problem.contains("2 | ") && hint.contains(advice),
            "{error}"
        );
    }
}

#[test]
fn a_missing_file_is_named() {
    for command in ["lua", "disasm"] {
        assert!(Sandbox::default().run(&[command, "absent.lua"]).failure().contains("cannot read absent.lua"));
    }
}

#[test]
fn disasm_prices_each_line() {
    let sandbox = Sandbox::with(&[("move.lua", "local function move(e)\n  e.x = e.x + 1\nend\n")]);
    let wanted = "
move (move.lua:1)
    2       5  e.x = e.x + 1
                2  @0   GetIndex    to=r2 table=r1 key=\"x\"
                1  @1   Arith       + to=r2 left=r2 right=1
                2  @2   SetIndex    table=r1 key=\"x\" from=r2
    3       1  end
";
    let listing = sandbox.run(&["disasm", "move.lua"]).success();
    assert!(listing.contains(wanted), "{listing}");
}

/// The most memory, in MiB, that the process has held by the time that `source` ends.
#[cfg(target_os = "linux")]
fn peak_memory(source: &str) -> u64 {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::with(&[("churn.lua", &format!("{source} while true do print('done') end"))]);
    let mut command = sandbox.command(crate::sandbox::PROMETEU);
    let mut child = command.args(["lua", "churn.lua"]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(output.next().unwrap().unwrap(), "done");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    // With nobody to read its output, the script ends.
    drop(output);
    assert!(child.wait().unwrap().success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() / 1024
}

#[test]
#[cfg(target_os = "linux")]
fn host_memory_does_not_grow_with_a_script_that_keeps_nothing() {
    for (rounds, churn) in [
        (25_000, "assert(load(('local t = { field%d = 1 } return t.name%d, \"%d\"'):format(i, i, i)))()"),
        (250_000, "local t = { x = 1 } t['key' .. i] = 1 t['other' .. i % 1000] = 2"),
        (50_000, "coroutine.wrap(function() coroutine.yield(tostring({})) end)()"),
    ] {
        let [short, long] = [rounds, 4 * rounds].map(|n| peak_memory(&format!("for i = 1, {n} do {churn} end")));
        assert!(long < short + 16 && long < 128, "{churn}: {short} MiB, then {long} MiB");
    }
}

#[test]
fn a_script_may_hold_any_bytes_but_utf16_is_named() {
    let sandbox = Sandbox::with(&[("main.lua", "require('wide')")]);
    sandbox.write("latin.lua", b"print(('\xE9'):byte())");
    sandbox.write("wide.lua", Vec::from_iter("\u{feff}print(1)".encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(sandbox.run(&["lua", "latin.lua"]).success(), "233\n");
    for command in [["lua", "wide.lua"], ["disasm", "wide.lua"], ["lua", "main.lua"]] {
        let error = sandbox.run(&command).failure();
        assert!(error.contains("wide.lua") && error.contains("the text is UTF-16, not UTF-8"), "{error}");
    }
}
