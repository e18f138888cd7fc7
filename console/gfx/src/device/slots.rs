//! A copy-on-write table whose handles notice when their item is gone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Result, limits};

const SLOT_BITS: u32 = limits::HANDLES.ilog2();

/// A handle is its slot's number, under a count of the slot's earlier items.
pub(super) fn slot_of(handle: u32) -> usize {
    handle as usize % limits::HANDLES
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slots<T> {
    slots: Arc<Vec<(u32, Option<T>)>>,
    vacant: Arc<Vec<usize>>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Arc::default(), vacant: Arc::default() }
    }
}

impl<T: Clone> Slots<T> {
    /// Adds an item, unless there are too many of `what`.
    pub fn insert(&mut self, what: &str, item: T) -> Result<u32> {
        let slots = Arc::make_mut(&mut self.slots);
        if let Some(slot) = Arc::make_mut(&mut self.vacant).pop() {
            slots[slot] = (slots[slot].0.wrapping_add(1 << SLOT_BITS), Some(item));
            return Ok(slots[slot].0);
        }
        let handle = slots.len() as u32;
        limits::check(what, slots.len() + 1, limits::HANDLES)?;
        slots.push((handle, Some(item)));
        Ok(handle)
    }

    #[inline]
    pub fn get(&self, handle: u32) -> Option<&T> {
        self.slots.get(slot_of(handle)).filter(|slot| slot.0 == handle)?.1.as_ref()
    }

    pub fn get_mut(&mut self, handle: u32) -> Option<&mut T> {
        self.get(handle)?;
        Arc::make_mut(&mut self.slots)[slot_of(handle)].1.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.slots.iter().filter_map(|(handle, item)| Some((*handle, item.as_ref()?)))
    }

    /// The host memory of the table itself, unless `earlier` shares it.
    pub fn bytes_beside(&self, earlier: &Self) -> usize {
        if Arc::ptr_eq(&self.slots, &earlier.slots) { 0 } else { size_of_val(&self.slots[..]) }
    }

    /// The same handles, for other items.
    pub fn try_map<U, E>(&self, mut convert: impl FnMut(u32, &T) -> Result<U, E>) -> Result<Slots<U>, E> {
        let slots = self
            .slots
            .iter()
            .map(|(handle, item)| Ok((*handle, item.as_ref().map(|item| convert(*handle, item)).transpose()?)));
        Ok(Slots { slots: Arc::new(slots.collect::<Result<_, E>>()?), vacant: self.vacant.clone() })
    }

    pub fn map<U>(&self, mut convert: impl FnMut(u32, &T) -> U) -> Slots<U> {
        let Ok(slots) = self.try_map(|handle, item| Ok::<_, !>(convert(handle, item)));
        slots
    }

    /// Adds an item, or puts it in the place of an `old` one.
    pub fn put(&mut self, what: &str, item: T, old: Option<u32>) -> Result<u32> {
        match old.zip(old.and_then(|handle| self.get_mut(handle))) {
            Some((handle, slot)) => {
                *slot = item;
                Ok(handle)
            }
            None => self.insert(what, item),
        }
    }

    pub fn remove(&mut self, handle: u32) -> Option<T> {
        self.get(handle)?;
        Arc::make_mut(&mut self.vacant).push(slot_of(handle));
        Arc::make_mut(&mut self.slots)[slot_of(handle)].1.take()
    }
}
