//! New definitions under a running world.

use crate::arena::{Arena, library};

fn mid_swing() -> (Arena, prometeu_pcam::ActorId) {
    let (mut arena, left, _) =
        Arena::duel("SWING: {wrap: terminate, windows: [{property: IMPACT, phases: 2-20, BOX}]}");
    arena.perform(left, "SWING");
    assert_eq!(arena.contacts(7).len(), 1);
    (arena, left)
}

#[test]
fn a_swap_keeps_the_phase_and_who_was_hit() {
    let (mut arena, left) = mid_swing();
    arena.world.swap_library(library(
        "AAA: {wrap: loop}
SWING: {wrap: terminate, ticks: 48, windows: [{property: VOID, phases: 7}, {property: IMPACT, phases: 1-22, BOX}]}",
    ));
    assert_eq!(arena.poses(left, 2), ["SWING 6", "SWING 7"]);
    assert_eq!(arena.story(20), ["left VOID"]);
}

#[test]
fn a_new_window_applies_at_once() {
    let (mut arena, _) = mid_swing();
    arena.world.swap_library(library(
        "SWING: {wrap: terminate, windows: [{property: IMPACT, phases: 2-20, BOX}, {property: IMPACT, phases: 5-9, damage: 3, BOX}]}",
    ));
    assert_eq!(arena.contacts(1)[0].damage, 3);
}

#[test]
fn an_actor_whose_action_is_deleted_goes_idle() {
    let (mut arena, left) = mid_swing();
    arena.world.force(left, arena.id("SWING"), None);
    arena.perform(left, "SWING");
    arena.actor(left).idle = Some(arena.id("SWING"));
    arena.world.swap_library(library("OTHER: {wrap: loop}"));
    assert_eq!(arena.events(3), []);
    assert_eq!(arena.pose(left), "-");
}
