//! Playing sounds.

use prometeu_audio::Controls;
use prometeu_vm::{Context, Result, Table, library};

use super::arguments::{Amount, Sound, Voice, with_options};
use crate::Board;

/// Sounds, the 16 voices that play them, and music. See [Audio](audio.md).
#[library("audio")]
pub mod calls {
    use super::*;

    /// Starts a voice, or gives `nil` if all 16 are busy with a higher priority. The options are `volume`, `pan`,
    /// `pitch`, `loop`, `priority`, `fade`, `start` and `paused`.
    #[cost(12, "12 + 6 per option; then 12 a frame while it plays, + 16 for each track of a tune")]
    fn play(cx: &mut Context, board: &mut Board, sound: Sound, options: Option<Table>) -> Result<Option<Voice>> {
        let controls = with_options(cx, Controls::default(), options)?;
        Ok(board.state.audio.play(sound.0, controls).map(Voice))
    }

    /// Starts the music, which loops, is never stolen, and replaces the last over `fade` seconds. If `sound` is the
    /// music already, it plays on. The options are those of `audio.play`.
    #[cost(16, "16 + 6 per option; then as audio.play")]
    fn music(cx: &mut Context, board: &mut Board, sound: Sound, options: Option<Table>) -> Result<Option<Voice>> {
        let controls = with_options(cx, Controls { looping: true, ..Controls::default() }, options)?;
        Ok(board.state.audio.play_music(sound.0, controls).map(Voice))
    }

    /// Stops the music, over `fade` seconds if given.
    #[cost(8)]
    fn stop_music(board: &mut Board, fade: Option<Amount>) {
        board.state.audio.stop_music(seconds(fade));
    }

    /// Changes a voice's `volume` (over `fade` seconds), `pan`, `pitch`, `loop`, `priority` or `paused`. A voice that
    /// has ended, or `nil`, is ignored.
    #[cost(10, "10 + 6 per option")]
    fn set(cx: &mut Context, board: &mut Board, voice: Option<Voice>, options: Table) -> Result<()> {
        let old = voice.and_then(|voice| board.state.audio.controls(voice.0)).unwrap_or_default();
        // A fade belongs to the volume that it was given with, and carries on through other changes.
        let fade = if cx.get_field(options, "volume").is_nil() { old.fade } else { 0.0 };
        let new = with_options(cx, Controls { fade, ..old }, Some(options))?;
        if let Some(voice) = voice {
            board.state.audio.set_controls(voice.0, new);
        }
        Ok(())
    }

    /// Stops a voice, over `fade` seconds if given. A voice that has ended, or `nil`, is ignored.
    #[cost(8)]
    fn stop(board: &mut Board, voice: Option<Voice>, fade: Option<Amount>) {
        if let Some(voice) = voice {
            board.state.audio.stop(voice.0, seconds(fade));
        }
    }

    /// Stops every voice but the music, over `fade` seconds if given.
    #[cost(8)]
    fn stop_effects(board: &mut Board, fade: Option<Amount>) {
        board.state.audio.stop_effects(seconds(fade));
    }

    /// Whether a voice has neither ended nor been stopped.
    #[cost(6)]
    fn playing(board: &mut Board, voice: Option<Voice>) -> bool {
        voice.is_some_and(|voice| board.state.audio.controls(voice.0).is_some())
    }

    /// How many seconds into its sound a voice is, or `nil` once it has ended.
    #[cost(8)]
    fn position(board: &mut Board, voice: Option<Voice>) -> Option<f64> {
        board.state.audio.position(voice?.0)
    }

    /// Sets the overall volumes of the effects and of the music, from 0 to 1. `nil` keeps one as it is.
    #[cost(6)]
    fn volume(board: &mut Board, effects: Option<Amount>, music: Option<Amount>) {
        let [effects, music] = [effects, music].map(|volume| volume.map(|volume| volume.0.min(1.0)));
        board.state.audio.set_volumes(effects, music);
    }
}

fn seconds(fade: Option<Amount>) -> f32 {
    fade.map_or(0.0, |fade| fade.0)
}
