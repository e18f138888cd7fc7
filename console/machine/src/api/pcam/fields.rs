//! An actor's fields.

use prometeu_pcam::{ActionId, Stage};
use prometeu_vm::{Context, Heap, Number, Result, Str, Value, library};

use super::arguments::{Area, Position};
use super::cast::{Heading, Kept};
use super::{ACTOR, ActorHandle, State};
use crate::Board;

impl State {
    fn kept(&mut self, heap: &Heap, actor: ActorHandle, field: Kept) -> Result<Value> {
        self.cast.member(actor).map(|_| actor.kept(heap, field))
    }

    /// The name of one of an actor's actions.
    fn action_name(
        &self,
        heap: &mut Heap,
        actor: ActorHandle,
        which: impl FnOnce(&prometeu_pcam::Actor) -> Option<ActionId>,
    ) -> Result<Option<Str>> {
        self.actor(actor)
            .and_then(which)
            .map(|action| heap.new_string(self.library[action].name.as_bytes()))
            .transpose()
    }
}

/// Something that performs actions and can be hit.
#[library("actor", class = ACTOR)]
pub mod members {
    use super::*;

    /// A name, for the cart and for the tools.
    #[cost(2)]
    #[getter]
    #[returns("string?")]
    fn name(cx: &Context, board: &mut Board, actor: ActorHandle) -> Result<Value> {
        board.state.pcam.kept(cx, actor, Kept::Name)
    }

    /// Renames it.
    #[cost(10)]
    #[setter]
    #[name("name")]
    fn set_name(cx: &mut Context, board: &mut Board, actor: ActorHandle, name: Option<Str>) -> Result<()> {
        board.state.pcam.set_name(cx, actor, name)
    }

    /// Its position. Fractions are kept, and floored only for box tests.
    #[cost(1)]
    #[getter]
    fn x(board: &mut Board, actor: ActorHandle) -> Result<Number> {
        Ok(board.state.pcam.cast.member(actor)?.x)
    }

    /// Moves it.
    #[cost(3)]
    #[setter]
    #[name("x")]
    fn set_x(board: &mut Board, actor: ActorHandle, x: Position) -> Result<()> {
        board.state.pcam.set_x(actor, x)
    }

    /// Its position, growing downwards.
    #[cost(1)]
    #[getter]
    fn y(board: &mut Board, actor: ActorHandle) -> Result<Number> {
        Ok(board.state.pcam.cast.member(actor)?.y)
    }

    /// Moves it.
    #[cost(3)]
    #[setter]
    #[name("y")]
    fn set_y(board: &mut Board, actor: ActorHandle, y: Position) -> Result<()> {
        board.state.pcam.set_y(actor, y)
    }

    /// 1 or -1; or "right", "left", "up" or "down", if it was written as a word.
    #[cost(2)]
    #[getter]
    fn facing(board: &mut Board, actor: ActorHandle) -> Result<Heading> {
        Ok(board.state.pcam.cast.member(actor)?.facing)
    }

    /// Turns it, and its boxes.
    #[cost(3)]
    #[setter]
    #[name("facing")]
    fn set_facing(board: &mut Board, actor: ActorHandle, facing: Heading) -> Result<()> {
        board.state.pcam.set_facing(actor, facing)
    }

    /// A copy of where it can be hit, as `{x, y, w, h}` from its position.
    #[cost(4)]
    #[getter]
    fn hurtbox(board: &mut Board, actor: ActorHandle) -> Option<Area> {
        board.state.pcam.actor(actor)?.hurtbox.map(Area::from)
    }

    /// Changes where it can be hit; nil is nowhere.
    #[cost(6)]
    #[setter]
    #[name("hurtbox")]
    fn set_hurtbox(board: &mut Board, actor: ActorHandle, hurtbox: Option<Area>) {
        board.state.pcam.set_hurtbox(actor, hurtbox);
    }

    /// Actors of one team never touch.
    #[cost(2)]
    #[getter]
    #[returns("integer|string?")]
    fn team(cx: &Context, board: &mut Board, actor: ActorHandle) -> Result<Value> {
        board.state.pcam.kept(cx, actor, Kept::Team)
    }

    /// Puts it in a team; nil is none.
    #[cost(10)]
    #[setter]
    #[name("team")]
    fn set_team(cx: &mut Context, board: &mut Board, actor: ActorHandle, team: Value) -> Result<()> {
        board.state.pcam.set_team(cx, actor, team)
    }

    /// The action that it falls back to, and is free in.
    #[cost(3)]
    #[getter]
    fn idle(cx: &mut Context, board: &mut Board, actor: ActorHandle) -> Result<Option<Str>> {
        board.state.pcam.action_name(cx, actor, |actor| actor.idle)
    }

    /// Changes the action to fall back to. A free actor follows on the next step.
    #[cost(8)]
    #[setter]
    #[name("idle")]
    fn set_idle(cx: &mut Context, board: &mut Board, actor: ActorHandle, name: Option<Str>) -> Result<()> {
        board.state.pcam.set_idle(cx, actor, name)
    }

    /// The cart's own value; an empty table by default.
    #[cost(2)]
    #[getter]
    fn data(cx: &Context, board: &mut Board, actor: ActorHandle) -> Result<Value> {
        board.state.pcam.kept(cx, actor, Kept::Data)
    }

    /// Replaces the cart's own value.
    #[cost(3)]
    #[setter]
    #[name("data")]
    fn set_data(cx: &mut Context, board: &mut Board, actor: ActorHandle, data: Value) -> Result<()> {
        board.state.pcam.cast.member(actor)?;
        actor.keep(cx, Kept::Data, data)
    }

    /// What it is doing; in a nest, the child.
    #[cost(3)]
    #[getter]
    fn action(cx: &mut Context, board: &mut Board, actor: ActorHandle) -> Result<Option<Str>> {
        board.state.pcam.action_name(cx, actor, |actor| Some(actor.pose()?.action))
    }

    /// The outermost action of a nest; otherwise the same as `action`.
    #[cost(3)]
    #[getter]
    fn root(cx: &mut Context, board: &mut Board, actor: ActorHandle) -> Result<Option<Str>> {
        board.state.pcam.action_name(cx, actor, prometeu_pcam::Actor::root)
    }

    /// The action waiting in the buffer.
    #[cost(3)]
    #[getter]
    fn request(cx: &mut Context, board: &mut Board, actor: ActorHandle) -> Result<Option<Str>> {
        board.state.pcam.action_name(cx, actor, prometeu_pcam::Actor::request)
    }

    /// From 0 to 23.
    #[cost(1)]
    #[getter]
    fn phase(board: &mut Board, actor: ActorHandle) -> Option<u32> {
        Some(board.state.pcam.actor(actor)?.pose()?.phase.into())
    }

    /// "ANTICIPATION", "ACTIVE" or "RECOVERY".
    #[cost(3, "3 + 1 per 2 windows")]
    #[getter]
    fn stage(cx: &mut Context, board: &mut Board, actor: ActorHandle) -> Option<&'static str> {
        let state = &board.state.pcam;
        cx.charge(state.scan_cost(actor));
        state.actor(actor)?.stage(&state.library).map(Stage::name)
    }

    /// True with no action, or in the idle action.
    #[cost(1)]
    #[getter]
    fn free(board: &mut Board, actor: ActorHandle) -> bool {
        board.state.pcam.actor(actor).is_some_and(prometeu_pcam::Actor::is_free)
    }

    /// Ticks since this cycle began.
    #[cost(1)]
    #[getter]
    fn tick(board: &mut Board, actor: ActorHandle) -> Option<u32> {
        board.state.pcam.actor(actor)?.tick().map(u32::from)
    }

    /// Unstalled steps until the action ends; nil if it never does by itself.
    #[cost(4)]
    #[getter]
    fn ticks_left(board: &mut Board, actor: ActorHandle) -> Option<u32> {
        board.state.pcam.actor(actor)?.ticks_left(&board.state.pcam.library)
    }

    /// Whether the next step holds its phase.
    #[cost(1)]
    #[getter]
    fn stalled(board: &mut Board, actor: ActorHandle) -> bool {
        board.state.pcam.actor(actor).is_some_and(|actor| actor.stall_left() > 0)
    }

    /// How many more steps hold its phase.
    #[cost(2)]
    #[getter]
    fn stall_left(board: &mut Board, actor: ActorHandle) -> u32 {
        board.state.pcam.actor(actor).map_or(0, |actor| actor.stall_left().into())
    }

    /// "hit" or "block", once one of this cycle's attacks has had that outcome.
    #[cost(2)]
    #[getter]
    fn connected(board: &mut Board, actor: ActorHandle) -> Option<&'static str> {
        let actor = board.state.pcam.actor(actor)?;
        if actor.has_hit() { Some("hit") } else { actor.was_blocked().then_some("block") }
    }

    /// True after `remove`.
    #[cost(2)]
    #[getter]
    fn removed(board: &mut Board, actor: ActorHandle) -> bool {
        board.state.pcam.actor(actor).is_none()
    }
}
