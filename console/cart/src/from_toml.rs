//! TOML as people write it: names in any letter case, and messages that speak of the file and not of Rust's types.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::vec;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, IntoDeserializer, MapAccess, SeqAccess,
    Unexpected, Visitor,
};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::{Diagnostic, line_at};

/// A cause that starts so is given its key and what was written: "players must be 1, 2, 3 or 4, not 5".
const MUST_BE: &str = "must be ";
/// More names than this are not listed in advice.
const LISTED: usize = 16;

/// Reads TOML whose keys and variants may be in any letter case. A number serves where text is wanted, as written.
///
/// Every error has a line. A type's own errors read best as "must be …".
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        Diagnostic::new(error.message().trim_end()).at_line(line).looking_at(text)
    })?;
    let value = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    Item { text, key: "the file", value: &value }.read(std::marker::PhantomData)
}

impl de::Error for Diagnostic {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let wanted = match expected.as_str() {
            "a string" | "path string" => "text in quotes",
            "a boolean" => "true or false",
            "a sequence" => "a list in brackets",
            "u8" => "a whole number from 0 to 255",
            "u16" | "u32" | "u64" => "a whole number from 0 up",
            "a nonzero u64" => "a whole number from 1 up",
            table if table == "a map" || table.starts_with("struct ") => "a table",
            other => other,
        };
        Self::new(format!("{MUST_BE}{wanted}"))
    }

    fn invalid_value(unexpected: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(unexpected, expected)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        unknown("key", key, known)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        unknown("name", name, known)
    }
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Diagnostic {
    let help = (known.len() <= LISTED).then(|| format!("the {what}s here are {}", known.join(", ")));
    Diagnostic { help, ..Diagnostic::new(format!("unknown {what} \"{name}\"")) }.suggesting(name, known.iter().copied())
}

/// The one of the `known` names that `name` is in some letter case; otherwise itself.
fn respelt<'a>(name: &'a str, known: &[&'a str]) -> &'a str {
    known.iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(&name)
}

/// A value, and the key that it is under.
#[derive(Clone, Copy)]
struct Item<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    fn written(self) -> &'a str {
        self.text[self.value.span()].lines().next().unwrap_or_default()
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Diagnostic> {
        seed.deserialize(self).map_err(|mut error| {
            if error.line.is_none() && error.cause.starts_with(MUST_BE) {
                error.cause = format!("{} {}, not {}", self.key, error.cause, self.written());
            }
            Diagnostic { line: error.line.or_else(|| Some(line_at(self.text, self.value.span().start))), ..error }
        })
    }

    /// Visits a table, in the order written, with its keys spelt as the `known` ones are.
    fn visit_table<'de, V: Visitor<'de>>(self, known: &[&'a str], visitor: V) -> Result<V::Value, Diagnostic> {
        let DeValue::Table(table) = self.value.get_ref() else { return self.deserialize_any(visitor) };
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut seen = BTreeSet::new();
        if let Some((key, _)) = entries.iter().find(|(key, _)| !seen.insert(key.get_ref().to_ascii_lowercase())) {
            return Err(Diagnostic::new(format!("{key} is set twice")).at_line(line_at(self.text, key.span().start)));
        }
        let keys = entries.iter().map(|(key, _)| (key.span(), respelt(key.get_ref(), known)));
        let keys = Vec::from_iter(keys.map(|(span, name)| Spanned::new(span, DeValue::String(name.into()))));
        let items = entries.iter().zip(&keys).flat_map(|(&(key, value), name)| {
            [name, value].map(|value| Item { text: self.text, key: key.get_ref(), value })
        });
        visitor.visit_map(Items(Vec::from_iter(items).into_iter()))
    }
}

impl<'de> Deserializer<'de> for Item<'_> {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        match self.value.get_ref() {
            DeValue::Table(_) => self.visit_table(&[], visitor),
            DeValue::Array(values) => {
                visitor.visit_seq(Items(Vec::from_iter(values.iter().map(|value| Item { value, ..self })).into_iter()))
            }
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Datetime(_) => visitor.visit_str(self.written()),
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            DeValue::Integer(_) => visitor.visit_i64(number(self.value)?),
            DeValue::Float(_) => visitor.visit_f64(number(self.value)?),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        match self.value.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) => visitor.visit_str(self.written()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        match is_spanned(name) {
            true => visitor.visit_map(SpannedDeserializer::new(self, self.value.span())),
            false => self.visit_table(fields, visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        let name =
            self.value.get_ref().as_str().ok_or_else(|| Diagnostic::new(format!("{MUST_BE}a name in quotes")))?;
        visitor.visit_enum(respelt(name, variants).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str seq bytes byte_buf map unit ignored_any unit_struct
        tuple_struct tuple identifier
    }
}

impl<'de> IntoDeserializer<'de, Diagnostic> for Item<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn number<T: DeserializeOwned>(value: &Spanned<DeValue<'_>>) -> Result<T, Diagnostic> {
    T::deserialize(ValueDeserializer::from(value.clone())).map_err(|_| Diagnostic::new(format!("{MUST_BE}smaller")))
}

/// The items of a list, or a table's keys and values in turn.
struct Items<'a>(vec::IntoIter<Item<'a>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Diagnostic;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Diagnostic> {
        self.0.next().map(|item| item.read(seed)).transpose()
    }
}

impl<'de> MapAccess<'de> for Items<'_> {
    type Error = Diagnostic;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Diagnostic> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Diagnostic> {
        self.0.next().expect("each key has its value").read(seed)
    }
}
