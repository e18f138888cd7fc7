//! What things cost, and the page that says so.

#[path = "../../benches/honesty/cases.rs"]
mod cases;

use std::path::Path;

use prometeu_vm::opcode::INSTRUCTIONS;
use prometeu_vm::{Options, Outcome, STANDARD, compile, reference};

use crate::rig::{self, Recorder};

const GENERATED_FROM_HERE: &str = "<!-- The rest is generated: UPDATE_GOLDENS=1 cargo test -p prometeu-vm costs -->\n";

#[test]
fn the_cost_page_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/costs.md");
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (prose, _) = page.split_once(GENERATED_FROM_HERE).unwrap();
    let (instructions, libraries) = (reference::instructions(), reference::markdown(STANDARD));
    let wanted = format!("{prose}{GENERATED_FROM_HERE}\n## Instructions\n\n{instructions}\n{libraries}");
    if std::env::var_os("UPDATE_GOLDENS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(page == wanted, "docs/costs.md is out of date. {GENERATED_FROM_HERE}");
}

#[test]
fn every_instruction_and_function_has_an_honesty_case() {
    assert_eq!(cases::missing(), Vec::<String>::new());
}

#[test]
fn every_honesty_case_uses_its_subject() {
    for case in cases::all() {
        let uses = if INSTRUCTIONS.iter().any(|instruction| instruction.name == case.subject) {
            let count = |case: &cases::Case| {
                let chunk = compile("case.lua", case.program().as_bytes()).unwrap();
                chunk.code.iter().filter(|coded| coded.op.name() == case.subject).count()
            };
            count(&case) > count(&cases::Case { setup: "", body: "", ..case })
        } else {
            case.setup.contains(case.subject) || case.body.contains(case.subject)
        };
        assert!(uses, "{} | {}", case.subject, case.body);
    }
}

#[test]
fn long_library_calls_pause_close_to_the_limit() {
    let calls = [
        "string.find(('a'):rep(40), ('a*'):rep(30) .. '%d*$b')",
        "string.gsub(('a'):rep(1000000), '.', 'bc')",
        "for _ in string.gmatch(('a'):rep(40), ('a-'):rep(30) .. 'b') do end",
        "string.format(('%%'):rep(1000000))",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "table.concat(setmetatable({}, { __index = type }), '', 1, 1000000)",
        "local t = {} for i = 1, 50000 do t[i] = math.random() end table.sort(t)",
    ];
    for call in calls {
        let mut vm = rig::started("test.lua", call.as_bytes(), &[], Options::default());
        for until in [1_000_000, 1_500_000] {
            std::assert_matches!(vm.run(&mut Recorder::default(), until), Outcome::Paused, "{call}");
            assert!(vm.cycles() < until + 100_000, "{call}: {}", vm.cycles());
        }
    }
}
