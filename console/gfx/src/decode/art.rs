//! Pictures written as text.

use std::collections::BTreeMap;

use prometeu_cart::Diagnostic;

use crate::bitmap::Rgba;
use crate::{Color, Result, limits};

/// Each character is a pixel, and a dot a transparent one. White space only lays the text out.
pub(crate) fn art(text: &str, colors: &BTreeMap<char, Color>) -> Result<Rgba> {
    limits::check("bytes of art", text.len(), limits::ART_BYTES)?;
    let mut picture = Rgba::transparent(0, 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (start, row) = (picture.pixels.len(), picture.height + 1);
        for character in line.chars().filter(|character| !character.is_whitespace()) {
            picture.pixels.push(match colors.get(&character) {
                Some(color) => (color.to_rgb() << 8 | 0xFF).to_be_bytes(),
                None if character == '.' => [0; 4],
                None => return Err(Diagnostic::new(format!("'{character}' in row {row} of the art has no colour"))),
            });
        }
        let width = picture.pixels.len() - start;
        if row > 1 && width != picture.width {
            let cause = format!("row {row} of the art is {width} pixels wide, but row 1 is {}", picture.width);
            return Err(Diagnostic::new(cause).with_help("write a dot for a transparent pixel"));
        }
        (picture.width, picture.height) = (width, row);
    }
    limits::check_size("the art", picture.width as i64, picture.height as i64, limits::PICTURE_SIDE)?;
    Ok(picture)
}
