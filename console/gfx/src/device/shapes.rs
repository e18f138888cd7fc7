//! Shapes.

use super::Gfx;
use crate::effects::{Effects, share};
use crate::geometry::{Rect, near};
use crate::{Color, Result, limits};

impl Gfx {
    /// Fills the whole target. Without a colour, the screen turns black and an image transparent.
    pub fn clear(&mut self, color: Option<Color>) {
        self.recorder.clear(color);
    }

    /// Veils the clip with a colour, by an amount from 0 to 1.
    pub fn fade(&mut self, color: Color, amount: f64) {
        let (clip, opacity) = (self.recorder.pen().clip, share(amount));
        if opacity > 0 {
            let veil = |effects: &mut Effects| *effects = Effects { opacity, ..Effects::NONE };
            self.recorder.with_effects(veil, |recorder| recorder.fill(clip, color));
        }
    }

    /// Fills a rectangle.
    #[inline]
    pub fn rect(&mut self, x: i64, y: i64, width: i64, height: i64, color: Color) {
        let (x, y) = self.recorder.place(x, y);
        self.recorder.fill(Rect::new(x, y, width, height), color);
    }

    /// Draws the border of a rectangle, growing inwards.
    pub fn rect_outline(&mut self, x: i64, y: i64, width: i64, height: i64, color: Color, thickness: i64) {
        let (x, y) = self.recorder.place(x, y);
        if width > 0 && height > 0 && thickness > 0 {
            self.recorder.frame(Rect::new(x, y, width, height), near(thickness), color);
        }
    }

    /// Draws a line, both ends included.
    #[inline]
    pub fn line(&mut self, from: (i64, i64), to: (i64, i64), color: Color, thickness: i64) {
        let (from, to) = (self.recorder.place(from.0, from.1), self.recorder.place(to.0, to.1));
        match thickness {
            ..1 => {}
            1 => self.recorder.line(from, to, true, color),
            _ => self.recorder.thick_line(from, to, thickness, color),
        }
    }

    /// Draws an ellipse: filled, or as a `border` of some thickness that grows inwards.
    #[inline]
    pub fn ellipse(&mut self, center: (i64, i64), radii: (i64, i64), color: Color, border: Option<i64>) {
        let center = self.recorder.place(center.0, center.1);
        if radii.0 >= 0 && radii.1 >= 0 && border.is_none_or(|border| border > 0) {
            self.recorder.ellipse(center, (near(radii.0), near(radii.1)), border.map(near), color);
        }
    }

    /// Fills a polygon by the even-odd rule. Its corners lie between pixels, as a rectangle's do.
    pub fn polygon(&mut self, corners: &[(i64, i64)], color: Color) -> Result<()> {
        let corners: Vec<_> = self.place_all(corners)?.map(|(x, y)| (x as f64, y as f64)).collect();
        self.recorder.polygon(&corners, color);
        Ok(())
    }

    /// Draws the sides of a polygon.
    pub fn polygon_outline(&mut self, corners: &[(i64, i64)], color: Color) -> Result<()> {
        let corners: Vec<_> = self.place_all(corners)?.collect();
        self.recorder.outline(&corners, color);
        Ok(())
    }

    fn place_all(&mut self, corners: &[(i64, i64)]) -> Result<impl Iterator<Item = (i64, i64)>> {
        limits::check("corners", corners.len(), limits::CORNERS)?;
        Ok(corners.iter().map(|&(x, y)| self.recorder.place(x, y)))
    }
}
