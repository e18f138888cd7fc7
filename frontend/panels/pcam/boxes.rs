//! Hitboxes and hurtboxes over the game, and dragging one.

use egui::{Color32, CursorIcon, Id, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};
use prometeu_pcam::{Bounds, Property};

use super::watcher::{Seen, View};
use super::wheel;
use crate::panels::{PictureRect, theme};

/// How near to a side a drag must start to move only that side, in points.
const GRIP: f32 = 6.0;

/// Where the cart's world is in the window.
#[derive(Clone, Copy)]
pub struct Stage {
    pub picture: PictureRect,
    pub camera: (i64, i64),
}

/// A box being dragged.
#[derive(Clone, Copy)]
struct Drag {
    from: Pos2,
    /// As it was when the drag began, and where its actor then was.
    bounds: Bounds,
    origin: (i32, i32),
    /// Whether each of left, top, right and bottom moves.
    sides: [bool; 4],
}

impl Stage {
    fn point(self, x: i32, y: i32) -> Pos2 {
        self.picture.to_window((i64::from(x) - self.camera.0) as f32, (i64::from(y) - self.camera.1) as f32)
    }

    fn rect(self, bounds: Bounds) -> Rect {
        Rect::from_min_max(self.point(bounds.left, bounds.top), self.point(bounds.right, bounds.bottom))
    }

    fn painter(self, ui: &Ui) -> Painter {
        ui.painter().with_clip_rect(self.picture.rect)
    }

    /// A hurtbox takes the colour of its actor's highest defence.
    pub fn draw_boxes(self, ui: &Ui, view: &View) {
        let painter = self.painter(ui);
        let draw = |bounds: Bounds, colour: Color32| {
            let rect = self.rect(bounds);
            if self.picture.rect.intersects(rect) {
                painter.rect_stroke(rect, 0.0, Stroke::new(1.0, theme::BACKDROP), StrokeKind::Outside);
                painter.rect(rect, 0.0, colour.gamma_multiply(0.22), Stroke::new(2.0, colour), StrokeKind::Inside);
            }
        };
        for Seen { actor, .. } in &view.actors {
            let defences =
                actor.windows(&view.library).filter(|(_, window)| window.filter().is_some() && !window.is_selective());
            let tier = defences.map(|(_, window)| window.property()).min().unwrap_or(Property::Hurtbox);
            actor.hurtboxes(&view.library, |bounds| draw(bounds, wheel::colour(tier)));
            let feet = self.point(actor.x, actor.y);
            if self.picture.rect.contains(feet) {
                painter.circle(feet, 2.5, theme::TEXT, Stroke::new(1.0, theme::BACKDROP));
            }
        }
        for Seen { actor, .. } in &view.actors {
            actor.hitboxes(&view.library).for_each(|bounds| draw(bounds, wheel::colour(Property::Impact)));
        }
    }

    /// A box of an actor at `origin` that can be moved by its middle, and resized by its sides and corners.
    /// While it is dragged, this gives where it should be.
    pub fn adjustable(self, ui: &Ui, id: Id, bounds: Bounds, origin: (i32, i32), colour: Color32) -> Option<Bounds> {
        let rect = self.rect(bounds);
        let response = ui.interact(rect.expand(GRIP).intersect(self.picture.rect), id, Sense::drag());
        let painter = self.painter(ui);
        painter.rect(rect, 0.0, colour.gamma_multiply(0.3), Stroke::new(2.0, theme::TEXT), StrokeKind::Outside);
        for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
            painter.rect(
                Rect::from_center_size(corner, Vec2::splat(7.0)),
                1.0,
                colour,
                Stroke::new(1.0, theme::TEXT),
                StrokeKind::Outside,
            );
        }
        if let Some(pointer) = response.hover_pos() {
            ui.ctx().set_cursor_icon(match sides_at(rect, pointer) {
                [true, true, true, true] => CursorIcon::Move,
                [_, false, _, false] => CursorIcon::ResizeHorizontal,
                [false, _, false, _] => CursorIcon::ResizeVertical,
                [left, top, ..] if left == top => CursorIcon::ResizeNwSe,
                _ => CursorIcon::ResizeNeSw,
            });
        }
        if response.drag_started() {
            let from = ui.input(|input| input.pointer.press_origin())?;
            ui.data_mut(|data| data.insert_temp(id, Drag { from, bounds, origin, sides: sides_at(rect, from) }));
        }
        let pointer = response.interact_pointer_pos()?;
        let drag: Drag = ui.data(|data| data.get_temp(id))?;
        Some(drag.moved(((pointer - drag.from) / self.picture.scale).round(), origin))
    }
}

fn sides_at(rect: Rect, pointer: Pos2) -> [bool; 4] {
    // A small box keeps a middle to be moved by.
    let inside = rect.shrink2(Vec2::splat(GRIP).min(rect.size() / 4.0));
    let near =
        [pointer.x < inside.left(), pointer.y < inside.top(), pointer.x > inside.right(), pointer.y > inside.bottom()];
    if near.contains(&true) { near } else { [true; 4] }
}

impl Drag {
    /// The box follows its actor, who may be moving.
    fn moved(self, by: Vec2, origin: (i32, i32)) -> Bounds {
        let along = |near: i32, far: i32, moves_near: bool, moves_far: bool, by: i32| match (moves_near, moves_far) {
            (true, true) => (near + by, far + by),
            (true, false) => ((near + by).min(far - 1), far),
            (false, true) => (near, (far + by).max(near + 1)),
            (false, false) => (near, far),
        };
        let Self { bounds, sides, .. } = self;
        let (left, right) =
            along(bounds.left - self.origin.0, bounds.right - self.origin.0, sides[0], sides[2], by.x as i32);
        let (top, bottom) =
            along(bounds.top - self.origin.1, bounds.bottom - self.origin.1, sides[1], sides[3], by.y as i32);
        Bounds { left: left + origin.0, top: top + origin.1, right: right + origin.0, bottom: bottom + origin.1 }
    }
}
