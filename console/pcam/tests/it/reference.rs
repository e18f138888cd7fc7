//! The model's reference example, to the tick.

use prometeu_pcam::*;

use crate::arena::{Arena, REFERENCE};

/// Runs to the step that puts the attacker at phase 11, on which it first comes into reach of the defender.
fn play(dodge_on: usize, with_third: bool) -> (Arena, [ActorId; 3], Vec<Contact>) {
    let mut arena = Arena::new(REFERENCE);
    let cast @ [attacker, defender, third] =
        [(0, Facing::Right), (46, Facing::Left), (-28, Facing::Right)].map(|(x, facing)| arena.spawn(x, facing));
    arena.perform(attacker, "HEAVY_ARMOR_ATK");
    for step in 0..=11 {
        if step == 1 && with_third {
            arena.perform(third, "HEAVY_ARMOR_ATK");
        }
        if step == dodge_on {
            arena.perform(defender, "DODGE_ROLL");
        }
        if step < 11 {
            assert_eq!(arena.contacts(1), []);
        }
    }
    arena.actor(attacker).x += 4;
    let contacts = arena.contacts(1);
    (arena, cast, contacts)
}

fn summary(contact: &Contact) -> (Outcome, u32, u8, u8) {
    (contact.outcome, contact.damage, contact.attack.phase, contact.defence.unwrap().phase)
}

#[test]
fn a_dodge_at_phase_9_makes_an_attack_at_phase_11_whiff() {
    let (mut arena, [attacker, defender, _], contacts) = play(2, false);
    assert_eq!(contacts.iter().map(summary).collect::<Vec<_>>(), [(Outcome::Void, 0, 11, 9)]);
    assert_eq!(arena.contacts(12), []);
    assert_eq!([arena.pose(attacker), arena.pose(defender)], ["HEAVY_ARMOR_ATK 23", "DODGE_ROLL 21"]);
}

#[test]
fn the_attacker_absorbs_a_third_actors_hit_and_lands_its_own() {
    let (arena, [attacker, defender, third], contacts) = play(6, true);
    assert_eq!(
        contacts.iter().map(summary).collect::<Vec<_>>(),
        [(Outcome::Mitigate, 0, 10, 11), (Outcome::Impact, 30, 11, 5)]
    );
    assert_eq!([attacker, defender, third].map(|id| arena.pose(id)), ["HEAVY_ARMOR_ATK 11", "-", "HEAVY_ARMOR_ATK 10"]);
    let library = arena.world.library();
    assert_eq!(
        contacts[0].explain(library, "third", "attacker"),
        "third's HEAVY_ARMOR_ATK at phase 10 was absorbed: attacker was in MITIGATE 6–13"
    );
    assert_eq!(
        contacts[1].explain(library, "attacker", "defender"),
        "attacker's HEAVY_ARMOR_ATK at phase 11 hit for 30: defender was in DODGE_ROLL at phase 5, before VOID 7–12"
    );
}

#[test]
fn after_landing_the_attacker_stays_at_11_for_4_steps_while_the_world_goes_on() {
    let (mut arena, [attacker, _, third], _) = play(6, true);
    for (own, thirds) in [(11, 11), (11, 12), (11, 13), (11, 14), (12, 15)] {
        assert_eq!(arena.contacts(1), []);
        assert_eq!([attacker, third].map(|id| arena.actor(id).pose().unwrap().phase), [own, thirds]);
    }
}

#[test]
fn a_pose_travels_in_three_bytes() {
    let (mut arena, [attacker, defender, _], _) = play(6, true);
    let poses = [attacker, defender].map(|id| arena.actor(id).pose());
    let library = arena.world.library();
    assert_eq!(poses.map(Pose::to_bytes), [[1, 0, 11], [255, 255, 0]]);
    assert_eq!(poses.map(|pose| Pose::from_bytes(Pose::to_bytes(pose), library)), poses.map(Some));
    assert_eq!([[2, 0, 0], [0, 0, 24]].map(|bytes| Pose::from_bytes(bytes, library)), [None, None]);
}
