//! What a tick hands to the host. The machine performs none of it, so dropping a [`Tick`] makes the tick silent.

use crate::cap::Ledger;
use crate::input::FrameInput;
use crate::{Fault, SlotWrite};

/// Something that the cart asked of the world outside the machine.
#[derive(Clone, Debug)]
pub enum Effect {
    /// One call of `print`, without the final newline.
    Print(String),
    /// A slot of the memory card was committed at SYNC.
    Save(SlotWrite),
    /// Advice for the cart's author that does not stop the cart.
    Notice(String),
    /// The cart has stopped. Further ticks do nothing.
    Fault(Box<Fault>),
}

/// The outcome of one tick.
#[derive(Clone, Debug, Default)]
pub struct Tick {
    /// The frame that this tick began, if it began one, and the input that it latched.
    pub latched: Option<(u64, FrameInput)>,
    /// The effects, in the order in which the cart caused them.
    pub effects: Vec<Effect>,
    /// The ledger of the frame (or of the boot) that this tick finished, if it finished one.
    pub ledger: Option<Ledger>,
}
