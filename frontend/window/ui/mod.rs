//! Draws the console with egui.

mod fault;
mod help;
mod hub;
mod log;
mod menu;
mod notices;

use std::sync::Arc;

use egui::{Color32, ColorImage, Id, Pos2, Rect, TextureOptions, Ui, pos2, vec2};
use prometeu_machine::{HEIGHT, WIDTH};

use super::console::{Console, Screen};
use crate::panels::{PictureRect, theme};
use crate::video::Placement;

/// The size of a cover or a thumbnail.
const PICTURE: egui::Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

/// A pointer that lies still over the game for this many seconds is hidden.
const POINTER_REST: f32 = 3.0;

/// Lays out the whole window, and gives the place that is left for the picture.
pub fn show(ui: &mut Ui, console: &mut Console) -> Option<Placement> {
    let mut placement = None;
    let mut room = ui.available_rect_before_wrap();
    match &mut console.screen {
        Screen::Starting => {}
        Screen::Hub(hub) => {
            if let Some(navigation) = hub::show(ui, hub) {
                console.navigate(navigation);
            }
        }
        Screen::Game(game) if game.view.is_some() => {
            console.panels.dock(ui);
            log::dock(ui, game);
            room = ui.available_rect_before_wrap().intersect(ui.content_rect());
            let density = ui.pixels_per_point();
            placement = Placement::within(room * density, console.settings.scaling);
            if let Some(placement) = placement {
                let picture = PictureRect { rect: placement.rect() / density, scale: placement.scale / density };
                console.panels.overlay(ui, picture);
                log::overlay(ui, game, room);
                notices::speed(ui, game, room);
            }
        }
        Screen::Game(_) => {}
    }
    let is_resting = |pointer: &egui::PointerState| {
        pointer.time_since_last_movement() > POINTER_REST && pointer.hover_pos().is_some_and(|at| room.contains(at))
    };
    if console.is_running() && ui.input(|input| is_resting(&input.pointer)) {
        ui.set_cursor_icon(egui::CursorIcon::None);
    }
    menu::show(ui, console);
    notices::show(ui, &mut console.notices, room);
    placement
}

/// Paints a cover or a thumbnail, or a blank where there is none.
fn paint_picture(ui: &Ui, id: Id, rect: Rect, image: Option<Arc<ColorImage>>) {
    let Some(image) = image else {
        ui.painter().rect_filled(rect, 0, theme::LINE);
        return;
    };
    let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    let texture = ui.load_texture_cached("picture", id, image, options);
    ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
}

/// Paints one line that ends in an ellipsis where it would leave `rect`. It is centred vertically.
fn elided(ui: &Ui, rect: Rect, text: &str, size: f32, color: Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), egui::FontId::proportional(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Whether the pointer has just moved onto or over a widget. One that rests there does not take the selection.
fn is_pointed_at(response: &egui::Response) -> bool {
    response.clicked() || (response.hovered() && response.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO))
}
