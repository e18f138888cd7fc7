//! The frame meter: what each actor did on its last ticks, and who is free first after a contact.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{Align2, Color32, FontId, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use prometeu_machine::api::pcam::{ActorHandle, State};
use prometeu_pcam::{ActionId, Actor, Contact, Library, Outcome, Property, Stage};

use super::wheel;
use crate::panels::theme;

/// In points.
pub const HEIGHT: f32 = 108.0;
const TICKS: usize = 120;
const MAX_ROWS: usize = 16;
/// The meter stands still once everyone has been free for this long, so that it can be read.
const REST: usize = 8;
const CELL: egui::Vec2 = vec2(8.0, 18.0);
const NAME_WIDTH: f32 = 90.0;
const ADVANTAGE_WIDTH: f32 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doing {
    Free,
    WindUp,
    /// In a window of one of the four tiers.
    Window(Property),
    Active,
    Recovery,
    Stun,
}

impl Doing {
    fn of(actor: &Actor, library: &Library, stunned: bool) -> Self {
        let tiers = actor
            .windows(library)
            .filter(|(_, window)| !window.is_selective())
            .map(|(_, window)| window.property())
            .filter(|&tier| tier <= Property::Impact);
        // An attack shows over the armour that covers it.
        match (tiers.min_by_key(|&tier| (tier != Property::Impact, tier)), actor.stage(library)) {
            _ if actor.is_free() => Self::Free,
            _ if stunned => Self::Stun,
            (Some(tier), _) => Self::Window(tier),
            (_, Some(Stage::Anticipation)) => Self::WindUp,
            (_, Some(Stage::Active)) => Self::Active,
            _ => Self::Recovery,
        }
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Free => theme::RAISED,
            Self::WindUp => Color32::from_rgb(0x3f, 0xb9, 0x8f),
            Self::Window(property) => wheel::colour(property),
            Self::Active => Color32::from_rgb(0x7d, 0x88, 0xab),
            Self::Recovery => Color32::from_rgb(0x3d, 0x5c, 0xc4),
            Self::Stun => Color32::from_rgb(0xdd, 0xd8, 0xd0),
        }
    }
}

#[derive(Clone)]
struct Row {
    actor: ActorHandle,
    name: Arc<str>,
    /// With whether the tick was a stall. Newest last.
    ticks: VecDeque<(Doing, bool)>,
    stunned: bool,
    /// Whether the next step is a stall.
    held: bool,
}

/// The last hit or block, and the step on which each side can act again, once that is known.
#[derive(Clone)]
struct Exchange {
    sides: [(ActorHandle, Option<u64>); 2],
    blocked: bool,
}

#[derive(Clone, Default)]
pub struct Meter {
    rows: Vec<Row>,
    exchange: Option<Exchange>,
    resting: usize,
}

impl Meter {
    pub fn note_contact(&mut self, state: &State, attacker: ActorHandle, defender: ActorHandle, contact: &Contact) {
        if contact.blocked || matches!(contact.outcome, Outcome::Impact | Outcome::Counter) {
            self.follow(state);
            let victim = if contact.outcome == Outcome::Counter { attacker } else { defender };
            self.rows.iter_mut().filter(|row| row.actor == victim).for_each(|row| row.stunned = true);
            self.exchange = Some(Exchange { sides: [(attacker, None), (defender, None)], blocked: contact.blocked });
        }
    }

    /// Gives a row to each of the first actors that can be hit.
    fn follow(&mut self, state: &State) {
        let mut old = std::mem::take(&mut self.rows);
        for (actor, _) in state.actors().filter(|(_, actor)| actor.hurtbox.is_some()).take(MAX_ROWS) {
            self.rows.push(match old.iter().position(|row| row.actor == actor) {
                Some(index) => old.swap_remove(index),
                None => Row { actor, name: state.name(actor), ticks: VecDeque::new(), stunned: false, held: false },
            });
        }
    }

    /// Adds the tick that has just run.
    pub fn record(&mut self, state: &State) {
        self.follow(state);
        let library = state.library();
        let all_free = self.rows.iter().all(|row| state.actor(row.actor).is_none_or(Actor::is_free) && !row.held);
        self.resting = if all_free { self.resting + 1 } else { 0 };
        for row in &mut self.rows {
            let Some(actor) = state.actor(row.actor) else { continue };
            // A wind-up or an attack is the actor's own doing, so its stun is over.
            let attacks = |root: ActionId| library[root].windows.iter().any(|window| window.impact().is_some());
            row.stunned &= !actor.is_free() && !actor.root().is_some_and(attacks);
            if self.resting <= REST {
                row.ticks.push_back((Doing::of(actor, library, row.stunned), row.held));
                row.ticks.drain(..row.ticks.len().saturating_sub(TICKS));
            }
            row.held = actor.stall_left() > 0;
        }
        for (handle, free_at) in self.exchange.iter_mut().flat_map(|exchange| &mut exchange.sides) {
            *free_at = free_at.or_else(|| {
                let actor = state.actor(*handle)?;
                let busy = if actor.is_free() { 1 } else { actor.ticks_left(library)? };
                Some(state.steps() + u64::from(actor.stall_left()) + u64::from(busy))
            });
        }
    }

    /// How many ticks sooner than the other side `actor` could act after the last contact, and what that was.
    fn advantage(&self, actor: ActorHandle) -> Option<(i64, &'static str)> {
        let Exchange { sides, blocked } = self.exchange.as_ref()?;
        let own = sides.iter().position(|&(side, _)| side == actor)?;
        Some((sides[1 - own].1? as i64 - sides[own].1? as i64, if *blocked { "on block" } else { "on hit" }))
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(theme::caption("Frame meter"));
            let attack = Doing::Window(Property::Impact);
            let keys =
                [("wind-up", Doing::WindUp), ("attack", attack), ("recovery", Doing::Recovery), ("stun", Doing::Stun)];
            for (name, doing, stalled) in
                keys.map(|(name, doing)| (name, doing, false)).into_iter().chain([("stalled", attack, true)])
            {
                ui.add_space(6.0);
                let (swatch, _) = ui.allocate_exact_size(vec2(CELL.x, 12.0), Sense::hover());
                paint_cell(ui, swatch, doing, stalled);
                ui.label(RichText::new(name).size(11.0).color(theme::DIM));
            }
        });
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.rows.iter().for_each(|row| self.show_row(ui, row)));
    }

    fn show_row(&self, ui: &mut Ui, row: &Row) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), CELL.y), Sense::hover());
        let names = ui.painter().with_clip_rect(rect.with_max_x(rect.left() + NAME_WIDTH - 4.0));
        names.text(rect.left_center(), Align2::LEFT_CENTER, &row.name, FontId::proportional(13.0), theme::TEXT);
        let room = (((rect.width() - NAME_WIDTH - ADVANTAGE_WIDTH) / CELL.x) as usize).min(TICKS);
        let right = rect.left() + NAME_WIDTH + room as f32 * CELL.x;
        let ticks: Vec<_> =
            row.ticks.iter().rev().copied().chain(std::iter::repeat((Doing::Free, false))).take(room).collect();
        let mut x = right;
        for run in ticks.chunk_by(|a, b| a == b) {
            let (doing, stalled) = run[0];
            let end = x;
            for _ in run {
                x -= CELL.x;
                paint_cell(ui, Rect::from_min_size(pos2(x, rect.top()), CELL), doing, stalled);
            }
            if doing != Doing::Free && run.len() >= 3 {
                let label = Rect::from_center_size(pos2(end - 9.5, rect.center().y), vec2(15.0, 12.0));
                ui.painter().rect_filled(label, 2.0, theme::BACKDROP);
                ui.painter().text(
                    label.center(),
                    Align2::CENTER_CENTER,
                    run.len(),
                    FontId::proportional(10.5),
                    theme::TEXT,
                );
            }
        }
        if let Some((ticks, when)) = self.advantage(row.actor) {
            let colour = if ticks < 0 { theme::BAD } else { theme::GOOD };
            let text = format!("{ticks:+} {when}");
            ui.painter().text(
                pos2(right + 8.0, rect.center().y),
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(14.0),
                colour,
            );
        }
    }
}

/// A stalled tick is half as tall.
fn paint_cell(ui: &Ui, rect: Rect, doing: Doing, stalled: bool) {
    let rect = rect.with_max_x(rect.right() - 1.0).shrink2(vec2(0.0, if stalled { rect.height() / 4.0 } else { 0.0 }));
    ui.painter().rect_filled(rect, 1.0, doing.colour());
}
