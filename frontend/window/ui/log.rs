//! What the cart printed: the last lines for a moment over the picture, or all of them in a panel.

use std::time::Duration;

use egui::{Align2, Label, Rect, RichText, ScrollArea, TextStyle, Ui, vec2};

use crate::panels::theme;
use crate::window::console::Game;

const RECENT_LINES: usize = 4;
const LINGER: Duration = Duration::from_secs(3);

pub fn dock(ui: &mut Ui, game: &Game) {
    let Some(view) = game.view.as_ref().filter(|_| game.log_open) else { return };
    egui::Panel::left("log").frame(theme::panel_frame()).default_size(320.0).show(ui, |ui| {
        ui.label(theme::caption("Log"));
        if view.log.lines.is_empty() {
            ui.weak("What the cart prints appears here.");
        }
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            view.log.lines.len(),
            |ui, rows| {
                for line in view.log.lines.range(rows) {
                    ui.add(Label::new(RichText::new(&**line).monospace()).extend());
                }
            },
        );
    });
}

pub fn overlay(ui: &mut Ui, game: &Game, room: Rect) {
    let time_left = LINGER.saturating_sub(game.last_print.elapsed());
    let Some(view) = game.view.as_ref().filter(|_| !game.log_open && !time_left.is_zero()) else { return };
    let painter = ui.painter_at(room);
    let mut corner = room.left_bottom() + vec2(10.0, -8.0);
    for line in view.log.lines.iter().rev().take(RECENT_LINES) {
        let galley = painter.layout_no_wrap(line.to_string(), TextStyle::Monospace.resolve(ui.style()), theme::TEXT);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size());
        painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 0, theme::BACKDROP.gamma_multiply(0.8));
        painter.galley(rect.min, galley, theme::TEXT);
        corner.y = rect.top() - 2.0;
        ui.request_repaint_after(time_left);
    }
}
