//! Drawing sheets and images.

use super::{Gfx, SheetId, Use};
use crate::cost::{self, Work};
use crate::geometry::{Rect, near};
use crate::record::{Pinned, Recorder};
use crate::{Flip, Pose, Result};

impl Gfx {
    /// Notes that a sheet is about to be drawn, which matters only for an image.
    #[inline]
    pub(super) fn prepare(&mut self, id: SheetId) -> Result<()> {
        if self.sheets.get(id)?.is_image {
            self.prepare_image(id)?;
        }
        Ok(())
    }

    fn prepare_image(&mut self, id: SheetId) -> Result<()> {
        if self.is_target(id) {
            // An image drawn onto itself is read from a copy.
            let pixels = self.finished_sheet(id)?.weight as Work;
            self.recorder.charge_memory(pixels * cost::NEW_PIXEL + cost::DECODED_FRAME);
        } else if self.target.is_none() {
            *self.use_of(id) = Use::Shown;
        }
        Ok(())
    }

    /// Draws a frame with its top left at `x, y`.
    #[inline]
    pub fn sprite(&mut self, id: SheetId, frame: i64, x: i64, y: i64, flip: Flip) -> Result<()> {
        let (recorder, sheet, index) = self.source(id, frame)?;
        let (x, y) = recorder.place(x, y);
        recorder.sprite(sheet, index, x, y, flip);
        Ok(())
    }

    /// Draws `[x, y, width, height]` of a frame with its top left at `at`.
    pub fn region(&mut self, id: SheetId, frame: i64, window: [i64; 4], at: (i64, i64), flip: Flip) -> Result<()> {
        let (recorder, sheet, index) = self.source(id, frame)?;
        let ([x, y, width, height], at) = (window.map(near), recorder.place(at.0, at.1));
        recorder.blit(sheet, index, Some(Rect::new(x, y, width, height)), at, flip);
        Ok(())
    }

    /// Draws a frame turned and scaled, with its origin at `x, y`.
    pub fn posed_sprite(&mut self, id: SheetId, frame: i64, x: i64, y: i64, pose: Pose) -> Result<()> {
        let (recorder, sheet, index) = self.source(id, frame)?;
        let (x, y) = recorder.place(x, y);
        recorder.posed(sheet, index, x, y, pose);
        Ok(())
    }

    #[inline(always)]
    fn source(&mut self, id: SheetId, frame: i64) -> Result<(&mut Recorder, Pinned<'_>, usize)> {
        self.prepare(id)?;
        let sheet = self.sheets.get(id)?;
        let (index, pinned) = (sheet.index_of(frame)?, self.recorder.pin(sheet));
        Ok((&mut self.recorder, pinned, index))
    }
}
