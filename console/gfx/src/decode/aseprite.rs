//! Aseprite files. The library parses and blends; which cels show, and in what order, is decided here.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::slice::SliceKey;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::loader::{self, AsepriteFile, FrameCel, LayerSelection};
use prometeu_cart::Diagnostic;

use crate::bitmap::Rgba;
use crate::cost::{self, Work};
use crate::sheet::{Tag, Timeline, unknown_name};
use crate::{Result, Sheet, Slice, limits};

const BACKGROUND_LAYER: u16 = 8;
const REFERENCE_LAYER: u16 = 64;
const LAYER_OPACITY_IS_VALID: u32 = 1;
const GROUP_OPACITY_IS_VALID: u32 = 2;
/// A cel's pixel is inflated twice and blended, in the dearest modes with floating point.
const CEL_PIXEL: Work = 4 * cost::DECODED_PIXEL;

fn damaged() -> Diagnostic {
    Diagnostic::new("the Aseprite file is damaged")
}

fn unsupported(feature: &str, help: &str) -> Diagnostic {
    Diagnostic::new(format!("{feature} are not supported")).with_help(help)
}

pub(super) fn sheet(bytes: &[u8], size: Option<(i64, i64)>, layer: Option<&str>, owed: &mut Work) -> Result<Sheet> {
    let bytes = screened(bytes, owed)?;
    let mut document = Document::open(&bytes, layer, owed)?;
    let mut frames = Vec::new();
    for index in 0..document.0.frames.len() {
        frames.append(&mut super::grid(&document.render(index, owed)?, size, owed)?);
        limits::check("frames", frames.len(), limits::FRAMES)?;
    }
    let (mut sheet, file) = (Sheet::new(frames), &document.0);
    // Tags, durations and slices speak of the file's own frames, which a finer grid replaces.
    if sheet.frames.len() == file.frames.len() {
        sheet.timeline = timeline(file, 0..file.frames.len());
        let steps = file.tags.iter().map(|tag| tag.range.len()).sum();
        limits::check("frames in all tags", steps, limits::FRAMES)?;
        *owed += steps as Work * cost::CYCLE;
        sheet.tags = file.tags.iter().rev().map(|tag| (tag.name.clone(), read_tag(file, tag))).collect();
        let slices = file.slices().iter().rev();
        sheet.slices =
            slices.map(|slice| (slice.name.into(), slice.slice_keys.iter().map(read_key).collect())).collect();
        sheet.weight += 8 * steps + bytes.len();
    }
    Ok(sheet)
}

pub(super) fn first_frame(bytes: &[u8], owed: &mut Work) -> Result<Rgba> {
    Document::open(&screened(bytes, owed)?, None, owed)?.render(0, owed)
}

/// Walks the frames and chunks, whose sizes and layer numbers the library trusts, and hides the chunks not needed.
fn screened(bytes: &[u8], owed: &mut Work) -> Result<Vec<u8>> {
    const HEADER: usize = 128;
    const FRAME_HEADER: usize = 16;
    const CHUNK_HEADER: usize = 6;
    let number = |at: usize, length: usize| {
        let field = bytes.get(at..at + length).ok_or_else(damaged)?;
        Ok(field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
    };
    let end_of = |at: usize, least: usize, outer_end: usize| {
        Some(at.saturating_add(number(at, 4)?)).filter(|end| (at + least..=outer_end).contains(end)).ok_or_else(damaged)
    };
    let (mut screened, mut frame, mut layers, frames) = (bytes.to_vec(), HEADER, 0, number(6, 2)?);
    super::admit(number(8, 2)?, number(10, 2)?, frames, owed)?;
    for _ in 0..frames {
        let (mut chunk, frame_end) = (frame + FRAME_HEADER, end_of(frame, FRAME_HEADER, bytes.len())?);
        while chunk < frame_end {
            match number(chunk + 4, 2)? {
                0x2004 => layers += 1,
                0x2005 if number(chunk + CHUNK_HEADER, 2)? >= layers => return Err(damaged()),
                // Cels, the three kinds of palette, tags and slices.
                0x2005 | 0x0004 | 0x0011 | 0x2019 | 0x2018 | 0x2022 => {}
                _ => screened[chunk + 4..chunk + CHUNK_HEADER].fill(0xFF),
            }
            chunk = end_of(chunk, CHUNK_HEADER, frame_end)?;
        }
        frame = frame_end;
    }
    limits::check("layers", layers, limits::LAYERS)?;
    limits::check("layers times frames", layers * frames, 16 * limits::FRAMES)?;
    *owed += (layers * frames) as Work * 4 * cost::CYCLE;
    screened.truncate(frame);
    Ok(screened)
}

/// A parsed file, and the opacity of each layer that shows.
struct Document<'a>(AsepriteFile<'a>, Vec<Option<u8>>);

impl<'a> Document<'a> {
    fn open(bytes: &'a [u8], only: Option<&str>, owed: &mut Work) -> Result<Self> {
        let parsed = aseprite_loader::binary::file::parse_file(bytes).map_err(|_| damaged())?;
        if parsed.layers.iter().any(|layer| !matches!(layer.layer_type, LayerType::Normal | LayerType::Group)) {
            return Err(unsupported("tilemap layers", "use Layer > Convert To > Layer, or export a PNG"));
        }
        let file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
        let pixels = file.frames.iter().flat_map(|frame| &frame.cels).map(cel_pixels).sum();
        limits::check("pixels in all cels", pixels, limits::LOADED_PIXELS)?;
        *owed += file.frames.len() as Work * cost::DECODED_FRAME;
        let opacities = opacities(&file, only)?;
        Ok(Self(file, opacities))
    }

    fn render(&mut self, index: usize, owed: &mut Work) -> Result<Rgba> {
        let Self(file, opacities) = self;
        let (width, height) = file.size();
        let mut picture = Rgba::transparent(width.into(), height.into());
        let mut cels = std::mem::take(&mut file.frames.get_mut(index).ok_or_else(damaged)?.cels);
        let details: Vec<_> = (file.file.frames[index].cels.iter())
            .map(|cel| cel.as_ref().map_or((0, 0), |cel| (i64::from(cel.z_index), cel.opacity)))
            .collect();
        cels.sort_by_key(|cel| (cel.layer_index as i64 + details[cel.layer_index].0, details[cel.layer_index].0));
        for cel in cels {
            let layer = cel.layer_index;
            let Some(opacity) = opacities[layer] else { continue };
            *owed += cel_pixels(&cel) as Work * CEL_PIXEL + 1000 * cost::CYCLE;
            // On a background layer, the palette's transparent entry is a colour like any other.
            let is_background = file.file.layers[layer].flags.bits() & BACKGROUND_LAYER != 0;
            if let Some(palette) = &mut file.file.palette {
                palette.colors[usize::from(file.file.header.transparent_index)].alpha = 255 * u8::from(is_background);
            }
            check_cel(file, &cel)?;
            file.layers[layer].opacity = times(opacity, details[layer].1);
            file.frames[index].cels = vec![cel];
            file.render_frame(index, picture.pixels.as_flattened_mut(), &LayerSelection::All).map_err(|_| damaged())?;
        }
        Ok(picture)
    }
}

fn cel_pixels(cel: &FrameCel) -> usize {
    usize::from(cel.size.0) * usize::from(cel.size.1)
}

/// The library's renderer panics on a cel that does not decode.
fn check_cel(file: &AsepriteFile<'_>, cel: &FrameCel) -> Result<()> {
    let (image, length) = (&file.images[cel.image_index], 4 * cel_pixels(cel));
    let is_raw_rgba = !image.compressed && file.file.header.color_depth == ColorDepth::Rgba;
    if is_raw_rgba && image.data.len() != length {
        return Err(damaged());
    }
    file.load_image(cel.image_index, &mut vec![0; length]).map_err(|_| damaged())
}

fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// A layer shows if it and its groups are visible or, when `only` names a layer, if it is that one or visible in it.
fn opacities(file: &AsepriteFile<'_>, only: Option<&str>) -> Result<Vec<Option<u8>>> {
    if let Some(name) = only.filter(|name| file.layers.iter().all(|layer| layer.name != *name)) {
        return Err(unknown_name("the file", "layer", name, file.layers.iter().map(|layer| layer.name.as_str())));
    }
    let flags = file.file.header.flags;
    let mut groups = Vec::new();
    let opacity_of = |(layer, chunk): (&loader::Layer, &aseprite_loader::binary::chunks::layer::LayerChunk<'_>)| {
        groups.truncate(chunk.child_level.into());
        let in_shown_group = groups.last().copied().unwrap_or(only.is_none());
        let is_reference = chunk.flags.bits() & REFERENCE_LAYER != 0;
        let shown = only == Some(&layer.name) || (in_shown_group && layer.visible && !is_reference);
        if layer.layer_type == LayerType::Group {
            groups.push(shown);
            let is_blended = layer.opacity != 255 || layer.blend_mode != BlendMode::Normal;
            if shown && is_blended && flags & GROUP_OPACITY_IS_VALID != 0 {
                return Err(unsupported("groups with an opacity or a blend mode", "set those on the group's layers"));
            }
            return Ok(None);
        }
        // The library's results for these differ from Aseprite's own.
        use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight, Unknown};
        if shown && matches!(layer.blend_mode, SoftLight | Hue | Saturation | Color | Luminosity | Unknown(_)) {
            let feature = format!("layers in the blend mode {:?}, as \"{}\" is,", layer.blend_mode, layer.name);
            return Err(unsupported(&feature, "merge the layer down, or export a PNG"));
        }
        Ok(shown.then_some(if flags & LAYER_OPACITY_IS_VALID != 0 { layer.opacity } else { 255 }))
    };
    file.layers.iter().zip(&file.file.layers).map(opacity_of).collect()
}

fn timeline(file: &AsepriteFile<'_>, frames: impl IntoIterator<Item = usize>) -> Timeline {
    Timeline::new(frames.into_iter().map(|frame| (frame, file.frames[frame].duration.into())))
}

fn read_tag(file: &AsepriteFile<'_>, tag: &loader::Tag) -> Tag {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let [first, last] =
        [tag.range.start(), tag.range.end()].map(|&frame| usize::from(frame).min(file.frames.len() - 1));
    let mut pass: Vec<usize> = (first..=last).collect();
    if matches!(tag.direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let (start, end) = (pass[0], pass[pass.len() - 1]);
    let bounces = matches!(tag.direction, PingPong | PingPongReverse) && first < last;
    let way_back = pass.iter().rev().skip(1).take(if bounces { pass.len() - 2 } else { 0 });
    let round = timeline(file, pass.iter().chain(way_back).copied());
    // Each way of a ping-pong counts as one repeat.
    let stop = tag.repeat.map(u64::from).map(|count| match (bounces, count % 2) {
        (false, _) => (round.milliseconds() * count, end),
        (true, 0) => (round.milliseconds() * (count / 2), start),
        (true, _) => (round.milliseconds() * (count / 2) + timeline(file, first..=last).milliseconds(), end),
    });
    Tag { first, last, timeline: round, stop }
}

fn read_key(key: &SliceKey) -> (usize, Slice) {
    let pivot = key.pivot.map_or((0, 0), |pivot| (pivot.x, pivot.y));
    (key.frame_number as usize, Slice { position: (key.x, key.y), size: (key.width, key.height), pivot })
}
