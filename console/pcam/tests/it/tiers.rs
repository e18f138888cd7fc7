//! Who touches whom, and what comes of it.

use prometeu_pcam::{Outcome::*, *};

use crate::arena::{Arena, BODY};

const MOVES: &str = "
JAB: {wrap: terminate, windows: [{property: IMPACT, phases: 2-4, damage: 10, reaction: STUN, BOX}]}
HEAVY: {wrap: terminate, windows: [{property: IMPACT, phases: 2-4, damage: 25, reaction: DOWN, BOX}]}
STUN: {wrap: terminate}
DOWN: {wrap: clamp}
BLOCK: {wrap: terminate}
";

/// The left actor performs `attack` and the right one a looping action with these windows.
fn against(windows: &str, attack: &str, more: &str) -> (Arena, ActorId, ActorId) {
    let (mut arena, left, right) = Arena::duel(&format!("{MOVES}{more}\nSTANCE: {{wrap: loop, windows: [{windows}]}}"));
    arena.perform(left, attack);
    arena.perform(right, "STANCE");
    (arena, left, right)
}

fn attack(fields: &str) -> String {
    format!("ATTACK: {{wrap: terminate, windows: [{{property: IMPACT, phases: 2-4, {fields}, BOX}}]}}")
}

#[test]
fn the_highest_tier_decides() {
    let windows = ["MITIGATE", "COUNTER", "VOID"].map(|property| format!("{{property: {property}, phases: 0-23}}"));
    for (count, outcome) in [Impact, Mitigate, Counter, Void].into_iter().enumerate() {
        let (mut arena, ..) = against(&windows[..count].join(", "), "JAB", "");
        assert_eq!(arena.contacts(24).iter().map(|contact| contact.outcome).collect::<Vec<_>>(), [outcome]);
    }
}

#[test]
fn a_whiff_is_reported_once_and_the_attack_can_still_land() {
    let (mut arena, ..) = against("{property: VOID, phases: 0-3}", "JAB", "");
    let contacts = arena.contacts(24);
    assert_eq!(contacts.iter().map(|c| (c.outcome, c.attack.phase)).collect::<Vec<_>>(), [(Void, 2), (Impact, 4)]);
}

#[test]
fn a_counter_punishes_the_attacker_and_may_follow_up() {
    let parry =
        "{property: COUNTER, phases: 0-5, damage: 7, punish: STUN, follow_up: JAB, stall: 2, attacker_stall: 5}";
    let (mut arena, left, right) = against(parry, "HEAVY", "");
    let [contact] = arena.contacts(3)[..] else { panic!() };
    assert_eq!((contact.damage, contact.victim()), (7, left));
    assert_eq!([arena.pose(left), arena.pose(right)], ["STUN 0", "JAB 0"]);
    assert_eq!([left, right].map(|id| arena.actor(id).stall_left()), [5, 2]);
}

#[test]
fn tags_filter_before_the_tiers_apply() {
    let guard = "{property: MITIGATE, phases: 0-23, except: [low, throw], reaction: BLOCK}, \
                 {property: VOID, phases: 0-23, against: projectile}";
    for (tags, outcome) in [("[]", Mitigate), ("LOW", Impact), ("[high, throw]", Impact), ("[low, projectile]", Void)] {
        let (mut arena, ..) = against(guard, "ATTACK", &attack(&format!("tags: {tags}")));
        assert_eq!(arena.outcomes(24), [(outcome, 0)], "{tags}");
    }
}

#[test]
fn a_guard_can_be_open_from_behind() {
    let (mut arena, _, right) = against("{property: MITIGATE, phases: 0-23, except: behind}", "JAB", "");
    arena.actor(right).facing = Facing::Right;
    let why = "p0's JAB at phase 2 hit for 10: p1 was in STANCE at phase 2; its MITIGATE 0–23 does not stop \"behind\"";
    assert!(arena.story(3).contains(&why.into()));
}

#[test]
fn a_block_has_chip_stun_and_stalls_where_armour_has_none() {
    let hit =
        attack("damage: 25, chip: 3, block_stun: 6, stall_on_block: 2, defender_stall_on_block: 3, stall_on_hit: 9");
    let (mut arena, left, right) = against("{property: MITIGATE, phases: 0-23, reaction: BLOCK}", "ATTACK", &hit);
    assert_eq!(arena.outcomes(3), [(Mitigate, 3)]);
    assert_eq!(arena.actor(left).stall_left(), 2);
    let poses = ["BLOCK 0", "BLOCK 0", "BLOCK 0", "BLOCK 4", "BLOCK 8", "BLOCK 12", "BLOCK 16", "BLOCK 20", "-"];
    assert_eq!(arena.poses(right, 9), poses);

    let (mut arena, left, right) = against("{property: MITIGATE, phases: 0-23, reduce: 90}", "ATTACK", &hit);
    assert_eq!(arena.outcomes(3), [(Mitigate, 2)]);
    assert_eq!((arena.actor(left).stall_left(), arena.pose(right)), (0, "STANCE 2".into()));
}

/// The right actor, in armour for one hit, is attacked by two team-mates at once.
fn ganged_up(first: &str, second: &str) -> (Vec<(Outcome, u32)>, String) {
    let (mut arena, left, right) = against("{property: MITIGATE, phases: 0-23, hits: 1}", first, "");
    let other = arena.spawn(0, Facing::Right);
    arena.perform(other, second);
    (arena.actor(left).team, arena.actor(other).team) = (Some(1), Some(1));
    (arena.outcomes(3), arena.pose(right))
}

#[test]
fn limited_armour_takes_the_heaviest_hit_and_exact_ties_as_one() {
    assert_eq!(ganged_up("JAB", "HEAVY"), (vec![(Mitigate, 0), (Impact, 10)], "STUN 0".into()));
    assert_eq!(ganged_up("HEAVY", "JAB"), ganged_up("JAB", "HEAVY"));
    assert_eq!(ganged_up("JAB", "JAB"), (vec![(Mitigate, 0), (Mitigate, 0)], "STANCE 2".into()));
}

#[test]
fn armour_is_renewed_each_cycle() {
    let (mut arena, left, _) = against("{property: MITIGATE, phases: 0-23, hits: 1}", "JAB", "");
    assert_eq!(arena.outcomes(24), [(Mitigate, 0)]);
    arena.perform(left, "JAB");
    assert_eq!(arena.outcomes(5), [(Mitigate, 0)]);
    arena.world.force(left, arena.id("JAB"), None);
    let why = "p0's JAB at phase 2 hit for 10: p1 was in STANCE at phase 6; its MITIGATE 0–23 had no hits left";
    assert!(arena.story(2).contains(&why.into()));
}

#[test]
fn two_attacks_trade() {
    let (mut arena, left, right) = Arena::duel(MOVES);
    arena.perform(left, "JAB");
    arena.perform(right, "HEAVY");
    assert_eq!(arena.outcomes(3), [(Impact, 25), (Impact, 10)]);
    assert_eq!([arena.pose(left), arena.pose(right)], ["DOWN 0", "STUN 0"]);
}

#[test]
fn an_action_can_swap_the_reaction_and_a_throw_follows_up() {
    for (instead, left_to_go) in [("BLOCK", Some(9)), ("DOWN", None)] {
        let crouch = format!("\nCROUCH: {{wrap: loop, reactions: {{STUN: {instead}}}}}");
        let (mut arena, left, right) =
            against("", "ATTACK", &(attack("reaction: STUN, hit_stun: 9, follow_up: HEAVY") + &crouch));
        arena.perform(right, "CROUCH");
        arena.events(3);
        assert_eq!([arena.pose(left), arena.pose(right)], ["HEAVY 0".into(), format!("{instead} 0")]);
        assert_eq!(arena.world.actor(right).unwrap().ticks_left(arena.world.library()), left_to_go);
    }
}

#[test]
fn several_boxes_and_a_group_of_windows_land_once_as_the_heaviest() {
    let sweep = "SWEEP: {wrap: terminate, windows: [
        {property: IMPACT, phases: 2-9, damage: 5, group: blade, boxes: [[8, -32, 28, 14], [8, -12, 28, 8]]},
        {property: IMPACT, phases: 2-3, damage: 9, group: blade, BOX},
        {property: IMPACT, phases: 8, damage: 1, BOX}]}";
    assert_eq!(against("", "SWEEP", sweep).0.outcomes(24), [(Impact, 9), (Impact, 1)]);
}

#[test]
fn a_looping_attack_lands_each_cycle_unless_it_is_once() {
    for (once, hits) in [(false, 3), (true, 1)] {
        let ball = format!("BALL: {{wrap: loop, windows: [{{property: IMPACT, phases: 0-23, once: {once}, BOX}}]}}");
        assert_eq!(against("", "BALL", &ball).0.contacts(72).len(), hits);
    }
}

#[test]
fn hurtbox_windows_replace_or_add_to_the_actors_own() {
    let cases = [("box: [-8, -10, 16, 10]", 30, 0), ("boxes: []", 30, 0), ("box: [0, -30, 40, 4]", 70, 1)];
    for (fields, x, hits) in cases.into_iter().chain([("box: [-8, -10, 16, 10], extra: true", 30, 1)]) {
        let (mut arena, _, right) = against(&format!("{{property: HURTBOX, phases: 0-23, {fields}}}"), "JAB", "");
        arena.actor(right).x = x;
        assert_eq!(arena.contacts(24).len(), hits, "{fields}");
    }
}

#[test]
fn an_attack_points_the_way_its_actor_faces() {
    let ways = [(Facing::Right, 20, 0), (Facing::Left, -20, 0), (Facing::Up, 0, -20), (Facing::Down, 0, 20)];
    for (facing, x, y) in ways {
        assert_eq!(BODY.place(3, 7, facing).relative_to(3, 7, facing), Some(BODY));
        let mut arena =
            Arena::new("STAB: {wrap: terminate, windows: [{property: IMPACT, phases: 0, box: [4, -2, 20, 4]}]}");
        for (_, x, y) in ways {
            arena.world.spawn(Actor::at(x, y).with_hurtbox(Rect::new(-2, -2, 4, 4)));
        }
        let hero = arena.spawn(0, facing);
        arena.perform(hero, "STAB");
        assert_eq!(arena.contacts(1).iter().map(|contact| contact.point).collect::<Vec<_>>(), [(x, y)]);
    }
}

#[test]
fn a_removed_actor_is_gone_and_its_successor_is_a_stranger() {
    let (mut arena, _, right) = against("", "JAB", "");
    assert_eq!(arena.contacts(3).len(), 1);
    arena.world.remove(right);
    let successor = arena.spawn(30, Facing::Left);
    arena.perform(right, "JAB");
    assert!(arena.world.actor(right).is_none() && arena.actor(successor).request().is_none());
    assert_eq!(arena.contacts(1)[0].defender, successor);
    assert_eq!(arena.world.query(Bounds { left: 37, top: -1, right: 99, bottom: 9 }).collect::<Vec<_>>(), [successor]);
}

#[test]
fn a_pile_up_is_refused_at_the_limit_on_work() {
    let mut arena = Arena::new("AURA: {wrap: loop, windows: [{property: IMPACT, phases: 0, box: [-9, -9, 18, 18]}]}");
    for _ in 0..20_000 {
        let actor = arena.spawn(0, Facing::Right);
        arena.perform(actor, "AURA");
    }
    assert_eq!(arena.world.step_within(10_000_000), Err(Crowded));
}
