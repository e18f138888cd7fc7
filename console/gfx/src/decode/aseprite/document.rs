//! A parsed Aseprite file, and the picture of each of its frames.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::file::{File, parse_file};

use super::pixels::{self, Tileset, Tilesets};
use super::{blend, damaged, unsupported};
use crate::bitmap::Rgba;
use crate::cost::{self, Work};
use crate::sheet::unknown_name;
use crate::{Result, limits};

const VISIBLE_LAYER: u16 = 1;
const BACKGROUND_LAYER: u16 = 8;
const REFERENCE_LAYER: u16 = 64;
const LAYER_OPACITY_IS_VALID: u32 = 1;
const GROUP_OPACITY_IS_VALID: u32 = 2;
/// A cel's pixel is inflated and blended, in the dearest modes with floating point.
const CEL_PIXEL: Work = 4 * cost::DECODED_PIXEL;

pub(super) struct Document<'a> {
    pub file: File<'a>,
    /// The opacity of each layer that shows.
    opacities: Vec<Option<u8>>,
    tilesets: Tilesets,
}

impl<'a> Document<'a> {
    pub fn open(bytes: &'a [u8], only: Option<&str>, owed: &mut Work) -> Result<Self> {
        let file = parse_file(bytes).map_err(|_| damaged())?;
        let tilesets = pixels::tilesets(bytes, &file, owed)?;
        let mut document = Self { file, opacities: Vec::new(), tilesets };
        let mut cels = document.file.frames.iter().flat_map(|frame| frame.cels.iter().flatten());
        let pixels = cels.try_fold(0, |sum: usize, cel| document.pixels_of(cel).map(|count| sum.saturating_add(count)));
        limits::check("pixels in all cels", pixels?, limits::LOADED_PIXELS)?;
        *owed += document.file.frames.len() as Work * cost::DECODED_FRAME;
        document.opacities = opacities(&document.file, only)?;
        Ok(document)
    }

    /// What a cel holds; for a linked one, what the cel that it links to does.
    fn content<'s>(&'s self, cel: &'s CelChunk<'a>) -> Result<&'s CelContent<'a>> {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Ok(&cel.content) };
        let frame = self.file.frames.get(usize::from(frame_position)).ok_or_else(damaged)?;
        frame.cels[usize::from(cel.layer_index)].as_ref().map(|original| &original.content).ok_or_else(damaged)
    }

    fn tileset_of(&self, cel: &CelChunk<'_>) -> Result<&Tileset> {
        let id = self.file.layers[usize::from(cel.layer_index)].tileset_index;
        id.and_then(|id| self.tilesets.get(&id)).ok_or_else(damaged)
    }

    fn pixels_of(&self, cel: &CelChunk<'a>) -> Result<usize> {
        match *self.content(cel)? {
            CelContent::Image(ref image) => Ok(usize::from(image.width) * usize::from(image.height)),
            CelContent::CompressedTilemap { width, height, .. } => self.tileset_of(cel)?.pixels_of(width, height),
            CelContent::LinkedCel { .. } | CelContent::Unknown { .. } => Err(damaged()),
        }
    }

    pub fn render(&self, index: usize, owed: &mut Work) -> Result<Rgba> {
        let header = &self.file.header;
        let mut picture = Rgba::transparent(header.width.into(), header.height.into());
        let mut cels = Vec::from_iter(self.file.frames.get(index).ok_or_else(damaged)?.cels.iter().flatten());
        cels.sort_by_key(|cel| (i64::from(cel.layer_index) + i64::from(cel.z_index), cel.z_index));
        for cel in cels {
            let Some(opacity) = self.opacities[usize::from(cel.layer_index)] else { continue };
            let layer = &self.file.layers[usize::from(cel.layer_index)];
            *owed += self.pixels_of(cel)? as Work * CEL_PIXEL + 1000 * cost::CYCLE;
            let drawn = match self.content(cel)? {
                CelContent::Image(image) => {
                    let size = (image.width.into(), image.height.into());
                    let is_background = layer.flags.bits() & BACKGROUND_LAYER != 0;
                    pixels::decode(&self.file, image.data, image.compressed, size, is_background)?
                }
                tilemap => self.tileset_of(cel)?.lay_out(tilemap)?,
            };
            blend::onto(&mut picture, drawn, (cel.x, cel.y), layer.blend_mode, times(opacity, cel.opacity), header)?;
        }
        Ok(picture)
    }
}

fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// A layer shows if it and its groups are visible or, when `only` names a layer, if it is that one or visible in it.
fn opacities(file: &File<'_>, only: Option<&str>) -> Result<Vec<Option<u8>>> {
    if let Some(name) = only.filter(|name| file.layers.iter().all(|layer| layer.name != *name)) {
        return Err(unknown_name("the file", "layer", name, file.layers.iter().map(|layer| layer.name)));
    }
    let flags = file.header.flags;
    let mut groups = Vec::new();
    let opacity_of = |layer: &LayerChunk<'_>| {
        groups.truncate(layer.child_level.into());
        let in_shown_group = groups.last().copied().unwrap_or(only.is_none());
        let is_visible = layer.flags.bits() & (VISIBLE_LAYER | REFERENCE_LAYER) == VISIBLE_LAYER;
        let shown = only == Some(layer.name) || (in_shown_group && is_visible);
        if layer.layer_type == LayerType::Group {
            groups.push(shown);
            let is_blended = layer.opacity != 255 || layer.blend_mode != BlendMode::Normal;
            if shown && is_blended && flags & GROUP_OPACITY_IS_VALID != 0 {
                return Err(unsupported("groups with an opacity or a blend mode", "set those on the group's layers"));
            }
            return Ok(None);
        }
        if shown
            && matches!((layer.layer_type, layer.blend_mode), (LayerType::Unknown(_), _) | (_, BlendMode::Unknown(_)))
        {
            let feature = format!("layers of a newer kind or blend mode, as \"{}\" is,", layer.name);
            return Err(unsupported(&feature, "merge the layer down, or export a PNG"));
        }
        Ok(shown.then_some(if flags & LAYER_OPACITY_IS_VALID != 0 { layer.opacity } else { 255 }))
    };
    file.layers.iter().map(opacity_of).collect()
}
