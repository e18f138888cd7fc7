//! docs/tutorial.md, followed as a reader would: every command is run, and every edit is saved into the running game.

use std::fs;

use super::studio::Studio;
use crate::sandbox::{Image, Sandbox, repo_path};

/// Each fenced block, with the comment above it if there is one, and its language.
fn blocks(page: &str) -> Vec<(Option<&str>, &str, &str)> {
    let parts: Vec<&str> = page.split("```").collect();
    let blocks = parts.chunks_exact(2).map(|pair| {
        let comment = pair[0].lines().last().and_then(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->"));
        let (language, code) = pair[1].split_once('\n').unwrap();
        (comment, language, code)
    });
    blocks.collect()
}

/// Runs the commands of a block, without a window. A comment is text that the command before it must print.
fn run_commands(sandbox: &Sandbox, code: &str) {
    let mut output = String::new();
    for line in code.lines() {
        if let Some(wanted) = line.strip_prefix("# ") {
            assert!(output.contains(wanted), "no {wanted:?} in {output}");
            continue;
        }
        let mut words: Vec<&str> = line.strip_prefix("prometeu ").unwrap().split(' ').collect();
        words.extend((words[0] == "run").then_some("--headless"));
        output = sandbox.run(&words).success();
    }
}

/// The lines that a diff expects, or those that it leaves.
fn side(diff: &str, other: char) -> String {
    diff.lines().filter(|line| !line.starts_with(other)).map(|line| format!("{}\n", &line[1..])).collect()
}

#[test]
fn the_tutorial_works_as_written() {
    let page = fs::read_to_string(repo_path("docs/tutorial.md")).unwrap().replace("\r\n", "\n");
    let blocks = blocks(&page);
    let sandbox = Sandbox::default();
    run_commands(&sandbox, blocks[0].2);
    assert_eq!(blocks[1].2, "prometeu dev brawl\n");
    let mut studio = Studio::start(sandbox, "brawl", &[]);
    studio.step(1);
    studio.say("fighters[2].data.health = 77");

    for &(comment, language, code) in &blocks[2..] {
        let Some(comment) = comment else {
            assert_eq!(language, "sh", "a block that is not run: {code}");
            run_commands(&studio.sandbox, code);
            continue;
        };
        let path = comment.rsplit(' ').next().unwrap();
        let old = fs::read_to_string(studio.sandbox.path(path)).unwrap_or_default();
        let new =
            if language == "diff" { old.replacen(&side(code, '+'), &side(code, '-'), 1) } else { old.clone() + code };
        assert_ne!(old, new, "{comment}");
        studio.sandbox.write(path, new);
        if !old.is_empty() {
            studio.expect("Reloaded");
        }
    }

    let live = studio.ask("MOVES[1].action, pcam.action('UPPERCUT').ticks, fighters[2].data.health");
    assert_eq!(live, "UPPERCUT 40 77");
    let (taken, shown) =
        (studio.sandbox.path("brawl/tests/uppercut.png"), repo_path("docs/images/tutorial-uppercut.png"));
    if std::env::var_os("UPDATE_GOLDENS").is_some() {
        fs::copy(&taken, &shown).unwrap();
    }
    assert!(Image::open(&taken) == Image::open(&shown), "the page's picture is out of date: UPDATE_GOLDENS=1");
}
