//! Making, finding and reloading the peripheral's sounds.

use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic, File};
use xxhash_rust::xxh3::xxh3_128;

use crate::bank::{Bank, Origin};
use crate::{Audio, Decoders, Effect, Sound, SoundId, Tune};

/// The `find` calls tell whether the matching `add` would have work to do.
impl Audio {
    /// The sound already loaded from `file`'s path.
    pub fn find_file(&self, file: &File) -> Option<SoundId> {
        self.bank.find(&Origin::File(file.path().into()))
    }

    /// The sound already made from these settings.
    pub fn find_effect(&self, effect: &Effect) -> Option<SoundId> {
        self.bank.find(&Origin::Effect(effect.hash()))
    }

    /// The sound already made from this text.
    pub fn find_tune(&self, text: &str) -> Option<SoundId> {
        self.bank.find(&Origin::Tune(xxh3_128(text.as_bytes())))
    }

    /// Keeps `sound` as what `file` holds. Voices that play an earlier version of the file go on with this one.
    pub fn add_file(&mut self, file: &File, sound: Sound) -> Result<SoundId, Diagnostic> {
        Arc::make_mut(&mut self.bank).insert(Origin::File(file.path().into()), sound)
    }

    /// Synthesises an effect and keeps it.
    pub fn add_effect(&mut self, effect: &Effect) -> Result<SoundId, Diagnostic> {
        Arc::make_mut(&mut self.bank).insert(Origin::Effect(effect.hash()), effect.sound())
    }

    /// Keeps `tune` as what `text` says.
    pub fn add_tune(&mut self, text: &str, tune: Tune) -> Result<SoundId, Diagnostic> {
        Arc::make_mut(&mut self.bank).insert(Origin::Tune(xxh3_128(text.as_bytes())), tune.into())
    }

    /// A sound that this peripheral has.
    pub fn sound(&self, id: SoundId) -> Option<&Sound> {
        self.bank.entries().get(id.0 as usize).map(|(_, sound)| sound)
    }

    /// Loads again the sound files that differ between the `old` and the `new` cart. Handles and voices carry on,
    /// and a deleted file keeps its sound. After an error, nothing has changed.
    pub fn reload(&mut self, old: &Cart, new: &Cart, decoders: &mut Decoders) -> Result<(), Diagnostic> {
        let mut bank = Bank::clone(&self.bank);
        for (origin, _) in self.bank.entries() {
            if let Origin::File(path) = origin
                && let Some(file) = new.find(path)
                && old.find(path).map(File::hash) != Some(file.hash())
            {
                bank.insert(origin.clone(), decoders.load(file)?)?;
            }
        }
        self.bank = bank.into();
        Ok(())
    }

    /// A silent peripheral for a reload's new code to run on. It has the files that this one has decoded.
    pub fn for_reload(&self) -> Self {
        Self::with_bank(self.bank.files())
    }

    /// Keeps a sound of such a peripheral, and gives its id here. An effect or a tune takes the place of the
    /// `previous` one that it is an edit of, so that handles and voices carry on with it.
    pub fn adopt(&mut self, other: &Self, id: SoundId, previous: Option<SoundId>) -> Result<SoundId, Diagnostic> {
        let (origin, sound) = other.bank.entries()[id.0 as usize].clone();
        let bank = Arc::make_mut(&mut self.bank);
        if let Some(previous) = previous.filter(|_| !origin.is_file() && bank.find(&origin).is_none()) {
            let old = &bank.entries()[previous.0 as usize].0;
            if !old.is_file() && other.bank.find(old).is_none() {
                bank.rename(previous, origin.clone());
            }
        }
        bank.insert(origin, sound)
    }
}
