//! The look that all panels and menus share.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Shadow, Stroke, TextStyle, vec2};

/// Around the picture, and behind graphs.
pub const BACKDROP: Color32 = Color32::from_rgb(0x0b, 0x0d, 0x14);
/// A panel.
pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x18, 0x24);
/// A card or a button on a panel.
pub const RAISED: Color32 = Color32::from_rgb(0x21, 0x26, 0x38);
/// Borders and grid lines.
pub const LINE: Color32 = Color32::from_rgb(0x34, 0x3b, 0x54);
/// Text.
pub const TEXT: Color32 = Color32::from_rgb(0xec, 0xee, 0xf5);
/// Captions and units.
pub const DIM: Color32 = Color32::from_rgb(0x9c, 0xa5, 0xbf);
/// The console's own colour: what is selected or current.
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xa6, 0x3d);
/// Within limits. Blue, so that it differs from [`BAD`] for every kind of colour vision.
pub const GOOD: Color32 = Color32::from_rgb(0x56, 0xb4, 0xe9);
/// Near a limit.
pub const WARNING: Color32 = Color32::from_rgb(0xf0, 0xe4, 0x42);
/// Over a limit, or an error.
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x6b, 0x57);

/// Sets the theme on a context.
pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 4.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.window_shadow = Shadow::NONE;
        visuals.extreme_bg_color = BACKDROP;
        visuals.faint_bg_color = RAISED;
        visuals.weak_text_color = Some(DIM);
        visuals.error_fg_color = BAD;
        visuals.warn_fg_color = WARNING;
        visuals.selection.bg_fill = ACCENT.gamma_multiply(0.3);
        visuals.selection.stroke = Stroke::new(1.0, ACCENT);

        let widgets = &mut visuals.widgets;
        for (widget, fill, border) in [
            (&mut widgets.noninteractive, PANEL, LINE),
            (&mut widgets.inactive, RAISED, RAISED),
            (&mut widgets.hovered, LINE, DIM),
            (&mut widgets.active, LINE, ACCENT),
            (&mut widgets.open, LINE, LINE),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, border);
            widget.fg_stroke = Stroke::new(1.0, TEXT);
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}

/// The frame of a docked panel.
pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

/// The frame of something that floats over the picture.
pub fn card_frame() -> Frame {
    panel_frame().stroke(Stroke::new(1.0, LINE)).corner_radius(6)
}

/// A small heading over a figure or a list.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).size(11.0).color(DIM).extra_letter_spacing(1.0)
}
