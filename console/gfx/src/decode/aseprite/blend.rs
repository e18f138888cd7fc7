//! Laying a cel over the picture beneath it.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::image::Image;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection};

use super::damaged;
use crate::Result;
use crate::bitmap::Rgba;

/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];
/// The colour that a mode makes of the one beneath and the one above.
type Formula = fn(Rgb, Rgb) -> Rgb;

/// The library blends only whole files, so it is given one that holds just this cel.
pub(super) fn onto(
    picture: &mut Rgba,
    mut cel: Rgba,
    origin: (i16, i16),
    mut blend_mode: BlendMode,
    opacity: u8,
    header: &Header,
) -> Result<()> {
    if let Some(formula) = own_formula(blend_mode, header.color_depth) {
        recolor(&mut cel, picture, origin, opacity, formula);
        blend_mode = BlendMode::Normal;
    }
    let (width, height) = (cel.width as u16, cel.height as u16);
    let header = Header { color_depth: ColorDepth::Rgba, ..*header };
    let cels = vec![FrameCel { origin, size: (width, height), layer_index: 0, image_index: 0 }];
    let alone = AsepriteFile {
        file: File { header, palette: None, layers: vec![], frames: vec![], tags: vec![], slices: vec![] },
        layers: vec![Layer { name: String::new(), opacity, blend_mode, visible: true, layer_type: LayerType::Normal }],
        frames: vec![Frame { duration: 0, origin: (0, 0), cels }],
        tags: vec![],
        images: vec![Image { width, height, data: cel.pixels.as_flattened(), compressed: false }],
    };
    alone.render_frame(0, picture.pixels.as_flattened_mut(), &LayerSelection::All).map_err(|_| damaged())
}

/// The modes that the library gets wrong, as the W3C's Compositing and Blending defines them.
fn own_formula(mode: BlendMode, depth: ColorDepth) -> Option<Formula> {
    use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight};
    Some(match mode {
        SoftLight => |under, over| std::array::from_fn(|channel| soft_light(under[channel], over[channel])),
        // In a grey sprite, Aseprite takes these four as normal.
        Hue | Saturation | Color | Luminosity if depth == ColorDepth::Grayscale => |_, over| over,
        Hue => |under, over| with_luminosity(with_saturation(over, under), under),
        Saturation => |under, over| with_luminosity(with_saturation(under, over), under),
        Color => |under, over| with_luminosity(over, under),
        Luminosity => with_luminosity,
        _ => return None,
    })
}

/// Changes a cel's colours so that the normal mode gives what `formula` would.
fn recolor(cel: &mut Rgba, picture: &Rgba, origin: (i16, i16), opacity: u8, formula: Formula) {
    let share = |byte: u8| f64::from(byte) / 255.0;
    for (row, y) in cel.pixels.chunks_mut(cel.width.max(1)).zip(i64::from(origin.1)..) {
        for (pixel, x) in row.iter_mut().zip(i64::from(origin.0)..).filter(|&(_, x)| picture.bounds().contains(x, y)) {
            let [under @ .., under_alpha] = picture.pixels[y as usize * picture.width + x as usize].map(share);
            let [over @ .., over_alpha] = pixel.map(share);
            // A mode counts for less where there is little beneath.
            let strength = 1.0 - (1.0 - under_alpha) * (1.0 - under_alpha * over_alpha * share(opacity));
            for ((byte, over), blended) in pixel.iter_mut().zip(over).zip(formula(under, over)) {
                *byte = ((over + (blended - over) * strength) * 255.0 + 0.5) as u8;
            }
        }
    }
}

fn soft_light(under: f64, over: f64) -> f64 {
    let lifted = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    under + (2.0 * over - 1.0) * if over <= 0.5 { under * (1.0 - under) } else { lifted - under }
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_saturation(color: Rgb, of: Rgb) -> Rgb {
    let ((low, high), (least, most)) = (extremes(color), extremes(of));
    color.map(|channel| if high > low { (channel - low) * (most - least) / (high - low) } else { 0.0 })
}

fn with_luminosity(color: Rgb, of: Rgb) -> Rgb {
    let [own, wanted] = [color, of].map(|[r, g, b]| 0.3 * r + 0.59 * g + 0.11 * b);
    let moved = color.map(|channel| channel + wanted - own);
    // A colour that has left the range is drawn towards the grey of its luminosity.
    let kept = match extremes(moved) {
        (low, _) if low < 0.0 => wanted / (wanted - low),
        (_, high) if high > 1.0 => (1.0 - wanted) / (high - wanted),
        _ => 1.0,
    };
    moved.map(|channel| wanted + (channel - wanted) * kept)
}
