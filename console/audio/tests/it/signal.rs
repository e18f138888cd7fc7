//! Making test sounds, and measuring what comes out.

use std::f64::consts::TAU;

use prometeu_audio::{Audio, Controls, Decoders, SoundId, TICK_SAMPLES};
use prometeu_cart::{Cart, Diagnostic};

pub fn cart_with(path: &str, bytes: &[u8]) -> Cart {
    Cart::new("test", [("main.lua", &[][..]), (path, bytes)]).unwrap()
}

pub fn load(audio: &mut Audio, path: &str, bytes: &[u8]) -> Result<SoundId, Diagnostic> {
    let file = cart_with(path, bytes).file(path)?.clone();
    audio.add_file(&file, Decoders::default().load(&file)?)
}

pub fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// A WAV of any encoding, with `more` chunks after its samples.
pub fn wav_of(tag: u16, bits: u16, channels: u16, rate: u32, data: &[u8], more: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let [tag, channels, frame_bytes, bits] = [tag, channels, frame, bits].map(u16::to_le_bytes);
    let format =
        [&tag[..], &channels, &rate.to_le_bytes(), &(rate * u32::from(frame)).to_le_bytes(), &frame_bytes, &bits];
    chunk(b"RIFF", &[b"WAVE", &chunk(b"fmt ", &format.concat())[..], &chunk(b"data", data), more].concat())
}

pub fn wav(rate: u32, samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    wav_of(1, 16, 1, rate, &Vec::from_iter(samples.into_iter().flat_map(i16::to_le_bytes)), &[])
}

/// Half of full scale.
pub fn sine(hertz: f64, rate: u32, frames: u32) -> impl Iterator<Item = i16> {
    (0..frames).map(move |frame| (16384.0 * (TAU * hertz * f64::from(frame) / f64::from(rate)).sin()).round() as i16)
}

/// Runs whole frames, and gives the left and the right side.
pub fn listen(audio: &mut Audio, ticks: usize) -> [Vec<i16>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for _ in 0..ticks {
        let mut samples = [0; TICK_SAMPLES];
        audio.commit();
        audio.tick(Some(&mut samples));
        for (side, heard) in sides.iter_mut().enumerate() {
            heard.extend(samples.iter().skip(side).step_by(2));
        }
    }
    sides
}

pub fn hear_file(path: &str, bytes: &[u8], controls: Controls, ticks: usize) -> [Vec<i16>; 2] {
    let mut audio = Audio::default();
    let sound = load(&mut audio, path, bytes).unwrap();
    audio.play(sound, controls);
    listen(&mut audio, ticks)
}

pub fn looping() -> Controls {
    Controls { looping: true, ..Controls::default() }
}

/// The amplitude at one frequency, with full scale at 1, through a Hann window.
pub fn strength(samples: &[i16], hertz: f64) -> f64 {
    let count = samples.len() as f64;
    let [x, y] = [f64::cos, f64::sin].map(|wave| {
        let term = |(index, &sample): (usize, &i16)| {
            let index = index as f64;
            f64::from(sample) * (1.0 - (TAU * index / count).cos()) * wave(TAU * hertz * index / 48_000.0)
        };
        samples.iter().enumerate().map(term).sum::<f64>()
    });
    x.hypot(y) * 2.0 / count / 32768.0
}

pub fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

/// The largest jump between two samples, counting from silence.
pub fn steepest(samples: &[i16]) -> u16 {
    [0].iter().chain(samples).zip(samples).map(|(last, next)| last.abs_diff(*next)).max().unwrap()
}
