//! The PCAM peripheral: worlds and actors as Lua handles.

mod actor;
mod arguments;
mod assign;
mod carry;
mod cast;
mod fields;
mod files;
mod rulings;
mod tables;
mod world;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use carry::Carrier;
pub use cast::ActorHandle;
use cast::Cast;
pub use files::{action_files, load_library, warnings};
use prometeu_cart::{Cart, Diagnostic};
use prometeu_pcam::{Actor, ActorId, Library, World};
pub use rulings::{Ruling, Rulings};
use serde::{Deserialize, Serialize};

/// The Lua libraries of this peripheral.
pub static LIBRARIES: &[&prometeu_vm::Library] =
    &[&world::module::LIBRARY, &world::methods::LIBRARY, &actor::methods::LIBRARY, &fields::members::LIBRARY];

const WORLD: u16 = 32;
const ACTOR: u16 = 33;

#[derive(Clone, Serialize, Deserialize)]
struct Arena {
    world: World,
    /// The handle of the actor in each of the world's slots.
    handles: Vec<ActorHandle>,
    /// The last frame in which it was stepped or given an actor.
    used: u64,
}

/// All that the cart has done with PCAM.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    #[serde(skip)]
    library: Library,
    arenas: BTreeMap<u32, Arena>,
    worlds_made: u32,
    cast: Cast,
    steps: u64,
    #[serde(skip)]
    rulings: Rulings,
    /// For hot reload: each actor as the top level left it.
    #[serde(skip)]
    base: Arc<BTreeMap<ActorHandle, carry::Spawn>>,
}

impl State {
    /// The state at power-on, or the first error in the cart's action files.
    pub fn load(cart: &Cart) -> Result<Self, Diagnostic> {
        let library = load_library(cart).map_err(|mut errors| errors.swap_remove(0))?;
        Ok(Self { library, ..Self::default() })
    }

    /// Completes a deserialised state with the actions of the cart that it was saved from.
    pub fn restore(mut self, cart: &Cart) -> Result<Self, Diagnostic> {
        self.library = Self::load(cart)?.library;
        self.arenas.values_mut().for_each(|arena| arena.world.restore_library(self.library.clone()));
        Ok(self)
    }

    /// The actions in force.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Gives every world new definitions. See [`World::swap_library`].
    pub fn swap_library(&mut self, library: Library) {
        self.arenas.values_mut().for_each(|arena| arena.world.swap_library(library.clone()));
        self.rulings.clear();
        self.library = library;
    }

    /// The actors in play: those of the worlds that were used in the last frame that used any.
    pub fn actors(&self) -> impl Iterator<Item = (ActorHandle, &Actor)> {
        let latest = self.arenas.values().map(|arena| arena.used).max();
        let in_play = self.arenas.values().filter(move |arena| Some(arena.used) == latest);
        in_play.flat_map(|arena| arena.world.actors().map(|(id, actor)| (arena.handles[id.slot()], actor)))
    }

    /// What the tools call an actor, even a removed one.
    pub fn name(&self, actor: ActorHandle) -> Arc<str> {
        let given = self.cast.get(actor).and_then(|member| member.name.clone());
        given.unwrap_or_else(|| format!("actor {}", actor.index() + 1).into())
    }

    /// How many steps all worlds have taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The latest contacts and refusals.
    pub fn rulings(&self) -> &Rulings {
        &self.rulings
    }

    /// The logical bytes that count towards the cart's memory.
    pub fn memory(&self) -> u64 {
        let worlds =
            self.arenas.values().map(|arena| 256 + 128 * arena.world.population() + 32 * arena.world.remembered());
        worlds.sum::<usize>() as u64
    }

    fn remove(&mut self, handle: ActorHandle) {
        if let Some((world, id)) = self.world_of(handle).filter(|(world, id)| world.actor(*id).is_some()) {
            world.remove(id);
            self.cast.retire(handle);
        }
    }

    /// An actor that has not been removed.
    pub fn actor(&self, handle: ActorHandle) -> Option<&Actor> {
        let member = self.cast.get(handle)?;
        self.arenas.get(&member.world)?.world.actor(member.id)
    }

    fn actor_mut(&mut self, handle: ActorHandle) -> Option<&mut Actor> {
        let (world, id) = self.world_of(handle)?;
        world.actor_mut(id)
    }

    fn world_of(&mut self, handle: ActorHandle) -> Option<(&mut World, ActorId)> {
        let member = self.cast.get(handle)?;
        Some((&mut self.arenas.get_mut(&member.world)?.world, member.id))
    }

    /// The cycles for one look through the windows of an actor's action.
    fn scan_cost(&self, handle: ActorHandle) -> u64 {
        let levels = self.actor(handle).into_iter().flat_map(|actor| actor.levels(&self.library));
        levels.map(|level| 2 + self.library[level.action].windows.len() as u64).sum::<u64>() / 2
    }
}
