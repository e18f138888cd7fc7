//! Writing an actor's fields, one by one or from the table of a spawn.

use prometeu_vm::{Argument, Error, Handle, Heap, Number, Result, Str, Table, Value};

use super::arguments::{self, Area, Position, unknown, within};
use super::cast::{Heading, Kept};
use super::{ActorHandle, State};
use crate::api::values::{excerpt, field};

const WRITABLE: [&str; 8] = ["name", "x", "y", "facing", "hurtbox", "team", "idle", "data"];
/// The registry's key for the table that numbers the teams with names.
const TEAM_NUMBERS: Handle = Handle { class: super::WORLD + 8, id: 0 };
/// Teams with names are numbered from here; the cart's own numbers are below.
const FIRST_NAMED_TEAM: i64 = 1 << 31;

/// Sets the fields that `world:spawn` was given.
pub fn assign_all(heap: &mut Heap, state: &mut State, actor: ActorHandle, options: Table) -> Result<()> {
    fn read<T: for<'a> Argument<'a>>(heap: &Heap, key: &str, value: Value) -> Result<T> {
        field(heap, value).map_err(|why| Error::new(format!("bad field '{key}' ({why})")))
    }

    let given: Vec<_> = heap.entries(options).take(WRITABLE.len() + 1).collect();
    for (key, value) in given {
        heap.charge(8);
        match WRITABLE.into_iter().find(|name| key.as_str().is_some_and(|key| heap.bytes(key) == name.as_bytes())) {
            Some(key @ "name") => state.set_name(heap, actor, Some(read(heap, key, value)?)),
            Some(key @ "x") => state.set_x(actor, read(heap, key, value)?),
            Some(key @ "y") => state.set_y(actor, read(heap, key, value)?),
            Some(key @ "facing") => state.set_facing(actor, read(heap, key, value)?),
            Some(key @ "hurtbox") => read(heap, key, value).map(|area| state.set_hurtbox(actor, Some(area))),
            Some(key @ "idle") => state.set_idle(heap, actor, Some(read(heap, key, value)?)),
            Some("team") => state.set_team(heap, actor, value),
            Some(_) => actor.keep(heap, Kept::Data, value),
            None => Err(unknown(heap, "actor field", key, WRITABLE.into_iter(), "the cart's own fields go in `data`")),
        }?;
    }
    Ok(())
}

fn team_number(heap: &mut Heap, team: Value) -> Result<u32> {
    if team.as_str().is_none() {
        let number = i64::read(heap, team).map_err(|_| Error::new("a team is an integer, a string or nil"))?;
        return within(number, -FIRST_NAMED_TEAM / 2..=FIRST_NAMED_TEAM / 2 - 1, "a team's number")
            .map(|number: i64| (number + FIRST_NAMED_TEAM / 2) as u32);
    }
    let numbers = match heap.get(heap.registry(), TEAM_NUMBERS.into()).as_table() {
        Some(numbers) => numbers,
        None => heap.new_table(0, 0)?,
    };
    heap.set(heap.registry(), TEAM_NUMBERS.into(), numbers.into())?;
    if let Some(Number::Int(known)) = heap.get(numbers, team).as_number() {
        return Ok(known as u32);
    }
    // The table's list part counts the names.
    let count = heap.len(numbers) as i64;
    heap.set_index(numbers, count + 1, true)?;
    heap.set(numbers, team, (FIRST_NAMED_TEAM + count).into())?;
    Ok((FIRST_NAMED_TEAM + count) as u32)
}

impl State {
    fn change(&mut self, actor: ActorHandle, change: impl FnOnce(&mut prometeu_pcam::Actor)) {
        if let Some(actor) = self.actor_mut(actor) {
            change(actor);
        }
    }

    pub(super) fn set_name(&mut self, heap: &mut Heap, actor: ActorHandle, name: Option<Str>) -> Result<()> {
        self.cast.member(actor)?.name = name.map(|name| excerpt(heap.bytes(name), 48).into());
        actor.keep(heap, Kept::Name, name.map_or(Value::NIL, Value::from))
    }

    pub(super) fn set_x(&mut self, actor: ActorHandle, x: Position) -> Result<()> {
        self.change(actor, |actor| actor.x = x.whole);
        self.cast.member(actor).map(|member| member.x = x.exact)
    }

    pub(super) fn set_y(&mut self, actor: ActorHandle, y: Position) -> Result<()> {
        self.change(actor, |actor| actor.y = y.whole);
        self.cast.member(actor).map(|member| member.y = y.exact)
    }

    pub(super) fn set_facing(&mut self, actor: ActorHandle, heading: Heading) -> Result<()> {
        self.change(actor, |actor| actor.facing = heading.facing);
        self.cast.member(actor).map(|member| member.facing = heading)
    }

    pub(super) fn set_hurtbox(&mut self, actor: ActorHandle, area: Option<Area>) {
        self.change(actor, |actor| actor.hurtbox = area.map(Area::rect));
    }

    pub(super) fn set_idle(&mut self, heap: &mut Heap, actor: ActorHandle, name: Option<Str>) -> Result<()> {
        let idle = name.map(|name| arguments::action(heap, &self.library, name)).transpose()?;
        self.change(actor, |actor| actor.idle = idle);
        Ok(())
    }

    pub(super) fn set_team(&mut self, heap: &mut Heap, actor: ActorHandle, team: Value) -> Result<()> {
        self.cast.member(actor)?;
        let number = (!team.is_nil()).then(|| team_number(heap, team)).transpose()?;
        self.change(actor, |actor| actor.team = number);
        actor.keep(heap, Kept::Team, team)
    }
}
