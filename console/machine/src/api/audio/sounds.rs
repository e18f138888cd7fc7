//! Making sounds.

use prometeu_audio::{Effect, Tune};
use prometeu_cart::{Diagnostic, File};
use prometeu_vm::{Context, Error, Flow, IntoValue, Result, Str, Table, Value, library};

use super::arguments::{Sound, name, refuse, with_settings};
use crate::Board;
use crate::api::asset_error;
use crate::api::values::excerpt;

/// Sounds, the 16 voices that play them, and music. See [Audio](audio.md).
#[library("audio")]
pub mod calls {
    use super::*;

    /// Loads a WAV, Ogg Vorbis or `.tune` file of the cart. Asking for a file again gives the same sound.
    #[cost(
        20 + 2 * cx.bytes(path).len().min(256) as u64,
        "20 + 2 per byte of the path; the first time, about 0.5 per WAV sample, 2 per Ogg sample or as audio.tune"
    )]
    #[returns("Sound")]
    #[resume(load)]
    fn sound(cx: &mut Context, board: &mut Board, path: Str) -> Result<Flow> {
        let file = find(cx, board, path)?;
        match board.state.audio.find_file(&file) {
            Some(known) => give(cx, Sound(known)),
            None => Ok(Flow::proceed(0)),
        }
    }

    /// Decodes one more piece of a file.
    #[cost(0)]
    #[hidden]
    fn load_step(cx: &mut Context, board: &mut Board, path: Str, step: i64) -> Result<Option<Sound>> {
        let file = find(cx, board, path)?;
        let (cycles, outcome) = board.decoders.step(&file, step as u32);
        cx.charge(cycles);
        let sound = outcome.map_err(asset_error)?;
        sound.map(|sound| board.state.audio.add_file(&file, sound).map(Sound).map_err(asset_error)).transpose()
    }

    /// Makes an effect from the name of a preset, a table of settings, or a preset and changes to it. Asking for the
    /// same settings again gives the same sound.
    #[cost(40, "40 + 6 per setting; the first time, 2 per sample")]
    fn synth(cx: &mut Context, board: &mut Board, preset: Value, changes: Option<Table>) -> Result<Sound> {
        let base = match name(cx, preset).map(|name| Effect::preset(&name)) {
            Some(found) => found.map_err(|problem| refuse(cx, 1, &problem))?,
            None if preset.as_table().is_some() => with_settings(cx, Effect::default(), preset.as_table(), 1)?,
            None => return Err(Error::argument(1, format!("string or table expected, got {}", preset.type_name()))),
        };
        let effect = with_settings(cx, base, changes, 2)?;
        if let Some(known) = board.state.audio.find_effect(&effect) {
            return Ok(Sound(known));
        }
        cx.charge(200 + 2 * effect.frames() as u64);
        board.state.audio.add_effect(&effect).map(Sound).map_err(asset_error)
    }

    /// Makes a sound from the tune notation. Asking for the same text again gives the same sound.
    #[cost(
        20 + cx.bytes(text).len() as u64 / 16,
        "20 + 1 per 16 bytes; the first time, 1,000 + 6 per byte + 10 per note"
    )]
    fn tune(cx: &mut Context, board: &mut Board, text: Str) -> Result<Sound> {
        let text = str::from_utf8(cx.bytes(text)).map_err(|_| Error::argument(1, "the text is not UTF-8"))?;
        if let Some(known) = board.state.audio.find_tune(text) {
            return Ok(Sound(known));
        }
        let tune = Tune::parse(text);
        let cycles = Tune::cycles(text.len(), &tune);
        let tune = tune.map_err(|problem| match problem.line {
            Some(line) => {
                Diagnostic { line: None, cause: format!("line {line} of the tune: {}", problem.cause), ..problem }
            }
            None => problem,
        });
        let sound = tune.and_then(|tune| board.state.audio.add_tune(text, tune));
        cx.charge(cycles);
        sound.map(Sound).map_err(asset_error)
    }

    /// A sound's length in seconds.
    #[cost(6)]
    fn length(board: &mut Board, sound: Sound) -> Option<f64> {
        board.state.audio.sound(sound.0).map(prometeu_audio::Sound::seconds)
    }
}

/// Calls `load_step` until it gives the sound. A long file takes many steps, and the frame can pause between them.
fn load(cx: &mut Context, step: u32) -> Result<Flow> {
    if step > 0 && !cx.slot(cx.count() - 1).is_nil() {
        return Ok(Flow::results(1));
    }
    cx.set_count(1);
    for value in [cx.native("audio.load_step"), cx.slot(0), i64::from(step).into()] {
        cx.push(value);
    }
    cx.call(2, step + 1)
}

fn find(cx: &mut Context, board: &Board, path: Str) -> Result<File> {
    let path = excerpt(cx.bytes(path), prometeu_cart::path::MAX_PATH_BYTES + 1);
    let search_cycles = (board.cart.files().len() * (20 + path.len() * path.len() / 4)) as u64;
    board.cart.file(&path).cloned().map_err(|missing| {
        cx.charge(200 + search_cycles);
        asset_error(missing)
    })
}

fn give(cx: &mut Context, sound: Sound) -> Result<Flow> {
    let value = sound.into_value(cx)?;
    cx.push(value);
    Ok(Flow::results(1))
}
