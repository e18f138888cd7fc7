//! A world that is driven by the names of actions.

use prometeu_pcam::*;

pub const REFERENCE: &str = include_str!("../../examples/reference.yaml");
pub const BODY: Rect = Rect::new(-8, -40, 16, 40);

/// `BOX` stands for a hitbox that reaches an actor 30 ahead.
pub fn library(text: &str) -> Library {
    let text = text.replace("BOX}", "box: [8, -32, 28, 14]}");
    yaml::load([("test.yaml", text.as_str())]).unwrap_or_else(|errors| panic!("{}\n{text}", errors[0]))
}

pub struct Arena {
    pub world: World,
}

impl Arena {
    pub fn new(text: &str) -> Self {
        Self { world: World::new(library(text)) }
    }

    /// Two actors, face to face and within reach.
    pub fn duel(text: &str) -> (Self, ActorId, ActorId) {
        let mut arena = Self::new(text);
        let (left, right) = (arena.spawn(0, Facing::Right), arena.spawn(30, Facing::Left));
        (arena, left, right)
    }

    pub fn spawn(&mut self, x: i32, facing: Facing) -> ActorId {
        let id = self.world.spawn(Actor::at(x, 0).with_hurtbox(BODY)).unwrap();
        self.actor(id).facing = facing;
        id
    }

    pub fn actor(&mut self, id: ActorId) -> &mut Actor {
        self.world.actor_mut(id).unwrap()
    }

    pub fn id(&self, name: &str) -> ActionId {
        self.world.library().find(name).unwrap()
    }

    pub fn perform(&mut self, actor: ActorId, name: &str) {
        self.world.perform(actor, self.id(name));
    }

    pub fn events(&mut self, steps: usize) -> Vec<Event> {
        (0..steps).flat_map(|_| self.world.step().to_vec()).collect()
    }

    pub fn contacts(&mut self, steps: usize) -> Vec<Contact> {
        self.events(steps).iter().filter_map(Event::contact).copied().collect()
    }

    pub fn outcomes(&mut self, steps: usize) -> Vec<(Outcome, u32)> {
        self.contacts(steps).iter().map(|contact| (contact.outcome, contact.damage)).collect()
    }

    /// As "JAB 3", or "-".
    pub fn pose(&self, actor: ActorId) -> String {
        let pose = self.world.actor(actor).unwrap().pose();
        pose.map_or("-".into(), |pose| format!("{} {}", self.world.library()[pose.action].name, pose.phase))
    }

    /// The pose after each of the next steps.
    pub fn poses(&mut self, actor: ActorId, steps: usize) -> Vec<String> {
        let mut step = || {
            self.world.step();
            self.pose(actor)
        };
        (0..steps).map(|_| step()).collect()
    }

    /// The next steps' events in words, with the slot of an actor as its name.
    pub fn story(&mut self, steps: usize) -> Vec<String> {
        let library = self.world.library().clone();
        let window = |id: WindowId| library[id].name.clone().unwrap_or(library[id].property().name().into());
        let tell = |event: Event| match event {
            Event::Started(_, action) => format!("started {}", library[action].name),
            Event::Ended(_, action, ending) => format!("{} {}", ending.name(), library[action].name),
            Event::Entered(_, id) => format!("entered {}", window(id)),
            Event::Left(_, id) => format!("left {}", window(id)),
            Event::Refused(refusal) => refusal.reason(&library),
            Event::Contact(contact) => contact.explain(
                &library,
                &format!("p{}", contact.attacker.slot()),
                &format!("p{}", contact.defender.slot()),
            ),
        };
        self.events(steps).into_iter().map(tell).collect()
    }
}
