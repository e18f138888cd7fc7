//! An actor's verbs. On a removed actor they do nothing.

use prometeu_pcam::{ActorId, LAST_PHASE, PHASES, Property, World};
use prometeu_vm::{Context, Error, Result, Str, Table, Value, library};

use super::arguments::{self, Area, matching, within};
use super::world::MAX_EVENTS;
use super::{ACTOR, ActorHandle, State, tables};
use crate::Board;
use crate::api::values::list;

const LONGEST: i64 = 36_000;

/// Does something that raises events, and charges for the windows that it went through.
fn jump<T>(
    cx: &mut Context,
    state: &mut State,
    actor: ActorHandle,
    verb: impl FnOnce(&mut World, ActorId) -> T,
) -> Result<Option<T>> {
    let before = state.scan_cost(actor);
    let Some((world, id)) = state.world_of(actor).filter(|(world, id)| world.actor(*id).is_some()) else {
        return Ok(None);
    };
    let backlog = world.backlog();
    if backlog > MAX_EVENTS {
        return Err(Error::new(format!("over {MAX_EVENTS} events are waiting; call world:step() every frame")));
    }
    let result = verb(world, id);
    let raised = (world.backlog() - backlog) as u64;
    cx.charge(before + state.scan_cost(actor) + 2 * raised);
    Ok(Some(result))
}

/// The cycles for comparing `name` with each of an actor's windows.
fn search_cost(state: &State, actor: ActorHandle, name: &[u8]) -> u64 {
    state.scan_cost(actor) * (1 + name.len().min(1024) as u64 / 128)
}

/// Something that performs actions and can be hit.
#[library("actor", class = ACTOR)]
pub mod methods {
    use super::*;

    /// Requests an action: at phase 0 after the next step, if the actor is free or in a cancel window.
    /// Otherwise the request waits for `buffer` ticks, by default the action's own.
    #[cost(10)]
    fn perform(cx: &mut Context, board: &mut Board, actor: ActorHandle, name: Str, buffer: Option<i64>) -> Result<()> {
        let state = &mut board.state.pcam;
        let action = arguments::action(cx, &state.library, name)?;
        let buffer = buffer.map_or(Ok(state.library[action].buffer), |ticks| within(ticks, 0..=255, "a buffer"))?;
        if let Some((world, id)) = state.world_of(actor) {
            world.perform_within(id, action, buffer);
        }
        Ok(())
    }

    /// Whether `perform` would start this action on the next step.
    #[cost(14, "14 + about 2 a window of the two actions")]
    fn can(cx: &mut Context, board: &mut Board, actor: ActorHandle, name: Str) -> Result<bool> {
        let state = &mut board.state.pcam;
        let action = arguments::action(cx, &state.library, name)?;
        let library = &state.library;
        let levels = state.actor(actor).and_then(|actor| actor.root()).into_iter().flat_map(|root| library.nest(root));
        let parts = levels.chain([action]).map(|level| {
            let targets: usize = library[level].cancels.iter().map(|cancel| cancel.into.len()).sum();
            2 + 2 * library[level].windows.len() + targets / 4
        });
        cx.charge(parts.sum::<usize>() as u64);
        Ok(state.world_of(actor).is_some_and(|(world, id)| world.can(id, action)))
    }

    /// Interrupts the actor into an action now, with no cancel window. `ticks` sets its length.
    #[cost(16, "16 + 1 per 2 windows + 2 an event")]
    fn force(cx: &mut Context, board: &mut Board, actor: ActorHandle, name: Str, ticks: Option<i64>) -> Result<()> {
        let action = arguments::action(cx, &board.state.pcam.library, name)?;
        let ticks = ticks.map(|ticks| within(ticks, 1..=LONGEST, "an action's length")).transpose()?;
        jump(cx, &mut board.state.pcam, actor, |world, id| world.force(id, action, ticks)).map(drop)
    }

    /// Ends the action now, and drops the request and the stall.
    #[cost(8, "8 + 1 per 2 windows + 2 an event")]
    fn stop(cx: &mut Context, board: &mut Board, actor: ActorHandle) -> Result<()> {
        jump(cx, &mut board.state.pcam, actor, World::stop).map(drop)
    }

    /// Holds the phase for the next `ticks` steps. Stalls do not add up: the longer wins.
    #[cost(8)]
    fn stall(board: &mut Board, actor: ActorHandle, ticks: i64) -> Result<()> {
        let ticks = within(ticks, 0..=LONGEST, "a stall")?;
        if let Some((world, id)) = board.state.pcam.world_of(actor) {
            world.stall(id, ticks);
        }
        Ok(())
    }

    /// Jumps forward to a phase now. Windows jumped over do not fire.
    /// Returns false, and does nothing, if the actor has no action or is already there or past it.
    #[cost(10, "10 + 1 a window + 2 an event")]
    fn skip(cx: &mut Context, board: &mut Board, actor: ActorHandle, phase: i64) -> Result<bool> {
        let phase = within(phase, 0..=LAST_PHASE.into(), "a phase")?;
        Ok(jump(cx, &mut board.state.pcam, actor, |world, id| world.skip(id, phase))? == Some(true))
    }

    /// Whether a window with this property or name is in force.
    #[cost(6, "6 + 1 per 2 windows")]
    fn has(cx: &mut Context, board: &mut Board, actor: ActorHandle, what: Str) -> bool {
        let state = &board.state.pcam;
        let cycles = search_cost(state, actor, cx.bytes(what));
        cx.charge(cycles);
        let wanted = matching(cx.bytes(what));
        state.actor(actor).is_some_and(|actor| actor.windows(&state.library).any(|(_, window)| wanted(window)))
    }

    /// Unstalled steps until a window with this property or name: 0 inside one, nil if this cycle has none left.
    #[cost(8, "8 + 1 a window")]
    fn ticks_until(cx: &mut Context, board: &mut Board, actor: ActorHandle, what: Str) -> Option<u32> {
        let state = &board.state.pcam;
        let cycles = 2 * search_cost(state, actor, cx.bytes(what));
        cx.charge(cycles);
        state.actor(actor)?.ticks_until(&state.library, matching(cx.bytes(what)))
    }

    /// A free field: from the last window in force that has it, or else from the action's `data`.
    #[cost(6, "6 + 1 per 2 windows and free fields")]
    fn value(cx: &mut Context, board: &mut Board, actor: ActorHandle, key: Str) -> Result<Value> {
        let state = &board.state.pcam;
        let (Some(found), library) = (state.actor(actor), &state.library) else { return Ok(Value::NIL) };
        let of_actions = found.levels(library).map(|level| library[level.action].data.len());
        let fields: usize = of_actions.chain(found.windows(library).map(|(_, window)| window.data.len())).sum();
        let length = cx.bytes(key).len();
        cx.charge(state.scan_cost(actor) + (fields * (1 + length / 64) / 2 + length / 32) as u64);
        let value = str::from_utf8(cx.bytes(key)).ok().and_then(|key| found.value(library, key));
        value.map_or(Ok(Value::NIL), |value| tables::field(cx, value))
    }

    /// The sheet's frame for this phase: from the action's `frames`, or `first` to `last` spread over the phases.
    /// With no action it is `first`, or 1.
    #[cost(6)]
    fn frame(board: &mut Board, actor: ActorHandle, first: Option<i64>, last: Option<i64>) -> i64 {
        let state = &board.state.pcam;
        let Some(pose) = state.actor(actor).and_then(|actor| actor.pose()) else { return first.unwrap_or(1) };
        let Some(first) = first else { return state.library[pose.action].frames[usize::from(pose.phase)].into() };
        let span = i128::from(last.unwrap_or(first)) - i128::from(first);
        let offset = (span.abs() + 1) * i128::from(pose.phase) / i128::from(PHASES);
        (i128::from(first) + offset * span.signum()) as i64
    }

    /// The `"IMPACT"` or `"HURTBOX"` boxes in force, each `{x, y, w, h}` in world coordinates.
    #[cost(10, "10 + 1 per 2 windows + 4 a box")]
    #[returns("integer[][]")]
    fn boxes(cx: &mut Context, board: &mut Board, actor: ActorHandle, property: Str) -> Result<Table> {
        let state = &board.state.pcam;
        let cycles = state.scan_cost(actor) + cx.bytes(property).len() as u64 / 32;
        cx.charge(cycles);
        let mut boxes = Vec::new();
        match (str::from_utf8(cx.bytes(property)).ok().and_then(Property::named), state.actor(actor)) {
            (Some(Property::Impact), Some(actor)) => boxes.extend(actor.hitboxes(&state.library)),
            (Some(Property::Hurtbox), Some(actor)) => actor.hurtboxes(&state.library, |bounds| boxes.push(bounds)),
            (Some(Property::Impact | Property::Hurtbox), None) => {}
            _ => return Err(Error::argument(2, r#"only "IMPACT" and "HURTBOX" have boxes"#)),
        }
        list(cx, boxes, |_, bounds| Ok(Area::from(bounds)))
    }

    /// Takes the actor out of its world.
    #[cost(8)]
    fn remove(board: &mut Board, actor: ActorHandle) {
        board.state.pcam.remove(actor);
    }
}
