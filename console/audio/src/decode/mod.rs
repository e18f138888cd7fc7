//! Loading sound files a step at a time, so that a long one is paid for over many ticks and stalls none.

mod container;
mod decoder;
mod wav;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};

use prometeu_cart::{Diagnostic, File};

use crate::pcm::Pcm;
use crate::sound::Source;
use crate::{Sound, Tune};
use decoder::Decoder;

const MAX_CHANNELS: usize = 8;

/// A cache of decoded files. What it holds changes how long a step takes, never its result or its cycles.
#[derive(Default)]
pub struct Decoders {
    /// By the file's hash: the samples, for as long as any machine or snapshot has them, and the step that ends them.
    finished: BTreeMap<u128, (Weak<Pcm>, u32)>,
    /// The file's hash, its decoder, and the step that is next.
    busy: Option<(u128, Decoder, u32)>,
}

impl Decoders {
    /// Does step `step` of loading `file`, counting from 0. Gives its cycles, and the sound if it was the last.
    pub fn step(&mut self, file: &File, step: u32) -> (u64, Result<Option<Sound>, Diagnostic>) {
        let (cycles, outcome) = if file.has_extension(&["tune"]) {
            // Charged by the plain text, as line endings are no part of the cart's hash.
            let text = file.text();
            let length = text.as_ref().map_or(file.bytes().len(), |text| text.len());
            let tune = text.and_then(|text| Tune::parse(&text));
            (Tune::cycles(length, &tune), tune.map(|tune| Some(tune.into())))
        } else {
            let outcome = self.decode(file, step).map(|pcm| pcm.map(|pcm| Sound(Source::Pcm(pcm))));
            (if step == 0 { decoder::opening_cycles(file.bytes()) } else { decoder::STEP_CYCLES }, outcome)
        };
        (cycles, outcome.map_err(|error| error.in_file(file.path())))
    }

    /// Loads `file` in one go.
    pub fn load(&mut self, file: &File) -> Result<Sound, Diagnostic> {
        let mut step = 0;
        loop {
            if let Some(sound) = self.step(file, step).1? {
                return Ok(sound);
            }
            step += 1;
        }
    }

    fn decode(&mut self, file: &File, step: u32) -> Result<Option<Arc<Pcm>>, Diagnostic> {
        if let Some((pcm, last_step)) = self.finished.get(&file.hash())
            && let Some(pcm) = pcm.upgrade()
        {
            return Ok((step >= *last_step).then_some(pcm));
        }
        let (mut decoder, mut next) = match self.busy.take() {
            Some((hash, decoder, next)) if hash == file.hash() => (decoder, next),
            _ => (guarded(|| Decoder::open(file.bytes()))?, 1),
        };
        while next <= step {
            if !guarded(|| decoder.step())? {
                let pcm = Arc::new(decoder.finish()?);
                self.finished.retain(|_, (pcm, _)| pcm.strong_count() > 0);
                self.finished.insert(file.hash(), (Arc::downgrade(&pcm), next));
                return Ok(Some(pcm));
            }
            next += 1;
        }
        self.busy = Some((file.hash(), decoder, next));
        Ok(None)
    }
}

/// symphonia's arithmetic overflows on some malformed headers. The decoder is dropped after any error.
fn guarded<T>(work: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Diagnostic::new("the file is damaged")))
}
