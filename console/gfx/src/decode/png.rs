//! PNG of every colour type and depth.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};
use prometeu_cart::Diagnostic;

use crate::Result;
use crate::bitmap::Rgba;
use crate::cost::Work;

fn damaged(error: DecodingError) -> Diagnostic {
    Diagnostic::new(format!("the PNG is damaged: {error}"))
}

pub(super) fn decode(bytes: &[u8], owed: &mut Work) -> Result<Rgba> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    super::admit(width as usize, height as usize, 1, owed)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err(Diagnostic::new("animated PNG is not supported").with_help("export the frames side by side"));
    }
    let mut picture = Rgba::transparent(width as usize, height as usize);
    let frame = reader.next_frame(picture.pixels.as_flattened_mut()).map_err(damaged)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        let (pairs, _) = picture.pixels.as_flattened().as_chunks();
        picture.pixels = pairs[..picture.pixels.len()].iter().map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    Ok(picture)
}
