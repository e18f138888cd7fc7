//! One Lua file, with its breakpoints and the line that is running.

use egui::{Align2, FontId, ScrollArea, Sense, Ui, pos2, vec2};
use prometeu_cart::{Cart, File};
use prometeu_machine::Place;

use super::watcher::DevView;
use crate::panels::theme;

const LINE_HEIGHT: f32 = 16.0;
const GUTTER: f32 = 56.0;
const MAX_LINE_CHARS: usize = 240;

#[derive(Default)]
pub struct Source {
    path: String,
    /// The line to bring into view.
    wanted: Option<u32>,
    /// The hash of the file that `lines` came from.
    hash: u128,
    lines: Vec<String>,
}

impl Source {
    pub fn go_to(&mut self, place: &Place) {
        (self.path, self.wanted) = (place.file.clone(), Some(place.line));
    }

    pub fn file<'a>(&self, cart: &'a Cart) -> &'a File {
        cart.find(&self.path).unwrap_or(cart.main())
    }

    /// Gives the line that was clicked.
    pub fn show(&mut self, ui: &mut Ui, view: &DevView, current: Option<&Place>) -> Option<Place> {
        let file = self.file(&view.cart);
        if std::mem::replace(&mut self.hash, file.hash()) != file.hash() {
            let shown = |line: &str| line.replace('\t', "  ").chars().take(MAX_LINE_CHARS).collect();
            self.lines = file.text().unwrap_or_default().lines().map(shown).collect();
        }
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 4, theme::BACKDROP);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::both().id_salt("source").auto_shrink(false).min_scrolled_height(0.0);
        if let Some(line) = self.wanted.take() {
            area = area.vertical_scroll_offset((line as f32 * LINE_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, LINE_HEIGHT, self.lines.len(), |ui, range| {
            for index in range {
                let place = Place { file: file.path().into(), line: index as u32 + 1 };
                if line(ui, &self.lines[index], &place, view, current == Some(&place)) {
                    clicked = Some(place);
                }
            }
        });
        clicked
    }
}

fn line(ui: &mut Ui, text: &str, place: &Place, view: &DevView, is_current: bool) -> bool {
    let color = if text.trim_start().starts_with("--") { theme::DIM } else { theme::TEXT };
    let galley = ui.painter().layout_no_wrap(text.into(), FontId::monospace(12.0), color);
    let width = ui.available_width().max(GUTTER + galley.size().x);
    let (rect, response) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::CLICK);
    let (painter, at) = (ui.painter(), |x: f32| pos2(rect.left() + x, rect.center().y));
    if is_current {
        let color = if view.fault.is_some() { theme::BAD } else { theme::ACCENT };
        painter.rect_filled(rect, 0, color.gamma_multiply(0.28));
    }
    if view.breakpoints.contains(place) {
        painter.circle_filled(at(8.0), 4.5, theme::BAD);
    } else if response.hovered() {
        painter.circle_stroke(at(8.0), 4.0, (1.0, theme::BAD));
    }
    painter.text(at(GUTTER - 8.0), Align2::RIGHT_CENTER, place.line, FontId::monospace(11.0), theme::DIM);
    painter.galley(at(GUTTER) - vec2(0.0, galley.size().y / 2.0), galley, color);
    response.clicked()
}
