//! Taking a new version of the cart while it runs, and the other things that only a developer does to a machine.
//!
//! The new top level runs in a scratch machine, which the VM then merges into the live one.

mod aside;
mod debug;
mod scratch;

use prometeu_cart::{Cart, Diagnostic, File};
use prometeu_vm::{Carried, Handle};
pub use prometeu_vm::{Child, Key, Patch, Step as DebugStep};

pub use self::aside::Answer;
use crate::api::pcam::{Carrier, action_files, load_library};
use crate::{Effect, Fault, Machine, Options, api, hints};

/// What a reload did.
pub struct Reload {
    /// What it did to the code and its values.
    pub patch: Patch,
    /// What the cart's `reloaded()` printed.
    pub effects: Vec<Effect>,
    /// The error that `reloaded()` ended in. What it had done is undone, and the reload stands.
    pub callback_fault: Option<Box<Fault>>,
}

impl Machine {
    /// Goes on with `cart`, keeping the game's state, or else changes nothing. `origin` is what the machine was made
    /// with, and had [`Options::reloadable`] set.
    ///
    /// # Panics
    /// If the machine is not [between frames](Self::is_between_frames).
    pub fn reload(&mut self, cart: &Cart, origin: Options) -> Result<Reload, Box<Fault>> {
        assert!(self.is_between_frames(), "a reload needs a frame boundary");
        self.unobserved(|machine| {
            let before = machine.snapshot();
            let patch = machine.merge(cart, origin).map_err(|mut fault| {
                machine.restore(&before);
                hints::complete(&mut fault, cart);
                fault
            })?;
            let callback_fault = machine.call_reloaded().err();
            Ok(Reload { patch, effects: std::mem::take(&mut machine.board.effects), callback_fault })
        })
    }

    /// Whether the cart has an `update` or a `draw`.
    pub fn has_game(&self) -> bool {
        self.defines("update") || self.defines("draw")
    }

    /// Remembers what the top level made, so that a reload can tell an edit from what the game did later.
    pub(crate) fn keep_base(&mut self) {
        self.vm.keep_base();
        self.board.state.gfx.keep_base();
        self.board.state.pcam.keep_base();
    }

    fn merge(&mut self, cart: &Cart, origin: Options) -> Result<Patch, Box<Fault>> {
        self.refresh_assets(cart).map_err(Fault::from)?;
        let mut scratch = self.run_scratch(origin)?;
        let entry_points = ["update", "draw"].map(|name| (name, self.defines(name)));

        let (live, new) = (&mut self.board.state, &scratch.board.state);
        let mut actors = Carrier::new(&live.pcam, &new.pcam, scratch.vm.heap_mut());
        let mut carry = |Carried { new: handle, previous }| -> Result<Handle, String> {
            api::gfx::carry(&mut live.gfx, &new.gfx, handle, previous)
                .or_else(|| api::audio::carry(&mut live.audio, &new.audio, handle, previous))
                .or_else(|| actors.carry(&mut live.pcam, handle, previous))
                .unwrap_or_else(|| Err("no peripheral owns it".into()))
        };
        let mut patch = self.vm.patch(&mut scratch.vm, &mut carry).map_err(|error| Fault::new(error.to_string()))?;
        patch.conflicts.extend(actors.finish(&mut live.pcam, self.vm.heap_mut(), &new.pcam));

        // A file that is cut short between two functions is still valid Lua.
        match entry_points.into_iter().find(|&(name, was_defined)| was_defined && !self.defines(name)) {
            Some((name, _)) => Err(Box::new(Fault {
                hint: Some("the file may be half written; if you meant to remove it, restart".into()),
                ..Fault::new(format!("{}: {name}() is gone", cart.main().path()))
            })),
            None => Ok(patch),
        }
    }

    fn refresh_assets(&mut self, cart: &Cart) -> Result<(), Diagnostic> {
        let board = &mut self.board;
        let old = std::mem::replace(&mut board.cart, cart.clone());
        board.state.gfx.reload(cart)?;
        board.state.audio.reload(&old, cart, &mut board.decoders)?;
        if action_files(&old).map(File::hash).ne(action_files(cart).map(File::hash)) {
            board.state.pcam.swap_library(load_library(cart).map_err(|mut errors| errors.swap_remove(0))?);
        }
        Ok(())
    }

    fn defines(&self, name: &str) -> bool {
        self.global(name).is_function()
    }

    fn global(&self, name: &str) -> prometeu_vm::Value {
        self.vm.heap().get_field(self.vm.heap().globals(), name)
    }
}
