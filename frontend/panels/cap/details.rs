//! Under the strip, in the full overlay: the flame graph and the hottest lines.

use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use super::style::{ROW, Write, figures, part, small, take_row};
use super::subject::Subject;
use super::{CapView, Wish, flame};
use crate::panels::theme;

pub fn show(ui: &mut Ui, view: &CapView, subject: &Subject) -> Option<Wish> {
    ui.separator();
    let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let (left, mut right) = area.split_left_right_at_fraction(0.54);
    let mut left = left.with_max_x(left.right() - 20.0);
    let wish = heading(ui, take_row(&mut left, 24.0), view, subject);
    flame::show(ui, left, subject);
    row_ui(ui, take_row(&mut right, 24.0)).label(theme::caption("Hottest lines"));
    hot_lines(ui, right, subject);
    wish
}

fn row_ui(ui: &mut Ui, row: Rect) -> Ui {
    ui.new_child(
        UiBuilder::new().max_rect(row.with_max_y(row.bottom() - 4.0)).layout(Layout::left_to_right(Align::Center)),
    )
}

fn heading(ui: &mut Ui, row: Rect, view: &CapView, subject: &Subject) -> Option<Wish> {
    let mut ui = row_ui(ui, row);
    ui.label(theme::caption(&format!("Cycles of {}", subject.title())));
    let frame = subject.frames.last().filter(|_| !subject.is_live)?.frame;
    let steps = |ui: &mut Ui| {
        let neighbours = [("Next", frame + 1), ("Previous", frame - 1)].map(|(label, frame)| {
            let ledger = view.history.iter().find(|ledger| ledger.frame == frame);
            let clicked = ui.add_enabled(ledger.is_some(), egui::Button::new(label).small()).clicked();
            ledger.filter(|_| clicked).cloned()
        });
        neighbours.into_iter().flatten().next().map(Wish::Pick)
    };
    ui.with_layout(Layout::right_to_left(Align::Center), steps).inner
}

fn hot_lines(ui: &mut Ui, mut area: Rect, subject: &Subject) {
    let painter = ui.painter_at(area);
    let hottest = subject.lines.first().map_or(1, |line| line.cycles);
    for (index, line) in subject.lines.iter().enumerate().take((area.height() / ROW) as usize) {
        let row = take_row(&mut area, ROW);
        let (cycles, rest) = row.split_left_right_at_x(row.left() + 60.0);
        let heat = part(cycles.shrink2(vec2(0.0, 1.0)), line.cycles as f32 / hottest as f32);
        painter.rect_filled(heat, 2, theme::ACCENT.gamma_multiply(0.3));
        painter.right(cycles.shrink2(vec2(3.0, 0.0)), &subject.a_frame(line.cycles), figures(), theme::TEXT);
        let rest = painter.left(rest.with_min_x(rest.left() + 6.0), &line.place, small(), theme::DIM);
        painter.left(rest, &line.text, egui::FontId::monospace(12.0), theme::TEXT);
        ui.interact(row, ui.scope_id().with(("line", index)), Sense::hover())
            .on_hover_text(format!("{}\n{}", line.place, line.text));
    }
}
