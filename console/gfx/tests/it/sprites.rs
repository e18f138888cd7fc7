use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use prometeu_gfx::{Color, Flip, Gfx, Pose};

use crate::support::*;

#[test]
fn any_region_at_any_place_with_any_flip_matches_a_copy_pixel_by_pixel() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..200 {
        let (width, height) = (rng.i64(1..40), rng.i64(1..12));
        let letters = ["rgbw", "rgbw..", "r.........."][round % 3].as_bytes();
        let pixels: Vec<_> = (0..width * height).map(|_| rgba(letters[rng.usize(..letters.len())].into())).collect();
        let cart = cart(&[("a.png", &png_of(width as usize, &pixels))]);
        let window @ [left, top, w, h] = [rng.i64(-3..4), rng.i64(-3..4), rng.i64(1..45), rng.i64(1..15)];
        let (x, y) = ([-9, 0, 100, 300][rng.usize(..4)], [-4, 0, 175][rng.usize(..3)]);
        let flip = Flip { x: rng.bool(), y: rng.bool(), diagonal: false };
        let gray = Some(Color::from_rgb(0x808080));

        let actual = draw(|gfx| {
            let sheet = gfx.load_sheet(&cart, "a.png", None, None).unwrap();
            gfx.clear(gray);
            gfx.region(sheet, 1, window, (x, y), flip).unwrap();
        });
        let expected = draw(|gfx| {
            gfx.clear(gray);
            for (u, v) in (0..h).flat_map(|v| (0..w).map(move |u| (u, v))) {
                let (from_x, from_y) =
                    (left + if flip.x { w - 1 - u } else { u }, top + if flip.y { h - 1 - v } else { v });
                if (0..width).contains(&from_x) && (0..height).contains(&from_y) {
                    let pixel = u32::from_be_bytes(pixels[(from_y * width + from_x) as usize]);
                    gfx.rect(x + u, y + v, i64::from(pixel & 1), 1, Color::from_rgb(pixel >> 8));
                }
            }
        });
        assert_eq!(actual, expected, "round {round}");
    }
}

#[test]
fn frames_count_from_one_row_by_row() {
    let picture = draw(|gfx| {
        let sheet = art(gfx, "r.g.r b..wr", Some((2, 1)));
        assert_eq!(gfx.sheet(sheet).unwrap().frame_count(), 4);
        (1..=4).for_each(|frame| gfx.sprite(sheet, frame, 0, frame - 1, UNFLIPPED).unwrap());
        let error = gfx.sprite(sheet, 0, 0, 0, UNFLIPPED).unwrap_err();
        assert_eq!(error.cause, "the sheet has no frame 0: its frames are 1 to 4");
    });
    assert_eq!(corner(&picture, 2, 4), "r. g. b. .w");
}

fn posed(x: i64, y: i64, pose: Pose) -> String {
    let picture = draw(|gfx| {
        let sheet = art(gfx, ".rgb .w..", None);
        gfx.posed_sprite(sheet, 1, x, y, pose).unwrap();
    });
    corner(&picture, 8, 4)
}

#[test]
fn quarter_turns_whole_scales_and_mirrors_are_exact() {
    let plain = Pose::default();
    assert_eq!(posed(2, 1, plain), ".rgb.... .w...... ........ ........");
    assert_eq!(posed(1, 2, Pose { angle: FRAC_PI_2, ..plain }), "........ wr...... .g...... .b......");
    assert_eq!(posed(2, 1, Pose { angle: PI, ..plain }), "..w..... bgr..... ........ ........");
    assert_eq!(posed(2, 1, Pose { scale: (-1.0, 1.0), ..plain }), "bgr..... ..w..... ........ ........");
    let doubled = Pose { scale: (2.0, 2.0), origin: (Some(0.0), Some(0.0)), ..plain };
    assert_eq!(posed(0, 0, doubled), "..rrggbb ..rrggbb ..ww.... ..ww....");
}

#[test]
fn a_turned_or_scaled_square_of_odd_size_keeps_its_area() {
    for (angle, scale) in [(0.0, 1.0), (0.0, 3.0), (0.0, 7.0), (0.4, 10.0), (2.0, 10.0), (-4.0, 10.0)] {
        let picture = draw(|gfx| {
            let sheet = art(gfx, &["rrrrrrr"; 7].join(" "), None);
            gfx.posed_sprite(sheet, 1, 160, 90, Pose { angle, scale: (scale, scale), ..Pose::default() }).unwrap();
        });
        let error = lit(&picture).len() as f64 - 49.0 * scale * scale;
        assert!(error.abs() <= if angle == 0.0 { 0.0 } else { 20.0 }, "{error} at {angle} and {scale}");
    }
}

#[test]
fn the_same_file_or_art_gives_the_same_sheet() {
    let (mut gfx, cart) = (Gfx::default(), cart(&[("art/Hero.png", &png("rg"))]));
    let first = gfx.load_sheet(&cart, "art/Hero.png", None, None);
    assert_eq!(first, gfx.load_sheet(&cart, "./art\\hero.png", None, None));
    assert_ne!(first, gfx.load_sheet(&cart, "art/Hero.png", Some((1, 1)), None));
    assert_eq!(art(&mut gfx, "rg", None), art(&mut gfx, "rg", None));
    assert_ne!(art(&mut gfx, "rg", None), art(&mut gfx, "gr", None));
}

#[test]
fn faulty_art_names_its_row() {
    let cause = |text| Gfx::default().art(text, &BTreeMap::from([('#', RED)]), None).unwrap_err().cause;
    assert_eq!(cause("\n  ##\n  #x\n"), "'x' in row 2 of the art has no colour");
    assert_eq!(cause("##\r\n#"), "row 2 of the art is 1 pixels wide, but row 1 is 2");
    assert_eq!(cause(""), "the art is 0×0, but each side must be 1 to 16384");
}

#[test]
fn reloading_changes_a_sheet_in_place_and_a_bad_file_changes_nothing() {
    let mut gfx = Gfx::default();
    let sheet = gfx.load_sheet(&cart(&[("a.png", &png("r"))]), "a.png", None, None).unwrap();
    assert!(gfx.reload(&cart(&[("a.png", b"half a file")])).is_err());
    assert_eq!(gfx.read(sheet, 1, 0, 0), Ok(Some(RED)));
    gfx.reload(&cart(&[("a.png", &png("gb"))])).unwrap();
    assert_eq!(gfx.read(sheet, 1, 1, 0), Ok(Some(BLUE)));
}
