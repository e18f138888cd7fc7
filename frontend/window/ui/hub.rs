//! The Hub: shelves of carts with their covers.

use std::path::Path;

use egui::{Align, Frame, Id, Layout, Margin, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::{PICTURE, elided, is_pointed_at, paint_picture};
use crate::panels::theme;
use crate::window::console::{Hub, Navigation};
use crate::window::library::Label;

const CAPTION_HEIGHT: f32 = 54.0;
const LEAST_COVER_WIDTH: f32 = 280.0;
const GAP: f32 = 24.0;

/// Gives what a click asks for.
pub fn show(ui: &mut Ui, hub: &mut Hub) -> Option<Navigation> {
    let mut clicked = None;
    // Covers shrink a little where that makes room for one more.
    let room = ui.available_width() - GAP;
    hub.columns = ((room / (LEAST_COVER_WIDTH + GAP)) as usize).max(1);
    let cover = PICTURE * ((room / hub.columns as f32 - GAP) / PICTURE.x).clamp(0.5, 1.0);
    let cover = cover.floor();
    let width = hub.columns as f32 * (cover.x + GAP) - GAP;
    let side = ((ui.available_width() - width) / 2.0).floor().max(0.0);
    let bar = |vertical| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(0, vertical));

    egui::Panel::top("hub title").frame(bar(18)).resizable(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.add_space(side);
            ui.label(RichText::new("PROMETEU").size(28.0).extra_letter_spacing(6.0).color(theme::ACCENT));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(side);
                clicked = ui.button("Menu").clicked().then_some(Navigation::Back);
            });
        });
    });
    egui::Panel::bottom("hub hints").frame(bar(10)).resizable(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.add_space(side);
            for (key, does) in [("Enter", "play"), ("Esc", "menu"), ("F10", "all keys")] {
                ui.label(RichText::new(key).monospace().color(theme::ACCENT));
                ui.weak(does);
                ui.add_space(14.0);
            }
            ui.weak("Drop a cart on this window to play it");
        });
    });

    let scroll = std::mem::take(&mut hub.moved);
    let selected = hub.selected;
    ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
        for (shelf_index, shelf) in hub.shelves.iter().enumerate() {
            let (_, heading) = ui.allocate_space(vec2(ui.available_width(), 44.0));
            let heading = heading.shrink2(vec2(side, 0.0)).translate(vec2(0.0, 6.0));
            elided(ui, heading, &shelf.name, 16.0, theme::DIM);
            let card = cover + vec2(0.0, CAPTION_HEIGHT);
            let rows = shelf.carts.len().div_ceil(hub.columns) as f32;
            let (_, grid) = ui.allocate_space(vec2(ui.available_width(), rows * (card.y + GAP) - GAP + 4.0));
            for (index, cart) in shelf.carts.iter().enumerate() {
                let cell = vec2((index % hub.columns) as f32, (index / hub.columns) as f32);
                let rect = Rect::from_min_size(grid.min + vec2(side, 0.0) + cell * (card + vec2(GAP, GAP)), card);
                let place = (shelf_index, index);
                if scroll && place == selected {
                    ui.scroll_to_rect(rect.expand2(vec2(0.0, 48.0)), None);
                }
                if ui.is_rect_visible(rect) {
                    let response = ui.interact(rect, Id::unique(("cart", place)), Sense::CLICK);
                    if is_pointed_at(&response) {
                        hub.selected = place;
                    }
                    clicked = clicked.or(response.clicked().then_some(Navigation::Accept));
                    paint_card(ui, rect, cart, hub.labels.get(cart), place == selected);
                }
            }
        }
        ui.add_space(GAP);
    });
    if hub.selected != selected {
        ui.request_repaint();
    }
    clicked
}

fn paint_card(ui: &Ui, rect: Rect, cart: &Path, label: Option<&Label>, selected: bool) {
    let painter = ui.painter();
    painter.rect_filled(rect, 0, if selected { theme::RAISED } else { theme::PANEL });
    let cover = rect.with_max_y(rect.bottom() - CAPTION_HEIGHT);
    paint_picture(ui, Id::unique(("cover", cart)), cover, label.and_then(|label| label.cover.clone()));
    let line = |y| Rect::from_min_size(cover.left_bottom() + vec2(12.0, y), vec2(rect.width() - 24.0, 0.0));
    let file_name = cart.file_name().unwrap_or_default().to_string_lossy();
    let (title, detail) = label.map_or((&*file_name, ""), |label| (&label.title, &label.detail));
    elided(ui, line(17.0), title, 17.0, if selected { theme::ACCENT } else { theme::TEXT });
    elided(ui, line(38.0), detail, 12.0, theme::DIM);
    painter.rect_stroke(rect, 0, if selected { (3.0, theme::ACCENT) } else { (1.0, theme::LINE) }, StrokeKind::Outside);
}
