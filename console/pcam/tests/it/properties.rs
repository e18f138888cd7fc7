//! Claims that hold for any actions and any play, tried on seeded random ones.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use prometeu_pcam::*;

use crate::arena::{Arena, BODY, library};

const ACTIONS: usize = 6;

fn ticks(random: &mut Rng) -> String {
    let lengths: Vec<u8> = (0..24).map(|_| random.u8(0..3) * random.u8(0..2)).collect();
    if random.bool() && lengths.iter().any(|&length| length > 0) {
        format!("{lengths:?}")
    } else {
        random.u8(1..40).to_string()
    }
}

fn phases(random: &mut Rng) -> String {
    let first = random.u8(0..24);
    format!("{first}-{}", random.u8(first..24))
}

fn window(random: &mut Rng) -> String {
    let link = |random: &mut Rng, key: &str| match random.bool() {
        true => format!("{key}: A{}, ", random.usize(..ACTIONS)),
        false => String::new(),
    };
    let filter = ["", "", "against: low,", "except: low,", "except: behind,"][random.usize(..5)];
    let (damage, stall) = (random.u8(1..3) * 10, random.u8(0..4));
    let rect = format!("box: [{}, -30, {}, 20]", random.i8(-20..20), random.u8(5..50));
    let rest = match random.u8(..9) {
        0 => format!("VOID, {filter}"),
        1 => format!("COUNTER, {filter} damage: {damage}, {}{}", link(random, "punish"), link(random, "follow_up")),
        2 | 3 => format!(
            "MITIGATE, {filter} hits: {}, reduce: 50, stall: {stall}, {}",
            random.u8(1..3),
            link(random, "reaction")
        ),
        4 => format!("HURTBOX, {rect}, extra: {},", random.bool()),
        _ => format!(
            "IMPACT, {rect}, damage: {damage}, tags: {}, once: {}, stall_on_hit: {stall}, block_stun: 5, {} {}{}",
            ["low", "high"][random.usize(..2)],
            random.u8(..5) == 0,
            ["", "group: g,"][random.usize(..2)],
            link(random, "reaction"),
            link(random, "follow_up"),
        ),
    };
    format!("{{property: {rest} phases: {}}}", phases(random))
}

fn random_library(random: &mut Rng) -> Library {
    let action = |index: usize| {
        let nest = if index + 1 < ACTIONS { format!("{{nest: A{}}}", index + 1) } else { "loop".into() };
        let wrap = ["terminate", "terminate", "loop", "clamp", &nest][random.usize(..5)];
        let windows: Vec<_> = (0..random.usize(..5)).map(|_| window(random)).collect();
        let cancel =
            format!("{{phases: {}, into: any, on: {}}}", phases(random), ["[]", "hit", "whiff"][random.usize(..3)]);
        format!(
            "A{index}: {{wrap: {wrap}, ticks: {}, windows: [{}], cancels: {cancel}}}\n",
            ticks(random),
            windows.join(", ")
        )
    };
    library(&(0..ACTIONS).map(action).collect::<String>())
}

/// Players, known by number whatever their place in the world, and the dice that they play by.
#[derive(Clone)]
struct Brawl {
    world: World,
    players: Vec<ActorId>,
    mirror: i32,
    random: Rng,
}

impl Brawl {
    fn new(seed: u64, order: &[usize], mirror: i32) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut world = World::new(random_library(&mut random));
        let mut players = vec![ActorId::default(); order.len()];
        for &player in order {
            players[player] = world.spawn(Actor::at(0, 0).with_hurtbox(BODY)).unwrap();
            world.actor_mut(players[player]).unwrap().team = (player % 3 == 0).then_some(1);
        }
        Self { world, players, mirror, random }
    }

    fn step(&mut self) -> Vec<Event> {
        let (world, random) = (&mut self.world, &mut self.random);
        let reach = self.players.len() as i32 * 8;
        for &id in &self.players {
            let action = world.library().iter().nth(random.usize(..ACTIONS)).unwrap().0;
            match random.u8(..60) {
                0..8 => world.perform(id, action),
                8 => world.force(id, action, random.bool().then(|| random.u16(1..9))),
                9 => world.stall(id, random.u16(..5)),
                10 => drop(world.skip(id, random.u8(..24))),
                11 => world.stop(id),
                12 => world.actor_mut(id).unwrap().idle = random.bool().then_some(action),
                _ => {}
            }
            let actor = world.actor_mut(id).unwrap();
            actor.x = random.i32(-2..2) * random.i32(0..reach).min(reach / 2) * self.mirror;
            actor.facing = if random.bool() == (self.mirror > 0) { Facing::Right } else { Facing::Left };
        }
        world.step().to_vec()
    }

    /// All that a step shows, with players by number.
    fn observe(&mut self) -> (Vec<String>, Vec<String>) {
        let events = self.step();
        let number = |id: ActorId| self.players.iter().position(|&player| player == id).unwrap();
        let mut told: Vec<_> = events
            .iter()
            .filter_map(Event::contact)
            .map(|contact| {
                let point = (contact.point.0 * self.mirror, contact.point.1);
                let nameless =
                    Contact { attacker: ActorId::default(), defender: ActorId::default(), point, ..*contact };
                format!("{} {} {nameless:?}", number(contact.attacker), number(contact.defender))
            })
            .collect();
        told.sort();
        let actors = self.players.iter().map(|&id| self.world.actor(id).unwrap());
        (
            told,
            actors.map(|a| format!("{:?}", (a.pose(), a.tick(), a.stall_left(), a.request(), a.has_hit()))).collect(),
        )
    }
}

#[test]
fn swapping_sides_or_spawn_order_never_changes_a_result() {
    let mut contacts = 0;
    for seed in 0..150 {
        // The larger brawls go through the grid.
        let mut order: Vec<usize> = (0..[2, 5, 40][seed as usize % 3]).collect();
        let mut straight = Brawl::new(seed, &order, 1);
        Rng::with_seed(seed).shuffle(&mut order);
        let mut swapped = Brawl::new(seed, &order, -1);
        for step in 0..100 {
            let seen = straight.observe();
            assert_eq!(seen, swapped.observe(), "seed {seed}, step {step}");
            contacts += seen.0.len();
        }
    }
    assert!(contacts > 10_000, "only {contacts} contacts were tried");
}

#[test]
fn a_restored_world_continues_identically() {
    for seed in 0..100 {
        let mut straight = Brawl::new(seed, &[0, 1, 2, 3], 1);
        let mut restored = straight.clone();
        for _ in 0..100 {
            let snapshot = restored.clone();
            (0..3).for_each(|_| drop(restored.step()));
            restored = snapshot;
            restored.world.swap_library(restored.world.library().clone());
            assert_eq!(straight.step(), restored.step(), "seed {seed}");
        }
    }
}

#[test]
fn nothing_connects_more_often_than_it_is_entered_and_each_entry_has_its_exit() {
    for seed in 0..300 {
        let mut brawl = Brawl::new(seed, &[0, 1, 2, 3], 1);
        let (mut open, mut just_entered) = (BTreeSet::new(), BTreeSet::new());
        // A window is entered once a cycle. Each entry allows one connection with each defender.
        let mut allowed: BTreeMap<(ActorId, WindowId, ActorId), u32> = BTreeMap::new();
        for _ in 0..150 {
            // A reaction's first windows are entered at the end of one step and judged in the next.
            allowed.retain(|&(actor, window, _), _| {
                open.contains(&(actor, window)) || just_entered.contains(&(actor, window))
            });
            just_entered.clear();
            allowed.values_mut().for_each(|count| *count = 1.min(*count));
            for event in brawl.step() {
                match event {
                    Event::Entered(actor, window) => {
                        assert!(open.insert((actor, window)), "seed {seed}");
                        just_entered.insert((actor, window));
                        brawl
                            .players
                            .iter()
                            .for_each(|&other| *allowed.entry((actor, window, other)).or_default() += 1);
                    }
                    Event::Left(actor, window) => assert!(open.remove(&(actor, window)), "seed {seed}"),
                    Event::Contact(contact) if contact.outcome != Outcome::Void => {
                        let count = allowed.entry((contact.attacker, contact.window, contact.defender)).or_default();
                        *count = count.checked_sub(1).unwrap_or_else(|| panic!("seed {seed}: {contact:?} twice"));
                    }
                    _ => {}
                }
            }
            let library = brawl.world.library();
            let in_force = brawl
                .world
                .actors()
                .flat_map(|(id, actor)| actor.windows(library).map(move |(window, _)| (id, window)));
            assert_eq!(open, in_force.collect(), "seed {seed}");
        }
    }
}

#[test]
fn no_window_is_tunnelled_through_at_any_length() {
    let mut random = Rng::with_seed(3);
    let timings = (1..=50).map(|ticks| ticks.to_string()).chain((0..50).map(|_| ticks(&mut random)));
    for timing in timings {
        for wrap in ["terminate", "loop", "clamp", "{nest: B}"] {
            let windows: Vec<_> = (0..24).map(|phase| format!("{{property: IMPACT, phases: {phase}, BOX}}")).collect();
            let text =
                format!("A: {{wrap: {wrap}, ticks: {timing}, windows: [{}]}}\nB: {{wrap: loop}}", windows.join(", "));
            let (mut arena, left, _) = Arena::duel(&text);
            let timing = arena.world.library()[arena.id("A")].timing;
            let cycles = if wrap == "loop" { 0..4 } else { 0..1 };
            let hits = cycles
                .flat_map(|cycle| (0..24).map(move |phase| (cycle * timing.ticks() + timing.start(phase), phase)));
            let mut expected: Vec<_> = hits.filter(|&(tick, _)| tick < 3 * timing.ticks()).collect();
            expected.sort();
            arena.perform(left, "A");
            let seen = (0..3 * timing.ticks())
                .flat_map(|tick| arena.contacts(1).into_iter().map(move |c| (tick, c.attack.phase)));
            assert_eq!(seen.collect::<Vec<_>>(), expected, "{text}");
        }
    }
}

#[test]
fn a_crowd_finds_the_contacts_that_trying_every_pair_would() {
    let mut random = Rng::with_seed(4);
    for spread in [50, 500, 3_000] {
        let mut arena = Arena::new(
            "A: {wrap: loop, windows: [{property: IMPACT, phases: 0, BOX}]}
B: {wrap: loop, windows: [{property: IMPACT, phases: 0, box: [-300, -5, 900, 9]}]}",
        );
        for index in 0..400 {
            let size = if index % 50 == 0 { 700 } else { random.i16(1..40) };
            let actor = Actor::at(random.i32(-spread..spread), random.i32(-spread..spread));
            let id = arena.world.spawn(actor.with_hurtbox(Rect::new(-9, -9, size, random.i16(1..=size)))).unwrap();
            arena.actor(id).facing = [Facing::Right, Facing::Left, Facing::Up, Facing::Down][index % 4];
            arena.perform(id, ["A", "B"][random.usize(..2)]);
        }
        let mut probe = arena.world.clone();
        let pairs: BTreeSet<_> = arena.contacts(1).iter().map(|contact| (contact.attacker, contact.defender)).collect();
        let mut expected = BTreeSet::new();
        for id in probe.actors().map(|(id, _)| id).collect::<Vec<_>>() {
            probe.force(id, probe.actor(id).unwrap().request().unwrap(), None);
            let area = probe.actor(id).unwrap().hitboxes(probe.library()).next().unwrap();
            expected.extend(probe.query(area).filter(|&other| other != id).map(|other| (id, other)));
        }
        assert!(!pairs.is_empty());
        assert_eq!(pairs, expected);
    }
}

#[test]
fn can_foretells_whether_a_request_starts() {
    for seed in 0..100 {
        let mut brawl = Brawl::new(seed, &[0, 1], 1);
        for step in 0..60 {
            brawl.step();
            let (mut world, actor) = (brawl.world.clone(), brawl.players[0]);
            let action = world.library().iter().nth(step % ACTIONS).unwrap().0;
            let foretold = world.can(actor, action);
            world.perform(actor, action);
            world.step();
            assert_eq!(world.actor(actor).unwrap().request().is_none(), foretold, "seed {seed}");
        }
    }
}
