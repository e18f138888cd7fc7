//! The compact overlay: this frame against the budget, the last seconds, and the run so far.

use std::sync::Arc;

use egui::{FontId, Painter, Rect, Sense, Stroke, Ui, vec2};
use prometeu_machine::cap::{Cause, Ledger, Rule, Stage, thousands};

use super::style::{ROW, Write, body, figures, small, stage_color, take_row};
use super::{CapView, Wish, graph};
use crate::panels::theme;

const HEIGHT: f32 = 95.0;
const GAP: f32 = 20.0;
const USAGE_WIDTH: f32 = 330.0;
const RUN_WIDTH: f32 = 250.0;
const LEAST_GRAPH_WIDTH: f32 = 120.0;

/// In a narrow window the graph gives way to the run's figures, unless it is needed to pick frames from.
pub fn show(ui: &mut Ui, view: &CapView, picked: Option<&Arc<Ledger>>, needs_graph: bool) -> Option<Wish> {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (left, rest) = area.split_left_right_at_x(area.left() + USAGE_WIDTH.min(area.width() / 2.0));
    let shows_run = !needs_graph || rest.width() >= RUN_WIDTH + LEAST_GRAPH_WIDTH + 2.0 * GAP;
    let run_left = if shows_run { (rest.right() - RUN_WIDTH).max(rest.left() + GAP) } else { rest.right() + GAP };
    let (middle, right) = rest.split_left_right_at_x(run_left);
    let nothing = Ledger::default();
    let finished = picked.or(view.history.last()).map_or(&nothing, Arc::as_ref);
    // A frame that is only slow is shown when it ends; one that may never end is shown as it goes.
    let stuck = view.unfinished.as_ref().filter(|open| picked.is_none() && open.ticks > finished.ticks.max(10));
    usage(&ui.painter_at(left.expand(2.0)), left, view, stuck.unwrap_or(finished), stuck.is_some());
    if shows_run {
        run(&ui.painter_at(right), right, view, stuck.unwrap_or(finished));
    }
    let middle = middle.shrink2(vec2(GAP, 0.0));
    if middle.width() >= LEAST_GRAPH_WIDTH { graph::show(ui, middle, view, picked) } else { None }
}

fn usage(painter: &Painter, mut area: Rect, view: &CapView, ledger: &Ledger, is_stuck: bool) {
    let (used, budget) = (ledger.stages.total(), view.cap.cycles);
    let title = take_row(&mut area, 16.0);
    let frame = match (is_stuck, ledger.ticks) {
        (true, ticks) => format!("unfinished after {ticks} ticks"),
        (_, ticks @ 2..) => format!("frame {}, {ticks} ticks", ledger.frame),
        _ => format!("frame {}", ledger.frame),
    };
    let title = painter.right(title, &frame, small(), if ledger.ticks > 1 { theme::BAD } else { theme::DIM });
    painter.left(painter.left(title, "CAP", small(), theme::DIM), &view.cap.name, small(), theme::ACCENT);

    let row = take_row(&mut area, 30.0);
    let (balance, color) = match budget.checked_sub(used) {
        Some(left) => (format!("{} left", thousands(left)), theme::GOOD),
        None => (format!("{} OVER", short(used - budget)), theme::BAD),
    };
    let row = painter.right(row, &balance, body(), color);
    let row = painter.left(
        row,
        &short(used),
        FontId::proportional(24.0),
        if used > budget { theme::BAD } else { theme::TEXT },
    );
    painter.left(row.translate(vec2(0.0, 2.0)), &format!("of {} cycles", thousands(budget)), body(), theme::DIM);

    stage_bar(painter, take_row(&mut area, 14.0), ledger, budget);
    take_row(&mut area, 4.0);
    let (names, values) = (take_row(&mut area, 15.0), take_row(&mut area, 16.0));
    let mut left = area.left();
    for (stage, share) in Stage::ALL.into_iter().zip([0.18, 0.24, 0.23, 0.19, 0.16]) {
        painter.rect_filled(
            Rect::from_min_size([left, names.top() + 3.0].into(), vec2(4.0, 26.0)),
            1,
            stage_color(stage),
        );
        painter.left(names.with_min_x(left + 9.0), stage.name(), FontId::proportional(11.0), theme::DIM);
        painter.left(values.with_min_x(left + 9.0), &short(ledger.stages[stage]), figures(), theme::TEXT);
        left += share * area.width();
    }
}

/// The cycles of a frame that never ends would outgrow their room.
fn short(cycles: u64) -> String {
    if cycles < 10_000_000 { thousands(cycles) } else { format!("{} M", thousands(cycles / 1_000_000)) }
}

/// The bar's length is the budget. A frame over it is squeezed in, and a mark shows where the budget ended.
fn stage_bar(painter: &Painter, bar: Rect, ledger: &Ledger, budget: u64) {
    let scale = bar.width() / budget.max(ledger.stages.total()) as f32;
    painter.rect_filled(bar, 2, theme::BACKDROP);
    let mut left = bar.left();
    for stage in Stage::ALL {
        let right = left + ledger.stages[stage] as f32 * scale;
        painter.rect_filled(Rect::from_x_y_ranges(left..=right, bar.y_range()), 0, stage_color(stage));
        left = right;
    }
    if ledger.stages.total() > budget {
        let end = bar.left() + budget as f32 * scale;
        painter.rect_stroke(bar.with_min_x(end), 0, Stroke::new(2.0, theme::BAD), egui::StrokeKind::Middle);
        painter.vline(end, bar.y_range().expand(3.0), Stroke::new(2.0, theme::TEXT));
    }
}

fn run(painter: &Painter, mut area: Rect, view: &CapView, ledger: &Ledger) {
    let summary = &view.summary;
    let peak = summary.peak(Rule::Cycles);
    let last_problem = view.problems.last().map(|problem| format!("last {}", problem.frame));
    let rows = [
        ("Average", None, summary.average(), summary.average() > view.cap.cycles),
        ("Peak", Some(format!("in frame {}", peak.peak_frame)), peak.peak, peak.frames_over > 0),
        ("Problem frames", last_problem, summary.problem_frames, summary.problem_frames > 0),
    ];
    for (label, remark, figure, is_bad) in rows {
        let row = take_row(&mut area, ROW);
        let row = painter.right(row, &thousands(figure), figures(), if is_bad { theme::BAD } else { theme::TEXT });
        let row = painter.left(row, label, body(), theme::TEXT);
        painter.left(row, &remark.unwrap_or_default(), small(), theme::DIM);
    }
    take_row(&mut area, 7.0);
    let heading = painter.right(take_row(&mut area, 15.0), "F1 resizes", small(), theme::DIM);
    painter.left(heading, "PRIMARY CAUSE", FontId::proportional(11.0), theme::DIM);
    if let Some(cause) = Cause::of(ledger, &view.tree) {
        let row = painter.right(take_row(&mut area, ROW), &thousands(cause.cycles), figures(), theme::TEXT);
        painter.left(row, &view.tree.function(cause.function).label(), body(), theme::ACCENT);
    }
}
