//! The `sys` module.

use prometeu_vm::{Context, Error, Library, Result, library};

use crate::{Board, TICKS_PER_SECOND};

pub static LIBRARIES: &[&Library] = &[&time::LIBRARY];

/// The machine's own time. Nothing here depends on the host or on the CAP.
#[library("sys")]
mod time {
    use super::*;

    /// The number of the current frame, from 1. It is 0 during the boot.
    #[cost(1)]
    fn frame(board: &mut Board) -> i64 {
        board.state.frame as i64
    }

    /// The game's time in seconds: the frame's number divided by 60.
    #[cost(1)]
    fn time(board: &mut Board) -> f64 {
        board.state.frame as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// The cycles used so far in this frame.
    #[cost(1)]
    fn cycles(cx: &Context, board: &mut Board) -> i64 {
        (board.state.ledger.stages.total() + cx.cycles() - board.state.cycles_entered) as i64
    }

    /// True on one frame in every `frames`: when `sys.frame() % frames == offset`. The offset is 0 unless given, and
    /// is itself taken modulo `frames`, so `sys.every(4, i)` spreads a list evenly over four frames.
    #[cost(2)]
    fn every(board: &mut Board, frames: i64, offset: Option<i64>) -> Result<bool> {
        if frames < 1 {
            return Err(Error::argument(1, "the period must be at least 1 frame"));
        }
        Ok(board.state.frame as i64 % frames == offset.unwrap_or(0).rem_euclid(frames))
    }
}
