//! Tiled maps. Each file is screened, then the `tiled` library parses it, and the result becomes our own types.

mod cells;
mod layers;
mod objects;
mod reader;
mod screen;
mod tilesets;

use prometeu_cart::Diagnostic;
use tiled::{Orientation, PropertyValue, RenderOrder};

use super::Files;
use crate::geometry::Rect;
use crate::map::MapInfo;
use crate::{Map, Properties, Property, Result, Sheet, limits};
use screen::Extracted;

/// A map, and a sheet of its tiles followed by the pictures of its image layers.
pub(crate) fn tilemap(files: &mut Files<'_>, path: &str) -> Result<(Map, Sheet)> {
    let (parsed, extracted) = reader::parse(files, path)?;
    let in_map = |error: Diagnostic| if error.file.is_some() { error } else { error.in_file(path) };
    convert(&parsed, extracted, files).map_err(in_map)
}

fn convert(parsed: &tiled::Map, extracted: Extracted, files: &mut Files<'_>) -> Result<(Map, Sheet)> {
    if parsed.orientation != Orientation::Orthogonal {
        return Err(Diagnostic::new(format!("{} maps are not supported, only orthogonal ones", parsed.orientation)));
    }
    let tile_size = (i64::from(parsed.tile_width), i64::from(parsed.tile_height));
    limits::check_size("a tile", tile_size.0, tile_size.1, limits::PICTURE_SIDE)?;
    let declared = Rect::new(0, 0, parsed.width.into(), parsed.height.into());
    let bounds = extracted.grids.iter().flatten().map(|patch| patch.bounds).fold(declared, Rect::union);
    limits::check_size("the map", bounds.width(), bounds.height(), limits::MAP_SIDE)?;
    let cells = (bounds.width() * bounds.height()) as usize;
    limits::check("cells", cells * extracted.grids.len(), limits::MAP_CELLS)?;

    let mut atlas = tilesets::Atlas::new(parsed, &extracted.first_tiles, files)?;
    let layers = layers::read(parsed, extracted.grids, bounds, &mut atlas, files)?;
    let layer_numbers =
        layers.iter().enumerate().rev().map(|(index, layer)| (layer.info.name.clone(), index)).collect();
    let (reach, properties) = (atlas.reach(), properties(&parsed.properties, &parsed.user_type));
    let cell = Rect::new(0, 0, tile_size.0, tile_size.1);
    if parsed.render_order != RenderOrder::RightDown && reach.union(cell) != cell {
        let cause = format!("the render order {} is not supported with overlapping tiles", parsed.render_order);
        return Err(Diagnostic::new(cause).with_help("set the map's Tile Render Order to Right Down"));
    }
    let info = MapInfo { tiles: atlas.tiles, properties, layer_numbers, reach };
    Ok((Map { bounds, tile_size, layers, info: info.into() }, Sheet::new(atlas.frames)))
}

/// Custom properties, with the owner's class among them if it has one.
fn properties(parsed: &tiled::Properties, class: &str) -> Properties {
    let class = (!class.is_empty()).then(|| ("class".into(), Property::Text(class.into())));
    class.into_iter().chain(parsed.iter().map(|(name, value)| (name.clone(), property(value)))).collect()
}

fn property(value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(flag) => Property::Flag(*flag),
        PropertyValue::FloatValue(number) => Property::Number(widen(*number)),
        PropertyValue::IntValue(integer) => Property::Integer((*integer).into()),
        PropertyValue::ObjectValue(id) => Property::Integer((*id).into()),
        PropertyValue::ColorValue(color) => {
            Property::Integer(u32::from_be_bytes([0, color.red, color.green, color.blue]).into())
        }
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Property::Text(text.clone()),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(property).collect()),
        PropertyValue::ClassValue { properties: members, .. } => Property::Class(properties(members, "")),
    }
}

/// The library reads 32-bit floats. Going through their shortest decimal form makes the file's 0.1 equal Lua's 0.1.
fn widen(number: f32) -> f64 {
    number.to_string().parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or(0.0)
}
