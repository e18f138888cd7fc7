use ::png::{BitDepth, ColorType, Encoder};
use prometeu_gfx::{Color, Gfx, Result};

use crate::support::*;

fn two_pixels(bytes: &[u8]) -> Result<[Option<Color>; 2]> {
    let mut gfx = Gfx::default();
    let sheet = gfx.load_sheet(&cart(&[("a.png", bytes)]), "a.png", None, None)?;
    Ok([gfx.read(sheet, 1, 0, 0)?, gfx.read(sheet, 1, 1, 0)?])
}

#[test]
fn every_colour_type_and_depth_gives_white_then_transparent() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    let all = [One, Two, Four, Eight, Sixteen];
    let kinds = [
        (ColorType::Grayscale, &all[..], &[0, 0][..]),
        (ColorType::Indexed, &all[..4], &[0]),
        (ColorType::Rgb, &all[3..], &[0; 6]),
        (ColorType::GrayscaleAlpha, &all[3..], &[]),
        (ColorType::Rgba, &all[3..], &[]),
    ];
    for (kind, depths, transparent) in kinds {
        for &depth in depths {
            // All the first pixel's bits are ones, and all the second's zeros.
            let bits = kind.samples() * depth as usize;
            let row = (!0u128 << (128 - bits)).to_be_bytes();
            let mut bytes = Vec::new();
            let mut encoder = Encoder::new(&mut bytes, 2, 1);
            encoder.set_color(kind);
            encoder.set_depth(depth);
            if kind == ColorType::Indexed {
                encoder.set_palette(vec![255; 3 << bits]);
            }
            if !transparent.is_empty() {
                encoder.set_trns(transparent);
            }
            encoder.write_header().unwrap().write_image_data(&row[..(2 * bits).div_ceil(8)]).unwrap();
            assert_eq!(two_pixels(&bytes), Ok([Some(WHITE), None]), "{kind:?} {depth:?}");
        }
    }
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut bytes = Vec::new();
    drop(Encoder::new(&mut bytes, 16_000, 16_000).write_header());
    let error = two_pixels(&bytes).unwrap_err();
    assert_eq!(error.to_string(), "a.png: too many pixels: 256000000, and the limit is 16777216");
}

#[test]
fn other_formats_and_frames_that_do_not_fit_are_named() {
    assert_eq!(two_pixels(b"\xFF\xD8\xFF\xE0").unwrap_err().cause, "this is a JPEG picture, which is not supported");
    let error = Gfx::default().load_sheet(&cart(&[("a.png", &png("rg"))]), "a.png", Some((16, 16)), None).unwrap_err();
    assert_eq!(error.to_string(), "a.png: frames of 16×16 do not fit a picture of 2×1");
}

#[test]
fn a_damaged_file_loads_or_is_named() {
    for bytes in damaged(&png("rgb. wrgb"), 300) {
        assert!(two_pixels(&bytes).err().is_none_or(|error| error.file.as_deref() == Some("a.png")));
    }
}
