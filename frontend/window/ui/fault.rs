//! Why the cart stopped.

use egui::{Frame, Grid, RichText, Ui};
use prometeu_machine::Fault;

use crate::panels::theme;

/// The terminal has all of a longer text.
const MAX_CHARS: usize = 1000;

pub fn show(ui: &mut Ui, fault: &Fault) {
    let text = |text: &str| RichText::new(text.chars().take(MAX_CHARS).collect::<String>());
    if let Some(place) = &fault.place {
        ui.label(text(&place.to_string()).monospace().size(16.0).color(theme::ACCENT));
    }
    ui.label(text(&fault.message).size(19.0));
    if let (Some(place), Some(line)) = (&fault.place, &fault.source_line) {
        ui.add_space(6.0);
        Frame::new().fill(theme::BACKDROP).inner_margin(10).corner_radius(4).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(place.line.to_string()).monospace().weak());
                ui.label(text(line.trim()).monospace());
            });
        });
    }
    if let Some(hint) = &fault.hint {
        ui.add_space(4.0);
        ui.label(text(&format!("Hint: {hint}")).color(theme::GOOD));
    }
    if !fault.traceback.is_empty() {
        ui.add_space(8.0);
        ui.label(theme::caption("Traceback"));
        Grid::new("traceback").spacing([16.0, 2.0]).show(ui, |ui| {
            for entry in &fault.traceback {
                ui.label(text(&entry.place.as_ref().map(ToString::to_string).unwrap_or_default()).monospace().weak());
                ui.label(text(&entry.function).monospace());
                ui.end_row();
            }
        });
    }
    if fault.frame > 1 {
        ui.add_space(6.0);
        ui.weak("Hold Backspace to rewind to before it.");
    }
}
