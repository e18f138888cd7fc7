//! The last seconds, a column for each frame, stacked by stage.

use std::sync::Arc;

use egui::{Align2, CursorIcon, Mesh, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use prometeu_machine::cap::{Cause, Ledger, Stage, mean, thousands};

use super::style::{small, stage_color};
use super::{CapView, Wish};
use crate::panels::theme;
use crate::session::HISTORY_FRAMES;

/// The band at the top in which problem frames are marked.
const MARKS_HEIGHT: f32 = 8.0;

pub fn show(ui: &mut Ui, area: Rect, view: &CapView, picked: Option<&Arc<Ledger>>) -> Option<Wish> {
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 3, theme::BACKDROP);
    // Columns are whole pixels wide, so that none vanishes and the graph does not shimmer as it moves.
    let pixel = 1.0 / ui.pixels_per_point();
    let pixels = (area.width() / pixel) as usize;
    let (step, per_column) =
        ((pixels / HISTORY_FRAMES).max(1) as f32 * pixel, HISTORY_FRAMES.div_ceil(pixels.max(1)) as u64);
    let frames = &dearest_of_each(per_column, view)[..];
    let first_x = (area.right() / pixel).floor() * pixel - frames.len() as f32 * step;
    let top = ceiling(frames, view.cap.cycles);
    let y = |cycles: u64| area.bottom() - (area.height() - MARKS_HEIGHT) * (cycles as f32 / top).min(1.0);

    let (mut columns, mut marks) = (Mesh::default(), Mesh::default());
    for (index, ledger) in frames.iter().enumerate() {
        let x = first_x + index as f32 * step;
        // Even a frame too cheap to see leaves a trace, so that the graph shows time passing.
        columns
            .add_colored_rect(Rect::from_x_y_ranges(x..=x + step, area.bottom() - pixel..=area.bottom()), theme::DIM);
        let mut below = 0;
        for stage in Stage::ALL {
            let (bottom, top) = (y(below), y(below + ledger.stages[stage]));
            below += ledger.stages[stage];
            if bottom - top >= pixel / 2.0 {
                columns.add_colored_rect(Rect::from_x_y_ranges(x..=x + step, top..=bottom), stage_color(stage));
            }
        }
        if view.cap.broken(ledger).next().is_some() {
            let (tip, first) = (pos2(x + step / 2.0, area.top() + MARKS_HEIGHT - 1.0), marks.vertices.len() as u32);
            for corner in [tip, tip + vec2(-4.0, -7.0), tip + vec2(4.0, -7.0)] {
                marks.colored_vertex(corner, theme::BAD);
            }
            marks.add_triangle(first, first + 1, first + 2);
        }
    }
    painter.extend([Shape::mesh(columns), Shape::mesh(marks)]);
    let budget = [pos2(area.left(), y(view.cap.cycles).round()), pos2(area.right(), y(view.cap.cycles).round())];
    painter.extend(Shape::dashed_line(&budget, Stroke::new(1.0, theme::TEXT), 5.0, 4.0));
    let label = painter.layout_no_wrap(format!("budget {}", thousands(view.cap.cycles)), small(), theme::TEXT);
    let anchor = if budget[0].y > area.center().y { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
    let place = anchor.anchor_size(budget[0] + vec2(2.0, 0.0), label.size() + vec2(6.0, 4.0));
    painter.rect_filled(place.shrink(1.5), 2, theme::BACKDROP.gamma_multiply(0.8));
    painter.galley(place.min + vec2(3.0, 2.0), label, theme::TEXT);

    let cursor = |index: usize, color| {
        let column = Rect::from_min_size(pos2(first_x + index as f32 * step, area.top()), vec2(step, area.height()));
        painter.rect_stroke(column.expand2(vec2(1.0, 0.0)), 0, Stroke::new(1.0, color), egui::StrokeKind::Outside);
    };
    if let Some(index) = picked
        .and_then(|picked| frames.iter().position(|ledger| ledger.frame / per_column == picked.frame / per_column))
    {
        cursor(index, theme::TEXT);
    }
    let response = ui.interact(area, ui.scope_id().with("frames"), Sense::CLICK | Sense::DRAG);
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let under = (((pointer.x - first_x) / step).max(0.0) as usize).min(frames.len().checked_sub(1)?);
    let index = if response.dragged() && ui.input(|input| input.pointer.is_decidedly_dragging()) {
        under
    } else {
        nearest_spike(frames, under, (3.0 / step) as usize, view)
    };
    cursor(index, theme::DIM);
    let is_chosen = response.clicked() || response.is_pointer_button_down_on();
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(describe(frames[index], view));
    is_chosen.then(|| Wish::Pick(frames[index].clone()))
}

/// Where there are fewer pixels than frames, a column shows the worst of a few, so that no spike is lost.
fn dearest_of_each(frames: u64, view: &CapView) -> Vec<&Arc<Ledger>> {
    let badness = |ledger: &&Arc<Ledger>| (view.cap.broken(ledger).next().is_some(), ledger.stages.total());
    let columns = view.history.chunk_by(|a, b| a.frame / frames == b.frame / frames);
    columns.filter_map(|column| column.iter().max_by_key(badness)).collect()
}

/// The cycles at the top of the graph. The budget is always in view, and one huge spike does not flatten the rest.
fn ceiling(frames: &[&Arc<Ledger>], budget: u64) -> f32 {
    let costs = || frames.iter().map(|ledger| ledger.stages.total());
    let (peak, usual) = (costs().max().unwrap_or(0) as f32, mean(costs().sum(), frames.len() as u64) as f32);
    peak.min(3.0 * usual.max(budget as f32)).max(1.15 * budget as f32)
}

/// A spike is one pixel wide, so the pointer is drawn to a problem frame that is close by.
fn nearest_spike(frames: &[&Arc<Ledger>], under: usize, reach: usize, view: &CapView) -> usize {
    let near = under.saturating_sub(reach)..frames.len().min(under + reach + 1);
    let problems = near.filter(|&index| view.cap.broken(frames[index]).next().is_some());
    problems.min_by_key(|index| index.abs_diff(under)).unwrap_or(under)
}

fn describe(ledger: &Ledger, view: &CapView) -> String {
    let cause = Cause::of(ledger, &view.tree).map(|cause| format!("\n{}", view.tree.function(cause.function).label()));
    format!("Frame {}: {} cycles{}", ledger.frame, thousands(ledger.stages.total()), cause.unwrap_or_default())
}
