//! The Phase Wheel: an action's 24 phases round a dial, with a ring for each kind of window that it has.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Vec2};
use prometeu_pcam::{Action, PHASES, Property, Window};

use crate::panels::theme;

/// The colour of cancel windows.
pub const CANCEL: Color32 = Color32::from_rgb(0xc9, 0xcf, 0xe0);
const EMPTY: Color32 = Color32::from_rgb(0x2a, 0x30, 0x46);
/// The radius of the hole, as a share of the wheel's.
const HUB: f32 = 0.44;
/// The gap between segments, in phases.
const GAP: f32 = 0.05;

/// The colour of a property. The four tiers differ in lightness too, so they can be told apart without hue.
pub fn colour(property: Property) -> Color32 {
    match property {
        Property::Void => theme::GOOD,
        Property::Counter => Color32::from_rgb(0xa9, 0x6c, 0xf0),
        Property::Mitigate => theme::WARNING,
        Property::Impact => theme::BAD,
        Property::Marker => Color32::from_rgb(0x7d, 0x88, 0xab),
        Property::Hurtbox => Color32::from_rgb(0x2f, 0xb8, 0x92),
    }
}

/// The colour of a window: dimmer if it stops only some kinds of attack.
pub(super) fn shade(window: &Window) -> Color32 {
    colour(window.property()).lerp_to_gamma(EMPTY, if window.is_selective() { 0.55 } else { 0.0 })
}

/// One phase of one ring, in a wheel of radius 1 about the origin.
pub struct Segment {
    /// Clockwise.
    pub corners: [Vec2; 4],
    /// Its fill.
    pub colour: Color32,
}

/// The point at `radius` where `phase` begins. Phase 0 starts at the top, and they go clockwise.
pub fn point(phase: f32, radius: f32) -> Vec2 {
    Vec2::angled((phase / f32::from(PHASES) - 0.25) * TAU) * radius
}

fn corners(phase: u8, inner: f32, outer: f32) -> [Vec2; 4] {
    let (from, to) = (f32::from(phase) + GAP, f32::from(phase) + 1.0 - GAP);
    [point(from, outer), point(to, outer), point(to, inner), point(from, inner)]
}

/// A wheel's segments. The tiers have wide rings, the highest outermost; the rest have thin ones inside them.
pub fn segments(action: Option<&Action>) -> Vec<Segment> {
    let (windows, cancels) = action.map_or((&[][..], &[][..]), |action| (&action.windows, &action.cancels));
    let ring = |property: Property| {
        let mut alike: Vec<_> = windows.iter().filter(|window| window.property() == property).collect();
        alike.sort_by_key(|window| window.is_selective());
        let ranges: Vec<_> = alike.into_iter().map(|window| (window.phases, shade(window))).collect();
        (if property <= Property::Impact { 4.0 } else { 1.0 }, ranges)
    };
    let cancel_ring = (1.0, cancels.iter().map(|cancel| (cancel.phases, CANCEL)).collect());
    let mut rings: Vec<_> = Property::ALL.map(ring).into_iter().chain([cancel_ring]).collect();
    rings.retain(|(.., ranges)| !ranges.is_empty());
    if rings.first().is_none_or(|&(weight, ..)| weight == 1.0) {
        rings.insert(0, (4.0, Vec::new()));
    }
    let unit = (1.0 - HUB) / rings.iter().map(|(weight, ..)| weight).sum::<f32>();
    let mut outer = 1.0;
    let mut segments = Vec::new();
    for (weight, ranges) in rings {
        segments.extend((0..PHASES).map(|phase| Segment {
            corners: corners(phase, outer - weight * unit + 0.015, outer),
            colour: ranges.iter().find(|(range, _)| range.contains(phase)).map_or(EMPTY, |&(_, colour)| colour),
        }));
        outer -= weight * unit;
    }
    segments
}

/// Draws a wheel with its current phase outlined, and written in the hub.
pub(super) fn paint(painter: &Painter, centre: Pos2, radius: f32, at: Option<(&Action, u8)>, stalled: bool) {
    let place = |corners: [Vec2; 4]| corners.map(|corner| centre + corner * radius).to_vec();
    for segment in segments(at.map(|(action, _)| action)) {
        painter.add(Shape::convex_polygon(place(segment.corners), segment.colour, Stroke::NONE));
    }
    for phase in [0u8, 6, 12, 18] {
        let place = centre + point(f32::from(phase) + 0.5, radius + 9.0);
        painter.text(place, Align2::CENTER_CENTER, phase, FontId::proportional(10.0), theme::DIM);
    }
    let ink = if stalled { theme::ACCENT } else { theme::TEXT };
    let label = at.map_or("–".into(), |(_, phase)| phase.to_string());
    painter.text(centre, Align2::CENTER_CENTER, label, FontId::proportional(radius * 0.46), ink);
    if let Some((_, phase)) = at {
        let outline = place(corners(phase, HUB - 0.03, 1.05));
        painter.add(Shape::convex_polygon(outline, Color32::from_white_alpha(40), Stroke::new(2.0, ink)));
    }
}
