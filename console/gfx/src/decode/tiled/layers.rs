//! A map's layers, with its groups opened out.

use prometeu_cart::Diagnostic;
use tiled::LayerType;

use super::cells::Patch;
use super::objects;
use super::tilesets::Atlas;
use super::widen;
use crate::cells::{Cell, Cells};
use crate::cost::{self, Work};
use crate::decode::Files;
use crate::geometry::Rect;
use crate::map::Layer;
use crate::{Blend, Color, HEIGHT, LayerInfo, LayerKind, Result, WIDTH, limits};

/// What a group passes on to the layers in it.
#[derive(Clone)]
struct Look {
    info: LayerInfo,
    parallax: (f64, f64),
}

impl Look {
    fn within(&self, layer: &tiled::Layer<'_>) -> Result<Self> {
        let group = &self.info;
        let blend = match layer.blend_mode.as_str() {
            "normal" => group.blend,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            other => {
                let cause = format!("the blend mode \"{other}\" of the layer \"{}\" is not supported", layer.name);
                return Err(Diagnostic::new(cause).with_help("use normal, add, multiply or screen"));
            }
        };
        let tint = layer.tint_color.unwrap_or(tiled::Color { alpha: 255, red: 255, green: 255, blue: 255 });
        let info = LayerInfo {
            visible: group.visible && layer.visible,
            properties: super::properties(&layer.properties, &layer.user_type),
            offset: (group.offset.0 + widen(layer.offset_x), group.offset.1 + widen(layer.offset_y)),
            opacity: group.opacity * widen(layer.opacity) * f64::from(tint.alpha) / 255.0,
            tint: group.tint.times(Color::from_bytes(tint.red, tint.green, tint.blue)),
            blend,
            ..LayerInfo::plain(layer.name.clone())
        };
        let parallax = (self.parallax.0 * widen(layer.parallax_x), self.parallax.1 * widen(layer.parallax_y));
        Ok(Self { info, parallax })
    }
}

fn open_out<'a>(
    layers: impl Iterator<Item = tiled::Layer<'a>>,
    group: &Look,
    flat: &mut Vec<(tiled::Layer<'a>, Look)>,
) -> Result<()> {
    for layer in layers {
        let look = group.within(&layer)?;
        match layer.as_group_layer() {
            Some(inner) => open_out(inner.layers(), &look, flat)?,
            None => flat.push((layer, look)),
        }
    }
    Ok(())
}

pub(super) fn read(
    map: &tiled::Map,
    grids: Vec<Vec<Patch>>,
    bounds: Rect,
    atlas: &mut Atlas,
    files: &mut Files<'_>,
) -> Result<Vec<Layer>> {
    let mut flat = Vec::new();
    open_out(map.layers(), &Look { info: LayerInfo::plain(String::new()), parallax: (1.0, 1.0) }, &mut flat)?;
    limits::check("layers", flat.len(), limits::LAYERS)?;
    let mut grids = grids.into_iter();
    let convert = |(layer, Look { mut info, parallax }): (tiled::Layer<'_>, Look)| {
        let mut cells = Cells::default();
        match layer.layer_type() {
            LayerType::Objects(layer) => info.kind = objects::read(&layer, info.offset, atlas, files)?,
            LayerType::Image(layer) => {
                let frame = layer.image.as_ref().map(|image| atlas.add_picture(image, files)).transpose()?;
                info.kind = LayerKind::Image { frame, repeat: (layer.repeat_x, layer.repeat_y) };
            }
            LayerType::Tiles(_) | LayerType::Group(_) => {
                *files.owed += (bounds.width() * bounds.height()) as Work * cost::MAP_CELL;
                cells = assemble(&grids.next().unwrap_or_default(), bounds, atlas.tiles.len(), &info.name)?;
            }
        }
        // An object's position already includes the offset.
        if matches!(info.kind, LayerKind::Objects { .. }) {
            info.offset = (0.0, 0.0);
        }
        // A map with a parallax origin has its layers in line when that point is in the middle of the screen.
        let origin = (widen(map.parallax_origin_x), widen(map.parallax_origin_y));
        if origin != (0.0, 0.0) {
            info.offset.0 += (1.0 - parallax.0) * (WIDTH as f64 / 2.0 - origin.0);
            info.offset.1 += (1.0 - parallax.1) * (HEIGHT as f64 / 2.0 - origin.1);
        }
        Ok(Layer { info: info.into(), parallax, cells })
    };
    flat.into_iter().map(convert).collect()
}

fn assemble(patches: &[Patch], bounds: Rect, tiles: usize, name: &str) -> Result<Cells> {
    let mut cells = vec![Cell::default(); (bounds.width() * bounds.height()) as usize];
    for patch in patches {
        for (row, y) in patch.cells.chunks(patch.bounds.width() as usize).zip(patch.bounds.top - bounds.top..) {
            let start = (y * bounds.width() + patch.bounds.left - bounds.left) as usize;
            cells[start..start + row.len()].copy_from_slice(row);
        }
    }
    if let Some(cell) = cells.iter().find(|cell| cell.tile() as usize > tiles) {
        let cause = format!("the layer \"{name}\" uses tile {}, but the tilesets end at {tiles}", cell.tile());
        return Err(Diagnostic::new(cause));
    }
    Ok(Cells::from_slice(&cells))
}
