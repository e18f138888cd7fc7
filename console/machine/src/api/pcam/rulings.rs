//! The latest contacts and refusals, kept for the tools.

use std::collections::VecDeque;

use prometeu_pcam::{Contact, Refusal};

use super::ActorHandle;

/// The tools collect them after every tick, so this is how many of one tick's they can show.
const KEPT: usize = 32;

/// A contact or a refusal, with the actors that it was about.
#[derive(Clone, Copy, Debug)]
pub enum Ruling {
    /// The attacker, the defender and their contact.
    Contact(ActorHandle, ActorHandle, Contact),
    /// A request that ran out of buffer.
    Refusal(ActorHandle, Refusal),
}

/// The latest rulings.
#[derive(Clone, Default)]
pub struct Rulings {
    latest: VecDeque<Ruling>,
    count: u64,
}

impl Rulings {
    /// How many there have been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Those made since there were `count`, as far back as they are kept.
    pub fn since(&self, count: u64) -> impl Iterator<Item = &Ruling> {
        let fresh = self.count.saturating_sub(count).min(self.latest.len() as u64);
        self.latest.range(self.latest.len() - fresh as usize..)
    }

    pub(super) fn record(&mut self, ruling: Ruling) {
        if self.latest.len() == KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(ruling);
        self.count += 1;
    }

    pub(super) fn clear(&mut self) {
        self.latest.clear();
    }
}
