//! The open page of the menu.

use egui::{Align2, Color32, FontId, Id, Modal, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use prometeu_machine::{HEIGHT, WIDTH};

use super::{PICTURE, elided, fault, help, is_pointed_at, paint_picture};
use crate::panels::theme;
use crate::window::console::{Console, Navigation, Page, Row, Screen};

const ROW_HEIGHT: f32 = 32.0;
const TEXT_SIZE: f32 = 17.0;
/// The room for a value with its two arrows.
const VALUE_WIDTH: f32 = 150.0;

pub fn show(ui: &mut Ui, console: &mut Console) {
    let Some((page, selected)) = console.menu.current() else { return };
    let fault = console.view().and_then(|view| view.fault.clone()).filter(|_| page == Page::Fault);
    let (heading, width) = match (page, &console.screen) {
        (Page::Main, Screen::Game(game)) => (game.title.clone(), 300.0),
        (Page::Main, _) => ("PROMETEU".into(), 300.0),
        (Page::Fault, _) => match fault.as_ref().map_or(0, |fault| fault.frame) {
            0 => ("The cart could not start".into(), 720.0),
            frame => (format!("The cart stopped in frame {frame}"), 720.0),
        },
        (Page::Help, _) => ("Keys".into(), 660.0),
        (Page::SaveState, _) => ("Save state".into(), WIDTH as f32),
        (Page::LoadState, _) => ("Load state".into(), WIDTH as f32),
        (Page::Settings, _) => ("Settings".into(), 380.0),
        (Page::Controls, _) => ("Controls".into(), 440.0),
        (Page::Keyboard(player), _) => (format!("Keys of pad {}", player + 1), 340.0),
        (Page::Gamepad, _) => ("Gamepad buttons".into(), 340.0),
    };
    let room = ui.content_rect().size() - vec2(56.0, 96.0);
    // The settings change the picture, so it stays bright behind them.
    let shade = if page == Page::Settings { Color32::TRANSPARENT } else { theme::BACKDROP.gamma_multiply(0.7) };
    let id = Id::unique(("menu", &heading));
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false).default_height(room.y));

    let mut chosen = None;
    modal.backdrop_color(shade).frame(theme::card_frame().inner_margin(18)).show(ui, |ui| {
        ui.set_width(room.x.clamp(200.0, f32::max(width, 200.0)));
        let color = if fault.is_some() { theme::BAD } else { theme::TEXT };
        ui.add(egui::Label::new(RichText::new(&heading).heading().color(color)).truncate());
        ui.add_space(8.0);
        let rows = console.rows(page);
        if fault.is_some() || page == Page::Help {
            let height = (room.y - rows.len() as f32 * ROW_HEIGHT - 12.0).max(ROW_HEIGHT);
            ScrollArea::new([page == Page::Help, true])
                .id_salt("text")
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| match &fault {
                    Some(fault) => fault::show(ui, fault),
                    None => help::show(ui, console),
                });
            ui.add_space(8.0);
        }
        if matches!(page, Page::SaveState | Page::LoadState) && room.y > HEIGHT as f32 + 4.0 * ROW_HEIGHT {
            let thumbnail = console.state(selected as u8 + 1).and_then(|state| state.thumbnail.clone());
            let (id, rect) = ui.allocate_space(PICTURE);
            paint_picture(ui, id, rect, thumbnail);
            ui.add_space(4.0);
        }
        let height = (room.y + 32.0 - ui.min_rect().height()).max(ROW_HEIGHT);
        let moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, selected), selected) != selected);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).animated(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, row) in rows.iter().enumerate() {
                let response = ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
                if is_pointed_at(&response) {
                    console.menu.select(index);
                }
                // Only the wheel may take the selection out of sight.
                let is_cut_off = index == selected && !ui.clip_rect().expand(1.0).contains_rect(response.rect);
                if is_cut_off && (moved || !ui.rect_contains_pointer(ui.clip_rect())) {
                    response.scroll_to_me(None);
                }
                paint_row(ui, response.rect, row, index == selected);
                if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                    let lessen = row.is_adjustable() && at.x < response.rect.right() - VALUE_WIDTH / 2.0;
                    chosen = Some(if lessen { Navigation::Left } else { Navigation::Accept });
                }
            }
        });
    });
    if let Some(navigation) = chosen {
        console.navigate(navigation);
    }
    if chosen.is_some() || console.menu.current() != Some((page, selected)) {
        ui.request_repaint();
    }
}

fn paint_row(ui: &Ui, rect: Rect, row: &Row, selected: bool) {
    let painter = ui.painter();
    let color = if selected { theme::ACCENT } else { theme::DIM };
    if selected {
        painter.rect_filled(rect, 4, theme::RAISED);
        painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 1, theme::ACCENT);
    }
    let label_end = rect.right() - if row.value.is_empty() { 0.0 } else { VALUE_WIDTH };
    let label_color = if selected { theme::ACCENT } else { theme::TEXT };
    elided(ui, rect.with_min_x(rect.left() + 14.0).with_max_x(label_end), &row.label, TEXT_SIZE, label_color);
    let value = rect.with_min_x(label_end);
    painter.text(value.center(), Align2::CENTER_CENTER, &row.value, FontId::proportional(TEXT_SIZE - 2.0), color);
    if row.is_adjustable() {
        for (tip, back) in [(value.left() + 10.0, 5.0), (value.right() - 10.0, -5.0)] {
            let y = rect.center().y;
            painter.line(vec![pos2(tip + back, y - 5.0), pos2(tip, y), pos2(tip + back, y + 5.0)], (1.5, color));
        }
    }
}
