//! All the examples that cannot run inside a test, and what is checked of each instead.

use std::fs;
use std::process::Command;

use super::page::Example;
use crate::sandbox::{Outcome, repo_path};

/// Checks a command line if it is one of them, and tells whether it was.
pub fn check_line(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        // These install packages and build the console, and one runs this very test.
        ["scripts/play" | "scripts/test" | "scripts/bench" | "scripts/release", ..] => {
            Outcome::of(Command::new("bash").arg("-n").arg(repo_path(words[0]))).success();
            check_cargo_targets(&words);
        }
        ["cargo", "bench" | "test", ..] => check_cargo_targets(&words),
        // The generators of the carts' art need packages from the network.
        ["cd", "tools"] => {}
        ["pip", "install", "-r", file] => assert!(repo_path("tools").join(file).is_file(), "{line}"),
        ["python", "-m", module, cart] => {
            let exists = |path: String| repo_path("tools").join(path).is_file();
            let is_module = exists(format!("{module}/__main__.py")) || exists(format!("{module}.py"));
            assert!(is_module && exists(format!("{cart}/main.lua")), "{line}");
        }
        _ => return false,
    }
    true
}

/// Checks a block if it is one of them, and tells whether it was.
pub fn check_block(example: &Example) -> bool {
    match example.place.split(':').next().unwrap() {
        "docs/architecture.md" if example.code.starts_with("Cargo.toml") => check_layout(&example.code),
        // Two honest consoles never differ. The netplay tests rig a pair that does, and expect these words of it.
        "docs/netplay.md" if example.code.starts_with("error: desync at frame") => {
            let difference = example.code.lines().next().unwrap().splitn(3, ": ").last().unwrap();
            assert!(fs::read_to_string(repo_path("tests/cli/netplay.rs")).unwrap().contains(difference));
        }
        _ => return false,
    }
    true
}

fn check_cargo_targets(words: &[&str]) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]).current_dir(repo_path(""));
    let metadata: serde_json::Value = serde_json::from_str(&Outcome::of(&mut cargo).success()).unwrap();
    let value_of = |flag| words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
    let packages = metadata["packages"].as_array().unwrap().iter();
    let chosen = packages.filter(|package| value_of("-p").is_none_or(|name| package["name"] == name));
    let mut targets = chosen.flat_map(|package| package["targets"].as_array().unwrap());
    let wanted = value_of("--bench").or(value_of("--test"));
    assert!(targets.any(|target| wanted.is_none_or(|name| target["name"] == name)), "no such target: {words:?}");
}

/// Each name on the left of the diagram exists, and each crate and each folder of the frontend is there.
fn check_layout(diagram: &str) {
    let (mut parent, mut named) = ("", Vec::new());
    for line in diagram.lines() {
        let names = line.trim().split("  ").next().unwrap();
        let is_inner = line.starts_with(' ');
        named.extend(names.split(", ").map(|name| repo_path(if is_inner { parent } else { "" }).join(name)));
        parent = if is_inner { parent } else { names };
    }
    for path in &named {
        assert!(path.exists(), "the layout has {path:?}");
    }
    let entries = ["console", "frontend"].into_iter().flat_map(|folder| repo_path(folder).read_dir().unwrap());
    for folder in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        assert!(named.contains(&folder), "the layout lacks {folder:?}");
    }
}
