//! The controls of time, and the line of frames that can be gone back to.

use egui::{Align, Button, Layout, Rect, RichText, Sense, Ui, pos2, vec2};

use super::watcher::DevView;
use super::{DevLink, act, step_back};
use crate::panels::theme;
use crate::session::{Session, Stretch};

pub fn show(ui: &mut Ui, view: &DevView, link: &mut DevLink) {
    let button = |ui: &mut Ui, text: &str, is_on: bool, tip: &str| {
        ui.add(Button::new(text).selected(is_on)).on_hover_text(tip).clicked()
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let pause = Button::new(if link.paused { "Play" } else { "Pause" }).min_size(vec2(56.0, 0.0));
        if ui.add_enabled(view.fault.is_none(), pause).on_hover_text("P").clicked() {
            link.set_paused(!link.paused);
        }
        if button(ui, "Back", false, "One frame back: comma") {
            step_back(link);
        }
        if button(ui, "Step", false, "One frame on: full stop") {
            link.step();
        }
        ui.add_space(10.0);
        for (slowness, name) in [(1, "1×"), (2, "1/2"), (4, "1/4"), (8, "1/8")] {
            if button(ui, name, view.slowness == slowness, "Slow motion: M") {
                act(link, move |session| session.set_slowness(slowness));
            }
        }
        ui.add_space(10.0);
        let Stretch { loop_start, loop_end, .. } = view.stretch;
        if button(ui, "[ Loop", loop_start.is_some(), "Start the loop here: [") {
            act(link, Session::start_loop);
        }
        if button(ui, "End ]", loop_end.is_some(), "End the loop here and repeat it, or leave it: ]") {
            act(link, Session::end_loop);
        }
        ui.add_space(10.0);
        if button(ui, "Replay", view.init_is_stale, "Restart, and replay the input to this frame: 0") {
            act(link, Session::replay);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(format!("frame {}", view.frame)).monospace()).truncate());
        });
    });
    timeline(ui, view, link);
}

fn timeline(ui: &mut Ui, view: &DevView, link: &mut DevLink) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let Stretch { first, last, loop_start, loop_end } = view.stretch;
    let (track, length) =
        (Rect::from_center_size(rect.center(), vec2(rect.width() - 12.0, 4.0)), (last - first).max(1));
    let x = |frame: u64| track.left() + track.width() * (frame.clamp(first, last) - first) as f32 / length as f32;
    let painter = ui.painter();
    painter.rect_filled(track, 2, theme::LINE);
    painter.rect_filled(track.with_max_x(x(view.frame)), 2, theme::DIM);
    if let Some(start) = loop_start {
        let stretch = track.with_min_x(x(start)).with_max_x(x(loop_end.unwrap_or(view.frame)));
        painter.rect_filled(stretch.expand2(vec2(1.0, 3.0)), 2, theme::GOOD.gamma_multiply(0.6));
    }
    painter.circle_filled(pos2(x(view.frame), track.center().y), 6.0, theme::ACCENT);

    if let Some(at) = response.interact_pointer_pos() {
        let frame = first + (((at.x - track.left()) / track.width()).clamp(0.0, 1.0) * length as f32).round() as u64;
        link.set_paused(true);
        if frame != view.frame {
            act(link, move |session| session.go_to(frame));
        }
    }
}
