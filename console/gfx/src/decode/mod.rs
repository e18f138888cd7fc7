//! From a cart's files to sheets and maps. Sizes are checked, and work is charged, before anything is decoded.

mod art;
mod aseprite;
mod png;
mod tiled;

use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic, File, path};

use crate::bitmap::Rgba;
use crate::cost::{self, Work};
use crate::geometry::Rect;
use crate::sheet::Frame;
use crate::{Result, Sheet, limits};
pub(crate) use art::art;
pub(crate) use tiled::tilemap;

/// The files that an asset was made from, with their hashes.
#[derive(Clone, Debug)]
pub(crate) struct Sources {
    files: Arc<[(String, u128)]>,
    pub text_bytes: usize,
}

impl Sources {
    /// Whether `cart` has all the files, unchanged.
    pub fn are_in(&self, cart: &Cart) -> bool {
        self.files.iter().all(|(path, hash)| cart.find(path).is_some_and(|file| file.hash() == *hash))
    }

    /// Whether any of the files has changed. One that is gone has not.
    pub fn differ_in(&self, cart: &Cart) -> bool {
        self.files.iter().any(|(path, hash)| cart.find(path).is_some_and(|file| file.hash() != *hash))
    }
}

/// A decoder's way into the cart. It keeps the tab and a list of what was read.
pub(crate) struct Files<'a> {
    cart: &'a Cart,
    owed: &'a mut Work,
    opened: Vec<(String, u128)>,
    text_bytes: usize,
}

impl<'a> Files<'a> {
    pub fn new(cart: &'a Cart, owed: &'a mut Work) -> Self {
        Self { cart, owed, opened: Vec::new(), text_bytes: 0 }
    }

    pub fn into_sources(self) -> Sources {
        Sources { files: self.opened.into(), text_bytes: self.text_bytes }
    }

    pub fn find(&mut self, path: &str) -> Result<&'a File> {
        let length = path.len().min(path::MAX_PATH_BYTES) as Work;
        *self.owed += length * cost::DECODED_BYTE;
        // Suggesting the nearest name compares this one with every other.
        let suggestion = self.cart.files().len() as Work * (length * length + 32) * cost::CYCLE;
        self.cart.file(path).inspect_err(|_| *self.owed += suggestion)
    }

    fn open(&mut self, path: &str) -> Result<&'a File> {
        let file = self.find(path)?;
        *self.owed += cost::OPENED_FILE;
        // A map may name one large file over and over, and a load cannot be paused.
        if *self.owed > 200 * cost::TICK {
            return Err(Diagnostic::new("loading this takes over 200,000,000 cycles; use fewer or smaller pictures"));
        }
        self.opened.push((file.path().into(), file.hash()));
        Ok(file)
    }

    /// Charges by the text's plain form, so that its line endings change no cycle count.
    fn text(&mut self, file: &File) -> Result<String> {
        let text = file.text().inspect_err(|_| *self.owed += file.bytes().len() as Work * cost::COPIED_PIXEL)?;
        self.count_text(text.len())?;
        Ok(text.into_owned())
    }

    fn count_text(&mut self, bytes: usize) -> Result<()> {
        self.text_bytes += bytes;
        limits::check("bytes of Tiled files", self.text_bytes, limits::MAP_BYTES)?;
        *self.owed += bytes as Work * cost::DECODED_BYTE;
        Ok(())
    }
}

/// Checks and charges for `count` pictures of one size.
fn admit(width: usize, height: usize, count: usize, owed: &mut Work) -> Result<()> {
    limits::check_size("the picture", width as i64, height as i64, limits::PICTURE_SIDE)?;
    let pixels = (width * height).saturating_mul(count);
    limits::check("pixels", pixels, limits::SHEET_PIXELS)?;
    *owed += pixels as Work * cost::DECODED_PIXEL;
    Ok(())
}

/// Cuts a picture into frames of one size, row by row. What is left over at the right and bottom is dropped.
pub(crate) fn grid(picture: &Rgba, size: Option<(i64, i64)>, owed: &mut Work) -> Result<Vec<Frame>> {
    let whole = picture.bounds();
    let (width, height) = size.unwrap_or((whole.right, whole.bottom));
    if !whole.contains(width.saturating_sub(1), height.saturating_sub(1)) {
        let cause = format!("frames of {width}×{height} do not fit a picture of {}×{}", whole.right, whole.bottom);
        return Err(Diagnostic::new(cause));
    }
    let (columns, rows) = (whole.right / width, whole.bottom / height);
    limits::check("frames", (columns * rows) as usize, limits::FRAMES)?;
    *owed += (columns * rows) as Work * cost::DECODED_FRAME;
    let frame = |i| Frame::cut(picture, Rect::new(i % columns * width, i / columns * height, width, height));
    Ok((0..columns * rows).map(frame).collect())
}

enum Format {
    Png,
    Aseprite,
}

/// Goes by the contents, since pictures are often saved under the wrong extension.
fn format_of(file: &File, owed: &mut Work) -> Result<Format> {
    *owed += file.bytes().len() as Work * cost::DECODED_BYTE;
    let other = match file.bytes()[..] {
        [0x89, b'P', b'N', b'G', ..] => return Ok(Format::Png),
        [_, _, _, _, 0xE0, 0xA5, ..] => return Ok(Format::Aseprite),
        [0xFF, 0xD8, ..] => "a JPEG",
        [b'G', b'I', b'F', b'8', ..] => "a GIF",
        [b'B', b'M', ..] => "a BMP",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP",
        _ => return Err(Diagnostic::new("this is not a PNG or Aseprite picture")),
    };
    Err(Diagnostic::new(format!("this is {other} picture, which is not supported")).with_help("save it as a PNG"))
}

pub(crate) fn sheet(files: &mut Files<'_>, path: &str, size: Option<(i64, i64)>, layer: Option<&str>) -> Result<Sheet> {
    let file = files.open(path)?;
    let owed = &mut *files.owed;
    let sheet = format_of(file, owed).and_then(|format| match (format, layer) {
        (Format::Png, None) => grid(&png::decode(file.bytes(), owed)?, size, owed).map(Sheet::new),
        (Format::Png, Some(_)) => Err(Diagnostic::new("a PNG has no layers")),
        (Format::Aseprite, _) => aseprite::sheet(file.bytes(), size, layer, owed),
    });
    sheet.map_err(|error| error.in_file(file.path()))
}

/// A PNG, or the first frame of an Aseprite file.
fn picture(files: &mut Files<'_>, path: &str) -> Result<Rgba> {
    let file = files.open(path)?;
    let picture = format_of(file, files.owed).and_then(|format| match format {
        Format::Png => png::decode(file.bytes(), files.owed),
        Format::Aseprite => aseprite::first_frame(file.bytes(), files.owed),
    });
    picture.map_err(|error| error.in_file(file.path()))
}
