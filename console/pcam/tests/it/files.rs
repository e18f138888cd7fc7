//! Action files, right and wrong.

use std::collections::BTreeSet;

use prometeu_pcam::{Library, yaml};

use crate::arena::{REFERENCE, library};

fn load(text: &str) -> Result<Library, Vec<yaml::Error>> {
    yaml::load([("moves.yaml", text)])
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_a_suggestion() {
    let cases = [
        ("DODGE_ROLL:\n  wrap: terminate", "DODGE_ROLL:", 9, "DODGE_ROLL has no `wrap`", "`wrap: terminate`"),
        ("10-13", "10-24", 5, "there is no phase 24", "0 to 23"),
        ("7-12", "12-7", 12, "the range 12-7 is reversed", "write 7-12"),
        ("7-12", "[7, 12]", 12, "must be whole phases, not a list", "10-13"),
        ("damage", "damge", 5, "unknown key `damge` in this IMPACT window", "did you mean `damage`?"),
        ("hits: 1", "hits:1", 6, "unknown key `hits:1`", "space after the colon"),
        ("hits: 1", "damage: 1", 6, "unknown key `damage` in this MITIGATE window", "reduce, hits"),
        ("property: VOID", "propery: VOID", 12, "unknown key `propery`", "did you mean `property`?"),
        ("[DODGE_ROLL]", "[DODGE_ROL]", 8, "unknown action, DODGE_ROL", "did you mean `DODGE_ROLL`?"),
        ("[DODGE_ROLL]", "[dodge_roll]", 8, "unknown action, dodge_roll", "did you mean `DODGE_ROLL`?"),
        ("damage: 30", "damage: 30.5", 5, "`damage` must be an integer, not `30.5`", "no floats"),
        ("hits: 1", "data: {speed: 1.5}", 6, "`speed` must be an integer", "no floats"),
        ("damage: 30", "damage: -3", 5, "`damage` cannot be -3", "from 0"),
        ("VOID", "VIOD", 12, "`property` cannot be `VIOD`", "did you mean `VOID`?"),
        ("28, 14]", "28]", 5, "a box must have four numbers", "[x, y, w, h]"),
        (", box: [8, -32, 28, 14]", "", 5, "has no `box`", "add `box"),
        ("damage: 30", "hit_stun: 9", 5, "length of a reaction", "add `reaction"),
        ("stall_on_hit: 4", "wrap: loop", 3, "`wrap` is given twice", "line 2"),
        ("stall_on_hit: 4", "ticks: [1, 2]", 3, "lists 2 lengths", "give 24"),
        ("stall_on_hit: 4", "ticks: 0", 3, "`ticks` cannot be 0", "from 1"),
        ("stall_on_hit: 4", "stages: {active: 4-9, recovery: 11-23}", 3, "does not fit", "write 10-23"),
        ("DODGE_ROLL:", "HEAVY_ARMOR_ATK:", 9, "HEAVY_ARMOR_ATK is defined twice", "moves.yaml:1"),
        (
            "ROLL:\n  wrap: terminate",
            "ROLL:\n  wrap: {nest: DODGE_ROLL}",
            10,
            "circle of nests: DODGE_ROLL → DODGE_ROLL",
            "loop",
        ),
        ("  stall_on_hit", "\tstall_on_hit", 3, "not valid YAML", "spaces"),
        ("  cancels", "cancels", 7, "`cancels` cannot be the name of an action", "indented"),
    ];
    for (right, wrong, line, cause, help) in cases {
        let errors = load(&REFERENCE.replace(right, wrong)).expect_err(wrong);
        let [error] = &errors[..] else { panic!("{errors:?}") };
        assert_eq!((error.file.as_str(), error.line), ("moves.yaml", line), "{error}");
        assert!(error.cause.contains(cause) && error.help.contains(help), "{error}");
    }
}

#[test]
fn a_circle_of_nests_across_files_is_reported_once() {
    let files = [("a.yaml", "A: {wrap: {nest: B}}\nC: {wrap: {nest: A}}"), ("b.yaml", "B:\n  wrap: {nest: A}")];
    let errors: Vec<_> = yaml::load(files).unwrap_err().into_iter().map(|error| (error.file, error.cause)).collect();
    assert_eq!(errors, [("a.yaml".into(), "a circle of nests: A → B → A".into())]);
}

#[test]
fn a_file_as_people_save_it_means_the_same() {
    let shouting =
        REFERENCE.replace("wrap: terminate", "WRAP: Terminate").replace("VOID", "void").replace("IMPACT", "Impact");
    let forms = [
        format!("\u{feff}{}", REFERENCE.replace('\n', "\r\n")),
        format!("---\n# é\n\n{}\n...\n", REFERENCE.replace("DODGE_ROLL:", "---\nDODGE_ROLL:")),
        REFERENCE.replace("10-13", "'10 – 13'").replace("[DODGE_ROLL]", "DODGE_ROLL"),
        format!(".base: &base {{wrap: terminate}}\n{}", REFERENCE.replace("wrap: terminate", "<<: *base")),
        shouting,
    ];
    for form in forms {
        assert_eq!(library(&form), library(REFERENCE), "{form}");
    }
    assert_eq!(library("# nothing yet\n"), Library::default());
}

#[test]
fn a_file_that_would_exhaust_the_host_is_refused() {
    let doubling: String = (1..60).map(|n| format!(".a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert!(load(&format!(".a0: &a0 x\n{doubling}")).unwrap_err()[0].cause.contains("too large"));
    assert!(load(&format!("A: {}{}", "[".repeat(99), "]".repeat(99))).unwrap_err()[0].cause.contains("too deeply"));
}

#[test]
fn damaged_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(9);
    let pieces = [
        "-",
        ":",
        " ",
        "\n",
        "[",
        "]",
        "{",
        "}",
        ",",
        "*a",
        "&a ",
        "é",
        "99999999999999999999",
        "<<: ",
        "~",
        "? ",
        "'",
    ];
    let mut loaded = 0;
    for _ in 0..5_000 {
        let mut text = REFERENCE.to_string();
        for _ in 0..random.u8(1..4) {
            let at = text.floor_char_boundary(random.usize(..text.len()));
            text.replace_range(
                at..text.ceil_char_boundary(at + random.usize(..4)),
                pieces[random.usize(..pieces.len())],
            );
        }
        match load(&text) {
            Ok(_) => loaded += 1,
            Err(errors) => assert!((1..=text.lines().count()).contains(&(errors[0].line as usize)), "{text}"),
        }
    }
    assert!(loaded > 0);
}

#[test]
fn a_tag_that_no_attack_has_is_warned_of() {
    let text = REFERENCE.replace("damage: 30", "tags: throw").replace("hits: 1", "except: [thorw, behind]");
    let warnings: Vec<_> = yaml::warnings([("moves.yaml", text.as_str())]).iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["moves.yaml:6: no attack has the tag `thorw`\n  help: did you mean `throw`?"]);
}

#[test]
fn the_schema_has_exactly_the_keys_that_the_loader_takes() {
    let schema: serde_json::Value = serde_json::from_str(yaml::SCHEMA).unwrap();
    let windows =
        prometeu_pcam::Property::ALL.map(|p| (p.name(), format!("windows: [{{property: {}, zzz: 1}}]", p.name())));
    for (definition, wrong) in
        [("action", "zzz: 1".into()), ("cancel", "cancels: [{zzz: 1}]".into())].into_iter().chain(windows)
    {
        let help = load(&format!("A: {{wrap: loop, {wrong}}}")).unwrap_err().remove(0).help;
        let taken: BTreeSet<_> = help.strip_prefix("use one of: ").unwrap().split(", ").collect();
        let listed = schema["definitions"][definition]["properties"].as_object().unwrap().keys();
        assert_eq!(taken, listed.map(String::as_str).collect(), "{definition}");
    }
}
