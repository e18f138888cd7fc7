//! Numeric settings that authors give by name.

use std::ops::RangeInclusive;

use prometeu_cart::Diagnostic;

/// One setting of a `T`.
pub(crate) struct Knob<T> {
    pub name: &'static str,
    pub range: RangeInclusive<f32>,
    pub field: fn(&mut T) -> &mut f32,
}

/// A list of [`Knob`]s named after their fields: `knobs![volume: 0.0..=1.0]`.
macro_rules! knobs {
    ($($name:ident: $range:expr),* $(,)?) => {
        &[$($crate::knob::Knob { name: stringify!($name), range: $range, field: |owner| &mut owner.$name }),*]
    };
}
pub(crate) use knobs;

impl<T> Knob<T> {
    pub fn find<'a>(knobs: &'a [Self], name: &str) -> Option<&'a Self> {
        knobs.iter().find(|knob| knob.name == name)
    }

    pub fn names(knobs: &[Self]) -> impl Iterator<Item = &'static str> + Clone {
        knobs.iter().map(|knob| knob.name)
    }

    pub fn set(&self, owner: &mut T, value: f32) -> Result<(), Diagnostic> {
        let (name, low, high) = (self.name, self.range.start(), self.range.end());
        if !self.range.contains(&value) {
            return Err(Diagnostic::new(format!("{name} must be from {low} to {high}, not {value}")));
        }
        *(self.field)(owner) = value;
        Ok(())
    }

    pub fn set_text(&self, owner: &mut T, text: &str) -> Result<(), Diagnostic> {
        let not_a_number = |_| Diagnostic::new(format!("{} must be a number, not \"{text:.40}\"", self.name));
        self.set(owner, text.parse().map_err(not_a_number)?)
    }
}

/// The complaint about a `kind` of thing called `name` that is not among `known`.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Diagnostic {
    let error = Diagnostic::new(format!("unknown {kind} \"{name:.40}\""));
    match Vec::from_iter(known.clone()) {
        names if names.is_empty() => error,
        names => error.with_help(format!("use one of: {}", names.join(", "))).suggesting(name, known),
    }
}
