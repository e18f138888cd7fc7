//! The `gfx` module. Each call's declared cost is its fixed part; the peripheral prices the work behind it.

#![expect(clippy::too_many_arguments, reason = "a native's parameters are its Lua arguments")]

mod arguments;
mod colors;
mod maps;
mod records;
mod shapes;
mod sheets;
mod state;
mod text;

use prometeu_gfx::Gfx;
use prometeu_vm::{Context, Library, Result};

use crate::Board;

/// The parts of the module.
pub static LIBRARIES: &[&Library] = &[
    &shapes::calls::LIBRARY,
    &state::calls::LIBRARY,
    &colors::calls::LIBRARY,
    &sheets::calls::LIBRARY,
    &text::calls::LIBRARY,
    &maps::calls::LIBRARY,
];

/// Charges the work that a call did, whether or not it then failed.
#[inline(always)]
fn settle<T>(cx: &mut Context, board: &mut Board, result: prometeu_gfx::Result<T>) -> Result<T> {
    cx.charge(board.state.gfx.settle());
    result.map_err(super::asset_error)
}

/// Makes a call that cannot fail, and charges its work.
#[inline(always)]
fn draw(cx: &mut Context, board: &mut Board, call: impl FnOnce(&mut Gfx)) {
    call(&mut board.state.gfx);
    cx.charge(board.state.gfx.settle());
}

/// Makes a call that may fail, and charges its work.
#[inline(always)]
fn attempt<T>(
    cx: &mut Context,
    board: &mut Board,
    call: impl FnOnce(&mut Gfx) -> prometeu_gfx::Result<T>,
) -> Result<T> {
    let result = call(&mut board.state.gfx);
    settle(cx, board, result)
}
