//! The side panel: a Phase Wheel for each actor, and the adjudication log.

use std::sync::Arc;

use egui::{Align, Color32, Frame, Label, Layout, RichText, ScrollArea, Sense, Stroke, Ui, vec2};
use prometeu_machine::api::pcam::Ruling;
use prometeu_pcam::{ActionId, Library, Pose, Property};

use super::watcher::{Entry, Seen, View};
use super::wheel;
use crate::panels::theme;

/// In points.
pub const WIDTH: f32 = 320.0;
const CARD: egui::Vec2 = vec2(144.0, 184.0);
const RADIUS: f32 = 48.0;

#[derive(Default)]
pub struct Inspector {
    /// The entry whose moment the wheels show, in place of the present.
    selected: Option<Arc<Entry>>,
    /// Whether there have been more than two actors. The log does not jump as projectiles come and go.
    crowded: bool,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, view: &View) {
        ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            let title =
                self.selected.as_ref().map_or("Phase Wheels".into(), |entry| format!("At frame {}", entry.frame));
            ui.label(theme::caption(&title));
            if self.selected.is_some()
                && ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Back to live")).inner.clicked()
            {
                self.selected = None;
            }
        });
        self.crowded |= view.actors.len() > 2;
        let rows = if ui.available_height() > 3.4 * CARD.y && self.crowded { 2.0 } else { 1.0 };
        ui.allocate_ui(vec2(ui.available_width(), rows * (CARD.y + 4.0)), |ui| {
            ui.set_min_height(rows * (CARD.y + 4.0));
            match &self.selected {
                Some(entry) => moment(ui, entry),
                None => live(ui, view),
            }
        });
        legend(ui);
        ui.separator();
        ui.label(theme::caption("Adjudication log"));
        ScrollArea::vertical().id_salt("log").auto_shrink(false).show(ui, |ui| {
            if view.log.is_empty() {
                ui.weak("Each contact and each refused request is explained here. Click one to see its moment.");
            }
            for entry in view.log.iter().rev() {
                let selected = self.selected.as_ref().is_some_and(|chosen| Arc::ptr_eq(chosen, entry));
                if log_line(ui, entry, selected) {
                    self.selected = (!selected).then(|| entry.clone());
                }
            }
        });
    }
}

fn live(ui: &mut Ui, view: &View) {
    if view.actors.is_empty() {
        ui.weak("No actors. They appear once the cart calls world:spawn.");
    }
    ScrollArea::vertical().id_salt("wheels").auto_shrink(false).show_rows(
        ui,
        CARD.y,
        view.actors.len().div_ceil(2),
        |ui, rows| {
            for pair in view.actors.chunks(2).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for Seen { name, actor, .. } in pair {
                        let action_name = |id: ActionId| view.library[id].name.as_str();
                        let parent = actor.root().filter(|&root| Some(root) != actor.pose().map(|pose| pose.action));
                        let notes = [
                            (actor.stall_left() > 0).then(|| format!("stall {}", actor.stall_left())),
                            actor.request().map(|request| format!("next {}", action_name(request))),
                            parent.map(|parent| format!("inside {}", action_name(parent))),
                        ];
                        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(" · ");
                        card(ui, &view.library, name, actor.pose(), actor.stall_left() > 0, &notes);
                    }
                });
            }
        },
    );
}

fn moment(ui: &mut Ui, entry: &Entry) {
    let roles: &[String] = match entry.ruling {
        Ruling::Contact(.., contact) => &["attacking".into(), format!("outcome {}", contact.outcome.property().name())],
        Ruling::Refusal(_, refusal) => &[format!("wanted {}", entry.library[refusal.action].name)],
    };
    ui.horizontal(|ui| {
        for ((name, pose), role) in entry.sides.iter().zip(roles) {
            card(ui, &entry.library, name, *pose, false, role);
        }
    });
}

fn card(ui: &mut Ui, library: &Library, name: &str, pose: Option<Pose>, stalled: bool, notes: &str) {
    ui.allocate_ui_with_layout(CARD, Layout::top_down(Align::Center), |ui| {
        ui.set_min_size(CARD);
        ui.spacing_mut().item_spacing.y = 0.0;
        let at = pose.map(|pose| (&library[pose.action], pose.phase));
        let line = |ui: &mut Ui, text: &str, size: f32, colour: Color32| {
            ui.add(Label::new(RichText::new(text).size(size).color(colour)).truncate());
        };
        line(ui, name, 14.0, theme::TEXT);
        let (rect, _) = ui.allocate_exact_size(vec2(CARD.x, 2.0 * RADIUS + 28.0), Sense::hover());
        wheel::paint(ui.painter(), rect.center(), RADIUS, at, stalled);
        line(ui, at.map_or("no action", |(action, _)| &action.name), 12.0, theme::TEXT);
        line(ui, at.map_or("", |(action, phase)| action.stage(phase).name()), 11.0, theme::DIM);
        line(ui, notes, 12.0, theme::ACCENT);
    });
}

fn legend(ui: &mut Ui) {
    let properties = Property::ALL.map(|property| (property.name(), wheel::colour(property)));
    for line in [&properties[..4], &[properties[4], properties[5], ("CANCEL", wheel::CANCEL)]] {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().interact_size.y = 12.0;
            for &(name, colour) in line {
                let (swatch, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
                ui.painter().rect_filled(swatch, 2.0, colour);
                ui.label(RichText::new(name).size(11.0).color(theme::DIM));
                ui.add_space(6.0);
            }
        });
    }
}

/// Returns whether it was clicked.
fn log_line(ui: &mut Ui, entry: &Entry, selected: bool) -> bool {
    let colour = match entry.ruling {
        Ruling::Contact(.., contact) => wheel::colour(contact.outcome.property()),
        Ruling::Refusal(..) => wheel::CANCEL,
    };
    let border = Stroke::new(1.0, if selected { theme::ACCENT } else { theme::RAISED });
    let frame = Frame::new().fill(theme::RAISED).stroke(border).corner_radius(4).inner_margin(egui::Margin {
        left: 12,
        right: 6,
        top: 3,
        bottom: 3,
    });
    let rect = frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            let mut text = egui::text::LayoutJob::default();
            let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(12.5), colour);
            text.append(&format!("{}  ", entry.frame), 0.0, format(theme::DIM));
            text.append(&entry.words(), 0.0, format(theme::TEXT));
            ui.label(text);
        })
        .response
        .rect;
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 5.0), 2.0, colour);
    ui.interact(rect, ui.scope_id().with(entry.number), Sense::click())
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
}
