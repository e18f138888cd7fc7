//! The log, and the Lua prompt under it.

use egui::{Align, FontId, Key, Label, Layout, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use super::DevLink;
use super::watcher::DevView;
use crate::panels::theme;
use crate::session::Tone;

#[derive(Default)]
pub struct Prompt {
    text: String,
    history: Vec<String>,
    /// How many lines back the arrows have gone.
    back: usize,
}

impl Prompt {
    pub fn show(&mut self, ui: &mut Ui, view: &DevView, call: usize, link: &mut DevLink) {
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            self.field(ui, call, link);
            ui.with_layout(Layout::top_down(Align::Min), |ui| lines(ui, view));
        });
    }

    fn field(&mut self, ui: &mut Ui, call: usize, link: &mut DevLink) {
        let field = TextEdit::singleline(&mut self.text).font(TextStyle::Monospace).desired_width(f32::INFINITY);
        let mut output = field.hint_text("Lua, run in the cart").id_salt("prompt").show(ui);
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        if output.response.lost_focus() && pressed(Key::Enter) && !self.text.trim().is_empty() {
            let source = std::mem::take(&mut self.text);
            self.history.push(source.clone());
            self.back = 0;
            // The one error is a closed terminal, which the next tick meets too.
            link.send(move |_, session| _ = session.evaluate(&source, call));
            output.response.request_focus();
        } else if output.response.has_focus() && (pressed(Key::ArrowUp) || pressed(Key::ArrowDown)) {
            let back = if pressed(Key::ArrowUp) { self.back + 1 } else { self.back.saturating_sub(1) };
            self.back = back.min(self.history.len());
            self.text = self.history.get(self.history.len() - self.back).cloned().unwrap_or_default();
            let end = egui::text::CCursor::new(self.text.chars().count());
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::one(end)));
            output.state.store(ui, output.response.id);
        }
    }
}

fn lines(ui: &mut Ui, view: &DevView) {
    let font = FontId::monospace(12.0);
    let (width, height) = ui.fonts_mut(|fonts| (fonts.glyph_width(&font, 'm'), fonts.row_height(&font)));
    let columns = ((ui.available_width() / width) as usize).saturating_sub(3).max(16);
    let lines = view.journal.lines().iter();
    let rows: Vec<_> = lines.flat_map(|line| wrapped(&line.text, columns).map(|row| (line.tone, row))).collect();
    ui.spacing_mut().item_spacing.y = 1.0;
    let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
    area.show_rows(ui, height, rows.len(), |ui, range| {
        for &(tone, text) in &rows[range] {
            let (mark, color) = match tone {
                Tone::Print => ("", theme::TEXT),
                Tone::Notice => ("", theme::DIM),
                Tone::Error => ("", theme::BAD),
                Tone::Question => ("> ", theme::ACCENT),
                Tone::Answer => ("", theme::GOOD),
            };
            ui.add(Label::new(RichText::new(format!("{mark}{text}")).font(font.clone()).color(color)).truncate());
        }
    });
}

/// Rows of one height let the log lay out only those in view.
fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    let mut left = Some(text);
    std::iter::from_fn(move || {
        let text = left.take()?;
        let Some((limit, _)) = text.char_indices().nth(columns) else { return Some(text) };
        let (row, rest) = text.split_at(text[..limit].rfind(' ').map_or(limit, |space| space + 1));
        left = Some(rest);
        Some(row)
    })
}
