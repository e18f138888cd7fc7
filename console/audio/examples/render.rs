//! Plays a WAV, Ogg or `.tune` file through the mixer, to raw 48 kHz 16-bit stereo on standard output:
//!
//! ```text
//! cargo run -p prometeu-audio --example render theme.tune | play -t s16 -r 48000 -c 2 -
//! ```

use std::error::Error;
use std::io::Write;

use prometeu_audio::{Audio, Controls, Decoders, TICK_SAMPLES};
use prometeu_cart::Cart;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a sound file")?;
    let cart = Cart::single(&path, std::fs::read(&path)?);
    let mut audio = Audio::default();
    let sound = Decoders::default().load(cart.main()).map_err(|error| error.to_string())?;
    let sound = audio.add_file(cart.main(), sound)?;
    audio.play(sound, Controls::default());
    audio.commit();
    let mut samples = [0; TICK_SAMPLES];
    while audio.views().next().is_some() {
        audio.tick(Some(&mut samples));
        std::io::stdout().write_all(samples.map(i16::to_le_bytes).as_flattened())?;
    }
    Ok(())
}
