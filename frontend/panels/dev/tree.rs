//! The tree of live values. A click on a value edits it.

use egui::{
    Align, Color32, Label, Layout, Rect, RichText, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, UiBuilder, vec2,
};
use prometeu_machine::reload::Key;

use super::watcher::{Query, Row};
use super::{DevLink, act};
use crate::panels::theme;

const ROW_HEIGHT: f32 = 19.0;
const INDENT: f32 = 14.0;

/// The value that is being typed over.
#[derive(Default)]
pub struct Editor {
    path: Vec<Key>,
    text: String,
    is_new: bool,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, rows: &[Row], query: &mut Query, link: &mut DevLink) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("tree").auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
            for row in &rows[range] {
                self.row(ui, row, query, link);
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, row: &Row, query: &mut Query, link: &mut DevLink) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        if response.hovered() {
            ui.painter().rect_filled(rect, 2, theme::RAISED);
        }
        let name = rect.with_min_x(rect.left() + INDENT * (row.depth + 1) as f32);
        let (name, value) = name.split_left_right_at_x((rect.left() + 0.42 * rect.width()).max(name.left() + 60.0));
        if let Some(is_open) = row.is_open {
            let corners = [vec2(-2.0, -4.0), vec2(4.0, 0.0), vec2(-2.0, 4.0)];
            let place = |corner: egui::Vec2| {
                name.left_center() - vec2(8.0, 0.0) + if is_open { -corner.rot90() } else { corner }
            };
            ui.painter().add(Shape::convex_polygon(corners.map(place).into(), theme::DIM, Stroke::NONE));
        }
        let name = if row.value.is_empty() { name.union(value) } else { name.with_max_x(name.right() - 6.0) };
        text(ui, name, &row.label, if row.path.len() > 1 { theme::TEXT } else { theme::DIM });

        if !row.path.is_empty() && row.path == self.path {
            return self.edit(ui, value, link);
        }
        let is_code = row.value.starts_with("function");
        text(ui, value, &row.value, if row.is_open.is_some() || is_code { theme::DIM } else { theme::GOOD });
        if response.clicked() && row.is_open.is_some() {
            if !query.toggled.remove(&row.path) {
                query.toggled.insert(row.path.clone());
            }
        } else if response.clicked() && !is_code {
            *self = Self { path: row.path.clone(), text: row.value.clone(), is_new: true };
            ui.request_repaint();
        }
    }

    fn edit(&mut self, ui: &mut Ui, rect: Rect, link: &mut DevLink) {
        let id = egui::Id::unique("dev value");
        if std::mem::take(&mut self.is_new) {
            let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
            let all = [0, self.text.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(all[0], all[1])));
            state.store(ui, id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.text).id(id).font(egui::TextStyle::Monospace).margin(vec2(2.0, 1.0));
        let response = ui.new_child(UiBuilder::new().max_rect(rect)).add(field.desired_width(rect.width()));
        if !response.has_focus() {
            let Self { path, text, .. } = std::mem::take(self);
            if ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                act(link, move |session| session.edit(&path, &text));
            }
            ui.request_repaint();
        }
    }
}

fn text(ui: &mut Ui, rect: Rect, text: &str, color: Color32) {
    let mut cell = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    cell.add(Label::new(RichText::new(text).monospace().color(color)).truncate().show_tooltip_when_elided(false));
}
