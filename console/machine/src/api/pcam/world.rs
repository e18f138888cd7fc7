//! The `pcam` module, and the methods of a world.

use prometeu_pcam::{Actor, ActorId, Event, World};
use prometeu_vm::{Context, Error, Heap, Rest, Result, Str, Table, Value, library};

use super::arguments::{self, Area, WorldHandle, unknown};
use super::cast::{ActorHandle, Kept};
use super::tables::{self, KINDS};
use super::{Arena, Ruling, State, WORLD, assign};
use crate::Board;
use crate::api::values::{Text, list};

const MAX_WORLDS: usize = 1_024;
/// The most events that one step returns.
pub const MAX_EVENTS: usize = 32_768;
/// Units of [`World::work`] to a cycle.
const WORK: u64 = 10;
/// The most that one step may cost, in cycles: a whole tick.
const DEAREST_STEP: u64 = 1_000_000;

impl State {
    fn arena(&mut self, world: WorldHandle) -> Result<&mut Arena> {
        self.arenas.get_mut(&world.0).ok_or_else(|| Error::new("this world was removed"))
    }

    pub(super) fn add_world(&mut self) -> Result<WorldHandle, String> {
        if self.arenas.len() == MAX_WORLDS {
            return Err(format!("a cart has at most {MAX_WORLDS} worlds; call world:remove() on old ones"));
        }
        self.worlds_made = self.worlds_made.wrapping_add(1);
        let arena = Arena { world: World::new(self.library.clone()), handles: Vec::new(), used: 0 };
        self.arenas.insert(self.worlds_made, arena);
        Ok(WorldHandle(self.worlds_made))
    }

    /// Puts a newly enrolled actor in a world.
    pub(super) fn admit(&mut self, heap: &mut Heap, world: WorldHandle, actor: ActorHandle) -> Result<()> {
        let arena = self.arena(world)?;
        let id = arena.world.spawn(Actor::default()).ok_or_else(Error::memory)?;
        arena.handles.resize(arena.handles.len().max(id.slot() + 1), actor);
        arena.handles[id.slot()] = actor;
        let member = self.cast.member(actor)?;
        (member.world, member.id) = (world.0, id);
        let data = heap.new_table(0, 0)?;
        let mut fields = Kept::ALL.into_iter().zip([Value::NIL, Value::NIL, data.into()]);
        fields.try_for_each(|(field, value)| actor.keep(heap, field, value))
    }
}

impl Arena {
    /// The actors that an event is about, if they have not been removed.
    fn subjects(&self, event: &Event) -> Option<[ActorHandle; 2]> {
        let handle = |id: ActorId| self.world.actor(id).map(|_| self.handles[id.slot()]);
        match *event {
            Event::Contact(contact) => Some([handle(contact.attacker)?, handle(contact.defender)?]),
            Event::Refused(refusal) => Some([handle(refusal.actor)?; 2]),
            Event::Started(id, _) | Event::Ended(id, ..) | Event::Entered(id, _) | Event::Left(id, _) => {
                Some([handle(id)?; 2])
            }
        }
    }
}

/// Combat by phases. The actions come from the cart's `actions/*.yaml`.
#[library("pcam")]
pub mod module {
    use super::*;

    /// Makes an empty world that knows the cart's actions. It lasts until `world:remove()`.
    #[cost(32)]
    fn world(board: &mut Board) -> Result<WorldHandle> {
        board.state.pcam.add_world().map_err(Error::new)
    }

    /// The names of all actions, sorted.
    #[cost(8, "8 + 4 an action")]
    #[returns("string[]")]
    fn actions(cx: &mut Context, board: &mut Board) -> Result<Table> {
        let actions = board.state.pcam.library.iter();
        cx.charge(3 * actions.len() as u64);
        list(cx, actions, |_, (_, action)| Ok(Text(&action.name)))
    }

    /// A new table with an action's frame data, windows and free fields.
    #[cost(16, "16 + 3 a field")]
    fn action(cx: &mut Context, board: &mut Board, name: Str) -> Result<Table> {
        let library = &board.state.pcam.library;
        let action = arguments::action(cx, library, name)?;
        tables::action(cx, library, action)
    }
}

/// Actors that can touch each other.
#[library("world", class = WORLD)]
pub mod methods {
    use super::*;

    /// Adds an actor. The table may have `name`, `x`, `y`, `facing`, `hurtbox`, `team`, `idle` and `data`.
    #[cost(32, "32 + 8 a field")]
    fn spawn(cx: &mut Context, board: &mut Board, world: WorldHandle, options: Option<Table>) -> Result<ActorHandle> {
        let state = &mut board.state.pcam;
        state.arena(world)?.used = board.state.frame;
        let actor = state.cast.enrol().map_err(Error::new)?;
        let admitted = state.admit(cx, world, actor);
        let furnished =
            admitted.and_then(|()| options.map_or(Ok(()), |options| assign::assign_all(cx, state, actor, options)));
        furnished.inspect_err(|_| state.remove(actor))?;
        Ok(actor)
    }

    /// Advances every action, starts requests, judges contacts and applies them.
    /// Returns the events since the last step: all, or only those of the kinds named.
    #[cost(16, "16 + about 6 an actor, 35 a contact, and 3 a field of each event returned")]
    #[returns("table[]")]
    fn step(cx: &mut Context, board: &mut Board, world: WorldHandle, kinds: Rest) -> Result<Table> {
        let mut wanted = [kinds.slots().is_empty(); KINDS.len()];
        for slot in kinds.slots() {
            let kind: Str = cx.argument(slot)?;
            let index = KINDS.iter().position(|name| name.as_bytes() == cx.bytes(kind));
            let help = "the kinds are started, ended, entered, left, contact and refused";
            wanted[index.ok_or_else(|| unknown(cx, "kind of event", kind.into(), KINDS.into_iter(), help))?] = true;
            cx.charge(1);
        }
        let state = &mut board.state.pcam;
        state.steps += 1;
        let arena = state.arena(world)?;
        arena.used = board.state.frame;
        let judged = arena.world.step_within(DEAREST_STEP * WORK).map(|events| events.len());
        cx.charge(arena.world.work() / WORK + arena.world.events().len() as u64);
        if judged.map_err(|crowded| Error::new(format!("{crowded}; give allies a team, or spread them out")))?
            > MAX_EVENTS
        {
            return Err(Error::new(format!("one step has at most {MAX_EVENTS} events")));
        }

        let State { arenas, library, rulings, .. } = state;
        let arena = &arenas[&world.0];
        let events = || arena.world.events().iter().filter_map(|event| Some((event, arena.subjects(event)?)));
        for (event, [actor, other]) in events() {
            match *event {
                Event::Contact(contact) => rulings.record(Ruling::Contact(actor, other, contact)),
                Event::Refused(refusal) => rulings.record(Ruling::Refusal(actor, refusal)),
                _ => {}
            }
        }
        let asked = events().filter(|(event, _)| wanted[tables::kind(event)]);
        list(cx, asked, |heap, (event, who)| tables::event(heap, library, event, who))
    }

    /// The actors whose hurtbox overlaps a box, `{x, y, w, h}`.
    #[cost(12, "12 + about 6 an actor in the world")]
    #[returns("actor[]")]
    fn query(cx: &mut Context, board: &mut Board, world: WorldHandle, area: Area) -> Result<Table> {
        let Arena { world, handles, .. } = &*board.state.pcam.arena(world)?;
        let library = world.library();
        let windows = world
            .actors()
            .flat_map(|(_, actor)| actor.levels(library))
            .flat_map(|level| &library[level.action].windows);
        let looks: usize = windows.map(|window| 1 + window.boxes().len()).sum();
        cx.charge((3 * handles.len() + looks) as u64);
        list(cx, world.query(area.bounds()), |_, id| Ok(handles[id.slot()]))
    }

    /// All of its actors.
    #[cost(8, "8 + 2 an actor")]
    #[returns("actor[]")]
    fn actors(cx: &mut Context, board: &mut Board, world: WorldHandle) -> Result<Table> {
        let Arena { world, handles, .. } = &*board.state.pcam.arena(world)?;
        cx.charge(handles.len() as u64);
        list(cx, world.actors(), |_, (id, _)| Ok(handles[id.slot()]))
    }

    /// Removes the world and all of its actors. Nothing else frees a world.
    #[cost(24, "24 + 1 an actor")]
    fn remove(cx: &mut Context, board: &mut Board, world: WorldHandle) {
        let state = &mut board.state.pcam;
        if let Some(arena) = state.arenas.remove(&world.0) {
            cx.charge(arena.handles.len() as u64);
            arena.world.actors().for_each(|(id, _)| state.cast.retire(arena.handles[id.slot()]));
        }
    }
}
