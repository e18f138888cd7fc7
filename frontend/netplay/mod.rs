//! Rollback netplay for two, over UDP.
//!
//! Two machines run the cart. The session's own is given only inputs that both players have confirmed, so its prints,
//! saves, ledgers and recording happen once, as they do offline. A second one runs ahead on ggrs's guesses and is
//! rolled back; it gives the picture and the sound, and nothing else.
//!
//! | Module | Job |
//! |---|---|
//! | `code`, `port` | the shared secret, and sockets that pass on only what it authenticates |
//! | `packet`, `lobby`, `link` | what is said, finding the other player, and talking to that one alone |
//! | `predictor`, `game` | the machine that runs ahead, and the match from tick to tick |
//! | `audit` | comparing every confirmed tick |

mod audit;
mod code;
mod game;
mod link;
mod lobby;
mod packet;
mod port;
mod predictor;

pub use code::Code;
pub use game::{Ending, Figures, Match};
pub use lobby::{Lobby, Meeting};
pub use port::BadLine;
pub use predictor::{MAX_DELAY, MAX_ROLLBACK, Pad, Predictor, Rules};

/// The UDP port of an address that names none.
pub const DEFAULT_PORT: u16 = 7460;
/// The ticks by which a player's own input is held back, unless they choose.
pub const DEFAULT_DELAY: u8 = 2;

/// How to play online.
#[derive(Clone)]
pub struct Plan {
    /// The host to join, or `None` to be the host.
    pub host: Option<String>,
    /// The local address. By default a host listens on [`DEFAULT_PORT`] of every address.
    pub bind: Option<String>,
    /// The secret that both players have.
    pub code: Code,
    /// The ticks by which this player's input is held back, up to [`MAX_DELAY`].
    pub delay: u8,
    /// Trouble to simulate.
    pub bad_line: BadLine,
}

/// How a match stands, for the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// Nobody has joined yet.
    Hosting {
        /// Where the host listens.
        address: String,
        /// What the other player must give.
        code: String,
    },
    /// The host at this address has not answered yet.
    Joining(String),
    /// The match is on.
    Playing(Figures),
    /// It is over, or never began.
    Ended(Ending),
}
