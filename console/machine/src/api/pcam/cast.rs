//! What the machine keeps about each actor beyond the engine's integers, and the handles that name them.

use std::collections::VecDeque;
use std::sync::Arc;

use prometeu_pcam::{ActorId, Facing};
use prometeu_vm::{Error, Handle, Heap, Number, Result, Value};
use serde::{Deserialize, Serialize};

use super::ACTOR;
use crate::api::values::list;

const INDEX_BITS: u32 = 14;
/// The most actors that a cart has at once.
const MAX_ACTORS: usize = 1 << INDEX_BITS;
/// A removed actor's fields can be read until this many more have been removed.
const RETIRED: usize = 256;

/// Names an actor among all of a cart's: a place in the cast, and how often that place has been reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorHandle(pub(super) u32);

/// The fields that are Lua values. They live in the VM's registry, in pages of a fixed size with no gaps, so that
/// no spawn pays for a table that grows.
#[derive(Clone, Copy)]
pub enum Kept {
    Name,
    Team,
    Data,
}

impl Kept {
    pub const ALL: [Self; 3] = [Self::Name, Self::Team, Self::Data];
}

const ACTORS_A_PAGE: usize = 16;
const PAGE_CLASS: u16 = ACTOR + 1;
/// Stands for nil in a page.
const ABSENT: Handle = Handle { class: ACTOR + 2, id: 0 };

impl ActorHandle {
    pub(super) fn index(self) -> usize {
        self.0 as usize % MAX_ACTORS
    }

    /// The key of its page, and the field's index there.
    fn place(self, field: Kept) -> (Value, i64) {
        let page = Handle { class: PAGE_CLASS, id: (self.index() / ACTORS_A_PAGE) as u32 };
        (page.into(), (self.index() % ACTORS_A_PAGE * Kept::ALL.len() + field as usize + 1) as i64)
    }

    pub(super) fn kept(self, heap: &Heap, field: Kept) -> Value {
        let (key, index) = self.place(field);
        let value = heap.get(heap.registry(), key).as_table().map(|page| heap.get_index(page, index));
        value.filter(|value| value.as_handle() != Some(ABSENT)).unwrap_or(Value::NIL)
    }

    pub(super) fn keep(self, heap: &mut Heap, field: Kept, value: Value) -> Result<()> {
        let (key, index) = self.place(field);
        let page = match heap.get(heap.registry(), key).as_table() {
            Some(page) => page,
            None => {
                let page = list(heap, 0..ACTORS_A_PAGE * Kept::ALL.len(), |_, _| Ok(Value::from(ABSENT)))?;
                heap.set(heap.registry(), key, page.into()).map(|()| page)?
            }
        };
        heap.set_index(page, index, if value.is_nil() { ABSENT.into() } else { value })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    handle: ActorHandle,
    pub world: u32,
    pub id: ActorId,
    #[serde(with = "SavedNumber")]
    pub x: Number,
    #[serde(with = "SavedNumber")]
    pub y: Number,
    pub facing: Heading,
    pub name: Option<Arc<str>>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Number")]
enum SavedNumber {
    Int(i64),
    Float(f64),
}

/// A facing, which reads back the way that it was written.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub facing: Facing,
    pub in_words: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cast {
    members: Vec<Member>,
    /// Removed actors, oldest first.
    retired: VecDeque<ActorHandle>,
}

impl Cast {
    /// A new actor, in no world yet.
    pub fn enrol(&mut self) -> Result<ActorHandle, String> {
        if self.members.len() == MAX_ACTORS && self.retired.is_empty() {
            return Err(format!("a cart has at most {MAX_ACTORS} actors; call remove() on old actors and worlds"));
        }
        let reuse = self.retired.len() > RETIRED || self.members.len() == MAX_ACTORS;
        let handle = match self.retired.pop_front_if(|_| reuse) {
            Some(old) => ActorHandle(old.0.wrapping_add(MAX_ACTORS as u32)),
            None => ActorHandle(self.members.len() as u32),
        };
        let member = Member {
            handle,
            world: 0,
            id: ActorId::default(),
            x: Number::Int(0),
            y: Number::Int(0),
            facing: Heading::default(),
            name: None,
        };
        match self.members.get_mut(handle.index()) {
            Some(place) => *place = member,
            None => self.members.push(member),
        }
        Ok(handle)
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
