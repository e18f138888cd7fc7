//! What Tiled says about a map, as Lua tables.

use prometeu_gfx::{LayerInfo, LayerKind, Object, Properties, Property};
use prometeu_vm::{Heap, IntoValue, Result, Value};

use crate::api::values::{Text, list};

/// Each field is a name to intern and a table to grow.
const FIELD_CYCLES: u64 = 4;

fn record<'a>(heap: &mut Heap, fields: impl IntoIterator<Item = (&'a str, Value)>) -> Result<Value> {
    let fields = fields.into_iter().filter(|(_, value)| !value.is_nil());
    let table = heap.new_table(0, fields.size_hint().1.unwrap_or(0))?;
    for (name, value) in fields {
        heap.charge(FIELD_CYCLES + name.len() as u64 / 16);
        heap.set_field(table, name, value)?;
    }
    Ok(table.into())
}

/// A whole number of pixels becomes an integer, so that it prints and indexes as one.
fn pixels(number: f64) -> Value {
    if f64::from(number as i32) == number { (number as i64).into() } else { number.into() }
}

pub fn property(heap: &mut Heap, value: &Property) -> Result<Value> {
    match value {
        Property::Flag(flag) => Ok((*flag).into()),
        Property::Integer(integer) => Ok((*integer).into()),
        Property::Number(number) => Ok((*number).into()),
        Property::Text(text) => Text(text).into_value(heap),
        Property::List(items) => list(heap, items, property).map(Value::from),
        Property::Class(members) => properties(heap, members),
    }
}

fn properties(heap: &mut Heap, members: &Properties) -> Result<Value> {
    let fields = members.iter().map(|(name, value)| Ok((name.as_str(), property(heap, value)?)));
    let fields = fields.collect::<Result<Vec<_>>>()?;
    record(heap, fields)
}

pub fn layer(heap: &mut Heap, layer: &LayerInfo) -> Result<Value> {
    let kind = match layer.kind {
        LayerKind::Tiles => "tiles",
        LayerKind::Objects { .. } => "objects",
        LayerKind::Image { .. } => "image",
    };
    let fields = [
        ("name", Text(&layer.name).into_value(heap)?),
        ("kind", kind.into_value(heap)?),
        ("visible", layer.visible.into()),
        ("properties", properties(heap, &layer.properties)?),
    ];
    record(heap, fields)
}

pub fn object(heap: &mut Heap, object: &Object) -> Result<Value> {
    let coordinates = object.points.iter().flat_map(|&(x, y)| [x, y]);
    let points =
        (!object.points.is_empty()).then(|| list(heap, coordinates, |_, number| Ok(pixels(number)))).transpose()?;
    let fields = [
        ("id", object.id.into_value(heap)?),
        ("name", Text(&object.name).into_value(heap)?),
        ("class", Text(&object.class).into_value(heap)?),
        ("shape", object.shape.into_value(heap)?),
        ("x", pixels(object.position.0)),
        ("y", pixels(object.position.1)),
        ("w", pixels(object.size.0)),
        ("h", pixels(object.size.1)),
        ("rotation", pixels(object.rotation)),
        ("visible", object.visible.into()),
        ("tile", object.tile.map(|(tile, _)| tile).into_value(heap)?),
        ("flip_x", object.tile.map(|(_, flip)| flip.x).into_value(heap)?),
        ("flip_y", object.tile.map(|(_, flip)| flip.y).into_value(heap)?),
        ("points", points.into_value(heap)?),
        ("text", object.text.as_deref().map(Text).into_value(heap)?),
        ("properties", properties(heap, &object.properties)?),
    ];
    record(heap, fields)
}
