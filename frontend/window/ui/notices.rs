//! Short messages in the corners of the picture.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::{Align, Align2, Area, Id, Layout, Order, Rect, RichText, Ui, vec2};

use crate::panels::theme;
use crate::window::console::Game;
use crate::window::emulation::{Speed, View};

const MARGIN: f32 = 10.0;

/// Each stays for as long as it takes to read.
pub fn show(ui: &mut Ui, notices: &mut VecDeque<(String, Instant)>, room: Rect) {
    let time_left = |(text, since): &(String, Instant)| {
        Duration::from_millis(2000 + 30 * text.len().min(400) as u64).saturating_sub(since.elapsed())
    };
    notices.retain(|notice| !time_left(notice).is_zero());
    let Some(soonest) = notices.iter().map(time_left).min() else { return };
    ui.request_repaint_after(soonest);
    let width = (room.width() - 2.0 * MARGIN).clamp(100.0, 620.0);
    let corner = room.right_bottom() - vec2(MARGIN, MARGIN);
    floating("notices").order(Order::Tooltip).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner).show(ui, |ui| {
        ui.set_width(width);
        ui.with_layout(Layout::top_down(Align::Max), |ui| {
            for (text, _) in notices {
                theme::card_frame().show(ui, |ui| ui.add(egui::Label::new(&*text).halign(Align::Min)));
            }
        });
    });
}

/// Says so while the game is not running at its own speed.
pub fn speed(ui: &mut Ui, game: &Game, room: Rect) {
    let text = match &game.view {
        Some(View { loading: Some(part), .. }) => format!("Replaying: {:.0}%", part * 100.0),
        _ if game.speed == Speed::Rewind => "Rewind".into(),
        Some(view) if view.paused => format!("Paused at frame {}", view.frame),
        _ if game.speed == Speed::Fast => "Fast-forward".into(),
        _ => return,
    };
    let top = room.center_top() + vec2(0.0, MARGIN);
    floating("speed").pivot(Align2::CENTER_TOP).fixed_pos(top).show(ui, |ui| {
        let label = egui::Label::new(RichText::new(text).color(theme::ACCENT)).extend();
        theme::card_frame().show(ui, |ui| ui.add(label));
    });
}

/// An area that the pointer passes through.
fn floating(name: &str) -> Area {
    Area::new(Id::unique(name)).interactable(false).fade_in(false)
}
