//! Object layers.

use prometeu_cart::Diagnostic;
use tiled::{DrawOrder, ObjectAlignment, ObjectShape, TilesetLocation};

use super::tilesets::Atlas;
use super::widen;
use crate::cost::{self, Work};
use crate::decode::Files;
use crate::{Flip, LayerKind, Object, Property, Result};

pub(super) fn read(
    layer: &tiled::ObjectLayer<'_>,
    offset: (f64, f64),
    atlas: &mut Atlas,
    files: &mut Files<'_>,
) -> Result<LayerKind> {
    let mut objects = Vec::new();
    for parsed in layer.objects() {
        let mut object = read_object(&parsed, offset);
        if let Some(tile) = parsed.get_tile() {
            show_tile(&mut object, &tile, atlas, files)?;
        }
        // Properties that come from a tile or a template are copied for each object, so they count again.
        files.count_text(object.properties.iter().map(|(name, value)| name.len() + value.weight()).sum())?;
        *files.owed += (2 + object.points.len() as Work) * cost::DECODED_FRAME;
        objects.push(object);
    }
    let mut shown: Vec<usize> =
        (0..objects.len()).filter(|&i| objects[i].visible && objects[i].tile.is_some()).collect();
    if layer.draw_order == DrawOrder::TopDown {
        shown.sort_by(|&a, &b| objects[a].pivot.1.total_cmp(&objects[b].pivot.1));
    }
    Ok(LayerKind::Objects { objects, shown })
}

fn read_object(parsed: &tiled::Object<'_>, offset: (f64, f64)) -> Object {
    let (x, y) = (widen(parsed.x) + offset.0, widen(parsed.y) + offset.1);
    let (shape, width, height, points, text) = match &parsed.shape {
        &ObjectShape::Rect { width, height } => ("rect", width, height, &[][..], None),
        &ObjectShape::Ellipse { width, height } => ("ellipse", width, height, &[][..], None),
        &ObjectShape::Capsule { width, height } => ("capsule", width, height, &[][..], None),
        ObjectShape::Polyline { points } => ("polyline", 0.0, 0.0, &points[..], None),
        ObjectShape::Polygon { points } => ("polygon", 0.0, 0.0, &points[..], None),
        ObjectShape::Point(..) => ("point", 0.0, 0.0, &[][..], None),
        ObjectShape::Text { text, width, height, .. } => ("text", *width, *height, &[][..], Some(text.clone())),
    };
    Object {
        id: parsed.id(),
        name: parsed.name.clone(),
        class: parsed.user_type.clone(),
        shape,
        position: (x, y),
        size: (widen(width), widen(height)),
        rotation: widen(parsed.rotation),
        visible: parsed.visible,
        tile: None,
        points: points.iter().map(|&(dx, dy)| (x + widen(dx), y + widen(dy))).collect(),
        text,
        properties: super::properties(&parsed.properties, ""),
        pivot: (x, y),
        opacity: widen(parsed.opacity),
    }
}

fn show_tile(
    object: &mut Object,
    tile: &tiled::ObjectTile<'_>,
    atlas: &mut Atlas,
    files: &mut Files<'_>,
) -> Result<()> {
    let tileset = match tile.tileset_location() {
        TilesetLocation::Map(index) => *index,
        TilesetLocation::Template(tileset) => atlas.index_of(tileset, files)?,
    };
    let number = atlas.number(tileset, tile.id());
    let Some(number) = number.filter(|&number| number as usize <= atlas.tiles.len()) else {
        let cause = format!("object {} shows a tile that is in none of the map's tilesets", object.id);
        return Err(Diagnostic::new(cause));
    };
    let index = number as usize - 1;
    object.shape = "tile";
    object.tile = Some((number, Flip { x: tile.flip_h, y: tile.flip_v, diagonal: false }));
    if object.size == (0.0, 0.0) {
        object.size = (atlas.frames[index].width.into(), atlas.frames[index].height.into());
    }
    let ((across, down), shift) = (anchor(tile.get_tileset().object_alignment), atlas.tiles[index].shift);
    object.position.0 += f64::from(shift.0) - across * object.size.0;
    object.position.1 += f64::from(shift.1) - down * object.size.1;
    for (name, value) in &atlas.tiles[index].properties {
        match (name.as_str(), value) {
            ("class", Property::Text(class)) if object.class.is_empty() => object.class.clone_from(class),
            ("class", _) => {}
            _ => _ = object.properties.entry(name.clone()).or_insert_with(|| value.clone()),
        }
    }
    Ok(())
}

/// The point of a tile object that its position names, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f64, f64) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
