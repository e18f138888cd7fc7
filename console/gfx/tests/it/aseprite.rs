//! Files are written here from the format's specification, as 4×1 RGBA pictures.

use prometeu_gfx::{Color, Gfx, Result, SheetId, Slice};

use crate::support::*;

const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn named(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

/// Frames and chunks start with their size and their kind.
fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [words(&[parts.concat().len() as u16 + 6, 0, kind]), parts.concat()].concat()
}

fn layer(name: &str, flags: u16, kind: u16, depth: u16, blend: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, kind, depth, 0, 0, blend, 255, 0]), named(name), vec![0; 4]])
}

fn cel(layer: u16, x: i16, opacity: u8, z_index: i16, letters: &str) -> Vec<u8> {
    let (place, size) = (words(&[layer, x as u16, 0]), words(&[letters.len() as u16, 1]));
    let pixels = letters.chars().flat_map(rgba).collect();
    block(0x2005, &[place, vec![opacity], words(&[0, z_index as u16]), vec![0; 5], size, pixels])
}

fn tag(name: &str, frames: [u16; 2], direction: u8, repeat: u16) -> Vec<u8> {
    block(
        0x2018,
        &[words(&[1, 0, 0, 0, 0]), words(&frames), vec![direction], words(&[repeat]), vec![0; 10], named(name)],
    )
}

/// Takes each frame's milliseconds and chunks.
fn file(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xA5E0, frames.len() as u16, 4, 1, 32, 1]);
    header.resize(128, 0);
    let frame = |(milliseconds, chunks): &(u16, Vec<Vec<u8>>)| {
        block(0xF1FA, &[words(&[chunks.len() as u16, *milliseconds, 0, 0, 0]), chunks.concat()])
    };
    header.into_iter().chain(frames.iter().flat_map(frame)).collect()
}

fn load(bytes: &[u8], layer: Option<&str>) -> Result<(Gfx, SheetId)> {
    let mut gfx = Gfx::default();
    let sheet = gfx.load_sheet(&cart(&[("a.aseprite", bytes)]), "a.aseprite", None, layer)?;
    Ok((gfx, sheet))
}

fn first_frame(bytes: &[u8], layer: Option<&str>) -> String {
    let (mut gfx, sheet) = load(bytes, layer).unwrap();
    corner(&frame(&mut gfx, |gfx| gfx.sprite(sheet, 1, 0, 0, UNFLIPPED).unwrap()), 4, 1)
}

fn layered() -> Vec<u8> {
    let chunks = vec![
        layer("body", VISIBLE, 0, 0, 0),
        layer("gear", 0, 1, 0, 0),
        layer("hat", VISIBLE, 0, 1, 0),
        layer("sketch", VISIBLE | REFERENCE, 0, 0, 0),
        layer("glow", VISIBLE, 0, 0, 16),
        cel(0, -1, 255, 0, "brrr"),
        cel(2, 1, 255, 0, "b"),
        cel(3, 0, 255, 0, "bbbb"),
        cel(4, 2, 255, 0, "wg"),
    ];
    file(&[(100, chunks)])
}

#[test]
fn visible_layers_are_blended_and_hidden_groups_and_references_are_not() {
    assert_eq!(first_frame(&layered(), None), "rrwg");
}

#[test]
fn one_layer_or_group_loads_alone() {
    assert_eq!(first_frame(&layered(), Some("gear")), ".b..");
    assert_eq!(first_frame(&layered(), Some("body")), "rrr.");
    assert_eq!(load(&layered(), Some("bdy")).unwrap_err().help.unwrap(), "did you mean \"body\"?");
}

#[test]
fn a_cel_has_its_own_opacity_and_depth() {
    let layers = ["a", "b", "c"].map(|name| layer(name, VISIBLE, 0, 0, 0));
    let cels = [cel(0, 0, 255, 1, "r"), cel(1, 0, 255, 0, "gg"), cel(2, 0, 0, 0, "bbb")];
    assert_eq!(first_frame(&file(&[(100, [layers, cels].concat())]), None), "rg..");
}

fn animated() -> Vec<u8> {
    let key = [1, 0, 2, 0, 0, 0, 2, 0, 1, 0, 1, 0, 0, 0];
    let slice = block(0x2022, &[words(&[1, 0, 2, 0, 0, 0]), named("fist"), words(&key)]);
    let tags = [("run", 0, 0), ("back", 1, 0), ("sway", 2, 0), ("once", 0, 1), ("nod", 2, 2)];
    let mut first = tags.map(|(name, direction, repeat)| tag(name, [1, 3], direction, repeat)).to_vec();
    first.push(slice);
    file(&[(50, first), (50, vec![]), (100, vec![]), (50, vec![])])
}

#[test]
fn tags_play_by_their_durations_direction_and_repeats() {
    let (gfx, sheet) = load(&animated(), None).unwrap();
    let sheet = gfx.sheet(sheet).unwrap();
    let played = |tag| (0..9).map(|step| sheet.animate(tag, 3 * step).unwrap().to_string()).collect::<String>();
    assert_eq!(sheet.tag("run"), Ok((2, 4)));
    assert_eq!(played(None), "123341233");
    assert_eq!(played(Some("run")), "233423342");
    assert_eq!(played(Some("back")), "433243324");
    assert_eq!(played(Some("sway")), "233433233");
    assert_eq!(played(Some("once")), "233444444");
    assert_eq!(played(Some("nod")), "233433222");
}

#[test]
fn a_slice_holds_from_its_key_on() {
    let (gfx, sheet) = load(&animated(), None).unwrap();
    let fist = |frame| gfx.sheet(sheet).unwrap().slice("fist", frame).unwrap();
    assert_eq!((fist(1), fist(4)), (None, Some(Slice { position: (2, 0), size: (2, 1), pivot: (1, 0) })));
}

#[test]
fn unsupported_features_are_named() {
    let cause = |layer| load(&file(&[(100, vec![layer])]), None).unwrap_err().cause;
    let expected = "layers of a newer kind or blend mode, as \"dye\" is, are not supported";
    assert_eq!([layer("dye", VISIBLE, 9, 0, 0), layer("dye", VISIBLE, 0, 0, 99)].map(cause), [expected; 2]);
}

#[test]
fn the_modes_that_mix_channels_follow_their_definitions() {
    let blended = |mode, under: u32, over: u32| {
        let dot = |layer, rgb: u32| {
            let start = cel(layer, 0, 255, 0, "w");
            [&start[..start.len() - 4], &(rgb << 8 | 255).to_be_bytes()].concat()
        };
        let chunks = vec![layer("a", VISIBLE, 0, 0, 0), layer("b", VISIBLE, 0, 0, mode), dot(0, under), dot(1, over)];
        let (mut gfx, sheet) = load(&file(&[(100, chunks)]), None).unwrap();
        gfx.read(sheet, 1, 0, 0).unwrap().unwrap()
    };
    for (name, mode, under, over, expected) in [
        ("soft light", 9, 0x404090, 0xFF00FF, 0x8010C0),
        ("hue", 12, 0x804040, 0x0000FF, 0x4C4C8C),
        ("saturation", 13, 0xFF0000, 0x808080, 0x4C4C4C),
        ("colour", 14, 0x808080, 0xFF0000, 0xFF4A4A),
        ("luminosity", 15, 0xFF0000, 0x202020, 0x6B0000),
    ] {
        assert_eq!(blended(mode, under, over), Color::from_rgb(expected), "{name}");
    }
}

/// Two frames that share a row of two 2×2 tiles, whose top the picture shows.
fn tiled(cells: [u32; 2]) -> Vec<u8> {
    let longs = |longs: &[u32]| longs.iter().flat_map(|long| long.to_le_bytes()).collect::<Vec<_>>();
    let tiles = zlib(&Vec::from_iter("....rgbw".chars().flat_map(rgba)));
    let size = longs(&[tiles.len() as u32]);
    let tileset = block(0x2023, &[longs(&[0, 6, 2]), words(&[2, 2, 1]), vec![0; 14], named("t"), size, tiles]);
    let start = |kind| [vec![0; 6], vec![255], words(&[kind]), vec![0; 7]].concat();
    let masks = longs(&[0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29]);
    let tilemap = block(0x2005, &[start(3), words(&[2, 1, 32]), masks, vec![0; 10], zlib(&longs(&cells))]);
    let linked = block(0x2005, &[start(1), words(&[0])]);
    file(&[(100, vec![tileset, layer("map", VISIBLE, 2, 0, 0), tilemap]), (100, vec![linked])])
}

#[test]
fn a_tilemap_layer_shows_its_tiles_with_their_flips() {
    assert_eq!(first_frame(&tiled([0, 1]), None), "..rg");
    assert_eq!(first_frame(&tiled([1 | 1 << 31, 1 | 1 << 30]), Some("map")), "grbw");
    assert_eq!(first_frame(&tiled([1 | 1 << 29, 1 | 5 << 29]), None), "rbbr");
    let (mut gfx, sheet) = load(&tiled([0, 1]), None).unwrap();
    assert_eq!(gfx.read(sheet, 2, 3, 0), Ok(Some(GREEN)));
}

#[test]
fn a_damaged_file_loads_or_is_named() {
    for bytes in [layered(), animated(), tiled([1, 1])].iter().flat_map(|whole| damaged(whole, 2000)) {
        assert!(load(&bytes, None).err().is_none_or(|error| error.file.as_deref() == Some("a.aseprite")));
    }
}
