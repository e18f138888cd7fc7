use fastrand::Rng;
use prometeu_gfx::{Align, Blend, Color, Flip, Gfx, LayerRef, Pose, TextStyle};

use crate::support::*;

fn point(rng: &mut Rng) -> (i64, i64) {
    (rng.i64(-60..380), rng.i64(-60..240))
}

/// One call of a random kind, the same for the same seed.
fn random_call(gfx: &mut Gfx, seed: u64, color: Color) {
    let rng = &mut Rng::with_seed(seed);
    let ((x, y), size, thickness) = (point(rng), (rng.i64(0..90), rng.i64(0..90)), rng.i64(1..6));
    match seed % 7 {
        0 => gfx.rect(x, y, size.0, size.1, color),
        1 => gfx.rect_outline(x, y, size.0, size.1, color, thickness),
        2 => gfx.line((x, y), point(rng), color, thickness),
        3 => gfx.ellipse((x, y), size, color, None),
        4 => gfx.ellipse((x, y), size, color, Some(thickness)),
        5 => gfx.polygon(&[(); 7].map(|()| point(rng)), color).unwrap(),
        _ => gfx.text("Çà et là", x, y, color, TextStyle { scale: thickness, ..TextStyle::default() }).unwrap(),
    }
}

#[test]
fn a_rectangle_of_any_width_covers_exactly_its_pixels() {
    for width in 0..100 {
        let x = 250 - width % 9;
        let expected: Points = (x..(x + width).min(320)).flat_map(|x| [(x, 178), (x, 179)]).collect();
        assert_eq!(lit(&draw(|gfx| gfx.rect(x, 178, width, 5, RED))), expected, "width {width}");
    }
}

#[test]
fn small_shapes_have_their_known_pixels() {
    let shape = |call: &dyn Fn(&mut Gfx)| corner(&draw(call), 5, 5);
    assert_eq!(shape(&|gfx| gfx.ellipse((2, 2), (0, 0), RED, None)), "..... ..... ..r.. ..... .....");
    assert_eq!(shape(&|gfx| gfx.ellipse((2, 2), (1, 1), RED, None)), "..... ..r.. .rrr. ..r.. .....");
    assert_eq!(shape(&|gfx| gfx.ellipse((2, 2), (2, 2), RED, None)), ".rrr. rrrrr rrrrr rrrrr .rrr.");
    assert_eq!(shape(&|gfx| gfx.ellipse((2, 2), (2, 2), RED, Some(1))), ".rrr. r...r r...r r...r .rrr.");
    assert_eq!(shape(&|gfx| gfx.rect_outline(0, 0, 4, 4, RED, 1)), "rrrr. r..r. r..r. rrrr. .....");
    assert_eq!(shape(&|gfx| gfx.line((1, 2), (3, 2), RED, 3)), "..... .rrr. .rrr. .rrr. .....");
    assert_eq!(
        shape(&|gfx| gfx.polygon_outline(&[(0, 0), (4, 0), (0, 4)], RED).unwrap()),
        "rrrrr r..r. r.r.. rr... r...."
    );
    assert_eq!(shape(&|gfx| gfx.rect(3, 3, -2, 2, RED)), "..... ..... ..... ..... .....");
}

#[test]
fn a_line_joins_its_ends_within_half_a_pixel_and_is_the_same_both_ways() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..100 {
        let [from, to] = [(); 2].map(|()| (rng.i64(0..320), rng.i64(0..180)));
        let picture = draw(|gfx| gfx.line(from, to, RED, 1));
        let (pixels, dx, dy) = (lit(&picture), to.0 - from.0, to.1 - from.1);
        let steps = dx.abs().max(dy.abs());
        assert_eq!(picture, draw(|gfx| gfx.line(to, from, RED, 1)));
        assert_eq!(pixels.len() as i64, steps + 1);
        assert!(pixels.contains(&from) && pixels.contains(&to));
        assert!(pixels.iter().all(|(x, y)| 2 * ((x - from.0) * dy - (y - from.1) * dx).abs() <= steps));
    }
}

#[test]
fn a_polygon_covers_the_pixels_whose_centres_are_inside() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..20 {
        let corners: Vec<_> = (0..rng.usize(3..9)).map(|_| point(rng)).collect();
        let picture = draw(|gfx| gfx.polygon(&corners, RED).unwrap());
        for (x, y) in screen() {
            // For each side that crosses the row: whether the centre is left of it, on it or right of it.
            let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| (a.1 <= y) != (b.1 <= y));
            let places: Vec<i64> = sides
                .map(|(a, b)| ((2 * (x - a.0) + 1) * (b.1 - a.1) - (2 * (y - a.1) + 1) * (b.0 - a.0)) * (b.1 - a.1))
                .collect();
            if !places.contains(&0) {
                let inside = places.iter().filter(|&&place| place > 0).count() % 2 == 1;
                assert_eq!(picture.get(x as usize, y as usize) == RED, inside, "{x}, {y} of {corners:?}");
            }
        }
    }
}

#[test]
fn two_triangles_that_share_a_side_add_up_to_their_rectangle() {
    let dim = Color::from_rgb(0x404040);
    let halves = draw(|gfx| {
        gfx.set_blend(Blend::Add, 1.0);
        gfx.polygon(&[(10, 10), (110, 10), (110, 60)], dim).unwrap();
        gfx.polygon(&[(10, 10), (110, 60), (10, 60)], dim).unwrap();
    });
    assert_eq!(halves, draw(|gfx| gfx.rect(10, 10, 100, 50, dim)));
}

#[test]
fn no_shape_touches_a_pixel_twice() {
    let dim = Color::from_rgb(0x404040);
    for seed in 0..210 {
        let added = draw(|gfx| {
            gfx.set_blend(Blend::Add, 1.0);
            random_call(gfx, seed, dim);
        });
        assert_eq!(added, draw(|gfx| random_call(gfx, seed, dim)), "seed {seed}");
    }
}

#[test]
fn a_clip_removes_pixels_and_moves_none() {
    for seed in 0..210 {
        let clipped = draw(|gfx| {
            gfx.set_clip(Some([37, 21, 201, 103]));
            random_call(gfx, seed, RED);
        });
        let mut expected = lit(&draw(|gfx| random_call(gfx, seed, RED)));
        expected.retain(|(x, y)| (37..238).contains(x) && (21..124).contains(y));
        assert_eq!(lit(&clipped), expected, "seed {seed}");
    }
}

#[test]
fn an_image_gets_the_same_pixels_as_the_screen() {
    for seed in 0..70 {
        let through_image = draw(|gfx| {
            let image = gfx.new_image(320, 180).unwrap();
            gfx.set_target(Some(image)).unwrap();
            random_call(gfx, seed, RED);
            gfx.reset();
            gfx.sprite(image, 1, 0, 0, UNFLIPPED).unwrap();
        });
        assert_eq!(through_image, draw(|gfx| random_call(gfx, seed, RED)), "seed {seed}");
    }
}

#[test]
fn the_camera_moves_the_world_and_not_the_clip() {
    let picture = draw(|gfx| {
        gfx.set_camera(100, -50);
        gfx.set_clip(Some([0, 0, 2, 3]));
        gfx.rect(101, -49, 9, 9, RED);
    });
    assert_eq!(lit(&picture), Points::from([(1, 1), (1, 2)]));
}

#[test]
fn higher_layers_cover_lower_ones_and_a_layer_keeps_its_order() {
    let picture = draw(|gfx| {
        for (layer, width, color) in [(2, 1, WHITE), (0, 3, RED), (-5, 4, BLUE), (0, 2, GREEN)] {
            gfx.set_layer(layer);
            gfx.rect(0, 0, width, 1, color);
        }
    });
    assert_eq!(corner(&picture, 5, 1), "wgrb.");
}

#[test]
fn huge_shapes_keep_their_geometry() {
    let far = 1_000_000_000_000;
    assert_eq!(lit(&draw(|gfx| gfx.ellipse((160, 90), (far, far), RED, None))).len(), 320 * 180);
    assert_eq!(lit(&draw(|gfx| gfx.ellipse((160, 90), (far, far), RED, Some(1)))).len(), 0);
    assert_eq!(lit(&draw(|gfx| gfx.rect(-far, -far, 2 * far, 2 * far, RED))).len(), 320 * 180);
    assert_eq!(lit(&draw(|gfx| gfx.line((-far, -far), (far, far), RED, 1))), (0..180).map(|i| (i, i)).collect());
}

#[test]
fn no_extreme_argument_panics() {
    let integers = [i64::MIN, -(1 << 60), -(1 << 33), -70_000, -1, 0, 1, 7, 179, 320, 1 << 20, 1 << 40, i64::MAX];
    let floats = [f64::NEG_INFINITY, -1e300, -1.0, 0.0, 1e-300, 1e-4, 0.7, 1.0, 3e5, f64::INFINITY];
    let (mut gfx, rng) = (Gfx::default(), &mut Rng::with_seed(3));
    let sheet = art(&mut gfx, "rg. bwr", None);
    let map = gfx.new_map(sheet, 3, 3, 1).unwrap();
    gfx.set_tile(map, LayerRef::Number(1), (1, 1), 1, UNFLIPPED).unwrap();
    for _ in 0..3000 {
        let [a, b, c, d, e, f, x, y] = [(); 8].map(|()| integers[rng.usize(..integers.len())]);
        let [angle, u, v, w] = [(); 4].map(|()| floats[rng.usize(..floats.len())]);
        let flip = Flip { x: rng.bool(), y: rng.bool(), diagonal: rng.bool() };
        frame(&mut gfx, |gfx| {
            gfx.set_camera(x * (a & 1), y * (a & 1));
            gfx.set_clip((e == 7).then_some([a, b, c, d]));
            gfx.rect(a, b, c, d, RED);
            gfx.rect_outline(a, b, c, d, RED, e);
            gfx.line((a, b), (c, d), RED, 1);
            gfx.line((a, b), (c, d), RED, e);
            gfx.ellipse((a, b), (c, d), RED, (f > 0).then_some(e));
            gfx.polygon(&[(a, b), (c, d), (e, f)], RED).unwrap();
            gfx.sprite(sheet, 1, a, b, flip).unwrap();
            gfx.region(sheet, 1, [c, d, e, f], (a, b), flip).unwrap();
            gfx.posed_sprite(sheet, 1, a, b, Pose { angle, scale: (u, v), origin: (Some(w), None) }).unwrap();
            gfx.text("a b", a, b, RED, TextStyle { scale: 64, align: Align::Right, width: Some(c) }).unwrap();
            gfx.set_parallax(map, LayerRef::Number(1), (u, v)).unwrap();
            gfx.draw_layer(map, LayerRef::Number(1), (a, b), (flip.x, false)).unwrap();
            assert!(gfx.settle() < 50_000, "the price follows what is visible");
        });
    }
}
