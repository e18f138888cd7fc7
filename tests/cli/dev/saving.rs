//! The ways in which editors and tools write files.

use std::fs;

use super::studio::Studio;
use crate::sandbox::Sandbox;

fn version(word: &str) -> String {
    format!("local frames = 0\nfunction update() frames = frames + 1 word = '{word}' end\n")
}

#[track_caller]
fn assert_plays(studio: &mut Studio, word: &str) {
    studio.expect("Reloaded");
    studio.step(1);
    assert_eq!(studio.ask("word, frames == sys.frame()"), format!("{word} true"));
}

fn rename(studio: &Studio, from: &str, to: &str) {
    fs::rename(studio.sandbox.path(from), studio.sandbox.path(to)).unwrap();
}

#[test]
fn saves_by_rename_work_again_and_again() {
    let mut studio = Studio::on(&version("first"));
    for temporary in ["game/.main.lua.Xy12", "game/main.lua___jb_tmp___", "game/main.lua.tmp", "elsewhere"] {
        studio.sandbox.write(temporary, version(temporary));
        rename(&studio, temporary, "game/main.lua");
        assert_plays(&mut studio, temporary);
    }
    studio.sandbox.write("game/4913", "");
    fs::remove_file(studio.sandbox.path("game/4913")).unwrap();
    rename(&studio, "game/main.lua", "game/main.lua~");
    studio.sandbox.write("game/main.lua", version("vim"));
    assert_plays(&mut studio, "vim");
}

#[test]
fn a_save_that_the_system_does_not_report_is_found_all_the_same() {
    let mut studio = Studio::on(&version("first"));
    // A write through another name raises no event in the cart's folder, as on a network drive.
    fs::create_dir(studio.sandbox.path("remote")).unwrap();
    fs::hard_link(studio.sandbox.path("game/main.lua"), studio.sandbox.path("remote/main.lua")).unwrap();
    for word in ["second", "third"] {
        studio.sandbox.write("remote/main.lua", version(word));
        assert_plays(&mut studio, word);
    }
}

#[test]
fn editors_own_files_and_saves_that_change_nothing_are_passed_over() {
    let mut studio = Studio::on(&version("first"));
    for litter in [".main.lua.swp", "#main.lua#", "main.lua~", ".#main.lua", ".git/index.lua", "notes.txt"] {
        studio.sandbox.write(&format!("game/{litter}"), "not ( Lua");
    }
    studio.step(10);
    studio.sandbox.write("game/main.lua", format!("\u{feff}{}", version("second").replace('\n', "\r\n")));
    assert_plays(&mut studio, "second");
    studio.sandbox.write("game/main.lua", version("second"));
    studio.step(10);
    assert_eq!(studio.count("Reloaded"), 1, "{:#?}", studio.heard);
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_writer_is_waited_for() {
    use std::io::Write;

    let mut studio = Studio::on(&version("first"));
    let mut file = fs::File::create(studio.sandbox.path("game/main.lua")).unwrap();
    for piece in version("slow").as_bytes().chunks(30) {
        std::thread::sleep(std::time::Duration::from_millis(80));
        file.write_all(piece).unwrap();
    }
    drop(file);
    assert_plays(&mut studio, "slow");
    assert_eq!(studio.count("error"), 0, "{:#?}", studio.heard);
}

#[test]
fn a_switch_of_branches_works_in_both_directions() {
    let main = |module: &str| format!("local it = require('{module}')\n{}", version("x").replace("'x'", "it.word()"));
    let module = |word: &str| format!("return {{ word = function() return '{word}' end }}");
    let sandbox = Sandbox::with(&[("game/main.lua", &main("old.a")), ("game/old/a.lua", &module("trunk"))]);
    let git = |sandbox: &Sandbox, commands: &str| {
        for words in commands.split("; ") {
            let mut command = sandbox.command("git");
            command.args("-C game -c user.name=Test -c user.email=test@example.com".split(' ')).args(words.split(' '));
            crate::sandbox::Outcome::of(&mut command).success();
        }
    };
    git(&sandbox, "init -b trunk; add .; commit -m first; checkout -b side; rm -r old");
    sandbox.write("game/main.lua", main("new.deep.b"));
    sandbox.write("game/new/deep/b.lua", module("side"));
    git(&sandbox, "add .; commit -m second");

    let mut studio = Studio::start(sandbox, "game", &[]);
    studio.step(2);
    for branch in ["trunk", "side"] {
        git(&studio.sandbox, &format!("checkout {branch}"));
        assert_plays(&mut studio, branch);
    }
    studio.change("new/deep/b.lua", "side", "edited");
    assert_plays(&mut studio, "edited");
}

#[cfg(unix)]
#[test]
fn the_whole_folder_may_be_replaced() {
    let mut studio = Studio::on(&version("first"));
    studio.sandbox.write("built/main.lua", version("built"));
    fs::remove_dir_all(studio.sandbox.path("game")).unwrap();
    studio.expect("Not reloaded");
    rename(&studio, "built", "game");
    assert_plays(&mut studio, "built");
    studio.change("main.lua", "built", "edited");
    assert_plays(&mut studio, "edited");
}

#[test]
fn a_cart_of_one_file_reloads() {
    let path = "meus jogos/ação.lua";
    let mut studio = Studio::start(Sandbox::with(&[(path, &version("first"))]), path, &[]);
    studio.step(1);
    studio.sandbox.write("new", version("renamed"));
    rename(&studio, "new", path);
    assert_plays(&mut studio, "renamed");
    studio.sandbox.write(path, version("written"));
    assert_plays(&mut studio, "written");
    assert_eq!(studio.count("Reloaded ação.lua: update."), 2);
}
