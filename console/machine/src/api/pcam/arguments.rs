//! Lua values as PCAM's worlds, actors, places, boxes and actions.

use std::ops::RangeInclusive;

use prometeu_cart::nearest;
use prometeu_pcam::{ActionId, Bounds, Facing, Library, Property, Rect, Window};
use prometeu_vm::{Argument, Error, Heap, IntoValue, Mismatch, Number, Result, Str, Value};

use super::cast::{ActorHandle, Heading};
use super::{ACTOR, WORLD};
use crate::api::values::{excerpt, handle_type, list};

/// Positions are clipped to this, so that a box's far edge still fits.
const FARTHEST: f64 = 1e9;
const FACINGS: [(&str, Facing); 4] =
    [("right", Facing::Right), ("left", Facing::Left), ("up", Facing::Up), ("down", Facing::Down)];

#[derive(Clone, Copy)]
pub struct WorldHandle(pub u32);

handle_type!(WorldHandle, "world", WORLD);
handle_type!(ActorHandle, "actor", ACTOR);

/// A coordinate as the cart gave it, and as box tests see it.
#[derive(Clone, Copy)]
pub struct Position {
    pub exact: Number,
    pub whole: i32,
}

impl Argument<'_> for Position {
    const TYPE: &'static str = "number";

    fn read(_: &Heap, value: Value) -> Result<Self, Mismatch> {
        let exact = value.as_number().ok_or(Mismatch::Type)?;
        let float = match exact {
            Number::Int(integer) => integer as f64,
            Number::Float(float) if float.is_nan() => {
                return Err(Mismatch::Invalid("a coordinate cannot be NaN".into()));
            }
            Number::Float(float) => float,
        };
        let float = float.clamp(-FARTHEST, FARTHEST);
        let truncated = float as i32;
        Ok(Self { exact, whole: truncated - i32::from(f64::from(truncated) > float) })
    }
}

/// `{x, y, w, h}`.
#[derive(Clone, Copy)]
pub struct Area([i32; 4]);

impl Argument<'_> for Area {
    const TYPE: &'static str = "number[]";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        let table = value.as_table().ok_or(Mismatch::Type)?;
        match [1, 2, 3, 4].map(|index| Position::read(heap, heap.get_index(table, index)).map(|part| part.whole)) {
            [Ok(x), Ok(y), Ok(w @ 0..), Ok(h @ 0..)] => Ok(Self([x, y, w, h])),
            _ => Err(Mismatch::Invalid("a box is four numbers, {x, y, w, h}, and its size is not negative".into())),
        }
    }
}

impl Area {
    pub fn bounds(self) -> Bounds {
        let [left, top, w, h] = self.0;
        Bounds { left, top, right: left + w, bottom: top + h }
    }

    pub fn rect(self) -> Rect {
        let [x, y, w, h] = self.0.map(|part| part.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        Rect { x, y, w, h }
    }
}

impl From<Rect> for Area {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self([x, y, w, h].map(i32::from))
    }
}

impl From<Bounds> for Area {
    fn from(bounds: Bounds) -> Self {
        Self([bounds.left, bounds.top, bounds.width(), bounds.height()])
    }
}

impl IntoValue for Area {
    const TYPE: &'static str = "integer[]";

    fn into_value(self, heap: &mut Heap) -> Result<Value> {
        list(heap, self.0, |_, part| Ok(i64::from(part))).map(Value::from)
    }
}

impl Argument<'_> for Heading {
    const TYPE: &'static str = "integer|string";

    fn read(heap: &Heap, value: Value) -> Result<Self, Mismatch> {
        let word = value.as_str().map(|word| heap.bytes(word));
        let facing = match value.as_number() {
            Some(Number::Int(1) | Number::Float(1.0)) => Some(Facing::Right),
            Some(Number::Int(-1) | Number::Float(-1.0)) => Some(Facing::Left),
            _ => FACINGS.into_iter().find(|(name, _)| Some(name.as_bytes()) == word).map(|(_, facing)| facing),
        };
        let wrong = || Mismatch::Invalid(r#"a facing is 1, -1, "right", "left", "up" or "down""#.into());
        Ok(Self { facing: facing.ok_or_else(wrong)?, in_words: word.is_some() })
    }
}

impl IntoValue for Heading {
    const TYPE: &'static str = "integer|string";

    fn into_value(self, heap: &mut Heap) -> Result<Value> {
        match FACINGS.into_iter().find(|&(_, facing)| self.in_words && facing == self.facing) {
            Some((word, _)) => word.into_value(heap),
            None => Ok(self.facing.vector().0.into()),
        }
    }
}

/// An argument that must be within `range`. `what` is as in "a phase".
pub fn within<T: TryFrom<i64>>(number: i64, range: RangeInclusive<i64>, what: &str) -> Result<T> {
    let fitted = T::try_from(number).ok().filter(|_| range.contains(&number));
    fitted.ok_or_else(|| Error::new(format!("{what} is from {} to {}, not {number}", range.start(), range.end())))
}

/// An error that `wrong` is not one of the `known` names, and the cycles for finding the nearest.
pub fn unknown<'a>(
    heap: &mut Heap,
    what: &str,
    wrong: Value,
    known: impl Iterator<Item = &'a str>,
    help: &str,
) -> Error {
    let wrong = match wrong.as_str().map(|name| heap.bytes(name)) {
        Some(name) => excerpt(name, 80).into_owned(),
        None => heap.describe(wrong),
    };
    let mut compared = 0;
    let near = nearest(&wrong, known.inspect(|name| compared += 16 + (name.len() * wrong.len()) as u64 / 2));
    heap.charge(40 + compared);
    let help = near.map_or(help.into(), |name| format!("did you mean \"{name}\"?"));
    Error::new(format!("there is no {what} \"{wrong}\"; {help}"))
}

pub fn action(heap: &mut Heap, library: &Library, name: Str) -> Result<ActionId> {
    heap.charge(heap.bytes(name).len().min(1024) as u64 / 32);
    str::from_utf8(&heap.bytes(name)[..heap.bytes(name).len().min(1025)])
        .ok()
        .and_then(|name| library.find(name))
        .ok_or_else(|| {
            let known = library.iter().map(|(_, action)| action.name.as_str());
            unknown(heap, "action", name.into(), known, "actions are defined in actions/*.yaml")
        })
}

/// The test for a window with this property or name.
pub fn matching(what: &[u8]) -> impl Fn(&Window) -> bool {
    let property = Property::ALL.into_iter().find(|property| property.name().as_bytes().eq_ignore_ascii_case(what));
    move |window| {
        Some(window.property()) == property || window.name.as_ref().is_some_and(|name| name.as_bytes() == what)
    }
}
