//! An attacker shrugs off a blow from behind and lands its own: `cargo run -p prometeu-pcam --example armoured_trade`.

use prometeu_pcam::{Actor, ActorId, Event, Rect, World, yaml};

const NAMES: [&str; 3] = ["attacker", "defender", "third"];

fn main() {
    let library = yaml::load([("reference.yaml", include_str!("reference.yaml"))]).expect("the file is valid");
    let [heavy, dodge] = ["HEAVY_ARMOR_ATK", "DODGE_ROLL"].map(|name| library.find(name).expect("the file has it"));
    let mut world = World::new(library.clone());
    let [attacker, defender, third] = [0, 46, -28]
        .map(|x| world.spawn(Actor::at(x, 0).with_hurtbox(Rect::new(-8, -40, 16, 40))).expect("the world has room"));
    let name = |id: ActorId| NAMES[id.slot()];

    for tick in 0..20 {
        match tick {
            0 => world.perform(attacker, heavy),
            1 => world.perform(third, heavy),
            6 => world.perform(defender, dodge),
            // Moving is the game's business. This step brings the defender into reach.
            11 => world.actor_mut(attacker).expect("it was not removed").x += 4,
            _ => {}
        }
        for contact in world.step().iter().filter_map(Event::contact) {
            println!("tick {tick}: {}", contact.explain(&library, name(contact.attacker), name(contact.defender)));
        }
        if let Some(actor) = world.actor(attacker).filter(|actor| actor.stall_left() > 0) {
            println!("tick {tick}: attacker is held for {} more", actor.stall_left());
        }
    }
}
