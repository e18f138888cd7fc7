//! What the two consoles say to each other, in postcard's encoding.
//!
//! Each side picks a random token for one match. A packet names the tokens that its sender knows, so one recorded from
//! another match means nothing. The first three packets keep their form in every release, so that a console can name
//! another's version.

use prometeu_cart::Cart;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) enum Packet {
    Hello { guest: u64 },
    Welcome { tokens: Tokens, identity: Identity, seed: u64, is_taken: bool },
    Join { tokens: Tokens, identity: Identity },
    Play { tokens: Tokens, from_host: bool, number: u64, message: Message },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Tokens {
    pub host: u64,
    pub guest: u64,
}

/// What must be the same on both sides.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Identity {
    version: String,
    cart: String,
}

impl Identity {
    pub fn of(cart: &Cart) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").into(), cart: cart.hash().to_string() }
    }

    /// How the other side differs from this one, if it does.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        if self.version != other.version {
            return Some(format!("another version of PROMETEU: {:.20} there, {} here", other.version, self.version));
        }
        (self.cart != other.cart)
            .then(|| format!("a different cart: its hash is {:.32} there, {} here", other.cart, self.cart))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Ggrs(ggrs::Message),
    Checks(Checks),
    Goodbye,
}

/// One side's account of the confirmed ticks.
#[derive(Serialize, Deserialize)]
pub(super) struct Checks {
    /// How many ticks the sender has found equal.
    pub agreed: u64,
    /// The tick of the first of `hashes`.
    pub first: u64,
    pub hashes: Vec<u32>,
    /// If the sender has found tick `agreed` to differ: each actor's action and phase in it.
    pub poses: Option<Vec<[u8; 3]>>,
}
