//! How long a step and a snapshot take as a brawl grows. Everyone attacks or dodges without a pause.

use std::{hint::black_box, time::Instant};

use prometeu_pcam::{Actor, Event, Facing, Rect, World, yaml};

const STEPS: usize = 240;

/// The least time that one of `count` runs of `work` takes, in nanoseconds, over several tries.
fn best(count: usize, mut work: impl FnMut()) -> f64 {
    let tries = (0..15).map(|_| {
        let start = Instant::now();
        (0..count).for_each(|_| work());
        start.elapsed().as_nanos() as f64 / count as f64
    });
    tries.fold(f64::INFINITY, f64::min)
}

fn main() {
    let library = yaml::load([("reference.yaml", include_str!("../examples/reference.yaml"))]).unwrap();
    let actions: Vec<_> = library.iter().map(|(id, _)| id).collect();
    println!("| Actors | Step | For each actor | Contacts a step | Snapshot |\n|---|---|---|---|---|");
    for count in [2, 200, 2_000, 20_000] {
        let mut random = fastrand::Rng::with_seed(7);
        let mut world = World::new(library.clone());
        // Pairs face each other within reach, scattered at the same density whatever their number.
        let side = (count as f64).sqrt() as i32 * 60;
        for _ in 0..count / 2 {
            let (x, y) = (random.i32(0..side), random.i32(0..side));
            for (x, facing) in [(x, Facing::Right), (x + 30, Facing::Left)] {
                let mut actor = Actor::at(x, y).with_hurtbox(Rect::new(-8, -40, 16, 40));
                actor.facing = facing;
                world.spawn(actor);
            }
        }
        let ids: Vec<_> = world.actors().map(|(id, _)| id).collect();
        let (mut contacts, mut steps) = (0, 0);
        let step = best(STEPS * (200 / count).max(1) / (count / 2_000).max(1), || {
            for &id in &ids {
                if world.actor(id).is_some_and(Actor::is_free) && random.u8(..) < 64 {
                    world.perform(id, actions[random.usize(..actions.len())]);
                }
            }
            contacts += world.step().iter().filter_map(Event::contact).count();
            steps += 1;
        });
        let snapshot = best(20, || drop(black_box(world.clone())));
        let (each, contacts) = (step / count as f64, contacts as f64 / f64::from(steps));
        println!("| {count} | {:.2} µs | {each:.0} ns | {contacts:.2} | {:.2} µs |", step / 1e3, snapshot / 1e3);
    }
}
