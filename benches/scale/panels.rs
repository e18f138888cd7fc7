//! One frame of each panel: gathering its view, laying it out and tessellating it, with no window.

use std::hint::black_box;

use egui::{Context, Event, Key, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use prometeu::panels::{Panels, PictureRect, Watchers, theme};
use prometeu::session::Session;

use crate::meter::Meter;
use crate::sessions;

/// Enough for the figures that are refreshed only now and then to count.
const FRAMES: usize = 45;

struct Desk {
    session: Session,
    panels: Panels,
    watchers: Watchers,
    context: Context,
}

pub fn draw_each(frames: u64) {
    let (panels, context) = (Panels::developing(), Context::default());
    theme::install(&context);
    let mut desk = Desk { session: sessions::open(true, 1), watchers: panels.watchers(), panels, context };
    while desk.session.machine().frame() < frames {
        sessions::tick(&mut desk.session);
        desk.watchers.after_tick(&mut desk.session);
    }
    desk.draw(Vec::new());
    for (row, keys) in [
        ("The CAP overlay", &[Key::Backtick][..]),
        ("The CAP overlay, full", &[Key::F1]),
        ("No panel", &[Key::F1]),
        ("Phase Wheels, meter and log", &[Key::F3]),
        ("Hitboxes", &[Key::F3, Key::F4]),
        ("The window painter", &[Key::F4, Key::F6]),
        ("The form for playing online", &[Key::F6, Key::Num9]),
        ("The State tab", &[Key::Num9, Key::Backtick]),
    ] {
        keys.iter().for_each(|&key| desk.panels.hotkey(key));
        desk.time(row);
    }
    for (row, label) in [
        ("The State tab, with all creatures", "creatures"),
        ("The Code tab", "Code"),
        ("The Sheets tab", "Sheets"),
        ("The Voices tab", "Voices"),
    ] {
        desk.click(label);
        desk.time(row);
    }
}

impl Desk {
    fn time(&mut self, row: &str) {
        // A panel asks for what it shows, and has it a frame later.
        (0..3).for_each(|_| _ = self.draw(Vec::new()));
        let mut meter = Meter::new();
        for _ in 0..FRAMES {
            sessions::tick(&mut self.session);
            meter.time(|| {
                self.watchers.after_tick(&mut self.session);
                let shapes = self.draw(Vec::new());
                black_box(self.context.tessellate(shapes, 1.0));
            });
        }
        meter.report(row);
    }

    fn draw(&mut self, events: Vec<Event>) -> Vec<egui::epaint::ClippedShape> {
        self.panels.receive(self.watchers.views(&mut self.session), false);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1700.0, 900.0)));
        let mut output = self.context.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| {
            self.panels.dock(ui);
            let rect = Rect::from_min_size(ui.available_rect_before_wrap().min, vec2(960.0, 540.0));
            self.panels.overlay(ui, PictureRect { rect, scale: 3.0 });
        });
        output.textures_delta.clear();
        self.panels.take_output().0.into_iter().for_each(|job| self.watchers.run(job, &mut self.session));
        output.shapes
    }

    fn click(&mut self, label: &str) {
        let place = self.draw(Vec::new()).into_iter().find_map(|clipped| match clipped.shape {
            Shape::Text(text) if text.galley.text() == label => Some(text.pos + text.galley.rect.center().to_vec2()),
            _ => None,
        });
        let pos = place.unwrap_or_else(|| panic!("no panel shows {label:?}"));
        self.draw(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Default::default());
            self.draw(vec![Event::PointerButton { pos, button, pressed, modifiers }]);
        }
    }
}
