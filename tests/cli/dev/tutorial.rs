//! The edits of docs/tutorial.md, saved into the running game. The manual's tests run its commands.

use super::studio::Studio;
use crate::manual::page::Page;
use crate::sandbox::Sandbox;

#[test]
fn the_tutorials_edits_reach_the_running_game_and_keep_its_state() {
    let sandbox = Sandbox::default();
    sandbox.run(&["new", "brawl", "--template", "fighter"]).success();
    let mut studio = Studio::start(sandbox, "brawl", &[]);
    studio.step(1);
    studio.say("fighters[2].data.health = 77");

    let page = Page::open("docs/tutorial.md");
    for edit in page.examples.iter().filter(|example| example.marked("save as").is_none()) {
        if edit.save(&studio.sandbox).is_some() {
            studio.expect("Reloaded");
        }
    }
    let live = studio.ask("MOVES[1].action, pcam.action('UPPERCUT').ticks, fighters[2].data.health");
    assert_eq!(live, "UPPERCUT 40 77");
}
