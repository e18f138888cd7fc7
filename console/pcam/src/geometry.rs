//! Boxes, and how facing places them in the world.

/// Which way an actor looks. Boxes are written for [`Facing::Right`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Facing {
    /// Towards greater x.
    #[default]
    Right,
    /// Boxes are mirrored.
    Left,
    /// Towards smaller y. Boxes turn about the actor's position.
    Up,
    /// Towards greater y. Boxes turn about the actor's position.
    Down,
}

impl Facing {
    /// The direction as a step in x and y.
    pub fn vector(self) -> (i64, i64) {
        match self {
            Self::Right => (1, 0),
            Self::Left => (-1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }

    /// The facing for a body, which is mirrored but never lies on its side.
    pub(crate) fn upright(self) -> Self {
        if self == Self::Left { Self::Left } else { Self::Right }
    }
}

/// A box relative to an actor that faces right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The left edge.
    pub x: i16,
    /// The top edge.
    pub y: i16,
    /// The width.
    pub w: i16,
    /// The height.
    pub h: i16,
}

impl Rect {
    /// A box from its top left corner and its size.
    pub const fn new(x: i16, y: i16, w: i16, h: i16) -> Self {
        Self { x, y, w, h }
    }

    /// Where this box is for an actor at (`x`, `y`).
    pub fn place(self, x: i32, y: i32, facing: Facing) -> Bounds {
        let (near, top) = (i32::from(self.x), i32::from(self.y));
        let (far, bottom) = (near + i32::from(self.w), top + i32::from(self.h));
        let [left, top, right, bottom] = match facing {
            Facing::Right => [near, top, far, bottom],
            Facing::Left => [-far, top, -near, bottom],
            Facing::Up => [top, -far, bottom, -near],
            Facing::Down => [-bottom, near, -top, far],
        };
        Bounds {
            left: x.saturating_add(left),
            top: y.saturating_add(top),
            right: x.saturating_add(right),
            bottom: y.saturating_add(bottom),
        }
    }
}

/// A box in the world. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The least x inside.
    pub left: i32,
    /// The least y inside.
    pub top: i32,
    /// The least x to the right of it.
    pub right: i32,
    /// The least y below it.
    pub bottom: i32,
}

impl Bounds {
    /// The part that both boxes cover, if there is any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }

    /// The box that [`Rect::place`] puts here for an actor at (`x`, `y`), if its numbers fit.
    pub fn relative_to(self, x: i32, y: i32, facing: Facing) -> Option<Rect> {
        let from = |edge: i32, origin: i32| i64::from(edge) - i64::from(origin);
        let (left, top, right, bottom) =
            (from(self.left, x), from(self.top, y), from(self.right, x), from(self.bottom, y));
        let (wide, high) = (right - left, bottom - top);
        let parts = match facing {
            Facing::Right => [left, top, wide, high],
            Facing::Left => [-right, top, wide, high],
            Facing::Up => [-bottom, left, high, wide],
            Facing::Down => [top, -right, high, wide],
        };
        let [x, y, w, h] = parts.map(|part| i16::try_from(part).ok());
        Some(Rect { x: x?, y: y?, w: w?, h: h? })
    }

    /// The middle, rounded towards zero.
    pub fn centre(self) -> (i32, i32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// The width.
    pub fn width(self) -> i32 {
        self.right.saturating_sub(self.left)
    }

    /// The height.
    pub fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top)
    }
}
