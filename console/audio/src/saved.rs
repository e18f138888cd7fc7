//! The peripheral in a form that can be written to a file.

use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic};
use serde::{Deserialize, Serialize};

use crate::bank::{Bank, Origin};
use crate::pcm::Pcm;
use crate::sound::Source;
use crate::{Audio, Decoders, Sound, Tune};

/// The voices, and the least from which each sound can be made again. It is for the same build and the same cart,
/// and is not validated.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    audio: Audio,
    sounds: Vec<(Origin, Makings)>,
}

#[derive(Serialize, Deserialize)]
enum Makings {
    File(Arc<str>),
    Samples(Arc<Pcm>),
    Text(Box<str>),
}

impl Audio {
    /// The state, without the cart's sound files.
    pub fn save(&self) -> Saved {
        let reduce = |(origin, sound): &(Origin, Sound)| {
            let makings = match (origin, &sound.0) {
                (Origin::File(path), _) => Makings::File(path.clone()),
                (_, Source::Pcm(pcm)) => Makings::Samples(pcm.clone()),
                (_, Source::Tune(tune)) => Makings::Text(tune.text.clone()),
            };
            (origin.clone(), makings)
        };
        Saved { audio: self.clone(), sounds: self.bank.entries().iter().map(reduce).collect() }
    }

    /// The peripheral that was saved, with its files loaded again from `cart`.
    pub fn load(saved: Saved, cart: &Cart, decoders: &mut Decoders) -> Result<Self, Diagnostic> {
        let (mut audio, mut bank) = (saved.audio, Bank::default());
        for (origin, makings) in saved.sounds {
            let sound = match makings {
                Makings::File(path) => decoders.load(cart.file(&path)?)?,
                Makings::Samples(pcm) => Sound(Source::Pcm(pcm)),
                Makings::Text(text) => Tune::parse(&text)?.into(),
            };
            bank.insert(origin, sound)?;
        }
        audio.bank = bank.into();
        Ok(audio)
    }
}
