//! The memory card as machine state. It rewinds and rolls back; the host only hears of writes, as effects.

use std::sync::Arc;

/// What a slot holds after a frame that wrote to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotWrite {
    /// The slot, from 1.
    pub slot: u8,
    /// Its encoded value, or `None` if it was erased.
    pub bytes: Option<Arc<[u8]>>,
}

/// The slots, each empty or holding one encoded value. Cloning shares them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    slots: Arc<[Option<Arc<[u8]>>; Self::SLOTS as usize]>,
    /// One bit for each slot written since the last [`Card::take_writes`].
    written: u32,
}

impl Card {
    /// How many slots a card has.
    pub const SLOTS: u8 = 32;
    /// The most bytes in a slot.
    pub const SLOT_BYTES: usize = 32 << 10;

    /// A card with these slots, numbered from 1, filled. What a card cannot hold is left out.
    pub fn from_slots<B: Into<Arc<[u8]>>>(slots: impl IntoIterator<Item = (u8, B)>) -> Self {
        let mut card = Self::default();
        for (slot, bytes) in slots {
            let bytes = bytes.into();
            if (1..=Self::SLOTS).contains(&slot) && bytes.len() <= Self::SLOT_BYTES {
                card.write(slot, Some(bytes));
            }
        }
        Self { written: 0, ..card }
    }

    /// The slots that hold something, and their numbers.
    pub fn slots(&self) -> impl Iterator<Item = (u8, &Arc<[u8]>)> {
        (1..=Self::SLOTS).filter_map(|slot| Some((slot, self.read(slot)?)))
    }

    /// What a slot holds.
    pub fn read(&self, slot: u8) -> Option<&Arc<[u8]>> {
        self.slots.get(usize::from(slot).checked_sub(1)?)?.as_ref()
    }

    /// Fills or erases a slot from 1 to [`Card::SLOTS`].
    pub fn write(&mut self, slot: u8, bytes: Option<Arc<[u8]>>) {
        Arc::make_mut(&mut self.slots)[usize::from(slot) - 1] = bytes;
        self.written |= 1 << (slot - 1);
    }

    /// The bytes of the slots that have been written since the clone `earlier`.
    pub(crate) fn bytes_written_since(&self, earlier: &Self) -> u64 {
        let written = self.slots().filter(|&(slot, bytes)| earlier.read(slot).is_none_or(|it| !Arc::ptr_eq(it, bytes)));
        written.map(|(_, bytes)| bytes.len() as u64).sum()
    }

    /// The slots written since the last call, each once, as they are now.
    pub fn take_writes(&mut self) -> Vec<SlotWrite> {
        let written = std::mem::take(&mut self.written);
        if written == 0 {
            return Vec::new();
        }
        let slots = (1..=Self::SLOTS).filter(|slot| written >> (slot - 1) & 1 == 1);
        slots.map(|slot| SlotWrite { slot, bytes: self.read(slot).cloned() }).collect()
    }
}
