//! The files that the `gfx` cases load.

use std::sync::LazyLock;

use crate::Asset;

pub const SMALL_PNG: Asset = ("small.png", || png(512, 256, holes));
pub const NOISE_PNG: Asset =
    ("noise.png", || png(1024, 1024, |i| (i as u32).wrapping_mul(0x9E37_79B9).rotate_left(i as u32).to_be_bytes()));
pub const LARGE_PNG: Asset = ("large.png", || {
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| png(4096, 4080, holes));
    BYTES.clone()
});
pub const MEDIUM_PNG: Asset = ("medium.png", || png(1280, 1280, holes));
pub const LEVEL_TMX: Asset = ("level.tmx", level);
pub const HERO_ASE: Asset = ("hero.ase", hero);

fn holes(index: usize) -> [u8; 4] {
    [index as u8, 99, 200, if index.is_multiple_of(7) { 0 } else { 255 }]
}

fn png(width: usize, height: usize, pixel: fn(usize) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::Paeth);
    let pixels: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("a valid picture");
    bytes
}

/// A layer of one tile with a long animation, and a layer of small objects, some see-through.
fn level() -> Vec<u8> {
    let note = r#"<properties><property name="note" value="some words"/></properties>"#;
    let frames: String = (0..500).map(|tile| format!(r#"<frame tileid="{tile}" duration="9"/>"#)).collect();
    let object =
        |id: usize| format!(r#"<object id="{id}" gid="1" x="{}" y="99" opacity="0.{}"/>"#, id % 300, 5 + id % 2);
    let (cells, objects) = (vec!["1"; 256 * 256].join(","), (1..5000).map(object).collect::<String>());
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="256" height="256" tilewidth="8" tileheight="8">{note}
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="small.png"/>
         <tile id="0">{note}<animation>{frames}</animation></tile></tileset>
        <layer name="ground" width="256" height="256"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="things">{objects}</objectgroup></map>"#
    );
    map.into_bytes()
}

/// Sixteen frames of 256×256 that share one cel, in the colour burn mode, with a tag and a slice.
fn hero() -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let named = |name: &str| [&words(&[name.len() as u16]), name.as_bytes()].concat();
    let block = |kind: u16, parts: &[Vec<u8>]| {
        let body = parts.concat();
        [(body.len() as u32 + 6).to_le_bytes().to_vec(), words(&[kind]), body].concat()
    };
    let frame = |chunks: &[Vec<u8>]| block(0xF1FA, &[words(&[chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()]);
    let cel =
        |kind: u16, content: Vec<u8>| block(0x2005, &[vec![0; 6], vec![200], words(&[kind]), vec![0; 7], content]);
    let first = frame(&[
        block(0x2004, &[words(&[1, 0, 0, 0, 0, 7, 255, 0]), named("body")]),
        cel(0, [words(&[256, 256]), (0..256 * 256).flat_map(holes).collect()].concat()),
        block(0x2018, &[words(&[1, 0, 0, 0, 0, 0, 15]), vec![0; 13], named("run")]),
        block(0x2022, &[words(&[1, 0, 0, 0, 0, 0]), named("fist"), vec![0; 20]]),
    ]);
    let mut header = words(&[0, 0, 0xA5E0, 16, 256, 256, 32, 1]);
    header.resize(128, 0);
    [header, first, frame(&[cel(1, words(&[0]))]).repeat(15)].concat()
}
