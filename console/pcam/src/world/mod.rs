//! What changes as a fight goes on: actors, and the step that moves and judges them.

mod actor;
mod apply;
mod event;
mod explain;
mod grid;
mod judge;
mod memory;
mod progress;
mod swap;

use alloc::vec::Vec;
use core::fmt;

use actor::Request;
pub use actor::{Actor, ActorId, Pose};
pub use event::{Contact, Ending, Event, Obstacle, Outcome, Refusal};
use memory::{Deed, Memory};
use progress::Driver;

use crate::{ActionId, Bounds, Library};

/// What each piece of a step adds to [`World::work`]. A unit is about a nanosecond on a desktop processor.
mod work {
    pub const SLOT: u64 = 2;
    pub const ACTOR: u64 = 40;
    pub const WINDOW: u64 = 6;
    pub const CANCEL_TARGET: u64 = 3;
    pub const MARK: u64 = 10;
    pub const BOX: u64 = 20;
    pub const TEST: u64 = 5;
    pub const RECALL: u64 = 40;
    pub const TOUCH: u64 = 300;
}

/// A step was given up, because so many boxes overlap that judging them goes over the limit on work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowded;

impl fmt::Display for Crowded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("too many attacks overlap too many hurtboxes in one step")
    }
}

impl core::error::Error for Crowded {}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Slot {
    id: ActorId,
    present: bool,
    actor: Actor,
}

/// Actors that can touch each other. A clone is a complete snapshot.
///
/// The verbs do nothing to an actor that was removed.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct World {
    #[cfg_attr(feature = "serde", serde(skip))]
    library: Library,
    slots: Vec<Slot>,
    vacant: Vec<u16>,
    /// The serial number of the newest performance.
    serial: u32,
    memory: Memory,
    /// Events that the next step will return.
    pending: Vec<Event>,
    /// Events that the last step returned.
    events: Vec<Event>,
    #[cfg_attr(feature = "serde", serde(skip))]
    court: judge::Court,
    #[cfg_attr(feature = "serde", serde(skip))]
    changes: Vec<apply::Change>,
    work: u64,
}

impl World {
    /// The most actors that a world holds at once.
    pub const MAX_ACTORS: usize = u16::MAX as usize;

    /// A world with no actors.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            slots: Vec::new(),
            vacant: Vec::new(),
            serial: 0,
            memory: Memory::default(),
            pending: Vec::new(),
            events: Vec::new(),
            court: judge::Court::default(),
            changes: Vec::new(),
            work: 0,
        }
    }

    /// Gives a deserialised world the library that it was serialised with, which is not part of its data.
    #[cfg(feature = "serde")]
    pub fn restore_library(&mut self, library: Library) {
        self.library = library;
    }

    /// The actions that it knows.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Adds an actor with no action, unless the world is full.
    pub fn spawn(&mut self, actor: Actor) -> Option<ActorId> {
        let actor = Actor { run: None, request: None, stall: 0, ..actor };
        if let Some(vacant) = self.vacant.pop() {
            let slot = &mut self.slots[usize::from(vacant)];
            *slot = Slot {
                id: ActorId { generation: slot.id.generation.wrapping_add(1), ..slot.id },
                present: true,
                actor,
            };
            return Some(slot.id);
        }
        let id = (self.slots.len() < Self::MAX_ACTORS)
            .then_some(ActorId { slot: self.slots.len() as u16, generation: 0 })?;
        self.slots.push(Slot { id, present: true, actor });
        Some(id)
    }

    /// Takes an actor out. It raises no events from now on.
    pub fn remove(&mut self, id: ActorId) {
        if let Some(actor) = self.actor_mut(id) {
            *actor = Actor::default();
            self.slots[id.slot()].present = false;
            self.vacant.push(id.slot);
        }
    }

    /// An actor that is present.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.slots.get(id.slot()).filter(|slot| slot.present && slot.id == id).map(|slot| &slot.actor)
    }

    /// An actor that is present, to move or turn.
    pub fn actor_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        self.slots.get_mut(id.slot()).filter(|slot| slot.present && slot.id == id).map(|slot| &mut slot.actor)
    }

    /// Every actor.
    pub fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.slots.iter().filter(|slot| slot.present).map(|slot| (slot.id, &slot.actor))
    }

    /// How many actors there are.
    pub fn population(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// The actors with a hurtbox that overlaps `area`.
    pub fn query(&self, area: Bounds) -> impl Iterator<Item = ActorId> {
        self.actors().filter_map(move |(id, actor)| {
            let mut touched = false;
            actor.hurtboxes(&self.library, |bounds| touched |= bounds.overlap(area).is_some());
            touched.then_some(id)
        })
    }

    /// Requests an action. It starts on the first step that allows it, within the action's own `buffer`.
    pub fn perform(&mut self, id: ActorId, action: ActionId) {
        self.perform_within(id, action, self.library[action].buffer);
    }

    /// Requests an action, to be tried on the next step and on `buffer` more.
    pub fn perform_within(&mut self, id: ActorId, action: ActionId, buffer: u8) {
        if let Some(actor) = self.actor_mut(id) {
            actor.request = Some(Request { action, waits: buffer });
        }
    }

    /// Whether a request made now would start on the next step.
    pub fn can(&self, id: ActorId, action: ActionId) -> bool {
        self.actor(id).is_some_and(|&actor| {
            if actor.is_free() {
                return actor.stall == 0;
            }
            let actor = &mut Actor { request: Some(Request { action, waits: 1 }), ..actor };
            Driver { library: &self.library, events: &mut Vec::new(), serial: &mut 0, id, actor }.step().granted
        })
    }

    /// Interrupts an actor into an action now, with `ticks` as its length if given.
    pub fn force(&mut self, id: ActorId, action: ActionId, ticks: Option<u16>) {
        if let Some(mut driver) = self.driver(id) {
            driver.actor.stall = 0;
            driver.end(Ending::Interrupted);
            driver.begin(action, ticks);
        }
    }

    /// Ends an actor's action now, and drops its request and its stall.
    pub fn stop(&mut self, id: ActorId) {
        if let Some(mut driver) = self.driver(id) {
            (driver.actor.stall, driver.actor.request) = (0, None);
            driver.end(Ending::Stopped);
        }
    }

    /// Holds an actor's phase for the next `ticks` steps, unless it is already held for longer.
    pub fn stall(&mut self, id: ActorId, ticks: u16) {
        if let Some(actor) = self.actor_mut(id) {
            actor.stall = actor.stall.max(ticks);
        }
    }

    /// Jumps forward to a phase now; windows jumped over do not fire. Returns false if that phase is not ahead.
    pub fn skip(&mut self, id: ActorId, phase: u8) -> bool {
        self.driver(id).is_some_and(|mut driver| driver.skip(phase))
    }

    /// Advances, starts, judges and applies. Returns all that happened since the last step, in order.
    pub fn step(&mut self) -> &[Event] {
        self.step_within(u64::MAX).unwrap_or_default()
    }

    /// A step that cannot take long, however many actors are piled up.
    ///
    /// If judging would take [`World::work`] over `limit`, actions have advanced, but nothing has touched.
    pub fn step_within(&mut self, limit: u64) -> Result<&[Event], Crowded> {
        self.court.open();
        self.forget();
        let Self { library, slots, pending: events, serial, court, .. } = self;
        for Slot { id, actor, .. } in slots.iter_mut().filter(|slot| slot.present) {
            court.work += work::ACTOR;
            if actor.request.is_some() {
                let cancels = actor.levels(library).flat_map(|level| &library[level.action].cancels);
                court.work += cancels.map(|cancel| cancel.into.len() as u64 * work::CANCEL_TARGET).sum::<u64>();
            }
            let trail = Driver { library, events, serial, id: *id, actor }.step();
            court.admit(library, id.slot, actor, &trail);
            if let Some(run) = &mut actor.run {
                (run.unjudged, run.landed) = (run.phase + 1, false);
            }
        }
        let judged = self.court.judge(&self.library, &self.slots, &self.memory, limit);
        if !self.court.verdicts.is_empty() {
            self.apply_verdicts();
        }
        self.work = self.court.work;
        core::mem::swap(&mut self.events, &mut self.pending);
        self.pending.clear();
        judged.map(|()| &self.events[..])
    }

    /// What the last step returned.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many events wait for the next step.
    pub fn backlog(&self) -> usize {
        self.pending.len()
    }

    /// How much the last step had to do, in units of roughly a nanosecond. It is the same on every host.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How many contacts it remembers, so that they do not connect again.
    pub fn remembered(&self) -> usize {
        self.memory.len()
    }

    /// Drops the marks of cycles that are over and of actors that are gone.
    fn forget(&mut self) {
        self.court.work += self.slots.len() as u64 * work::SLOT + self.memory.len() as u64 * work::MARK;
        let slots = &self.slots;
        self.memory.retain(|mark| {
            let Some(run) = slots[usize::from(mark.owner)].actor.run else { return false };
            match mark.deed {
                Deed::Spent => run.serial == mark.occasion.serial,
                Deed::Connected(other) | Deed::Whiffed(other) if slots[other.slot()].id != other => false,
                _ => mark.occasion.is_current(&run),
            }
        });
    }

    fn driver(&mut self, id: ActorId) -> Option<Driver<'_>> {
        let slot = self.slots.get_mut(id.slot()).filter(|slot| slot.present && slot.id == id)?;
        Some(Driver {
            library: &self.library,
            events: &mut self.pending,
            serial: &mut self.serial,
            id,
            actor: &mut slot.actor,
        })
    }
}
