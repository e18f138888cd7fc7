//! Rectangles and placements.

/// Coordinates are clamped to this, so that sums and differences of a few of them cannot overflow.
const FAR: i64 = 1 << 60;

#[inline]
pub(crate) fn near(coordinate: i64) -> i64 {
    coordinate.clamp(-FAR, FAR)
}

/// Rounds down without a call to the maths library, and clamps.
#[inline]
pub(crate) fn floor(value: f64) -> i64 {
    let whole = near(value as i64);
    whole - i64::from(whole as f64 > value)
}

/// A rectangle anywhere on the plane. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    #[inline]
    pub fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) }
    }

    pub fn of_size(width: usize, height: usize) -> Self {
        Self::new(0, 0, width as i64, height as i64)
    }

    #[inline]
    pub fn width(self) -> i64 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// A rectangle that is not empty and lies inside its target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

impl From<Rect> for Area {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { x: rect.left as u16, y: rect.top as u16, width: rect.width() as u16, height: rect.height() as u16 }
    }
}

/// How a sprite or a tile is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Left and right change places.
    pub x: bool,
    /// Top and bottom change places.
    pub y: bool,
    /// Rows and columns change places, before the other two flips.
    pub diagonal: bool,
}

/// How a sprite is turned and scaled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Radians, clockwise.
    pub angle: f64,
    /// Across and down; a negative scale flips.
    pub scale: (f64, f64),
    /// The point of the frame that stays put; by default its centre.
    pub origin: (Option<f64>, Option<f64>),
}

impl Default for Pose {
    fn default() -> Self {
        Self { angle: 0.0, scale: (1.0, 1.0), origin: (None, None) }
    }
}
