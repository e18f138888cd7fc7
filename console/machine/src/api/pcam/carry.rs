//! Hot reload: bringing the worlds and actors of a new top level, run in a scratch machine, into the live one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use prometeu_pcam::{ActionId, Rect};
use prometeu_vm::{Handle, Heap, Number, Result, Value};

use super::arguments::WorldHandle;
use super::cast::{Heading, Kept};
use super::{ACTOR, ActorHandle, State, WORLD};
use crate::api::values::list;

/// An actor's fields, in a form that means the same in any machine.
#[derive(Clone, PartialEq)]
pub(super) struct Spawn {
    x: (Number, i32),
    y: (Number, i32),
    facing: Heading,
    hurtbox: Option<Rect>,
    idle: Option<String>,
}

impl State {
    /// Notes each actor as the top level left it, so that a reload can tell the author's changes from the game's.
    pub fn keep_base(&mut self) {
        self.base = Arc::new(self.everyone().filter_map(|actor| Some((actor, self.spawn_of(actor)?))).collect());
    }

    fn everyone(&self) -> impl Iterator<Item = ActorHandle> {
        self.arenas.values().flat_map(|arena| arena.world.actors().map(|(id, _)| arena.handles[id.slot()]))
    }

    fn spawn_of(&self, handle: ActorHandle) -> Option<Spawn> {
        let (member, actor) = (self.cast.get(handle)?, self.actor(handle)?);
        let idle = actor.idle.map(|idle| self.library[idle].name.clone());
        Some(Spawn {
            x: (member.x, actor.x),
            y: (member.y, actor.y),
            facing: member.facing,
            hurtbox: actor.hurtbox,
            idle,
        })
    }

    fn set_spawn(&mut self, handle: ActorHandle, Spawn { x, y, facing, hurtbox, idle }: Spawn) {
        let idle = idle.and_then(|name| self.library.find(&name));
        if let Some(actor) = self.actor_mut(handle) {
            (actor.x, actor.y, actor.facing, actor.hurtbox, actor.idle) = (x.1, y.1, facing.facing, hurtbox, idle);
        }
        if let Ok(member) = self.cast.member(handle) {
            (member.x, member.y, member.facing) = (x.0, y.0, facing);
        }
    }
}

/// A name or a team, outside any heap.
#[derive(Clone)]
enum Plain {
    Scalar(Value),
    Text(Vec<u8>),
}

/// Carries handles over during one reload.
pub struct Carrier {
    /// The name and team of each of the scratch machine's actors.
    labels: BTreeMap<ActorHandle, [Plain; 2]>,
    /// The live actors and worlds that were spawned just like the scratch ones, whatever variables hold them.
    twins: BTreeMap<(u16, u32), u32>,
    /// From scratch to live, with whether the live one is new.
    worlds: BTreeMap<u32, (u32, bool)>,
    actors: BTreeMap<ActorHandle, (ActorHandle, bool)>,
}

fn key(actor: ActorHandle) -> Value {
    Handle { class: ACTOR, id: actor.0 }.into()
}

/// Pairs the actors that are the only ones of their name and place on both sides, and with them their worlds.
fn twins(live: &State, scratch: &State) -> BTreeMap<(u16, u32), u32> {
    fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
        items.next().filter(|_| items.next().is_none())
    }
    // A spawn that was added may have taken the place of one that moved.
    if scratch.everyone().count() > live.base.len() {
        return BTreeMap::new();
    }
    let mut groups: BTreeMap<_, [Vec<_>; 2]> = BTreeMap::new();
    let old = live.base.iter().map(|(&actor, spawn)| (0, live, actor, spawn.clone()));
    let new = scratch.everyone().filter_map(|actor| Some((1, scratch, actor, scratch.spawn_of(actor)?)));
    for (side, state, actor, spawn) in old.chain(new) {
        if let Some(member) = state.cast.get(actor) {
            groups.entry((&member.name, spawn.x.1, spawn.y.1)).or_default()[side].push((actor.0, member.world));
        }
    }
    let pairs = groups.into_values().filter_map(|[old, new]| only(old.into_iter()).zip(only(new.into_iter())));
    pairs.flat_map(|(old, new)| [((ACTOR, new.0), old.0), ((WORLD, new.1), old.1)]).collect()
}

impl Carrier {
    /// Call this before the VM's patch. It files each actor's `data` under its handle, where the patch copies it.
    pub fn new(live: &State, scratch: &State, scratch_heap: &mut Heap) -> Self {
        let mut labels = BTreeMap::new();
        for actor in scratch.everyone() {
            let plain = |field| {
                let value = actor.kept(scratch_heap, field);
                value.as_str().map_or(Plain::Scalar(value), |text| Plain::Text(scratch_heap.bytes(text).to_vec()))
            };
            labels.insert(actor, [plain(Kept::Name), plain(Kept::Team)]);
            // Out of memory, a new actor gets an empty `data`.
            _ = list(scratch_heap, [actor.kept(scratch_heap, Kept::Data)], |_, data| Ok(data))
                .and_then(|parcel| scratch_heap.set(scratch_heap.registry(), key(actor), parcel.into()));
        }
        Self { labels, twins: twins(live, scratch), worlds: BTreeMap::new(), actors: BTreeMap::new() }
    }

    /// The live handle for a scratch one: `previous` if there is one, or else a new one. `None` if it is not PCAM's.
    pub fn carry(&mut self, live: &mut State, new: Handle, previous: Option<Handle>) -> Option<Result<Handle, String>> {
        let previous = previous.map(|handle| handle.id).or_else(|| self.twins.get(&(new.class, new.id)).copied());
        let (previous, is_new) = (previous.map(Ok), previous.is_none());
        let id = match new.class {
            WORLD => previous
                .unwrap_or_else(|| live.add_world().map(|world| world.0))
                .inspect(|&id| _ = self.worlds.insert(new.id, (id, is_new))),
            ACTOR => previous
                .unwrap_or_else(|| live.cast.enrol().map(|actor| actor.0))
                .inspect(|&id| _ = self.actors.insert(ActorHandle(new.id), (ActorHandle(id), is_new))),
            _ => return None,
        };
        Some(id.map(|id| Handle { id, ..new }))
    }

    /// Call this after the VM's patch. New actors join their worlds, and an edited field applies where the game has not
    /// changed it. Returns what could not be applied, as sentences.
    pub fn finish(mut self, live: &mut State, live_heap: &mut Heap, scratch: &State) -> Vec<String> {
        // A world that no variable holds is known by its actors.
        for (&new, &(old, _)) in self.actors.iter().filter(|(_, (_, is_new))| !is_new) {
            if let (Some(new), Some(old)) = (scratch.cast.get(new), live.cast.get(old)) {
                self.worlds.entry(new.world).or_insert((old.world, false));
            }
        }
        let old_base = std::mem::take(&mut live.base);
        let held: BTreeSet<_> = self.actors.values().map(|&(actor, _)| actor).collect();
        let (mut base, mut notes) = (BTreeMap::new(), Vec::new());
        let mut unheld: Vec<_> = old_base.keys().rev().copied().filter(|actor| !held.contains(actor)).collect();
        for new in scratch.everyone() {
            let (Some(spawn), Some(member)) = (scratch.spawn_of(new), scratch.cast.get(new)) else { continue };
            // Actors that no variable holds are matched in the order of their spawns.
            let in_old_world = self.worlds.get(&member.world).is_none_or(|&(_, is_new)| !is_new);
            let known = self.actors.get(&new).copied().or_else(|| Some((unheld.pop_if(|_| in_old_world)?, false)));
            let outcome = match known {
                Some((actor, false)) => {
                    let conflicts = old_base.get(&actor).map(|before| merge(live, actor, before, spawn.clone()));
                    notes.extend(conflicts.into_iter().flatten());
                    Ok(actor)
                }
                _ => self.add(live, live_heap, scratch, new, known.map(|(actor, _)| actor)),
            };
            match outcome {
                Ok(actor) => _ = base.insert(actor, spawn),
                Err(why) => notes.push(format!("{} was not spawned: {why}", scratch.name(new))),
            }
        }
        let dropped = old_base.keys().filter(|&&actor| !base.contains_key(&actor) && live.actor(actor).is_some());
        notes.extend(
            dropped.map(|&actor| format!("{} is no longer spawned; it stays until a restart", live.name(actor))),
        );
        live.base = Arc::new(base);
        notes
    }

    fn add(
        &mut self,
        live: &mut State,
        heap: &mut Heap,
        scratch: &State,
        new: ActorHandle,
        enrolled: Option<ActorHandle>,
    ) -> Result<ActorHandle, String> {
        let home = scratch.cast.get(new).map_or(0, |member| member.world);
        let world = match self.worlds.get(&home) {
            Some(&(world, _)) => WorldHandle(world),
            None => live.add_world().inspect(|world| _ = self.worlds.insert(home, (world.0, true)))?,
        };
        let actor = enrolled.map_or_else(|| live.cast.enrol(), Ok)?;
        self.furnish(live, heap, world, new, actor).map_err(|_| "its world was removed, or memory is full")?;
        scratch.spawn_of(new).into_iter().for_each(|spawn| live.set_spawn(actor, spawn));
        let same_action = |action: ActionId| live.library.find(&scratch.library[action].name);
        let doing = scratch.actor(new).map(|it| [it.root(), it.request()].map(|action| action.and_then(same_action)));
        if let (Some([forced, requested]), Some((world, id))) = (doing, live.world_of(actor)) {
            forced.into_iter().for_each(|action| world.force(id, action, None));
            requested.into_iter().for_each(|action| world.perform(id, action));
        }
        Ok(actor)
    }

    fn furnish(
        &self,
        live: &mut State,
        heap: &mut Heap,
        world: WorldHandle,
        new: ActorHandle,
        actor: ActorHandle,
    ) -> Result<()> {
        live.admit(heap, world, actor)?;
        let [name, team] = self.labels[&new].clone().map(|label| match label {
            Plain::Scalar(value) => Ok(value),
            Plain::Text(text) => heap.new_string(&text).map(Value::from),
        });
        live.set_name(heap, actor, name?.as_str())?;
        live.set_team(heap, actor, team?)?;
        let Some(parcel) = heap.get(heap.registry(), key(actor)).as_table() else { return Ok(()) };
        actor.keep(heap, Kept::Data, heap.get_index(parcel, 1))?;
        heap.set(heap.registry(), key(actor), Value::NIL)
    }
}

/// Applies each field that the edit changed and the game did not. Returns a sentence for each that both changed.
fn merge(live: &mut State, actor: ActorHandle, before: &Spawn, edited: Spawn) -> Vec<String> {
    fn field<T: PartialEq>(now: &mut T, before: &T, edited: T) -> bool {
        if now == before {
            *now = edited;
            return false;
        }
        edited != *before && edited != *now
    }

    let Some(mut now) = live.spawn_of(actor) else { return Vec::new() };
    let conflicts = [
        ("x", field(&mut now.x, &before.x, edited.x)),
        ("y", field(&mut now.y, &before.y, edited.y)),
        ("facing", field(&mut now.facing, &before.facing, edited.facing)),
        ("hurtbox", field(&mut now.hurtbox, &before.hurtbox, edited.hurtbox)),
        ("idle", field(&mut now.idle, &before.idle, edited.idle)),
    ];
    live.set_spawn(actor, now);
    let sentence =
        |key| format!("the game has changed the {key} of {}, so it stays; restart to see the edit", live.name(actor));
    conflicts.into_iter().filter(|&(_, conflict)| conflict).map(|(key, _)| sentence(key)).collect()
}
