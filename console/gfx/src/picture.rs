//! The finished 320×180 picture.

use std::fmt;

use crate::Color;
use crate::plane::Plane;

/// The screen's width in pixels.
pub const WIDTH: usize = 320;
/// The screen's height in pixels.
pub const HEIGHT: usize = 180;

/// The pixels of one frame; black by default.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(pub(crate) Plane);

impl Picture {
    /// RGB565 pixels, row by row.
    pub fn pixels(&self) -> &[u16] {
        self.0.values()
    }

    /// The colour at a point of the screen.
    pub fn get(&self, x: usize, y: usize) -> Color {
        Color(self.0.get(x, y))
    }

    /// Red, green and blue bytes, row by row.
    pub fn to_rgb8(&self) -> Vec<u8> {
        let bytes = |&pixel: &u16| {
            let [_, r, g, b] = Color(pixel).to_rgb().to_be_bytes();
            [r, g, b]
        };
        self.pixels().iter().flat_map(bytes).collect()
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self(Plane::new(WIDTH, HEIGHT))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:016x})", xxhash_rust::xxh3::xxh3_64(&self.to_rgb8()))
    }
}
