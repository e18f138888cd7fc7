//! What the machine holds besides the VM, and its answers to the VM.

use std::collections::BTreeSet;
use std::sync::Arc;

use prometeu_audio::{Audio, Decoders};
use prometeu_cart::Cart;
use prometeu_gfx::Gfx;
use prometeu_vm::{Context, Host, Native, Role, Source};

use crate::cap::Ledger;
use crate::digest::Digest;
use crate::input::Input;
use crate::modules::{find_module, module_file};
use crate::{Card, Effect, Fault, api};

/// The most different notices that one run gives.
const MAX_NOTICES: usize = 64;
/// Guessing which module was meant looks at every path of the cart for no cycles, so it is done only so often.
const MAX_EXPLAINED_MISSES: u8 = 32;

/// What the machine does next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Step {
    #[default]
    PowerOn,
    TopLevel,
    Init,
    Input,
    Update,
    Draw,
    Audio,
    Sync,
}

/// Everything that a snapshot copies, other than the VM.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub step: Step,
    /// The frame that began last, or 0 during the boot.
    pub frame: u64,
    /// The account of that frame so far.
    pub ledger: Ledger,
    /// The VM's count of cycles when the ledger was last brought up to date.
    pub cycles_entered: u64,
    /// How many times `require` has found nothing.
    pub missed_modules: u8,
    pub digest: Digest,
    pub fault: Option<Arc<Fault>>,
    pub input: Input,
    pub gfx: Gfx,
    pub audio: Audio,
    pub card: Card,
    pub pcam: api::pcam::State,
}

impl State {
    pub fn new(card: Card, vm_cycles: u64) -> Self {
        Self { card, cycles_entered: vm_cycles, ..Self::default() }
    }

    pub fn finished_frame(&self) -> u64 {
        if self.step == Step::Input { self.frame } else { self.frame.saturating_sub(1) }
    }
}

/// All that the console's API can reach.
pub(crate) struct Board {
    pub cart: Cart,
    pub state: State,
    pub decoders: Decoders,
    pub effects: Vec<Effect>,
    noticed: BTreeSet<String>,
}

impl Board {
    pub fn new(cart: Cart, state: State) -> Self {
        Self { cart, state, decoders: Decoders::default(), effects: Vec::new(), noticed: BTreeSet::new() }
    }

    /// Gives the author a piece of advice, once.
    pub fn notice(&mut self, text: String) {
        if self.noticed.len() < MAX_NOTICES && self.noticed.insert(text.clone()) {
            self.effects.push(Effect::Notice(text));
        }
    }
}

impl Host for Board {
    fn print(&mut self, line: &[u8]) {
        self.state.digest.add_print(line);
        self.effects.push(Effect::Print(String::from_utf8_lossy(line).into_owned()));
    }

    fn module(&mut self, name: &str) -> Result<Source, String> {
        if module_file(&self.cart, name).is_none() {
            self.state.missed_modules = self.state.missed_modules.saturating_add(1);
            if self.state.missed_modules > MAX_EXPLAINED_MISSES {
                return Err("the cart has no such file".to_owned());
            }
        }
        let file = find_module(&self.cart, name).map_err(|missing| api::one_line(&missing))?;
        let text = file.text().map_err(|error| api::one_line(&error))?;
        Ok(Source { path: file.path().to_owned(), text: text.as_bytes().into() })
    }

    fn before_call(&mut self, native: &'static Native, cx: &Context) {
        let calls = &mut self.state.ledger.calls;
        let is_call = u64::from(native.role == Role::Function);
        match native.library {
            _ if native.role == Role::Getter || native.hidden => return,
            "gfx" => calls.gfx += is_call,
            "audio" => calls.audio += is_call,
            "pcam" | "world" | "actor" => calls.pcam += is_call,
            "save" => {}
            _ => return,
        }
        self.state.digest.add_call(native, cx);
    }
}
