use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use prometeu_cart::Cart;
use prometeu_gfx::{Gfx, LayerRef, MapId, Property, Result};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::*;

const TILESET: &str = r#"<tileset name="t" tilewidth="2" tileheight="2" tilecount="2" columns="2" margin="1" spacing="1">
 <image source="../art/tiles.png" width="7" height="4"/>
 <tile id="1" type="wall"><properties><property name="drag" type="float" value="0.1"/></properties></tile>
</tileset>"#;
const TEMPLATE: &str =
    r#"<template><tileset firstgid="1" source="t.tsx"/><object name="post" gid="2" width="2" height="2"/></template>"#;

/// A map of 3×1 cells whose `body` starts on line 4.
fn map_of(body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" source="t.tsx"/>
{body}
</map>"#
    )
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="ground" width="3" height="1">{data}</layer>"#)
}

fn csv(cells: &str) -> String {
    layer(&format!(r#"<data encoding="csv">{cells}</data>"#))
}

fn cart_of(map: &[u8]) -> Cart {
    cart(&[
        ("maps/a.tmx", map),
        ("maps/t.tsx", TILESET.as_bytes()),
        ("maps/post.tx", TEMPLATE.as_bytes()),
        ("art/tiles.png", &png("wwwwwww wrgwbbw wb.wbbw wwwwwww")),
        ("art/tall.png", &png("w g r")),
    ])
}

fn load(map: &str) -> Result<(Gfx, MapId)> {
    let mut gfx = Gfx::default();
    let map = gfx.load_map(&cart_of(map.as_bytes()), "maps/a.tmx")?;
    Ok((gfx, map))
}

fn first_layer(gfx: &mut Gfx, map: MapId, y: i64) -> String {
    let picture = frame(gfx, |gfx| gfx.draw_layer(map, LayerRef::Number(1), (0, y), (false, false)).unwrap());
    corner(&picture, 6, 2)
}

fn view(body: &str) -> String {
    let (mut gfx, map) = load(&map_of(body)).unwrap();
    first_layer(&mut gfx, map, 0)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    layer(&format!("<data encoding=\"base64\" {compression}>\n {}\n</data>", BASE64_STANDARD.encode(bytes)))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let raw = [1u32, 0, 2].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&raw).unwrap();
    let layers = [
        csv("\n1,0,\n2\n"),
        layer(r#"<data><tile gid="1"/><tile/><tile gid="2"/></data>"#),
        packed("", &raw),
        packed(r#"compression="zlib""#, &zlib(&raw)),
        packed(r#"compression="gzip""#, &gzip.finish().unwrap()),
        packed(r#"compression="zstd""#, &compress_to_vec(&raw[..], CompressionLevel::Fastest)),
    ];
    for layer in layers {
        assert_eq!(view(&layer), "rg..bb b...bb", "{layer}");
    }
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_neither_pixels_nor_cycles() {
    let clean = map_of(&csv("\n1,0,2\n"));
    let outcome = |text: &str| load(text).map(|(mut gfx, map)| (gfx.settle(), first_layer(&mut gfx, map, 0)));
    assert_eq!(outcome(&format!("\u{FEFF}{}", clean.replace('\n', "\r\n"))).unwrap(), outcome(&clean).unwrap());
}

#[test]
fn all_eight_flips_follow_tiled() {
    let expected = ["rg b.", "rb g.", "b. rg", "g. rb", "gr .b", "br .g", ".b gr", ".g br"];
    for (flags, expected) in (0u32..).zip(expected) {
        let rows = view(&csv(&format!("{},0,0", flags << 29 | 1)));
        assert_eq!(format!("{} {}", &rows[..2], &rows[7..9]), expected, "flags {flags:03b}");
    }
}

#[test]
fn a_second_tileset_keeps_its_numbers_and_tall_tiles_stand_on_their_cell() {
    let tall = r#"<tileset firstgid="10" name="tall" tilewidth="1" tileheight="3">
        <tileoffset x="1" y="0"/><tile id="4"><image source="../art/tall.png"/></tile></tileset>"#;
    let (mut gfx, map) = load(&map_of(&(tall.to_owned() + &csv("14,0,2")))).unwrap();
    assert_eq!(gfx.map(map).unwrap().tile(LayerRef::Name("ground"), 0, 0), Ok((14, UNFLIPPED)));
    assert_eq!(first_layer(&mut gfx, map, 2), "...... .w....");
}

#[test]
fn an_infinite_map_has_cells_left_of_zero() {
    let chunk = r#"<data encoding="csv"><chunk x="-1" y="0" width="2" height="1">1,2</chunk></data>"#;
    let (mut gfx, map) = load(&map_of(&layer(chunk)).replace("<map ", r#"<map infinite="1" "#)).unwrap();
    assert_eq!(gfx.map(map).unwrap().tile(LayerRef::Number(1), -1, 0), Ok((1, UNFLIPPED)));
    assert_eq!(first_layer(&mut gfx, map, 0), "bb.... bb....");
}

#[test]
fn groups_pass_on_their_offset_and_tint_and_image_layers_repeat() {
    assert_eq!(view(&format!(r##"<group offsetx="1" tintcolor="#00ff00">{}</group>"##, csv("1,0,0"))), "..g... ......");
    let sky = r#"<imagelayer repeatx="1" offsety="-1"><image source="../art/tall.png" trans="ff0000"/></imagelayer>"#;
    assert_eq!(view(sky), "gggggg ......");
}

#[test]
fn animated_tiles_follow_the_frame_count() {
    let blink = r#"<tileset firstgid="3" tilewidth="1" tileheight="1"><image source="../art/tall.png"/><tile id="0">
        <animation><frame tileid="1" duration="50"/><frame tileid="2" duration="50"/></animation></tile></tileset>"#;
    let (mut gfx, map) = load(&map_of(&(blink.to_owned() + &csv("3,0,0")))).unwrap();
    let frames: String = (0..7).map(|_| first_layer(&mut gfx, map, -1).remove(0)).collect();
    assert_eq!(frames, "gggrrrg");
}

const OBJECTS: &str = r#"<objectgroup name="things" offsetx="1">
 <object id="1" name="door" class="exit" x="0.1" y="2" width="3" height="4">
  <properties><property name="locked" type="bool" value="true"/></properties></object>
 <object id="2" x="10" y="20"><polygon points="0,0 4,0 0,-2"/></object>
 <object id="3" template="post.tx" x="2" y="2"/>
</objectgroup>"#;

#[test]
fn objects_have_their_place_shape_and_properties() {
    let (mut gfx, id) = load(&map_of(OBJECTS)).unwrap();
    let map = gfx.map(id).unwrap();
    let [door, wedge, post] = map.objects(LayerRef::Name("things")).unwrap() else { panic!("three objects") };
    assert_eq!((&*door.name, &*door.class, door.position, door.size), ("door", "exit", (1.1, 2.0), (3.0, 4.0)));
    assert_eq!(door.properties["locked"], Property::Flag(true));
    assert_eq!((wedge.shape, &wedge.points[..]), ("polygon", &[(11.0, 20.0), (15.0, 20.0), (11.0, 18.0)][..]));
    assert_eq!(
        (&*post.name, &*post.class, post.position, post.tile),
        ("post", "wall", (3.0, 0.0), Some((2, UNFLIPPED)))
    );
    assert_eq!(post.properties["drag"], Property::Number(0.1));
    assert_eq!(map.tile_property(2, "class"), Some(&Property::Text("wall".into())));
    assert_eq!(first_layer(&mut gfx, id, 0), "...bb. ...bb.");
}

#[test]
fn faults_name_the_file_the_line_and_the_cause() {
    let bomb = packed(r#"compression="zlib""#, &zlib(&vec![0; 4 << 20]));
    let cases = [
        (map_of(&csv("1,0")), "maps/a.tmx:4: the layer has fewer cells than its size of 3×1"),
        (map_of(&bomb), "maps/a.tmx:6: the layer has more cells than its size of 3×1"),
        (map_of(&csv("1,x,0")), "maps/a.tmx:4: the layer's cells are damaged: \"x\" is no tile"),
        (map_of(&csv("1,0,0&#49;")), "maps/a.tmx:4: the layer's cells hold the XML reference &#49;"),
        (map_of(&csv("1,9,0")), "maps/a.tmx: the layer \"ground\" uses tile 9, but the tilesets end at 2"),
        (map_of("<layer>"), "maps/a.tmx:4: the layer is 0×0"),
        (map_of(&(csv("\n1,0,0\n") + "\n<group opacity='half'/>")), "maps/a.tmx:7: Tiled would not have written"),
        (map_of("<group>"), "maps/a.tmx:5: the XML is malformed"),
        (map_of(&"<group>".repeat(10_000)), "maps/a.tmx:4: too many nested elements"),
        (map_of(r#"<tileset tilecount="4000000000"/>"#), "maps/a.tmx:4: too many tiles"),
        (map_of("").replace("t.tsx", "u.tsx"), "maps/a.tmx:3: the cart has no file \"maps/u.tsx\""),
        (map_of("").replace("t.tsx", "../../t.tsx"), "maps/a.tmx:3: the path \"maps/../../t.tsx\" leads outside"),
        (map_of("").replace("t.tsx", "a.tmx"), "maps/a.tmx:2: this is not a tileset or a template"),
        (map_of("").replace("orthogonal", "isometric"), "maps/a.tmx: isometric maps are not supported"),
        (r#"{"layers": []}"#.into(), "maps/a.tmx: Tiled's JSON format is not supported"),
    ];
    for (map, expected) in cases {
        let message = load(&map).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn reloading_changes_a_map_in_place() {
    let (mut gfx, map) = load(&map_of(&csv("1,0,0"))).unwrap();
    gfx.reload(&cart_of(map_of(&csv("0,2,0")).as_bytes())).unwrap();
    assert_eq!(first_layer(&mut gfx, map, 0), "..bb.. ..bb..");
}

#[test]
fn a_damaged_file_loads_and_draws_or_is_named() {
    for bytes in damaged(map_of(&(csv("1,0,2") + OBJECTS)).as_bytes(), 2000) {
        let mut gfx = Gfx::default();
        match gfx.load_map(&cart_of(&bytes), "maps/a.tmx") {
            Ok(map) => drop(frame(&mut gfx, |gfx| {
                (1..=2).for_each(|layer| drop(gfx.draw_layer(map, LayerRef::Number(layer), (0, 0), (true, false))));
            })),
            Err(error) => assert!(error.file.is_some(), "{error}"),
        }
    }
}
