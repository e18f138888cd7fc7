//! An error over the picture, for as long as it holds.

use egui::{Align2, Area, Id, RichText, Stroke, Ui, vec2};
use prometeu_machine::Fault;

use super::watcher::DevView;
use crate::panels::{PictureRect, theme};

/// The terminal and the log have all of a longer text.
const MAX_CHARS: usize = 400;
/// Leaves room for the word that the game is paused.
const TOP: f32 = 52.0;

pub fn show(ui: &mut Ui, picture: PictureRect, view: &DevView) {
    let (heading, fault, color) = match (&view.refusal, &view.fault) {
        (Some(refusal), None) => ("Not reloaded: the old version plays on".into(), refusal, theme::WARNING),
        (Some(refusal), Some(_)) => ("Not reloaded".into(), refusal, theme::WARNING),
        (None, Some(fault)) if fault.frame == 0 => ("The cart could not start: save a fix".into(), fault, theme::BAD),
        (None, Some(fault)) => (format!("Error in frame {}: save a fix to go on", fault.frame), fault, theme::BAD),
        (None, None) => return,
    };
    let area = Area::new(Id::unique("dev banner")).interactable(false).fade_in(false).pivot(Align2::CENTER_TOP);
    area.fixed_pos(picture.rect.center_top() + vec2(0.0, TOP)).show(ui, |ui| {
        theme::card_frame().stroke(Stroke::new(1.0, color)).show(ui, |ui| {
            ui.set_width((picture.rect.width() - 60.0).clamp(200.0, 640.0));
            ui.label(theme::caption(&heading).color(color));
            details(ui, fault);
        });
    });
}

fn details(ui: &mut Ui, fault: &Fault) {
    let text = |text: &str| RichText::new(text.chars().take(MAX_CHARS).collect::<String>());
    ui.label(text(&fault.message).size(17.0));
    if let Some(place) = &fault.place {
        ui.horizontal_wrapped(|ui| {
            ui.label(text(&place.to_string()).monospace().color(theme::ACCENT));
            ui.label(text(fault.source_line.as_deref().unwrap_or_default()).monospace().weak());
        });
    }
    if let Some(hint) = &fault.hint {
        ui.label(text(&format!("Hint: {hint}")).color(theme::GOOD));
    }
}
