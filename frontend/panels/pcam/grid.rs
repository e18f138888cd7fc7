//! The painter's grid: 24 steps across, a lane for each property, and a bar for each window.

use egui::{Align2, CursorIcon, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use prometeu_pcam::yaml::Edit;
use prometeu_pcam::{Action, LAST_PHASE, PHASES, Phases, Property, Window};

use super::wheel;
use crate::panels::theme;

const LABELS: f32 = 80.0;
const RULER: f32 = 16.0;
/// How near to a bar's end a drag must start to move only that end, in points.
const GRIP: f32 = 9.0;
/// The box that a new window starts with, if the action has none to copy.
const FIRST_BOX: prometeu_pcam::Rect = prometeu_pcam::Rect::new(8, -24, 24, 16);

/// What a drag does. Each has the phase that stays put, or that the bar is held by.
#[derive(Clone, Copy)]
enum Gesture {
    Paint(Property, u8),
    Resize(usize, u8),
    Move(usize, Phases, u8),
}

#[derive(Default)]
pub struct Grid {
    /// The window whose numbers and boxes are being edited.
    pub selected: Option<usize>,
    /// With the last edit that it gave.
    gesture: Option<(Gesture, Option<Edit>)>,
}

/// Where everything is.
struct Layout {
    cells: Rect,
}

impl Layout {
    fn x(&self, phase: u8) -> f32 {
        self.cells.left() + self.cells.width() * f32::from(phase) / f32::from(PHASES)
    }

    fn phase(&self, x: f32) -> u8 {
        (((x - self.cells.left()) / self.cells.width() * f32::from(PHASES)) as u8).min(LAST_PHASE)
    }

    fn lane(&self, property: Property) -> Rect {
        let height = self.cells.height() / Property::ALL.len() as f32;
        let top = self.cells.top() + height * property as usize as f32;
        Rect::from_x_y_ranges(self.cells.x_range(), top..=top + height)
    }

    fn span(&self, lane: Rect, first: u8, last: u8) -> Rect {
        Rect::from_x_y_ranges(self.x(first)..=self.x(last + 1), lane.y_range())
    }

    /// Each window's bar. Windows of one property that overlap share their lane's height.
    fn bars(&self, windows: &[Window]) -> Vec<Rect> {
        let clash = |a: &Window, b: &Window| {
            a.property() == b.property() && a.phases.first() <= b.phases.last() && b.phases.first() <= a.phases.last()
        };
        let mut tracks: Vec<usize> = Vec::new();
        for window in windows {
            let taken = |track| windows.iter().zip(&tracks).any(|(other, &used)| used == track && clash(window, other));
            tracks.push((0..windows.len()).find(|&track| !taken(track)).unwrap_or_default());
        }
        let bar = |(window, &track): (&Window, &usize)| {
            let alike = windows.iter().zip(&tracks).filter(|(other, _)| other.property() == window.property());
            let lane = self.lane(window.property());
            let height = lane.height() / alike.map(|(_, track)| track + 1).max().unwrap_or(1) as f32;
            let top = lane.top() + height * track as f32;
            self.span(lane.with_min_y(top).with_max_y(top + height), window.phases.first(), window.phases.last())
        };
        windows.iter().zip(&tracks).map(bar).collect()
    }
}

/// As in "6–13 except low".
fn label(window: &Window) -> String {
    let filters =
        window.filter().into_iter().flat_map(|filter| [("against", &filter.against), ("except", &filter.except)]);
    let filters = filters
        .filter(|(_, tags)| !tags.names.is_empty())
        .map(|(word, tags)| format!("{word} {}", tags.names.join(", ")));
    window.name.iter().cloned().chain([window.phases.to_string()]).chain(filters).collect::<Vec<_>>().join(" ")
}

fn between(a: u8, b: u8) -> Phases {
    Phases::new(a.min(b), a.max(b)).unwrap_or(Phases::ALL)
}

impl Grid {
    /// Fills `rect`, with a playhead at each of `playing`. Returns the edit that the mouse asks for.
    pub fn show(&mut self, ui: &Ui, rect: Rect, action: &Action, playing: &[u8]) -> Option<Edit> {
        let layout = Layout { cells: Rect::from_min_max(rect.min + vec2(LABELS, RULER), rect.max) };
        let bars = layout.bars(&action.windows);
        self.draw(ui, &layout, action, &bars, playing);

        let response = ui.interact(layout.cells, ui.scope_id().with("grid"), Sense::click_and_drag());
        let gesture_at = |pointer: Pos2| {
            let phase = layout.phase(pointer.x);
            let Some(index) = bars.iter().rposition(|bar| bar.contains(pointer)) else {
                return Some(Gesture::Paint(
                    Property::ALL.into_iter().find(|&p| layout.lane(p).contains(pointer))?,
                    phase,
                ));
            };
            let phases = action.windows[index].phases;
            Some(match pointer.x {
                x if x < bars[index].left() + GRIP => Gesture::Resize(index, phases.last()),
                x if x > bars[index].right() - GRIP => Gesture::Resize(index, phases.first()),
                _ => Gesture::Move(index, phases, phase),
            })
        };
        let hovered = response.hover_pos().and_then(gesture_at);
        match self.gesture.as_ref().map(|&(gesture, _)| gesture).or(hovered) {
            Some(Gesture::Paint(..)) => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
            Some(Gesture::Resize(..)) => ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal),
            Some(Gesture::Move(..)) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            None => {}
        }
        if let (true, Some(Gesture::Resize(index, _) | Gesture::Move(index, ..))) =
            (response.secondary_clicked(), hovered)
        {
            self.selected = None;
            return Some(Edit::Remove(index));
        }

        let clicked = response.clicked().then(|| response.interact_pointer_pos()).flatten();
        let dragged =
            response.drag_started_by(egui::PointerButton::Primary).then(|| ui.input(|i| i.pointer.press_origin()));
        if let Some(gesture) = clicked.or(dragged.flatten()).and_then(gesture_at) {
            self.selected = Some(match gesture {
                Gesture::Paint(..) => action.windows.len(),
                Gesture::Resize(index, _) | Gesture::Move(index, ..) => index,
            });
            // A click on a bar only selects it.
            self.gesture = (clicked.is_none() || matches!(gesture, Gesture::Paint(..))).then_some((gesture, None));
        }
        let edit = response.interact_pointer_pos().and_then(|pointer| self.drag_to(layout.phase(pointer.x), action));
        if !response.dragged() {
            self.gesture = None;
        }
        edit
    }

    fn drag_to(&mut self, phase: u8, action: &Action) -> Option<Edit> {
        let (gesture, last) = self.gesture.as_mut()?;
        let edit = match *gesture {
            Gesture::Paint(property, from) => {
                let model =
                    action.windows.iter().filter(|window| window.property() == property).flat_map(Window::boxes).next();
                Edit::Add(property, between(from, phase), model.copied().unwrap_or(FIRST_BOX))
            }
            Gesture::Resize(index, fixed) => Edit::Phases(index, between(fixed, phase)),
            Gesture::Move(index, phases, held) => {
                let length = phases.last() - phases.first();
                let first = (phases.first() + phase).saturating_sub(held).min(LAST_PHASE - length);
                Edit::Phases(index, between(first, first + length))
            }
        };
        (last.replace(edit.clone()).as_ref() != Some(&edit)).then_some(edit)
    }

    fn draw(&self, ui: &Ui, layout: &Layout, action: &Action, bars: &[Rect], playing: &[u8]) {
        let (painter, small) = (ui.painter(), FontId::proportional(11.0));
        let ruler = layout.cells.with_min_y(layout.cells.top() - RULER).with_max_y(layout.cells.top());
        for phase in 0..PHASES {
            let cell = layout.span(ruler, phase, phase);
            let ink = if playing.contains(&phase) { theme::ACCENT } else { theme::DIM };
            painter.text(cell.center(), Align2::CENTER_CENTER, phase, small.clone(), ink);
            if action.cancels.iter().any(|cancel| cancel.phases.contains(phase)) {
                painter.hline(cell.x_range().shrink(1.0), cell.bottom() - 1.0, Stroke::new(2.0, wheel::CANCEL));
            }
        }
        for property in Property::ALL {
            let lane = layout.lane(property);
            let place = pos2(lane.left() - LABELS, lane.center().y);
            painter.text(
                place,
                Align2::LEFT_CENTER,
                property.name(),
                FontId::proportional(12.0),
                wheel::colour(property),
            );
            for phase in 0..PHASES {
                // A phase that is only crossed is darker.
                let fill = if action.timing.length(phase) == 0 { theme::BACKDROP } else { theme::RAISED };
                painter.rect_filled(layout.span(lane, phase, phase).shrink(1.0), 2.0, fill);
            }
        }
        for (index, (window, bar)) in action.windows.iter().zip(bars).enumerate() {
            let outline = if self.selected == Some(index) { Stroke::new(2.0, theme::TEXT) } else { Stroke::NONE };
            painter.rect(bar.shrink(1.0), 3.0, wheel::shade(window), outline, StrokeKind::Middle);
            let ink = if window.is_selective() { theme::TEXT } else { theme::BACKDROP };
            if bar.height() >= 12.0 {
                let inside = painter.with_clip_rect(bar.shrink(2.0));
                inside.text(bar.center(), Align2::CENTER_CENTER, label(window), small.clone(), ink);
            }
        }
        for &phase in playing {
            painter.rect_stroke(
                layout.span(layout.cells.union(ruler), phase, phase),
                3.0,
                Stroke::new(1.5, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
    }
}
