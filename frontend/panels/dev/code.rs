//! The debugger's tab: stepping, the source with its breakpoints, the calls and their locals.

use egui::{Button, ComboBox, Label, RichText, ScrollArea, Sense, Ui};
use prometeu_cart::File;
use prometeu_machine::Place;
use prometeu_machine::reload::DebugStep;

use super::source::Source;
use super::tree::Editor;
use super::watcher::{DevView, Query};
use super::{DevLink, act, step_line};
use crate::panels::theme;

const STEPS: [(DebugStep, &str, &str); 3] = [
    (DebugStep::Over, "Over", "To the next line of this function: 1"),
    (DebugStep::Into, "Into", "To the next line, also in a call: 2"),
    (DebugStep::Out, "Out", "Back to the caller: 3"),
];

#[derive(Default)]
pub struct Code {
    source: Source,
    /// The frame and line at which the cart last halted.
    halt: Option<(u64, Option<Place>)>,
}

impl Code {
    /// Turns to the line at which the cart has halted, and says whether it has only just done so.
    pub fn follow(&mut self, view: &DevView) -> bool {
        let place = match &view.fault {
            Some(fault) => fault.place.clone(),
            None => view.calls.first().and_then(|call| call.place.clone()),
        };
        let halt = (view.is_stopped || view.fault.is_some()).then_some((view.frame, place));
        let is_new = std::mem::replace(&mut self.halt, halt) != self.halt && self.halt.is_some();
        if let Some((_, Some(place))) = self.halt.as_ref().filter(|_| is_new) {
            self.source.go_to(place);
        }
        is_new
    }

    pub fn show(&mut self, ui: &mut Ui, view: &DevView, editor: &mut Editor, query: &mut Query, link: &mut DevLink) {
        let has_calls = link.paused && !view.calls.is_empty();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (step, name, tip) in STEPS {
                if ui.add_enabled(view.fault.is_none(), Button::new(name)).on_hover_text(tip).clicked() {
                    step_line(link, step);
                }
            }
            self.choose_file(ui, view);
        });
        if has_calls {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
            let panel = egui::Panel::bottom("dev calls").frame(frame).resizable(true).min_size(80.0);
            panel.default_size(0.45 * ui.available_height()).show(ui, |ui| {
                self.calls(ui, view, query);
                ui.add_space(4.0);
                ui.label(theme::caption("Locals"));
                editor.show(ui, &view.rows, query, link);
            });
        } else {
            self.breakpoints(ui, view);
        }
        let call = view.calls.get(query.call).filter(|_| has_calls).and_then(|call| call.place.as_ref());
        let current = call.or(view.fault.as_ref().and_then(|fault| fault.place.as_ref()));
        if let Some(place) = self.source.show(ui, view, current) {
            act(link, |session| session.toggle_breakpoint(place));
        }
    }

    fn choose_file(&mut self, ui: &mut Ui, view: &DevView) {
        let shown = self.source.file(&view.cart).path();
        let files = view.cart.files().filter(|file| file.has_extension(&["lua"])).map(File::path);
        let combo = ComboBox::from_id_salt("dev file").selected_text(shown).width(ui.available_width()).height(400.0);
        combo.truncate().show_ui(ui, |ui| {
            for path in files.filter(|path| !path.starts_with("tests/")) {
                if ui.selectable_label(path == shown, path).clicked() {
                    self.source.go_to(&Place { file: path.into(), line: 1 });
                }
            }
        });
    }

    fn breakpoints(&mut self, ui: &mut Ui, view: &DevView) {
        ui.horizontal_wrapped(|ui| {
            if view.breakpoints.is_empty() {
                ui.weak("Click a line to stop there.");
            }
            for place in &view.breakpoints {
                let label = Label::new(RichText::new(place.to_string()).monospace().color(theme::BAD));
                if ui.add(label.extend().sense(Sense::CLICK)).clicked() {
                    self.source.go_to(place);
                }
            }
        });
    }

    fn calls(&mut self, ui: &mut Ui, view: &DevView, query: &mut Query) {
        ui.label(theme::caption("Calls"));
        let area = ScrollArea::vertical().id_salt("calls").max_height(ui.available_height() / 3.0);
        area.min_scrolled_height(20.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, call) in view.calls.iter().enumerate() {
                let color = if index == query.call { theme::ACCENT } else { theme::DIM };
                let label = Label::new(RichText::new(call.to_string()).monospace().color(color));
                if ui.add(label.truncate().sense(Sense::CLICK)).clicked() {
                    query.call = index;
                    call.place.iter().for_each(|place| self.source.go_to(place));
                }
            }
        });
    }
}
