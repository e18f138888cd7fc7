//! Beside the picture, in the full overlay: the choice of CAP, the limits, the top functions and the problem frames.

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use prometeu_machine::cap::{Cadence, Cause, Rule, thousands};

use super::style::{ROW, Write, body, figures, part, small};
use super::subject::Subject;
use super::{CapView, Wish};
use crate::panels::theme;

const FUNCTION_ROW: f32 = 20.0;

pub fn show(ui: &mut Ui, view: &CapView, subject: &Subject, paused: bool) -> Option<Wish> {
    let wish = controls(ui, view, paused);
    ui.spacing_mut().item_spacing.y = 2.0;
    heading(ui, if subject.is_live { "Limits, at most in the last second" } else { "Limits" });
    Rule::ALL.into_iter().for_each(|rule| limit(ui, rule, subject.most(rule), view.cap.limit(rule)));
    heading(ui, "Top functions");
    functions(ui, view, subject);
    heading(ui, &format!("Problem frames: {}", thousands(view.summary.problem_frames)));
    problems(ui, view, subject).or(wish)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.label(theme::caption(text));
}

fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

fn controls(ui: &mut Ui, view: &CapView, paused: bool) -> Option<Wish> {
    let mut wish = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(theme::caption("CAP"));
        let words = prometeu_machine::cap::Cap::BUILTIN.into_iter().chain(["own"]);
        for (cap, word) in view.choices.iter().zip(words) {
            let about = format!("{}: {} cycles a frame", cap.name, thousands(cap.cycles));
            if ui.selectable_label(*cap == view.cap, word).on_hover_text(about).clicked() && *cap != view.cap {
                wish = Some(Wish::Switch(cap.clone()));
            }
        }
    });
    ui.horizontal(|ui| {
        if ui.add_sized([80.0, 22.0], egui::Button::new(if paused { "Resume" } else { "Pause" })).clicked() {
            wish = Some(Wish::Pause(!paused));
        }
        if ui.button("Write report (F2)").clicked() {
            wish = Some(Wish::Export);
        }
    });
    wish
}

fn limit(ui: &mut Ui, rule: Rule, used: u64, limit: Option<u64>) {
    let (text, bar) = (row(ui, ROW), row(ui, 4.0));
    let painter = ui.painter();
    let is_over = limit.is_some_and(|limit| used > limit);
    let most = limit.map_or_else(|| "no limit".to_owned(), |limit| rule.figure(limit));
    let text = painter.right(text, &format!("/ {most}"), figures(), theme::DIM);
    let text = painter.right(text, &rule.figure(used), figures(), if is_over { theme::BAD } else { theme::TEXT });
    let text = painter.left(text, rule.name(), body(), theme::TEXT);
    if is_over {
        painter.left(text, "OVER", small(), theme::BAD);
    }
    painter.rect_filled(bar, 2, theme::BACKDROP);
    let share = limit.map_or(0.0, |limit| used as f32 / limit.max(1) as f32);
    painter.rect_filled(part(bar, share), 2, if is_over { theme::BAD } else { theme::GOOD });
}

fn functions(ui: &mut Ui, view: &CapView, subject: &Subject) {
    let columns = |ui: &Ui, row: Rect, cells: [&str; 3], font: egui::FontId, color| {
        for (cell, from_right) in cells.into_iter().zip([0.0, 56.0, 112.0]) {
            ui.painter().right(row.with_max_x(row.right() - from_right), cell, font.clone(), color);
        }
        row.with_max_x(row.right() - 144.0)
    };
    let headings = row(ui, 14.0);
    columns(ui, headings, ["own", "total", "calls"], small(), theme::DIM);
    let count = ((ui.available_height() * 0.58) / (FUNCTION_ROW + 2.0)) as usize;
    for index in 0..count {
        let (line, response) = ui.allocate_exact_size(vec2(ui.available_width(), FUNCTION_ROW), Sense::hover());
        let Some(cost) = subject.breakdown.functions.get(index) else { continue };
        let function = subject.tree.function(cost.function);
        ui.painter().rect_filled(part(line, subject.share(cost.own)), 2, theme::ACCENT.gamma_multiply(0.25));
        let cells = [cost.own, cost.total, cost.calls].map(|count| subject.a_frame(count));
        let mut name =
            columns(ui, line, cells.each_ref().map(String::as_str), egui::FontId::proportional(13.0), theme::TEXT);
        let cadence = view.cadences.get(cost.function as usize).copied().unwrap_or(Cadence::Once);
        if let Cadence::Every(frames @ 2..) = cadence {
            name = ui.painter().right(name, &format!("1 in {frames}"), small(), theme::GOOD);
        }
        ui.painter().left(
            name.with_min_x(name.left() + 2.0),
            &function.label(),
            egui::FontId::proportional(13.0),
            theme::TEXT,
        );
        response.on_hover_text(format!("{}, {}\nRuns {cadence}", function.label(), function.source()));
    }
}

fn problems(ui: &mut Ui, view: &CapView, subject: &Subject) -> Option<Wish> {
    if view.problems.is_empty() {
        ui.weak(format!("Every frame is within {}.", view.cap.name));
        return None;
    }
    let mut wish = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, view.problems.len(), |ui, rows| {
        for ledger in view.problems.iter().rev().skip(rows.start).take(rows.len()) {
            let (line, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
            let is_shown = !subject.is_live && subject.frames.iter().any(|shown| shown.frame == ledger.frame);
            if is_shown || response.hovered() {
                ui.painter().rect_filled(line, 2, theme::LINE);
            }
            let broken = view.cap.broken(ledger).map(|(rule, _)| match rule {
                Rule::Memory => rule.figure(ledger.memory),
                _ => rule.amount(rule.used(ledger)),
            });
            let painter = ui.painter();
            let line = painter.right(line, &broken.take(1).collect::<String>(), small(), theme::BAD);
            let line = painter.left(line, &ledger.frame.to_string(), figures(), theme::DIM);
            let cause = Cause::of(ledger, &view.tree).map(|cause| view.tree.function(cause.function).label());
            painter.left(line, &cause.unwrap_or_default(), egui::FontId::proportional(13.0), theme::TEXT);
            if response.clicked() {
                wish = Some(Wish::Pick(ledger.clone()));
            }
        }
    });
    wish
}
