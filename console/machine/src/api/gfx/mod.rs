//! The `gfx` module. Each call's declared cost is its fixed part; the peripheral prices the work behind it.

mod arguments;
mod colors;
mod maps;
mod records;
mod shapes;
mod sheets;
mod state;
mod text;

use prometeu_gfx::{FontId, Gfx, MapId, SheetId};
use prometeu_vm::{Context, Handle, Library, Result};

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

/// For hot reload: the live handle that stands for the handle `new` of a scratch peripheral, where the live code had
/// `previous`. `None` if it is not one of this module's.
pub fn carry(live: &mut Gfx, scratch: &Gfx, new: Handle, previous: Option<Handle>) -> Option<Result<Handle, String>> {
    let previous = previous.filter(|previous| previous.class == new.class).map(|previous| previous.id);
    let id = match new.class {
        arguments::SHEET => live.adopt_sheet(scratch, SheetId(new.id), previous.map(SheetId)).map(|sheet| sheet.0),
        arguments::MAP => live.adopt_map(scratch, MapId(new.id), previous.map(MapId)).map(|map| map.0),
        arguments::FONT => {
            let font = live.adopt_font(scratch, FontId::Bitmap(new.id), previous.map(FontId::Bitmap));
            font.map(|font| if let FontId::Bitmap(id) = font { id } else { new.id })
        }
        _ => return None,
    };
    Some(id.map(|id| Handle { id, ..new }).map_err(|error| super::one_line(&error)))
}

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
