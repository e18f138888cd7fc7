//! The heap's part of a snapshot.

use super::{HEAP_START, Heap, State};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct Image {
    words: Vec<u64>,
    state: State,
    cycles: u64,
    random: [u64; 4],
}

impl Image {
    pub fn bytes(&self) -> usize {
        8 * self.words.capacity()
    }
}

impl Heap {
    /// Copies the heap, into the memory of `recycled` if there is one.
    pub(crate) fn image(&self, recycled: Option<&mut Image>) -> Image {
        let mut words = recycled.map(|image| std::mem::take(&mut image.words)).unwrap_or_default();
        words.clear();
        words.reserve_exact(self.state.top - HEAP_START);
        words.extend_from_slice(&self.words.all()[HEAP_START..self.state.top]);
        Image { words, state: self.state.clone(), cycles: self.cycles(), random: self.random }
    }

    pub(crate) fn restore(&mut self, image: &Image) {
        let old = std::mem::replace(&mut self.state, image.state.clone());
        self.words.run_mut(HEAP_START, image.words.len()).copy_from_slice(&image.words);
        self.random = image.random;
        self.set_meter(image.cycles, 0);
        self.caches.forget_inherited();
        self.attention = true;
        let same_symbols = Arc::ptr_eq(&old.symbols, &self.state.symbols);
        if !same_symbols {
            self.reload_symbols();
        }
        if !(same_symbols && Arc::ptr_eq(&old.shapes, &self.state.shapes) && Arc::ptr_eq(&old.units, &self.state.units))
        {
            self.forget_program();
        }
    }
}
