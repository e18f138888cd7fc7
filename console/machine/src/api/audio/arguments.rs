//! The types that `audio` calls take and return.

use std::borrow::Cow;

use prometeu_audio::{Controls, Effect, SoundId, VoiceId};
use prometeu_cart::Diagnostic;
use prometeu_vm::{Argument, Context, Error, Heap, Mismatch, Number, Result, Table, Value};

use crate::api::one_line;
use crate::api::values::{excerpt, handle, handle_type};

/// The class of a sound's handle.
pub const SOUND: u16 = 16;
/// The class of a voice's handle.
pub const VOICE: u16 = 17;

const OPTION_CYCLES: u64 = 6;
/// Finding the nearest name and wording the message, which `pcall` lets a cart do over and over.
const REFUSAL_CYCLES: u64 = 4_000;

#[derive(Clone, Copy)]
pub struct Sound(pub SoundId);

handle_type!(Sound(SoundId), "Sound", SOUND, not_a_sound);

fn not_a_sound(value: Value) -> Mismatch {
    let help = "Sound expected, got string; make one with audio.sound or audio.synth";
    value.as_str().map_or(Mismatch::Type, |_| Mismatch::Invalid(help.into()))
}

#[derive(Clone, Copy)]
pub struct Voice(pub VoiceId);

handle_type!(Voice(VoiceId), "Voice", VOICE, not_a_voice);

fn not_a_voice(value: Value) -> Mismatch {
    let help = "Voice expected, got Sound; use what audio.play returned";
    handle(value, SOUND).map_or(Mismatch::Type, |_| Mismatch::Invalid(help.into()))
}

/// A time or a volume: a number, of which anything below 0 counts as 0.
#[derive(Clone, Copy)]
pub struct Amount(pub f32);

impl<'a> Argument<'a> for Amount {
    const TYPE: &'static str = "number";

    fn read(_: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        match real(value).ok_or(Mismatch::Type)? {
            amount if amount.is_nan() => Err(Mismatch::Invalid("the number is NaN".into())),
            amount => Ok(Self(amount.clamp(0.0, 3600.0))),
        }
    }
}

fn real(value: Value) -> Option<f32> {
    value.as_number().map(|number| match number {
        Number::Int(integer) => integer as f32,
        Number::Float(float) => float as f32,
    })
}

/// A string that should be a short name.
pub fn name(heap: &Heap, value: Value) -> Option<Cow<'_, str>> {
    value.as_str().map(|name| excerpt(heap.bytes(name), 40))
}

/// The error for a wrong value in argument `position`.
#[cold]
pub fn refuse(cx: &mut Context, position: usize, problem: &Diagnostic) -> Error {
    cx.charge(REFUSAL_CYCLES);
    Error::argument(position as _, one_line(problem))
}

/// `controls` with the changes of an options table, which is the call's second argument.
pub fn with_options(cx: &mut Context, mut controls: Controls, options: Option<Table>) -> Result<Controls> {
    each_field(cx, options, 2, |_, key, value| {
        match key {
            "loop" => controls.looping = value.is_truthy(),
            "paused" => controls.paused = value.is_truthy(),
            _ => controls.set(key, number(key, value, |key| Controls::default().set(key, 1.0))?)?,
        }
        Ok(())
    })?;
    Ok(controls)
}

/// `effect` with the settings of the table in argument `position`.
pub fn with_settings(cx: &mut Context, mut effect: Effect, settings: Option<Table>, position: usize) -> Result<Effect> {
    each_field(cx, settings, position, |heap, key, value| match (real(value), name(heap, value)) {
        (Some(number), _) => effect.set(key, number),
        (_, text) => effect.set_text(key, &text.unwrap_or(value.type_name().into())),
    })?;
    Ok(effect)
}

/// The value of an option. If it is no number, a wrong name, as `check` finds it, is the likelier mistake.
fn number(key: &str, value: Value, check: impl Fn(&str) -> Result<(), Diagnostic>) -> Result<f32, Diagnostic> {
    real(value).map_or_else(
        || check(key).and(Err(Diagnostic::new(format!("{key} must be a number, not a {}", value.type_name())))),
        Ok,
    )
}

fn each_field(
    cx: &mut Context,
    table: Option<Table>,
    position: usize,
    mut apply: impl FnMut(&Heap, &str, Value) -> Result<(), Diagnostic>,
) -> Result<()> {
    let Some(table) = table else { return Ok(()) };
    let mut cycles = 0;
    let applied = cx.entries(table).try_for_each(|(key, value)| {
        cycles += OPTION_CYCLES;
        let unnamed = || Diagnostic::new("every entry needs a name, as in {volume = 0.5}");
        apply(cx, &name(cx, key).ok_or_else(unnamed)?, value)
    });
    cx.charge(cycles);
    applied.map_err(|problem| refuse(cx, position, &problem))
}
