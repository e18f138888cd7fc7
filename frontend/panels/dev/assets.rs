//! The sheets that the cart has loaded, and the voices that are sounding.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align2, Color32, ColorImage, ComboBox, FontId, Image, Label, ProgressBar, RichText, ScrollArea, Sense};
use egui::{TextureHandle, TextureOptions, Ui, vec2};
use prometeu_audio::{VOICES, VoiceView};
use prometeu_gfx::{Sheet, SheetId};
use prometeu_machine::cap::counted;

use crate::panels::theme;

/// The largest side of a texture, and the size in points that small frames are enlarged towards.
const MAX_SIDE: i64 = 512;
const COMFORTABLE_SIDE: f32 = 64.0;
const CAPTION_HEIGHT: f32 = 14.0;

#[derive(Default)]
pub struct Sheets {
    chosen: Option<SheetId>,
    /// The sheet that `frames` came from.
    shown: Option<Arc<Sheet>>,
    frames: HashMap<usize, TextureHandle>,
}

impl Sheets {
    pub fn show(&mut self, ui: &mut Ui, sheets: &[(SheetId, String, Arc<Sheet>)]) {
        let Some((id, name, sheet)) = sheets.iter().find(|(id, ..)| Some(*id) == self.chosen).or(sheets.first()) else {
            ui.weak("The cart has no sheets or images.");
            return;
        };
        let combo = ComboBox::from_id_salt("dev sheet").selected_text(name).width(ui.available_width()).height(400.0);
        combo.truncate().show_ui(ui, |ui| {
            for (other, name, _) in sheets {
                if ui.selectable_label(other == id, name).clicked() {
                    self.chosen = Some(*other);
                }
            }
        });
        let ((width, height), count) = (sheet.size(), sheet.frame_count());
        ui.weak(format!("{} of {width}×{height}", counted(count as u64, "frame")));
        if !self.shown.replace(sheet.clone()).is_some_and(|shown| Arc::ptr_eq(&shown, sheet)) {
            self.frames.clear();
        }
        self.grid(ui, sheet);
    }

    fn grid(&mut self, ui: &mut Ui, sheet: &Sheet) {
        let (pixels, room, gap) = (vec2(sheet.size().0 as f32, sheet.size().1 as f32), ui.available_width(), 8.0);
        let size = pixels * (COMFORTABLE_SIDE / pixels.max_elem()).floor().max(1.0).min(room / pixels.x);
        let columns = (((room + gap) / (size.x + gap)) as usize).max(1);
        let (cell, count) = (size + vec2(0.0, CAPTION_HEIGHT), sheet.frame_count());
        let area = ScrollArea::vertical().id_salt("frames").auto_shrink(false);
        area.show_rows(ui, cell.y, count.div_ceil(columns), |ui, rows| {
            self.frames.retain(|index, _| rows.contains(&(index / columns)));
            for row in rows {
                ui.horizontal(|ui| {
                    for index in row * columns..count.min((row + 1) * columns) {
                        let rect = ui.allocate_exact_size(cell, Sense::empty()).0;
                        let load = || ui.load_texture("frame", frame_image(sheet, index), TextureOptions::NEAREST);
                        let texture = &*self.frames.entry(index).or_insert_with(load);
                        Image::new(texture).bg_fill(theme::LINE).paint_at(ui, rect.with_max_y(rect.top() + size.y));
                        let font = FontId::monospace(11.0);
                        ui.painter().text(rect.center_bottom(), Align2::CENTER_BOTTOM, index + 1, font, theme::DIM);
                    }
                });
            }
        });
    }
}

fn frame_image(sheet: &Sheet, index: usize) -> ColorImage {
    let (width, height) = sheet.size();
    let stride = (width.max(height) as usize).div_ceil(MAX_SIDE as usize);
    let color = |x, y| match sheet.read(index as i64 + 1, x, y) {
        Ok(Some(color)) => {
            let [_, red, green, blue] = color.to_rgb().to_be_bytes();
            Color32::from_rgb(red, green, blue)
        }
        _ => Color32::TRANSPARENT,
    };
    let pixels = (0..height).step_by(stride).flat_map(|y| (0..width).step_by(stride).map(move |x| color(x, y)));
    ColorImage::new([width, height].map(|side| (side as usize).div_ceil(stride)), pixels.collect())
}

pub fn voices(ui: &mut Ui, voices: &[VoiceView]) {
    ui.label(theme::caption(&format!("{} of {VOICES} voices", voices.len())));
    ScrollArea::vertical().id_salt("voices").auto_shrink(false).show(ui, |ui| {
        for VoiceView { name, is_music, controls, position, length } in voices {
            let color = if *is_music { theme::ACCENT } else { theme::GOOD };
            ui.add_space(4.0);
            ui.add(Label::new(RichText::new(name).monospace()).truncate());
            ui.add(ProgressBar::new((position / length) as f32).desired_height(4.0).fill(color));
            let flags = [(*is_music, "   music"), (controls.looping, "   loop"), (controls.paused, "   paused")];
            let flags: String = flags.into_iter().filter_map(|(is_set, word)| is_set.then_some(word)).collect();
            let (volume, pan, pitch) = (controls.volume, controls.pan, controls.pitch);
            let figures =
                format!("{position:.1} of {length:.1} s   volume {volume:.2}   pan {pan:+.1}   pitch {pitch:.2}");
            ui.add(Label::new(RichText::new(figures + &flags).small().weak()).truncate());
        }
    });
}
