//! The `save` module.

mod decode;
mod encode;

use prometeu_vm::{Argument, Context, Error, Heap, Library, Mismatch, Result, Value, library};

use crate::{Board, Card};

pub static LIBRARIES: &[&Library] = &[&calls::LIBRARY];

/// How deep tables can nest in a slot.
const MAX_DEPTH: usize = 100;

/// The byte that each value starts with. Cards outlive releases, so these never change.
mod tag {
    /// Ends a table's list, and then its other entries.
    pub const END: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    /// Then a zigzag LEB128 number.
    pub const INTEGER: u8 = 3;
    /// Then eight little-endian bytes.
    pub const FLOAT: u8 = 4;
    /// Then its length in LEB128, and its bytes.
    pub const STRING: u8 = 5;
    /// Then the values at 1, 2 and so on, `END`, keys and values in turn, and `END`.
    pub const TABLE: u8 = 6;
    /// This and the bytes above it are the integers from 0, whole.
    pub const SMALL: u8 = 128;
}

/// The memory card: 32 slots of 32 KiB that are kept between plays. See [Cartridges](cartridges.md).
#[library("save")]
mod calls {
    use super::*;

    /// Stores plain data in a slot from 1 to 32: a number, string, boolean or table of those. `nil` erases the slot.
    /// A cycle, a function or more than 32 KiB is an error, and leaves the slot as it was.
    #[cost(40, "40 + 4 per value + 1 per 32 bytes of text")]
    fn write(cx: &mut Context, board: &mut Board, slot: Slot, value: Value) -> Result<()> {
        let (bytes, cycles) = encode::encode(cx, value);
        cx.charge(cycles);
        let bytes = bytes.map_err(|cause| Error::new(format!("cannot save slot {}: {cause}", slot.0)))?;
        board.state.digest.add_bytes(&bytes);
        board.state.card.write(slot.0, (!bytes.is_empty()).then(|| bytes.into()));
        Ok(())
    }

    /// A fresh copy of what a slot holds, or `nil` if it is empty.
    #[cost(10, "10 + 8 per value + the memory that it takes")]
    fn read(cx: &mut Context, board: &mut Board, slot: Slot) -> Result<Value> {
        board.state.card.read(slot.0).map_or(Ok(Value::NIL), |bytes| decode::decode(cx, bytes))
    }

    /// How many of its 32,768 bytes a slot uses.
    #[cost(6)]
    fn size(board: &mut Board, slot: Slot) -> usize {
        board.state.card.read(slot.0).map_or(0, |bytes| bytes.len())
    }
}

#[derive(Clone, Copy)]
struct Slot(u8);

impl<'a> Argument<'a> for Slot {
    const TYPE: &'static str = "integer";

    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        let number = i64::read(heap, value)?;
        let slot = u8::try_from(number).ok().filter(|slot| (1..=Card::SLOTS).contains(slot));
        slot.map(Self).ok_or_else(|| Mismatch::Invalid(format!("slots are 1 to {}, not {number}", Card::SLOTS)))
    }
}
