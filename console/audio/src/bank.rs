//! The sounds that a cart has made. Each is kept for good, under what it was made from.

use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::Sound;

/// The most sounds that a cart can make.
pub const MAX_SOUNDS: usize = 2048;
const MAX_BANK_BYTES: usize = 512 << 20;

/// A sound of the cart, numbered in the order of making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoundId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// A path in the cart.
    File(Arc<str>),
    /// A hash of the settings.
    Effect(u128),
    /// A hash of the text.
    Tune(u128),
}

impl Origin {
    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bank {
    entries: Vec<(Origin, Sound)>,
    ids: BTreeMap<Origin, SoundId>,
    bytes: usize,
}

impl Bank {
    pub fn find(&self, origin: &Origin) -> Option<SoundId> {
        self.ids.get(origin).copied()
    }

    pub fn sound(&self, id: SoundId) -> &Sound {
        &self.entries[id.0 as usize].1
    }

    pub fn entries(&self) -> &[(Origin, Sound)] {
        &self.entries
    }

    /// About the host memory of its two tables, without the sounds. The nodes of a tree may be half empty.
    pub fn table_bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + 2 * self.ids.len() * size_of::<(Origin, SoundId)>()
    }

    /// A bank of just the sounds that came from files.
    pub fn files(&self) -> Self {
        let entries: Vec<_> = self.entries.iter().filter(|(origin, _)| origin.is_file()).cloned().collect();
        let ids = entries.iter().zip(0..).map(|((origin, _), id)| (origin.clone(), SoundId(id))).collect();
        Self { bytes: entries.iter().map(|(_, sound)| sound.bytes()).sum(), entries, ids }
    }

    pub fn rename(&mut self, id: SoundId, origin: Origin) {
        self.ids.remove(&std::mem::replace(&mut self.entries[id.0 as usize].0, origin.clone()));
        self.ids.insert(origin, id);
    }

    /// Adds a sound, or replaces the one of the same origin.
    pub fn insert(&mut self, origin: Origin, sound: Sound) -> Result<SoundId, Diagnostic> {
        let known = self.find(&origin);
        let bytes = self.bytes + sound.bytes() - known.map_or(0, |id| self.sound(id).bytes());
        if bytes > MAX_BANK_BYTES {
            let cause = format!("the cart's sounds take more than {} MiB when decoded", MAX_BANK_BYTES >> 20);
            return Err(Diagnostic::new(cause).with_help("use shorter sounds, mono or a lower sample rate"));
        }
        let id = known.unwrap_or(SoundId(self.entries.len() as u32));
        if known.is_some() {
            self.entries[id.0 as usize].1 = sound;
        } else if self.entries.len() < MAX_SOUNDS {
            self.entries.push((origin.clone(), sound));
            self.ids.insert(origin, id);
        } else {
            return Err(Diagnostic::new(format!("the cart has made more than {MAX_SOUNDS} different sounds"))
                .with_help("make each sound once, and vary it with the pitch and volume of audio.play"));
        }
        self.bytes = bytes;
        Ok(id)
    }
}
