use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use prometeu_cart::Cart;
use prometeu_gfx::{Color, Flip, Gfx, HEIGHT, Picture, SheetId, WIDTH};

pub const RED: Color = Color::from_rgb(0xFF0000);
pub const GREEN: Color = Color::from_rgb(0x00FF00);
pub const BLUE: Color = Color::from_rgb(0x0000FF);
pub const WHITE: Color = Color::WHITE;
pub const UNFLIPPED: Flip = Flip { x: false, y: false, diagonal: false };
const LETTERS: [(char, Color); 4] = [('r', RED), ('g', GREEN), ('b', BLUE), ('w', WHITE)];

pub type Points = BTreeSet<(i64, i64)>;

pub fn frame(gfx: &mut Gfx, draw: impl FnOnce(&mut Gfx)) -> Picture {
    gfx.begin_frame();
    draw(gfx);
    gfx.end_frame();
    shown(gfx)
}

pub fn shown(gfx: &Gfx) -> Picture {
    let mut picture = Picture::default();
    gfx.render(&mut picture);
    picture
}

pub fn draw(draw: impl FnOnce(&mut Gfx)) -> Picture {
    frame(&mut Gfx::default(), draw)
}

pub fn screen() -> impl Iterator<Item = (i64, i64)> {
    (0..HEIGHT as i64).flat_map(|y| (0..WIDTH as i64).map(move |x| (x, y)))
}

/// The pixels that are not black.
pub fn lit(picture: &Picture) -> Points {
    screen().zip(picture.pixels()).filter(|&(_, &pixel)| pixel != 0).map(|(point, _)| point).collect()
}

/// The top left of a picture in the letters of [`art`], with a space between rows.
pub fn corner(picture: &Picture, width: usize, height: usize) -> String {
    let letter = |color| match LETTERS.iter().find(|known| known.1 == color) {
        Some(&(letter, _)) => letter,
        None if color == Color::BLACK => '.',
        None => '?',
    };
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| letter(picture.get(x, y))).collect()).collect();
    rows.join(" ")
}

pub fn art(gfx: &mut Gfx, rows: &str, size: Option<(i64, i64)>) -> SheetId {
    gfx.art(&rows.replace(' ', "\n"), &BTreeMap::from(LETTERS), size).unwrap()
}

pub fn rgba(letter: char) -> [u8; 4] {
    LETTERS.iter().find(|known| known.0 == letter).map_or([0; 4], |known| (known.1.to_rgb() << 8 | 255).to_be_bytes())
}

pub fn png_of(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(::png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

/// A PNG from the letters of [`art`].
pub fn png(rows: &str) -> Vec<u8> {
    let pixels: Vec<_> = rows.replace(' ', "").chars().map(rgba).collect();
    png_of(rows.find(' ').unwrap_or(rows.len()), &pixels)
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn cart(files: &[(&str, &[u8])]) -> Cart {
    Cart::new("test", files.iter().copied().chain([("main.lua", &b""[..])])).unwrap()
}

/// Copies of a file, each cut short or with a few bytes changed.
pub fn damaged(bytes: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(7);
    (0..count).map(move |round| {
        let mut copy = bytes.to_vec();
        for _ in 0..rng.usize(1..4) {
            let (place, other) = (rng.usize(..copy.len()), copy[rng.usize(..copy.len())]);
            copy[place] = [0, 1, 0xFF, b'9', other, rng.u8(..)][rng.usize(..6)];
        }
        copy.truncate(if round % 8 == 0 { rng.usize(..copy.len()) } else { copy.len() });
        copy
    })
}
