//! The types that `gfx` calls take and return.

use std::borrow::Cow;

use prometeu_gfx::{FontId, LayerRef, MapId, PALETTE, SheetId};
use prometeu_vm::{Argument, Error, Handle, Heap, IntoValue, Mismatch, Number, Result, Str, Value};

use crate::api::values::{excerpt, field, handle, handle_type};

pub const SHEET: u16 = 1;
pub const MAP: u16 = 2;
pub const FONT: u16 = 3;

#[inline(always)]
fn number(value: Value) -> Result<Number, Mismatch> {
    match value.as_number() {
        Some(Number::Float(float)) if float.is_nan() => Err(not_a_number()),
        number => number.ok_or(Mismatch::Type),
    }
}

#[cold]
fn not_a_number() -> Mismatch {
    Mismatch::Invalid("the number is NaN, perhaps from dividing 0 by 0".into())
}

/// A number, rounded down. One too large for an integer becomes the largest.
#[derive(Clone, Copy)]
pub struct Coord(pub i64);

impl<'a> Argument<'a> for Coord {
    const TYPE: &'static str = "number";

    #[inline(always)]
    fn read(_: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        Ok(Self(match number(value)? {
            Number::Int(integer) => integer,
            Number::Float(float) => (float as i64).saturating_sub(i64::from((float as i64) as f64 > float)),
        }))
    }
}

/// A coordinate, or `default` if it was left out.
#[inline]
pub fn or(coord: Option<Coord>, default: i64) -> i64 {
    coord.map_or(default, |coord| coord.0)
}

/// Any number but NaN.
#[derive(Clone, Copy)]
pub struct Real(pub f64);

impl<'a> Argument<'a> for Real {
    const TYPE: &'static str = "number";

    #[inline]
    fn read(_: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        number(value).map(|number| Self(number.to_float()))
    }
}

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Color(pub u32);

impl Color {
    #[inline]
    pub fn rgb565(self) -> prometeu_gfx::Color {
        prometeu_gfx::Color::from_rgb(self.0)
    }
}

impl<'a> Argument<'a> for Color {
    const TYPE: &'static str = "integer";

    #[inline(always)]
    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        match value.as_number() {
            Some(Number::Int(rgb @ 0..=0xFF_FFFF)) => Ok(Self(rgb as u32)),
            Some(Number::Float(rgb)) if f64::from(rgb as u32 & 0xFF_FFFF) == rgb => Ok(Self(rgb as u32)),
            _ => Err(not_a_color(heap, value)),
        }
    }
}

#[cold]
fn not_a_color(heap: &Heap, value: Value) -> Mismatch {
    let expected = "colour expected, as 0xRRGGBB";
    Mismatch::Invalid(match (value.as_str(), value.as_number()) {
        (Some(text), _) => {
            let mut names = PALETTE.iter().map(|&(name, _)| name);
            let name = names.find(|name| name.as_bytes().eq_ignore_ascii_case(heap.bytes(text))).unwrap_or("red");
            format!("{expected} or a name such as gfx.colors.{name}, got string")
        }
        (_, Some(_)) => format!("{expected} from 0 to 0xFFFFFF, got {}", heap.describe(value)),
        _ => format!("{expected}, got {}", value.type_name()),
    })
}

/// Reads one of a fixed set of names.
fn choose<T: Copy>(heap: &Heap, value: Value, choices: &[(&str, T)]) -> Result<T, Mismatch> {
    let name = heap.bytes(value.as_str().ok_or(Mismatch::Type)?);
    choices.iter().find(|(known, _)| known.as_bytes() == name).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(known, _)| known).collect();
        Mismatch::Invalid(format!("\"{}\" is none of {names:?}", excerpt(name, 32)))
    })
}

pub struct Blend(pub prometeu_gfx::Blend);

impl<'a> Argument<'a> for Blend {
    const TYPE: &'static str = r#""normal"|"add"|"subtract"|"multiply"|"screen"|"erase""#;

    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        choose(heap, value, &prometeu_gfx::Blend::NAMES).map(Self)
    }
}

pub struct Align(pub prometeu_gfx::Align);

impl<'a> Argument<'a> for Align {
    const TYPE: &'static str = r#""left"|"center"|"right""#;

    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        choose(heap, value, &prometeu_gfx::Align::NAMES).map(Self)
    }
}

#[derive(Clone, Copy)]
pub struct Sheet(pub SheetId);

#[derive(Clone, Copy)]
pub struct Map(pub MapId);

handle_type!(Sheet(SheetId), "Sheet", SHEET);
handle_type!(Map(MapId), "Map", MAP);

/// What a cart can make and free.
pub enum Made {
    Image(SheetId),
    Map(MapId),
}

impl<'a> Argument<'a> for Made {
    const TYPE: &'static str = "Sheet|Map";

    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        let image = Sheet::read(heap, value).map(|sheet| Self::Image(sheet.0));
        image.or_else(|_| Map::read(heap, value).map(|map| Self::Map(map.0)))
    }
}

pub struct Font(pub FontId);

impl Font {
    const BUILT_IN: [(&str, FontId); 2] = [("regular", FontId::Regular), ("small", FontId::Small)];
}

impl<'a> Argument<'a> for Font {
    const TYPE: &'static str = r#"Font|"regular"|"small""#;

    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        handle(value, FONT).map_or_else(|| choose(heap, value, &Self::BUILT_IN), |id| Ok(FontId::Bitmap(id))).map(Self)
    }
}

impl IntoValue for Font {
    const TYPE: &'static str = "Font";

    fn into_value(self, heap: &mut Heap) -> Result<Value> {
        match self.0 {
            FontId::Bitmap(id) => Ok(Handle { class: FONT, id }.into()),
            font => Self::BUILT_IN.iter().find(|known| known.1 == font).map(|known| known.0).into_value(heap),
        }
    }
}

/// A path, or the name of a tag, layer or property: short, valid UTF-8.
#[derive(Clone, Copy)]
pub struct Name(Str);

impl Name {
    const LONGEST: usize = 255;

    #[inline]
    pub fn text(self, heap: &Heap) -> &str {
        str::from_utf8(heap.bytes(self.0)).unwrap_or_default()
    }
}

impl<'a> Argument<'a> for Name {
    const TYPE: &'static str = "string";

    #[inline]
    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        let name = value.as_str().ok_or(Mismatch::Type)?;
        let bytes = heap.bytes(name);
        if bytes.len() > Self::LONGEST || str::from_utf8(bytes).is_err() {
            return Err(Mismatch::Invalid(format!("a name must be UTF-8 of at most {} bytes", Self::LONGEST)));
        }
        Ok(Self(name))
    }
}

/// A map's layer, by number or by name.
#[derive(Clone, Copy)]
pub enum Layer {
    Number(i64),
    Name(Name),
}

impl Layer {
    #[inline]
    pub fn of(self, heap: &Heap) -> LayerRef<'_> {
        match self {
            Self::Number(number) => LayerRef::Number(number),
            Self::Name(name) => LayerRef::Name(name.text(heap)),
        }
    }
}

impl<'a> Argument<'a> for Layer {
    const TYPE: &'static str = "integer|string";

    #[inline]
    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        match value.as_str() {
            Some(_) => Name::read(heap, value).map(Self::Name),
            None => Coord::read(heap, value).map(|number| Self::Number(number.0)),
        }
    }
}

/// A string or a number to show.
#[derive(Clone, Copy)]
pub struct Text(Value);

impl Text {
    /// Bytes that are not UTF-8, as when a string is cut inside a letter, show as a box.
    #[inline]
    pub fn text(self, heap: &Heap) -> Cow<'_, str> {
        let Some(bytes) = self.0.as_str().map(|text| heap.bytes(text)) else { return heap.describe(self.0).into() };
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
    }

    /// What it costs to turn it into text.
    pub fn cycles(self) -> u64 {
        match self.0.as_number() {
            None => 0,
            Some(Number::Int(_)) => 4,
            Some(Number::Float(_)) => 40,
        }
    }
}

impl<'a> Argument<'a> for Text {
    const TYPE: &'static str = "string|number";

    #[inline]
    fn read(heap: &'a Heap, value: Value) -> Result<Self, Mismatch> {
        const LONGEST: usize = prometeu_gfx::limits::TEXT_BYTES;
        match value.as_str() {
            Some(text) if heap.bytes(text).len() > LONGEST => {
                Err(Mismatch::Invalid(format!("the text is longer than {LONGEST} bytes")))
            }
            None if value.as_number().is_none() => Err(Mismatch::Type),
            _ => Ok(Self(value)),
        }
    }
}

/// Reads a key or a value out of the table that is argument `position`.
pub fn entry<'a, T: Argument<'a>>(heap: &'a Heap, value: Value, position: usize) -> Result<T> {
    field(heap, value).map_err(|cause| Error::argument(position, format!("in the table: {cause}")))
}

/// A width and a height that are given together, from argument `position` on, or not at all.
pub fn frame_size(width: Option<Coord>, height: Option<Coord>, position: usize) -> Result<Option<(i64, i64)>> {
    match (width, height) {
        (Some(width), Some(height)) => Ok(Some((width.0, height.0))),
        (None, None) => Ok(None),
        (width, _) => {
            Err(Error::argument(position + usize::from(width.is_some()), "a frame needs a width and a height"))
        }
    }
}
