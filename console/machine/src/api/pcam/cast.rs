//! What the machine keeps about each actor beyond the engine's integers, and the handles that name them.

use std::collections::VecDeque;
use std::sync::Arc;

use prometeu_pcam::{ActorId, Facing};
use prometeu_vm::{Error, Handle, Heap, Number, Result, Value};

use super::ACTOR;

const INDEX_BITS: u32 = 14;
/// The most actors that a cart has at once.
pub const MAX_ACTORS: usize = 1 << INDEX_BITS;
/// A removed actor's fields can be read until this many more have been removed.
const RETIRED: usize = 256;

/// Names an actor among all of a cart's: a place in the cast, and how often that place has been reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorHandle(pub(super) u32);

/// The fields that are Lua values, and so live in the VM's registry.
#[derive(Clone, Copy)]
pub enum Kept {
    Name = 1,
    Team,
    Data,
}

impl ActorHandle {
    pub(super) fn index(self) -> usize {
        self.0 as usize % MAX_ACTORS
    }

    fn key(self, field: Kept) -> Value {
        Handle { class: ACTOR + field as u16, id: self.index() as u32 }.into()
    }

    pub(super) fn kept(self, heap: &Heap, field: Kept) -> Value {
        heap.get(heap.registry(), self.key(field))
    }

    pub(super) fn keep(self, heap: &mut Heap, field: Kept, value: Value) -> Result<()> {
        heap.set(heap.registry(), self.key(field), value)
    }
}

#[derive(Clone)]
pub struct Member {
    handle: ActorHandle,
    pub world: u32,
    pub id: ActorId,
    pub x: Number,
    pub y: Number,
    pub facing: Heading,
    pub name: Option<Arc<str>>,
}

/// A facing, which reads back the way that it was written.
#[derive(Clone, Copy, Default)]
pub struct Heading {
    pub facing: Facing,
    pub in_words: bool,
}

#[derive(Clone, Default)]
pub struct Cast {
    members: Vec<Member>,
    /// Removed actors, oldest first.
    retired: VecDeque<ActorHandle>,
}

impl Cast {
    pub fn has_room(&self) -> bool {
        self.members.len() < MAX_ACTORS || !self.retired.is_empty()
    }

    pub fn enrol(&mut self, world: u32, id: ActorId) -> ActorHandle {
        let reuse = self.retired.len() > RETIRED || self.members.len() == MAX_ACTORS;
        let handle = match self.retired.pop_front_if(|_| reuse) {
            Some(old) => ActorHandle(old.0.wrapping_add(MAX_ACTORS as u32)),
            None => ActorHandle(self.members.len() as u32),
        };
        let member =
            Member { handle, world, id, x: Number::Int(0), y: Number::Int(0), facing: Heading::default(), name: None };
        match self.members.get_mut(handle.index()) {
            Some(place) => *place = member,
            None => self.members.push(member),
        }
        handle
    }

    pub fn retire(&mut self, handle: ActorHandle) {
        self.retired.push_back(handle);
    }

    pub fn get(&self, handle: ActorHandle) -> Option<&Member> {
        self.members.get(handle.index()).filter(|member| member.handle == handle)
    }

    /// For a field of an actor that is present, or was removed lately.
    pub fn member(&mut self, handle: ActorHandle) -> Result<&mut Member> {
        let member = self.members.get_mut(handle.index()).filter(|member| member.handle == handle);
        member.ok_or_else(|| {
            Error::new("this actor was removed long ago and its fields are gone; test `actor.removed` first")
        })
    }
}
