//! The PCAM-24 tools: the Phase Wheel, boxes, frame meter, adjudication log and window painter.

mod boxes;
mod draft;
mod grid;
mod inspector;
mod meter;
mod painter;
mod watcher;
pub mod wheel;

use egui::{Key, Ui};

use super::{Hotkey, Link, Panel, PictureRect, theme};
use inspector::Inspector;
use painter::Painter;
use watcher::PcamWatcher;

/// The PCAM-24 tools.
#[derive(Default)]
pub struct PcamPanel {
    inspector: Option<Inspector>,
    boxes: bool,
    painting: bool,
    /// It keeps its edits while it is closed.
    painter: Painter,
}

impl Panel for PcamPanel {
    type Watcher = PcamWatcher;

    const HOTKEYS: &'static [Hotkey] = &[
        Hotkey { key: Key::F3, help: "Phase Wheels, frame meter and adjudication log" },
        Hotkey { key: Key::F4, help: "Hitboxes and hurtboxes" },
        Hotkey { key: Key::F6, help: "Window painter" },
    ];

    fn hotkey(&mut self, key: Key, _: &mut Link<PcamWatcher>) {
        match key {
            Key::F3 => self.inspector = self.inspector.is_none().then(Inspector::default),
            Key::F4 => self.boxes = !self.boxes,
            _ => self.painting = !self.painting,
        }
    }

    fn dock(&mut self, ui: &mut Ui, link: &mut Link<PcamWatcher>) {
        let wanted = self.inspector.is_some() || self.boxes || self.painting;
        if wanted != link.view.detailed {
            link.send(move |watcher, _| watcher.detailed = wanted);
        }
        if self.painting && link.view.detailed {
            let panel = egui::Panel::bottom("pcam painter").frame(theme::panel_frame()).resizable(false);
            panel.exact_size(painter::HEIGHT).show(ui, |ui| self.painter.show(ui, link));
        }
        self.painter.keep_applied(link);
        if let Some(inspector) = &mut self.inspector {
            let panel = egui::Panel::right("pcam inspector").frame(theme::panel_frame()).resizable(false);
            panel.exact_size(inspector::WIDTH).show(ui, |ui| inspector.show(ui, link.view));
            // Beside the painter, the meter does not take room that the picture needs to stay at 3×.
            if !self.painting || ui.available_height() >= 540.0 + meter::HEIGHT {
                let panel = egui::Panel::bottom("pcam meter").frame(theme::panel_frame()).resizable(false);
                panel.exact_size(meter::HEIGHT).show(ui, |ui| link.view.meter.show(ui));
            }
        }
    }

    fn overlay(&mut self, ui: &mut Ui, picture: PictureRect, link: &mut Link<PcamWatcher>) {
        let stage = boxes::Stage { picture, camera: link.view.camera };
        if self.boxes || self.painting {
            stage.draw_boxes(ui, link.view);
        }
        if self.painting {
            self.painter.adjust_boxes(ui, stage, link);
        }
    }
}
