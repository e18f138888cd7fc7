//! The graphics peripheral of the PROMETEU console. It knows nothing of Lua.
//!
//! [`Gfx`] takes drawing calls, prices them and records them. A finished frame is a [`Scene`], which becomes a
//! [`Picture`] only when someone looks at it.
//!
//! ```
//! use prometeu_gfx::{Color, Gfx, Picture};
//!
//! let mut gfx = Gfx::default();
//! gfx.begin_frame();
//! gfx.rect(10, 10, 64, 64, Color::from_rgb(0xFF0000));
//! assert_eq!(gfx.settle(), 16);
//! gfx.end_frame();
//!
//! let mut picture = Picture::default();
//! gfx.render(&mut picture);
//! assert_eq!(picture.get(10, 10).to_rgb(), 0xFF0000);
//! ```
//!
//! | Folder | Job |
//! |---|---|
//! | `device` | the public calls, and the sheets, maps and fonts that they name |
//! | `record` | clips and prices each call, and appends commands to a display list |
//! | `raster` | runs the commands, eight pixels at a time |
//! | `decode` | PNG, Aseprite, Tiled and text art |
//! | `font` | glyphs and line breaking |

#![forbid(unsafe_code)]

mod bitmap;
mod cells;
mod color;
mod cost;
mod decode;
mod device;
mod effects;
mod font;
mod geometry;
pub mod limits;
mod list;
mod map;
mod picture;
mod plane;
mod raster;
mod record;
mod sheet;

pub use color::{Color, PALETTE, mix};
pub use device::{FontId, Gfx, LayerRef, MapId, Saved, SheetId, TextStyle};
pub use effects::Blend;
pub use font::Align;
pub use geometry::{Flip, Pose};
pub use list::Scene;
pub use map::{LayerInfo, LayerKind, Map, Object, Properties, Property};
pub use picture::{HEIGHT, Picture, WIDTH};
pub use sheet::{Sheet, Slice};

/// A call fails with a message for the cart's author.
pub type Result<T, E = prometeu_cart::Diagnostic> = std::result::Result<T, E>;
