//! Pixels with transparency.

use serde::{Deserialize, Serialize};

use crate::Color;
use crate::geometry::Rect;
use crate::plane::Plane;

/// Which alpha values a bitmap may hold. It chooses the row loop, and so the price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Coverage {
    Opaque,
    /// Each pixel is opaque or transparent.
    Masked,
    Translucent,
}

/// Alpha runs from 0 to `0xFFFF`, so that a masked bitmap's alpha is its own selection mask.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bitmap {
    pub color: Plane,
    pub alpha: Plane,
    pub coverage: Coverage,
}

impl Bitmap {
    pub fn transparent(width: usize, height: usize) -> Self {
        Self { color: Plane::new(width, height), alpha: Plane::new(width, height), coverage: Coverage::Masked }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.color.width.into()
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.color.height.into()
    }

    #[inline]
    pub fn pixels(&self) -> usize {
        self.width() * self.height()
    }
}

/// A decoded picture, before it is cut into frames.
pub(crate) struct Rgba {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Rgba {
    pub fn transparent(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height] }
    }

    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.width, self.height)
    }

    fn rows(&self, rect: Rect) -> impl Iterator<Item = &[[u8; 4]]> {
        (rect.top as usize..rect.bottom as usize)
            .map(move |y| &self.pixels[y * self.width..][rect.left as usize..rect.right as usize])
    }

    /// The smallest rectangle that holds all the visible pixels of `rect`.
    pub fn trim(&self, rect: Rect) -> Option<Rect> {
        let rect = rect.overlap(self.bounds())?;
        let visible_part = |(row, y): (&[[u8; 4]], i64)| {
            let first = row.iter().position(|pixel| pixel[3] != 0)? as i64;
            let last = row.iter().rposition(|pixel| pixel[3] != 0)? as i64;
            Some(Rect::new(rect.left + first, y, last - first + 1, 1))
        };
        self.rows(rect).zip(rect.top..).filter_map(visible_part).reduce(Rect::union)
    }

    pub fn cut(&self, rect: Rect) -> Bitmap {
        let width = rect.width() as usize;
        let mut bitmap = Bitmap::transparent(width, rect.height() as usize);
        let (mut opaque, mut masked) = (true, true);
        let colors = bitmap.color.values_mut().chunks_exact_mut(width);
        let alphas = bitmap.alpha.values_mut().chunks_exact_mut(width);
        for ((row, colors), alphas) in self.rows(rect).zip(colors).zip(alphas) {
            for ((&[r, g, b, a], color), alpha) in row.iter().zip(colors).zip(alphas) {
                *color = Color::from_bytes(r, g, b).0;
                *alpha = u16::from(a) * 257;
                opaque &= a == 255;
                masked &= a == 255 || a == 0;
            }
        }
        bitmap.coverage = match (opaque, masked) {
            (true, _) => Coverage::Opaque,
            (_, true) => Coverage::Masked,
            _ => Coverage::Translucent,
        };
        bitmap
    }
}
