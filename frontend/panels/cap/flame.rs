//! The flame graph: callers above callees, each as wide as its cycles. A click zooms in; a click above zooms out.

use egui::{Color32, Rect, Response, Sense, Ui, vec2};
use prometeu_machine::cap::{FunctionKind, Span};

use super::style::{Write, small};
use super::subject::Subject;
use crate::panels::theme;

const BAR: f32 = 17.0;

pub fn show(ui: &mut Ui, area: Rect, subject: &Subject) {
    let spans = &subject.breakdown.spans;
    let id = ui.scope_id().with("flame");
    // The zoom is kept as a path of functions, so that it holds from one frame to the next.
    let zoom: Vec<u32> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let Some(root) = spans.first() else { return };
    let focus = zoom.iter().fold(root, |parent, &function| {
        spans
            .iter()
            .find(|span| span.depth == parent.depth + 1 && span.function == function && holds(parent, span))
            .unwrap_or(parent)
    });
    let scale = area.width() / focus.total.max(1) as f32;
    let x = |cycles: u64| (area.left() + (cycles as f32 - focus.start as f32) * scale).clamp(area.left(), area.right());

    let painter = ui.painter_at(area);
    let response = ui.interact(area, id, Sense::CLICK);
    let is_shown = |span: &&Span| span.depth + 1 >= focus.depth && x(span.start + span.total) - x(span.start) >= 1.5;
    let top_of = |span: &Span| (span.depth - focus.depth.saturating_sub(1)) as f32 * BAR;
    let height = spans.iter().filter(is_shown).map(|span| top_of(span) + BAR).fold(area.height(), f32::max);
    let scrolled = scroll(ui, &response, height);
    let mut hovered = None;
    for span in spans.iter().filter(is_shown) {
        let top = area.top() + top_of(span) - scrolled;
        let bar = Rect::from_x_y_ranges(x(span.start)..=x(span.start + span.total) - 1.0, top..=top + BAR - 1.0);
        if !area.intersects(bar) {
            continue;
        }
        let function = subject.tree.function(span.function);
        let is_hovered = response.hover_pos().is_some_and(|pointer| bar.expand(0.5).contains(pointer));
        hovered = hovered.or(is_hovered.then_some(span));
        let fill = match function.kind {
            _ if is_hovered => theme::TEXT,
            FunctionKind::Lua => {
                theme::ACCENT.lerp_to_gamma(Color32::from_rgb(0xff, 0xdf, 0x9e), (span.function % 4) as f32 / 4.0)
            }
            FunctionKind::Peripheral => theme::GOOD,
            FunctionKind::Console => theme::DIM,
        };
        painter.rect_filled(bar, 2, fill);
        if bar.width() > 28.0 {
            let text = format!("{}  {}", function.name, subject.a_frame(span.total));
            painter.left(bar.shrink2(vec2(4.0, 0.0)), &text, small(), theme::BACKDROP);
        }
    }
    let Some(span) = hovered else { return };
    if response.clicked() {
        let path = spans.iter().filter(|above| (1..=span.depth).contains(&above.depth) && holds(above, span));
        ui.data_mut(|data| data.insert_temp(id, path.map(|above| above.function).collect::<Vec<_>>()));
        ui.ctx().request_repaint();
    }
    let function = subject.tree.function(span.function);
    response.on_hover_text_at_pointer(format!(
        "{}, {}\n{} cycles ({:.1}%) in {} calls",
        function.label(),
        function.source(),
        subject.a_frame(span.total),
        100.0 * subject.share(span.total),
        subject.a_frame(span.calls)
    ));
}

/// Follows the wheel over a graph that is `height` high, draws its scroll bar, and gives how far it has moved.
fn scroll(ui: &Ui, graph: &Response, height: f32) -> f32 {
    let (area, id) = (graph.rect, graph.id.with("scroll"));
    let wheel = if graph.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    let scrolled = (ui.data(|data| data.get_temp(id)).unwrap_or(0.0) - wheel).clamp(0.0, height - area.height());
    ui.data_mut(|data| data.insert_temp(id, scrolled));
    if height > area.height() {
        let shrink = area.height() / height;
        let handle =
            Rect::from_min_size(area.right_top() + vec2(4.0, scrolled * shrink), vec2(4.0, area.height() * shrink));
        ui.painter().rect_filled(handle, 2, theme::DIM);
    }
    scrolled
}

fn holds(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.start + inner.total <= outer.start + outer.total
}
