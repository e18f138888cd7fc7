//! A guess at the camera that a frame draws its world under, for tools that draw over the game.

use std::mem;

use crate::record::Recorder;

/// Finds the camera with the longest stretch of placed drawing, preferring any other to the default one.
#[derive(Clone, Debug, Default)]
pub(super) struct CameraTally {
    placed_before: u64,
    best: (u64, (i64, i64)),
    pub shown: (i64, i64),
}

impl CameraTally {
    pub fn start_frame(&mut self) {
        self.best = Default::default();
    }

    pub fn leave(&mut self, recorder: &Recorder, on_screen: bool) {
        let count = recorder.placed - mem::replace(&mut self.placed_before, recorder.placed);
        let camera = recorder.pen().camera;
        if on_screen && camera != (0, 0) && count >= self.best.0.max(1) {
            self.best = (count, camera);
        }
    }

    pub fn end_frame(&mut self) {
        self.shown = self.best.1;
    }
}
