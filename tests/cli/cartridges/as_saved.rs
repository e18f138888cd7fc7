//! A cart gives the same digest, cycles, pixels and samples however its files were saved, named or zipped.

use std::fs;

use super::forms::zip;
use crate::sandbox::{Sandbox, repo_path};

type Files = Vec<(String, Vec<u8>)>;

/// The files of the sample cart, with each text changed by `resave`, which is also given its path.
fn sample(resave: impl Fn(&str, String) -> Vec<u8>) -> Files {
    let cart = prometeu::storage::open_cart(&repo_path("tests/cli/cartridges/every_format")).unwrap();
    let bytes = |file: &prometeu_cart::File| match file.text() {
        Ok(text) => resave(file.path(), text.into()),
        Err(_) => file.bytes().to_vec(),
    };
    cart.files().map(|file| (file.path().into(), bytes(file))).collect()
}

fn clean() -> Files {
    sample(|_, text| text.into())
}

fn renamed(rename: impl Fn(&str) -> String) -> Files {
    clean().into_iter().map(|(path, bytes)| (rename(&path), bytes)).collect()
}

/// As macOS names files.
fn decomposed(name: &str) -> String {
    name.replace('ç', "c\u{327}").replace('ã', "a\u{303}")
}

fn saved(folder: &str, files: &Files) -> Sandbox {
    let sandbox = Sandbox::default();
    files.iter().for_each(|(path, bytes)| sandbox.write(&format!("{folder}/{path}"), bytes));
    let script = files.iter().find(|(path, _)| path.eq_ignore_ascii_case("input.txt")).unwrap();
    sandbox.write("input.txt", &script.1);
    sandbox
}

/// All that can be seen of a play.
#[derive(Debug, PartialEq)]
struct Play {
    printed: String,
    /// The CAP, and the cycles and memory measured against it.
    report: [serde_json::Value; 4],
    /// Hashes of the last picture and of all the sound.
    captures: [u64; 2],
}

fn play(sandbox: &Sandbox, cart: &str) -> Play {
    let flags = [cart, "--frames", "9", "--input", "input.txt"];
    let captures = ["--headless", "--digest", "--screenshot", "shot.png", "--wav", "sound.wav"];
    let printed = sandbox.run(&[&["run"], &flags[..], &captures].concat()).success();
    sandbox.run(&[&["certify"], &flags[..], &["--json", "report.json"]].concat()).success();
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let hash = |path| xxhash_rust::xxh3::xxh3_64(&fs::read(sandbox.path(path)).unwrap());
    let report = ["cap", "boot_cycles", "cycles", "limits"].map(|key| report.get(key).expect(key).clone());
    Play { printed, report, captures: ["shot.png", "sound.wav"].map(hash) }
}

fn expected() -> Play {
    let expected = play(&saved("game", &clean()), "game");
    assert!(expected.printed.contains("late\tportão\trelva\nverde\nCHUTE_AÉREO\tfalse"), "{}", expected.printed);
    assert_eq!((&expected.report[0]["name"], &expected.report[0]["cycles"]), (&"Competição".into(), &8000.into()));
    expected
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing_in_any_command() {
    let expected = expected();
    let said = |sandbox: &Sandbox| {
        let commands = [["check", "game"], ["lua", "game/lib/words.lua"], ["disasm", "game/main.lua"]];
        commands.map(|command| sandbox.run(&command).success())
    };
    let clean = said(&saved("game", &clean()));
    for (mark, ending) in [("\u{feff}", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let sandbox = saved("game", &sample(|_, text| format!("{mark}{}", text.replace('\n', ending)).into()));
        assert_eq!(said(&sandbox), clean, "{mark:?} {ending:?}");
        sandbox.run(&["test", "game"]).success();
        sandbox.run(&["pack", "game", "-o", "game.pmc"]).success();
        ["game", "game.pmc"].iter().for_each(|cart| assert_eq!(play(&sandbox, cart), expected, "{mark:?} {ending:?}"));
    }
}

#[test]
fn keys_and_words_may_be_in_capitals_among_blank_lines() {
    let shouted = sample(|path, text| match path.rsplit('.').next().unwrap() {
        "toml" => text.to_uppercase().replace("COMPETIÇÃO", "Competição").replace('\n', "\n\n").into(),
        "yaml" | "txt" => format!("\n\n{}", text.to_uppercase().replace('\n', " \n\n")).into(),
        "tune" => text.to_uppercase().into(),
        _ => text.into(),
    });
    assert_eq!(play(&saved("game", &shouted), "game"), expected());
}

#[test]
fn a_map_may_name_its_files_with_backslashes() {
    let windows = sample(|_, text| text.replace("\"sets/", "\"sets\\").replace("../../", "..\\..\\").into());
    assert_eq!(play(&saved("game", &windows), "game"), expected());
}

#[test]
fn names_may_have_spaces_capitals_and_either_form_of_accents() {
    let expected = expected();
    for folder in ["meu verão".to_owned(), decomposed("meu verão")] {
        assert_eq!(play(&saved(&folder, &renamed(decomposed)), &folder), expected);
        let sandbox = saved(&folder, &renamed(str::to_uppercase));
        sandbox.run(&["test", &folder]).success();
        for cart in [folder.clone(), format!("{folder}/MAIN.LUA")] {
            let Play { printed, captures, .. } = play(&sandbox, &cart);
            assert_eq!((&printed, captures), (&expected.printed, expected.captures), "{cart}");
        }
    }
}

#[test]
fn a_file_in_another_encoding_is_named_with_its_line_and_the_cause() {
    for (broken, bytes) in clean().iter().filter(|(path, _)| !path.ends_with(".png")) {
        let text = str::from_utf8(bytes).unwrap();
        let notepad = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut cases = vec![(notepad, format!("{broken}:1: the text is UTF-16"))];
        if let Some(index) = text.lines().position(|line| !line.is_ascii()) {
            let latin = Vec::from_iter(text.chars().map(|character| character as u8));
            cases.push((latin, format!("{broken}:{}: the text is not UTF-8", index + 1)));
        }
        for (bytes, expected) in cases {
            let sandbox = saved("game", &sample(|path, text| if path == broken { bytes.clone() } else { text.into() }));
            let mut commands = match broken.starts_with("tests/") {
                true => vec![vec!["test", "game"]],
                false => vec![vec!["certify", "game", "--frames", "3", "--input", "input.txt"]],
            };
            commands.extend(broken.ends_with(".lua").then(|| vec!["check", "game"]));
            for command in commands {
                let outcome = sandbox.run(&command);
                let said = outcome.stdout.clone() + &outcome.failure();
                assert!(said.contains(&expected) && said.contains("with the UTF-8 encoding"), "{command:?}: {said}");
            }
        }
    }
}

#[test]
fn a_no_break_space_pasted_from_a_web_page_is_named() {
    for (broken, line) in [("cart.toml", 2), ("limits.toml", 2), ("actions/moves.yaml", 3)] {
        let pasted = |text: String| text.replace("  ", "\u{a0}\u{a0}").replace("= ", "=\u{a0}");
        let sandbox = saved("game", &sample(|path, text| if path == broken { pasted(text) } else { text }.into()));
        let error = sandbox.run(&["check", "game"]).failure();
        assert!(error.contains(&format!("{broken}:{line}: ")) && error.contains("a no-break space"), "{error}");
    }
}

/// Zips the sample as an archiver would. `name` gives an entry's bytes; `litter` is added beside them.
fn zipped(name: impl Fn(&str) -> Vec<u8>, litter: &[&str]) -> Sandbox {
    let (files, sandbox) = (clean(), saved("unused", &clean()));
    // The writer takes only UTF-8 and marks it so; other bytes are put in afterwards, in place of a stand-in.
    let stand_in =
        |name: &[u8]| String::from_iter(name.iter().map(|&b| if b.is_ascii() { char::from(b) } else { '?' }));
    let names = Vec::from_iter(files.iter().map(|(path, _)| (stand_in(&name(path)), name(path))));
    let entries = names.iter().zip(&files).map(|((stand_in, _), (_, bytes))| (&stand_in[..], &bytes[..]));
    let mut bytes = zip(&Vec::from_iter(litter.iter().map(|&name| (name, &b""[..])).chain(entries)));
    for (stand_in, name) in names.iter().filter(|(stand_in, name)| stand_in.as_bytes() != name) {
        while let Some(at) = bytes.windows(name.len()).position(|found| found == stand_in.as_bytes()) {
            bytes[at..][..name.len()].copy_from_slice(name);
        }
    }
    sandbox.write("by hand.pmc", bytes);
    sandbox
}

#[test]
fn a_folder_zipped_by_hand_plays_the_same() {
    let expected = expected();
    let finder = ["jogo/", "__MACOSX/jogo/._main.lua", "jogo/.DS_Store", ".DS_Store"];
    let archives = [
        zipped(|path| format!("meu verão/{path}").into(), &["Leia-me.txt", "screenshot.png"]),
        zipped(|path| decomposed(&format!("jogo/{path}")).into(), &finder),
        zipped(|path| format!("jogos/jogo/{path}").replace('/', "\\").into(), &["jogos\\", "jogos\\Thumbs.db"]),
        zipped(|path| format!("./{path}").into(), &["./", "/"]),
    ];
    archives.iter().for_each(|sandbox| assert_eq!(play(sandbox, "by hand.pmc"), expected));
}

#[test]
fn a_name_in_a_windows_code_page_is_read_or_its_cause_is_named() {
    let run = |tune: &'static [u8]| {
        let name =
            |path: &str| [&b"ver\xC6o/"[..], if path.ends_with(".tune") { tune } else { path.as_bytes() }].concat();
        zipped(name, &[]).run(&["check", "by hand.pmc"]).failure()
    };
    assert!(run(b"can\x87ao.tune").contains("did you mean \"cançao.tune\"?"), "code page 437 has ç");
    assert!(run(b"can\x87\xC6o.tune").contains("canç╞o.tune: the archive does not say which encoding this name is in"));
}
