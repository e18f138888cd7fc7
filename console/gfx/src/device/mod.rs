//! The peripheral as the machine sees it: frames, targets and the drawing state.

mod cameras;
mod footprint;
mod maps;
mod reload;
mod saved;
mod shapes;
mod sheets;
mod slots;
mod sprites;
mod text;

use std::mem;
use std::sync::Arc;

use prometeu_cart::Diagnostic;

use crate::cost::{self, Work};
use crate::effects::share;
use crate::geometry::{Rect, near};
use crate::list::DisplayList;
use crate::raster::{self, Target};
use crate::record::{Pen, Recorder};
use crate::{Blend, Color, Picture, Result, Scene, limits};
pub use maps::{LayerRef, MapId};
pub use saved::Saved;
pub use sheets::SheetId;
pub use text::{FontId, TextStyle};

/// What this frame has done with an image, which decides whether drawing to it must pay for a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    None,
    Drawn,
    Shown,
}

/// The whole state of the graphics peripheral. Between frames, a clone shares everything but a few words.
///
/// Calls add the price of their work to a tab, which [`settle`](Self::settle) collects.
#[derive(Clone, Debug, Default)]
pub struct Gfx {
    recorder: Recorder,
    /// The image being drawn to, with the screen's list set aside meanwhile.
    target: Option<(SheetId, DisplayList)>,
    /// By the image's slot.
    uses: Vec<Use>,
    front: Scene,
    /// Finished frames; the clock of animated tiles.
    frames: u64,
    font: FontId,
    sheets: sheets::Sheets,
    maps: maps::Maps,
    fonts: text::Fonts,
    cameras: cameras::CameraTally,
    base: Arc<reload::Base>,
}

impl Gfx {
    /// Starts a frame with a black screen and the default drawing state.
    pub fn begin_frame(&mut self) {
        self.reset();
        self.recorder.list.clear();
        self.uses.clear();
        self.cameras.start_frame();
    }

    /// Makes what has been drawn the frame on show.
    pub fn end_frame(&mut self) {
        self.reset();
        self.cameras.end_frame();
        self.frames += 1;
        match Arc::get_mut(&mut self.front.0) {
            Some(front) => mem::swap(front, &mut self.recorder.list),
            None => self.front = Scene(Arc::new(mem::take(&mut self.recorder.list))),
        }
        self.recorder.list.clear();
    }

    /// The last finished frame.
    pub fn scene(&self) -> Scene {
        self.front.clone()
    }

    /// Rasterises the last finished frame.
    pub fn render(&self, picture: &mut Picture) {
        self.front.render(picture);
    }

    /// The camera that the last finished frame drew most under: a guess at the one that its actors were drawn with.
    pub fn world_camera(&self) -> (i64, i64) {
        self.cameras.shown
    }

    /// The logical bytes of the off-screen images and the maps that the cart has made.
    pub fn memory(&self) -> u64 {
        (2 * self.sheets.image_pixels + 4 * self.maps.load.made_cells) as u64
    }

    /// Returns the cycles of work done since the last time. Call it after every call, failed ones too.
    #[inline]
    pub fn settle(&mut self) -> u64 {
        if self.recorder.list.work > cost::TICK {
            self.drain();
        }
        mem::take(&mut self.recorder.owed) / cost::CYCLE
    }

    /// Rasterises a list that holds more than a tick's work, so that a frame that never ends takes bounded memory.
    #[cold]
    fn drain(&mut self) {
        if self.target.is_some() {
            return self.flush_image();
        }
        let (list, mut picture) = (&mut self.recorder.list, Picture::default());
        list.render(&mut picture);
        list.clear();
        list.backdrop = Some(Arc::new(picture));
    }

    /// Runs the commands that wait for the target image.
    fn flush_image(&mut self) {
        let Some((id, _)) = self.target else { return };
        let list = &mut self.recorder.list;
        if !list.commands.is_empty()
            && let Some(bitmap) = self.sheets.image_mut(id)
        {
            raster::run(list, Target { color: &mut bitmap.color, alpha: Some(&mut bitmap.alpha) });
        }
        list.clear();
    }

    fn use_of(&mut self, image: SheetId) -> &mut Use {
        let slot = slots::slot_of(image.0);
        if self.uses.len() <= slot {
            self.uses.resize(slot + 1, Use::None);
        }
        &mut self.uses[slot]
    }

    /// Draws to an off-screen image, or to the screen. Resets the camera and the clip.
    pub fn set_target(&mut self, image: Option<SheetId>) -> Result<()> {
        let Some(id) = image else {
            self.target_screen();
            return Ok(());
        };
        let sheet = self.sheets.get(id)?;
        if !sheet.is_image {
            return Err(Diagnostic::new("only an image from gfx.image can be drawn to, not a loaded sheet"));
        }
        let ((width, height), pixels) = (sheet.size(), sheet.weight as Work);
        self.target_screen();
        match mem::replace(self.use_of(id), Use::Drawn) {
            Use::None => self.recorder.owed += pixels * cost::KEPT_PIXEL,
            Use::Shown => self.recorder.charge_memory(pixels * cost::NEW_PIXEL),
            Use::Drawn => {}
        }
        self.target = Some((id, mem::take(&mut self.recorder.list)));
        self.aim(Some((width as usize, height as usize)));
        Ok(())
    }

    fn target_screen(&mut self) {
        self.flush_image();
        self.cameras.leave(&self.recorder, self.target.is_none());
        if let Some((_, screen)) = self.target.take() {
            self.recorder.list = screen;
        }
        self.aim(None);
    }

    fn aim(&mut self, image: Option<(usize, usize)>) {
        self.recorder.adjust(|pen| {
            (pen.image, pen.camera) = (image, (0, 0));
            pen.clip = pen.bounds();
        });
    }

    /// The width and height of the current target.
    pub fn target_size(&self) -> (i64, i64) {
        let bounds = self.recorder.pen().bounds();
        (bounds.right, bounds.bottom)
    }

    /// Returns the target, camera, clip, layer and effects to their defaults.
    pub fn reset(&mut self) {
        self.target_screen();
        self.recorder.adjust(|pen| *pen = Pen::default());
    }

    /// Sets the point of the world that appears at the top left.
    pub fn set_camera(&mut self, x: i64, y: i64) {
        self.cameras.leave(&self.recorder, self.target.is_none());
        self.recorder.move_camera(x, y);
    }

    /// Limits drawing to `[x, y, width, height]` of the target, or lifts the limit.
    pub fn set_clip(&mut self, clip: Option<[i64; 4]>) {
        self.recorder.adjust(|pen| {
            let wanted = clip.map_or(pen.bounds(), |[x, y, width, height]| Rect::new(near(x), near(y), width, height));
            pen.clip = wanted.overlap(pen.bounds()).unwrap_or_default();
        });
    }

    /// Sets the layer of the screen to draw on; higher ones cover lower ones.
    pub fn set_layer(&mut self, layer: i64) {
        if layer != self.recorder.pen().layer {
            self.recorder.adjust(|pen| pen.layer = layer);
        }
    }

    /// Sets the blend mode, and an opacity from 0 to 1.
    pub fn set_blend(&mut self, blend: Blend, opacity: f64) {
        self.recorder.adjust(|pen| (pen.effects.blend, pen.effects.opacity) = (blend, share(opacity)));
    }

    /// Sets the palette swap, as pairs of a colour and its replacement.
    pub fn set_swaps(&mut self, swaps: &[(Color, Color)]) -> Result<()> {
        limits::check("colours to swap", swaps.len(), limits::SWAPS)?;
        self.recorder.adjust(|pen| pen.effects.swaps = (!swaps.is_empty()).then(|| swaps.into()));
        Ok(())
    }

    /// Sets a colour that multiplies what is drawn.
    pub fn set_tint(&mut self, color: Color) {
        self.recorder.adjust(|pen| pen.effects.tint = color);
    }

    /// Sets a colour that replaces what is drawn, by an amount from 0 to 1.
    pub fn set_flash(&mut self, color: Color, amount: f64) {
        self.recorder.adjust(|pen| (pen.effects.flash, pen.effects.flash_amount) = (color, share(amount)));
    }

    /// Sets a 4×4 stencil, row by row from the highest bit.
    pub fn set_pattern(&mut self, bits: u16) {
        self.recorder.adjust(|pen| pen.effects.pattern = bits);
    }
}
