//! Phases, stages, wraps and frame data.

use prometeu_pcam::*;

use crate::arena::{Arena, REFERENCE, library};

fn solo(text: &str) -> (Arena, ActorId) {
    let (mut arena, left, _) = Arena::duel(text);
    arena.perform(left, "A");
    (arena, left)
}

#[test]
fn with_an_even_spread_phase_p_starts_at_the_ceiling_of_p_ticks_over_24() {
    for ticks in 1..=100usize {
        let (mut arena, actor) = solo(&format!("A: {{wrap: terminate, ticks: {ticks}}}"));
        let phase = |tick| (0..24).rfind(|phase| (phase * ticks).div_ceil(24) <= tick).unwrap();
        let expected: Vec<_> = (0..ticks).map(|tick| format!("A {}", phase(tick))).chain(["-".into()]).collect();
        assert_eq!(arena.poses(actor, ticks + 1), expected);
    }
}

#[test]
fn phases_can_have_their_own_lengths() {
    let (mut arena, actor) = solo(&format!("A: {{wrap: terminate, ticks: [0, 2, 0, 1{}]}}", ", 0".repeat(20)));
    assert_eq!(arena.poses(actor, 4), ["A 1", "A 1", "A 3", "-"]);
}

#[test]
fn each_wrap_does_what_it_says() {
    for (wrap, after) in [
        ("terminate", ["-", "-", "-"]),
        ("loop", ["A 0", "A 12", "A 0"]),
        ("clamp", ["A 23", "A 23", "A 23"]),
        ("{nest: B}", ["B 0", "B 12", "-"]),
    ] {
        let (mut arena, actor) = solo(&format!("A: {{wrap: {wrap}, ticks: 2}}\nB: {{wrap: terminate, ticks: 2}}"));
        assert_eq!(arena.poses(actor, 5)[2..], after);
    }
}

#[test]
fn a_parents_windows_stay_in_force_and_every_level_ends_with_the_child() {
    let (mut arena, actor) = solo(
        "A: {wrap: {nest: B}, ticks: 1, windows: [{property: VOID, phases: 20-23}]}
B: {wrap: {nest: C}, ticks: 1}
C: {wrap: terminate, ticks: 2, windows: [{property: MARKER, name: step, phases: 12}]}",
    );
    assert_eq!(arena.story(3), ["started A", "entered VOID", "started B", "started C"]);
    let (library, state) = (arena.world.library(), arena.world.actor(actor).unwrap());
    assert_eq!(state.windows(library).map(|(_, window)| window.property()).collect::<Vec<_>>(), [Property::Void]);
    assert_eq!((state.root(), state.ticks_left(library)), (Some(arena.id("A")), Some(2)));
    assert_eq!(arena.story(2), ["entered step", "left step", "finished C", "finished B", "left VOID", "finished A"]);
}

#[test]
fn a_parent_connects_once_while_its_child_loops() {
    let (mut arena, _) =
        solo("A: {wrap: {nest: B}, windows: [{property: IMPACT, phases: 23, BOX}]}\nB: {wrap: loop, ticks: 3}");
    assert_eq!(arena.contacts(99).len(), 1);
}

#[test]
fn active_spans_the_impacts_or_else_all_windows_or_else_everything() {
    let active =
        |fields: &str| library(&format!("A: {{wrap: loop, {fields}}}")).iter().next().unwrap().1.active_phases();
    let guards = "{property: VOID, phases: 1-2}, {property: COUNTER, phases: 20}";
    assert_eq!(active(""), Phases::ALL);
    assert_eq!(active(&format!("windows: [{guards}]")).to_string(), "1–20");
    assert_eq!(active(&format!("windows: [{guards}, {{property: IMPACT, phases: 7, BOX}}]")).to_string(), "7");
    assert_eq!(active(&format!("windows: [{guards}], stages: {{active: 3-5, recovery: 6-23}}")).to_string(), "3–5");

    let library = library(REFERENCE);
    let heavy = &library[library.find("HEAVY_ARMOR_ATK").unwrap()];
    assert_eq!(
        [9, 10, 13, 14].map(|phase| heavy.stage(phase).name()),
        ["ANTICIPATION", "ACTIVE", "ACTIVE", "RECOVERY"]
    );
}

#[test]
fn the_first_phase_of_a_forced_action_is_judged() {
    let (mut arena, left, _) = Arena::duel("A: {wrap: terminate, windows: [{property: IMPACT, phases: 0, BOX}]}");
    arena.world.force(left, arena.id("A"), None);
    assert_eq!(arena.contacts(24).len(), 1);
}

#[test]
fn free_fields_come_from_the_last_window_in_force_and_else_the_action() {
    let (mut arena, actor) = solo(
        "A: {wrap: loop, ticks: 4, data: {vx: 1}, windows: [
            {property: MARKER, name: a, phases: 6-12, data: {vx: 2}}, {property: VOID, phases: 12, data: {vx: fast}}]}",
    );
    for (value, wait) in [
        (Value::Integer(1), Some(2)),
        (Value::Integer(2), Some(1)),
        (Value::Text("fast".into()), Some(0)),
        (Value::Integer(1), None),
    ] {
        arena.events(1);
        let (library, state) = (arena.world.library(), arena.world.actor(actor).unwrap());
        assert_eq!(state.value(library, "vx"), Some(&value));
        assert_eq!(state.ticks_until(library, |window| window.property() == Property::Void), wait);
    }
}

#[test]
fn frame_data_is_what_a_fight_shows() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let [ticks, hit, block] = [(); 3].map(|()| random.u32(1..60));
        let [first, a, b, c, d] = [(); 5].map(|()| random.u32(0..20));
        let text = format!(
            "A: {{wrap: terminate, ticks: {ticks}, stall_on_hit: {a}, defender_stall_on_hit: {b}, stall_on_block: {c},
                defender_stall_on_block: {d}, windows: [{{property: IMPACT, phases: {first}-{}, reaction: STUN,
                hit_stun: {hit}, block_stun: {block}, BOX}}]}}
STUN: {{wrap: terminate}}
GUARD: {{wrap: loop, windows: [{{property: MITIGATE, phases: 0-23, reaction: STUN}}]}}",
            first + 3
        );
        for guards in [false, true] {
            let (mut arena, left, right) = Arena::duel(&text);
            let data = arena.world.library().frame_data(arena.id("A"));
            arena.perform(left, "A");
            if guards {
                arena.perform(right, "GUARD");
            }
            assert_eq!(arena.contacts(data.startup as usize), []);
            assert_eq!(arena.contacts(1).len(), 1);
            let mut waits = [0, 0];
            for _ in 0..99 {
                waits[0] += i32::from(!arena.world.can(left, arena.id("A")));
                waits[1] += i32::from(!arena.world.can(right, arena.id("A")));
                arena.events(1);
            }
            assert_eq!(if guards { data.on_block } else { data.on_hit }, Some(waits[1] - waits[0]), "{text}");
        }
    }
    let library = library(REFERENCE);
    let data = library.frame_data(library.find("HEAVY_ARMOR_ATK").unwrap());
    assert_eq!((data.startup, data.active, data.recovery), (10, 4, Some(10)));
}
