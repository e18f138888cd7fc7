//! Sheets and off-screen images: loading, making and reading them.

use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::slots::Slots;
use super::{Gfx, Use};
use crate::bitmap::Bitmap;
use crate::cost::{self, Work};
use crate::decode::{self, Files, Sources};
use crate::sheet::Frame;
use crate::{Color, Result, Sheet, limits};

/// A handle to a sheet or an off-screen image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SheetId(pub u32);

/// How a sheet was made from a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Recipe {
    pub path: String,
    frame_size: Option<(i64, i64)>,
    layer: Option<String>,
}

impl Recipe {
    fn decode(&self, files: &mut Files<'_>) -> Result<Sheet> {
        decode::sheet(files, &self.path, self.frame_size, self.layer.as_deref())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sheets {
    pub slots: Slots<Arc<Sheet>>,
    pub loaded: Arc<BTreeMap<Recipe, (SheetId, Sources)>>,
    /// Text art, by a hash of all its arguments.
    pub drawn: Arc<BTreeMap<u128, SheetId>>,
    loaded_pixels: usize,
    pub image_pixels: usize,
}

#[cold]
fn freed() -> Diagnostic {
    Diagnostic::new("the image has been freed")
}

impl Sheets {
    #[inline]
    pub fn get(&self, id: SheetId) -> Result<&Arc<Sheet>> {
        self.slots.get(id.0).ok_or_else(freed)
    }

    pub fn image_mut(&mut self, id: SheetId) -> Option<&mut Bitmap> {
        Some(&mut Arc::make_mut(self.slots.get_mut(id.0)?).frames[0].bitmap)
    }

    /// Adds a sheet or an image, or puts it in the place of an `old` one of its kind.
    pub fn keep(&mut self, sheet: impl Into<Arc<Sheet>>, old: Option<SheetId>) -> Result<SheetId> {
        let sheet: Arc<Sheet> = sheet.into();
        let old_pixels = old.and_then(|id| self.slots.get(id.0)).map_or(0, |old| old.weight);
        let (total, what, limit) = match sheet.is_image {
            true => (&mut self.image_pixels, "pixels in all images", limits::IMAGE_PIXELS),
            false => (&mut self.loaded_pixels, "pixels in all loaded sheets", limits::LOADED_PIXELS),
        };
        let pixels = *total - old_pixels + sheet.weight;
        limits::check(what, pixels, limit)?;
        let id = self.slots.put("sheets and images", sheet, old.map(|id| id.0))?;
        *total = pixels;
        Ok(SheetId(id))
    }

    fn remove(&mut self, id: SheetId) {
        let Some(sheet) = self.slots.remove(id.0) else { return };
        *if sheet.is_image { &mut self.image_pixels } else { &mut self.loaded_pixels } -= sheet.weight;
    }

    pub fn art_key(&self, id: SheetId) -> Option<u128> {
        self.drawn.iter().find(|(_, art)| **art == id).map(|(&key, _)| key)
    }

    pub fn keep_only_files(&mut self) {
        let images = self.slots.iter().filter(|(_, sheet)| sheet.is_image).map(|(id, _)| SheetId(id));
        let made: Vec<SheetId> = images.chain(self.drawn.values().copied()).collect();
        made.into_iter().for_each(|id| self.remove(id));
        self.drawn = Arc::default();
    }

    pub fn load(&mut self, mut files: Files<'_>, recipe: Recipe, old: Option<SheetId>) -> Result<SheetId> {
        self.keep_loaded(recipe.decode(&mut files)?.into(), recipe, files.into_sources(), old)
    }

    pub fn keep_loaded(
        &mut self,
        sheet: Arc<Sheet>,
        recipe: Recipe,
        from: Sources,
        old: Option<SheetId>,
    ) -> Result<SheetId> {
        let id = self.keep(sheet, old)?;
        Arc::make_mut(&mut self.loaded).insert(recipe, (id, from));
        Ok(id)
    }

    pub fn reload(&mut self, cart: &Cart) -> Result<()> {
        for (recipe, (id, sources)) in self.loaded.clone().iter() {
            if sources.differ_in(cart) {
                self.load(Files::new(cart, &mut 0), recipe.clone(), Some(*id))?;
            }
        }
        Ok(())
    }
}

impl Gfx {
    /// Loads a PNG or Aseprite file, or one `layer` of the latter. The same arguments give the same sheet.
    pub fn load_sheet(
        &mut self,
        cart: &Cart,
        path: &str,
        frame_size: Option<(i64, i64)>,
        layer: Option<&str>,
    ) -> Result<SheetId> {
        let mut files = Files::new(cart, &mut self.recorder.owed);
        let recipe = Recipe { path: files.find(path)?.path().into(), frame_size, layer: layer.map(Into::into) };
        match self.sheets.loaded.get(&recipe) {
            Some(&(id, _)) => Ok(id),
            None => self.sheets.load(files, recipe, None),
        }
    }

    /// Makes a sheet from text, one character a pixel. The same arguments give the same sheet.
    pub fn art(
        &mut self,
        text: &str,
        colors: &BTreeMap<char, Color>,
        frame_size: Option<(i64, i64)>,
    ) -> Result<SheetId> {
        let mut hasher = Xxh3::new();
        let (width, height) = frame_size.unwrap_or((i64::MIN, i64::MIN));
        let pairs = colors.iter().map(|(&character, color)| i64::from(u32::from(character)) << 16 | i64::from(color.0));
        for word in [width, height, colors.len() as i64].into_iter().chain(pairs) {
            hasher.update(&word.to_le_bytes());
        }
        hasher.update(text.as_bytes());
        self.recorder.owed += text.len() as Work * cost::COPIED_PIXEL;
        let key = hasher.digest128();
        if let Some(&id) = self.sheets.drawn.get(&key) {
            return Ok(id);
        }
        self.recorder.owed += text.len() as Work * cost::DECODED_BYTE + cost::DECODED_FRAME;
        let frames = decode::grid(&decode::art(text, colors)?, frame_size, &mut self.recorder.owed)?;
        let id = self.sheets.keep(Sheet::new(frames), None)?;
        Arc::make_mut(&mut self.sheets.drawn).insert(key, id);
        Ok(id)
    }

    /// Makes a transparent off-screen image.
    pub fn new_image(&mut self, width: i64, height: i64) -> Result<SheetId> {
        let (width, height) = limits::check_size("the image", width, height, limits::IMAGE_SIDE)?;
        limits::check("pixels in an image", width * height, limits::IMAGE_PIXELS)?;
        self.recorder.owed += (width * height) as Work * cost::NEW_PIXEL;
        let help = |error: Diagnostic| error.with_help("make each image once and keep it, or gfx.free the old ones");
        let id = self.sheets.keep(Sheet::image(Frame::transparent(width, height)), None).map_err(help)?;
        *self.use_of(id) = Use::Drawn;
        Ok(id)
    }

    /// Discards an off-screen image. If it is the target, the screen takes its place.
    pub fn free_image(&mut self, id: SheetId) -> Result<()> {
        if !self.sheets.get(id)?.is_image {
            return Err(Diagnostic::new("only an image from gfx.image can be freed; a loaded sheet stays loaded"));
        }
        if self.is_target(id) {
            self.target_screen();
        }
        // A list that shows the image keeps its pixels, which no other limit counts any more.
        let kept = self.sheets.get(id)?.weight as Work * cost::NEW_PIXEL;
        self.recorder.list.work += kept;
        if let Some((_, screen)) = &mut self.target {
            screen.work += kept;
        }
        self.sheets.remove(id);
        Ok(())
    }

    pub(super) fn is_target(&self, id: SheetId) -> bool {
        self.target.as_ref().is_some_and(|(target, _)| *target == id)
    }

    /// A sheet's size, frames, tags and slices.
    pub fn sheet(&self, id: SheetId) -> Result<&Sheet> {
        self.sheets.get(id).map(AsRef::as_ref)
    }

    /// A sheet with all that has been drawn to it.
    pub(super) fn finished_sheet(&mut self, id: SheetId) -> Result<&Sheet> {
        if self.is_target(id) {
            self.flush_image();
        }
        self.sheet(id)
    }

    /// A pixel of a frame; `None` if it is transparent or outside.
    pub fn read(&mut self, id: SheetId, frame: i64, x: i64, y: i64) -> Result<Option<Color>> {
        self.finished_sheet(id)?.read(frame, x, y)
    }
}
