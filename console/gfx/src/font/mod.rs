//! Fonts and line breaking.

mod bitmap;
mod builtin;
mod layout;

pub(crate) use bitmap::BitmapFont;
pub(crate) use builtin::{BuiltinFont, REGULAR, SMALL};
pub use layout::Align;
pub(crate) use layout::{Line, lines};

/// The room that a font's characters take, at scale 1.
pub(crate) trait Metrics {
    fn advance(&self, character: char) -> i64;
    /// The gap at the end of each advance, which the width of a line leaves out.
    fn gap(&self) -> i64;
    fn line_height(&self) -> i64;
}
