//! `prometeu check`.

use super::REFERENCE;
use crate::sandbox::{Outcome, Sandbox};

fn check(main: &str) -> Outcome {
    let files = [
        ("cart/main.lua", main),
        ("cart/actions/a.yaml", REFERENCE),
        ("cart/art/hero.png", ""),
        ("cart/lib/util.lua", "function shared() end"),
    ];
    Sandbox::with(&files).run(&["check", "cart"])
}

#[test]
fn the_bundled_carts_are_clean() {
    for cart in ["example", "duel"] {
        let summary = Sandbox::default().run(&["check", cart]).success();
        assert!(summary.ends_with("0 errors, 0 warnings\n"), "{summary}");
    }
}

#[test]
fn it_lists_the_errors_of_code_manifest_and_actions_together_and_runs_nothing() {
    let outcome = Sandbox::with(&[
        ("cart/cart.toml", "title = 'x'\ncap = 'lit'"),
        ("cart/main.lua", "print('ran')"),
        ("cart/unused.lua", "local x = 1\nx += 1"),
        ("cart/actions/a.yaml", "A: {}\nB: {wrap: loop, ticks: 1.5}"),
    ])
    .run(&["check", "cart"]);
    assert_eq!(outcome.stdout, "checked 2 Lua files: 4 errors, 0 warnings\n");
    let errors = outcome.failure();
    let places: Vec<_> = errors.lines().filter_map(|line| line.strip_prefix("error: ")?.split(' ').next()).collect();
    assert_eq!(places, ["actions/a.yaml:1:", "actions/a.yaml:2:", "cart.toml:2:", "unused.lua:2:"]);
}

#[test]
fn a_misspelt_name_or_a_missing_file_is_an_error_with_a_suggestion() {
    for (code, meant) in [
        ("function draw() gfx.rectt(0, 0, 1, 1, 0) end", "rect"),
        ("local g = gfx return function() return function() g.sprit() end end", "sprite"),
        ("x = {gfx.colours.red}", "colors"),
        ("gxf.clear()", "gfx"),
        ("if x then pirnt(1) end", "print"),
        ("x = math.flor(1) + 1", "floor"),
        ("gfx.sheet('art/heor.png', 16, 16)", "art/hero.png"),
        ("local load = audio.sound load 'art/hero.pn'", "art/hero.png"),
        ("require('lib.utils')", "lib/util.lua"),
        ("pcam.action('DODGE')", ""),
    ] {
        let error = check(&format!("-- A cart.\n{code}")).failure();
        assert!(error.starts_with("error: main.lua:2: ") && error.contains(meant), "{code}: {error}");
    }
}

#[test]
fn what_only_looks_wrong_is_a_warning() {
    for (code, meant) in
        [("x = gfx.colors.redd", "red"), ("x = 1 x:perform('DODGE_ROL')", "DODGE_ROLL"), ("sharde()", "shared")]
    {
        let outcome = check(code);
        assert!(outcome.stderr.starts_with("warning: main.lua:1: ") && outcome.stderr.contains(meant), "{outcome:?}");
        outcome.success();
    }
}

#[test]
fn what_the_cart_defines_itself_is_left_alone() {
    let outcome = check(
        "function math.clamp() end math.clamp() shared() require('lib.util') gfx.sheet('ART/Hero.png')
         _G.score = {} score.add() local unpack = unpack or table.unpack
         do local gfx = {} gfx.anything() end do local _ENV = {} anything() end
         local sound = audio sound = {} sound.anything()
         package.preload.extra = print require('extra') pcall(require, 'optional') gfx.sheet('art/' .. unpack{})",
    );
    assert_eq!(
        (outcome.stderr.as_str(), outcome.stdout.as_str()),
        ("", "checked 2 Lua files and 2 actions: 0 errors, 0 warnings\n")
    );
}
