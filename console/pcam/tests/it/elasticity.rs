//! Stalls, skips, cancels, the buffer and the idle action.

use prometeu_pcam::*;

use crate::arena::Arena;

const MOVES: &str = "
JAB:
  wrap: terminate
  windows: [{property: IMPACT, phases: 2-3, reaction: STUN, defender_stall_on_hit: 2, BOX}]
  cancels:
    - {phases: 10-12, into: ROLL}
    - {phases: 4-8, into: SUPER_*, on: [hit, block]}
    - {phases: 4-8, into: STUN, on: whiff}
ROLL: {wrap: terminate}
SUPER_ONE: {wrap: terminate}
STUN: {wrap: terminate, cancels: {phases: 23, into: any}}
GUARD: {wrap: loop, windows: [{property: MITIGATE, phases: 0-23}]}
QUICK: {wrap: loop, ticks: 2, cancels: [{phases: 5, into: ROLL}, {phases: 20, into: JAB}]}
";

/// The left actor at this phase of a jab that reaches nobody.
fn jabbing(phase: usize) -> (Arena, ActorId) {
    let mut arena = Arena::new(MOVES);
    let actor = arena.spawn(0, Facing::Right);
    arena.perform(actor, "JAB");
    arena.events(phase + 1);
    (arena, actor)
}

#[test]
fn stalls_do_not_add_up() {
    let (mut arena, actor) = jabbing(5);
    [1, 3, 2].into_iter().for_each(|ticks| arena.world.stall(actor, ticks));
    assert_eq!(arena.poses(actor, 4), ["JAB 5", "JAB 5", "JAB 5", "JAB 6"]);
}

#[test]
fn an_interruption_clears_a_stall_before_the_hits_own_applies() {
    let (mut arena, left, right) = Arena::duel(MOVES);
    arena.perform(left, "JAB");
    arena.world.stall(right, 50);
    assert_eq!(arena.poses(right, 6)[2..], ["STUN 0", "STUN 0", "STUN 0", "STUN 1"]);
}

#[test]
fn a_skip_goes_only_forward_and_windows_jumped_over_do_not_fire() {
    for (target, hits) in [(4, 0), (3, 1)] {
        let (mut arena, left, _) = Arena::duel(MOVES);
        arena.perform(left, "JAB");
        arena.events(1);
        assert!(arena.world.skip(left, target));
        assert!([target, 1, 24].into_iter().all(|phase| !arena.world.skip(left, phase)));
        assert_eq!(arena.pose(left), format!("JAB {target}"));
        assert_eq!(
            arena.story(24).iter().filter(|line| line.contains("IMPACT") || line.contains(" hit ")).count(),
            hits * 3
        );
    }
}

#[test]
fn a_request_waits_four_ticks_for_its_cancel_window() {
    let (mut arena, actor) = jabbing(5);
    arena.perform(actor, "ROLL");
    assert_eq!(arena.poses(actor, 5)[3..], ["JAB 9", "ROLL 0"]);

    let (mut arena, actor) = jabbing(4);
    arena.perform(actor, "ROLL");
    assert_eq!(arena.story(7), ["JAB at phase 9 had not reached its cancel window, 10–12"]);
}

#[test]
fn a_refusal_says_what_was_in_the_way() {
    for (phase, action, reason) in [
        (12, "ROLL", "JAB at phase 13 was past its cancel window, 10–12"),
        (5, "GUARD", "JAB at phase 6 has no cancel into it"),
        (5, "SUPER_ONE", "JAB at phase 6 cancels into it only on hit or block"),
    ] {
        let (mut arena, actor) = jabbing(phase);
        arena.world.perform_within(actor, arena.id(action), 0);
        assert_eq!(arena.story(1), [reason]);
    }
}

#[test]
fn the_newest_request_wins_and_a_stall_neither_ages_nor_fires_it() {
    let (mut arena, actor) = jabbing(10);
    arena.perform(actor, "GUARD");
    arena.perform(actor, "ROLL");
    arena.world.stall(actor, 9);
    assert_eq!(arena.poses(actor, 10)[8..], ["JAB 10", "ROLL 0"]);
}

#[test]
fn a_cancel_can_need_a_hit_a_block_or_a_whiff() {
    for (x, stance, connects) in [(30, "ROLL", true), (30, "GUARD", true), (99, "ROLL", false)] {
        let (mut arena, left, right) = Arena::duel(MOVES);
        arena.actor(right).x = x;
        arena.perform(left, "JAB");
        arena.perform(right, stance);
        arena.events(5);
        assert_eq!(["SUPER_ONE", "STUN"].map(|name| arena.world.can(left, arena.id(name))), [connects, !connects]);
    }
}

#[test]
fn a_cancel_window_that_is_only_crossed_still_counts() {
    for (name, poses) in [("ROLL", ["ROLL 0", "ROLL 1"]), ("JAB", ["QUICK 12", "JAB 0"])] {
        let (mut arena, left, _) = Arena::duel(MOVES);
        arena.perform(left, "QUICK");
        arena.events(1);
        arena.perform(left, name);
        assert_eq!(arena.poses(left, 2), poses);
    }
}

#[test]
fn an_actor_falls_back_to_its_idle_action_and_is_free_in_it() {
    let (mut arena, actor) = jabbing(22);
    arena.actor(actor).idle = Some(arena.id("GUARD"));
    assert_eq!(arena.poses(actor, 3), ["JAB 23", "GUARD 0", "GUARD 1"]);
    arena.actor(actor).idle = Some(arena.id("QUICK"));
    assert_eq!(arena.poses(actor, 1), ["QUICK 0"]);
    arena.perform(actor, "SUPER_ONE");
    assert_eq!(arena.story(1), ["cancelled QUICK", "started SUPER_ONE"]);
}

#[test]
fn an_actor_is_free_in_its_idle_action_however_it_got_there() {
    for idle_first in [true, false] {
        let (mut arena, actor) = jabbing(2);
        let guard = arena.id("GUARD");
        arena.actor(actor).idle = idle_first.then_some(guard);
        arena.world.force(actor, guard, None);
        arena.actor(actor).idle = Some(guard);
        assert!(arena.actor(actor).is_free());
        arena.events(1);
        arena.actor(actor).idle = None;
        assert_eq!(arena.poses(actor, 1), ["-"]);
    }
}

#[test]
fn force_and_stop_act_at_once_and_are_reported_by_the_next_step() {
    let (mut arena, actor) = jabbing(2);
    arena.world.force(actor, arena.id("STUN"), Some(6));
    assert_eq!(arena.pose(actor), "STUN 0");
    assert_eq!(arena.story(1), ["left IMPACT", "interrupted JAB", "started STUN"]);
    assert_eq!(arena.pose(actor), "STUN 4");
    arena.perform(actor, "ROLL");
    arena.world.stop(actor);
    assert_eq!(arena.story(2), ["stopped STUN"]);
}
