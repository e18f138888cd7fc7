//! The overlay's colours, and rows of text laid out by hand so that changing figures move nothing.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, FontId, Painter, Rect, vec2};
use prometeu_machine::cap::Stage;

use crate::panels::theme;

/// The height of a line of text.
pub const ROW: f32 = 18.0;

/// Neighbours differ in lightness as well as hue, and none is red or green.
pub fn stage_color(stage: Stage) -> Color32 {
    match stage {
        Stage::Input => theme::DIM,
        Stage::Update => Color32::from_rgb(0x3f, 0x8f, 0xdc),
        Stage::Draw => theme::ACCENT,
        Stage::Audio => Color32::from_rgb(0xcc, 0x79, 0xa7),
        Stage::Sync => theme::TEXT,
    }
}

/// Cuts a row off the top of an area.
pub fn take_row(area: &mut Rect, height: f32) -> Rect {
    let row = Rect::from_min_size(area.min, vec2(area.width(), height));
    area.min.y += height;
    row
}

/// The left part of a rectangle, from none of it to all.
pub fn part(rect: Rect, share: f32) -> Rect {
    rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0))
}

/// Writes text and gives back what is left of the row.
pub trait Write {
    /// On the left, cut short with an ellipsis if need be.
    fn left(&self, row: Rect, text: &str, font: FontId, color: Color32) -> Rect;
    /// On the right.
    fn right(&self, row: Rect, text: &str, font: FontId, color: Color32) -> Rect;
}

impl Write for Painter {
    fn left(&self, row: Rect, text: &str, font: FontId, color: Color32) -> Rect {
        let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
        job.wrap = TextWrapping::truncate_at_width(row.width().max(0.0));
        let galley = self.layout_job(job);
        let place = Align2([Align::Min, Align::Center]).align_size_within_rect(galley.size(), row);
        if row.width() > 12.0 {
            self.galley(place.min, galley, color);
        }
        row.with_min_x(place.right() + 6.0)
    }

    fn right(&self, row: Rect, text: &str, font: FontId, color: Color32) -> Rect {
        row.with_max_x(self.text(row.right_center(), Align2::RIGHT_CENTER, text, font, color).left() - 6.0)
    }
}

pub fn body() -> FontId {
    FontId::proportional(14.0)
}

pub fn small() -> FontId {
    FontId::proportional(12.0)
}

/// The proportional font's digits all have one width, and its zero, unlike the monospaced one, is no eight.
pub fn figures() -> FontId {
    FontId::proportional(14.0)
}
