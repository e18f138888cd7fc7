//! The state between two frames, in a form that can leave the process.

use prometeu_audio::Audio;
use prometeu_cart::Diagnostic;
use prometeu_gfx::Gfx;
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::input::Input;
use crate::state::{State, Step};
use crate::{Card, Machine, api};

/// A snapshot that serde can write. It is not checked when read, so it is only for the build and the cart that made
/// it, and only from a source that is trusted.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    vm: prometeu_vm::Snapshot,
    frame: u64,
    cycles_entered: u64,
    missed_modules: u8,
    digest: Digest,
    input: Input,
    gfx: prometeu_gfx::Saved,
    audio: prometeu_audio::Saved,
    card: Vec<(u8, Vec<u8>)>,
    pcam: api::pcam::State,
}

impl Machine {
    /// The state, if the machine is between frames.
    pub fn store(&self) -> Option<Stored> {
        let State {
            step,
            frame,
            ledger: _,
            cycles_entered,
            missed_modules,
            digest,
            fault: _,
            input,
            gfx,
            audio,
            card,
            pcam,
        } = &self.board.state;
        (*step == Step::Input).then(|| Stored {
            vm: self.vm.snapshot(),
            frame: *frame,
            cycles_entered: *cycles_entered,
            missed_modules: *missed_modules,
            digest: *digest,
            input: input.clone(),
            gfx: gfx.save(),
            audio: audio.save(),
            card: card.slots().map(|(slot, bytes)| (slot, bytes.to_vec())).collect(),
            pcam: pcam.clone(),
        })
    }

    /// Takes up a stored state, with the assets that a `running` machine of the same cart has decoded. The others are
    /// decoded now. If that fails, nothing has changed.
    pub fn resume(&mut self, stored: Stored, running: &mut Self) -> Result<(), Diagnostic> {
        let Stored { vm, frame, cycles_entered, missed_modules, digest, input, gfx, audio, card, pcam } = stored;
        let cart = &self.board.cart;
        self.board.state = State {
            step: Step::Input,
            gfx: Gfx::load(gfx, cart, &running.board.state.gfx)?,
            audio: Audio::load(audio, cart, &mut running.board.decoders)?,
            card: Card::from_slots(card),
            pcam: pcam.restore(cart)?,
            frame,
            cycles_entered,
            missed_modules,
            digest,
            input,
            ..State::default()
        };
        self.probe.forget(&mut self.vm);
        self.vm.restore(&vm);
        self.picture_is_stale = true;
        Ok(())
    }
}
