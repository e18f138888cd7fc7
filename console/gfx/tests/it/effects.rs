use fastrand::Rng;
use prometeu_gfx::{Blend, Color, Gfx, PALETTE, mix};

use crate::support::*;

fn channels(color: Color) -> [(f64, f64); 3] {
    [(color.0 >> 11, 31), (color.0 >> 5 & 63, 63), (color.0 & 31, 31)].map(|(value, top)| (value.into(), top.into()))
}

#[test]
fn each_blend_mode_is_within_one_step_of_its_formula() {
    type Formula = fn(f64, f64, f64) -> f64;
    let formulas: [(Blend, Formula); 5] = [
        (Blend::Normal, |under, over, amount| under + (over - under) * amount),
        (Blend::Add, |under, over, amount| (under + over * amount).min(1.0)),
        (Blend::Subtract, |under, over, amount| (under - over * amount).max(0.0)),
        (Blend::Multiply, |under, over, amount| under * (1.0 - amount + over * amount)),
        (Blend::Screen, |under, over, amount| under + (1.0 - under) * over * amount),
    ];
    let rng = &mut Rng::with_seed(1);
    for (blend, formula) in formulas {
        let cases = [(); 320].map(|()| (Color(rng.u16(..)), Color(rng.u16(..)), rng.f64()));
        let picture = draw(|gfx| {
            for (x, (under, over, amount)) in (0..).zip(cases) {
                gfx.set_blend(Blend::Normal, 1.0);
                gfx.rect(x, 0, 1, 1, under);
                gfx.set_blend(blend, amount);
                gfx.rect(x, 0, 1, 1, over);
            }
        });
        for (x, (under, over, amount)) in cases.into_iter().enumerate() {
            for (i, (actual, top)) in channels(picture.get(x, 0)).into_iter().enumerate() {
                let exact = top * formula(channels(under)[i].0 / top, channels(over)[i].0 / top, amount);
                assert!((actual - exact).abs() < 1.25, "{blend:?} gave {actual} for {exact}");
            }
        }
    }
}

#[test]
fn neutral_blends_change_no_colour() {
    let ramp = |gfx: &mut Gfx| screen().for_each(|(x, y)| gfx.rect(x, y, 1, 1, Color((y * 364 + x) as u16)));
    let neutral = [(Blend::Normal, RED, 0.0), (Blend::Multiply, WHITE, 1.0), (Blend::Screen, Color::BLACK, 1.0)];
    for (blend, color, opacity) in neutral {
        let veiled = draw(|gfx| {
            ramp(gfx);
            gfx.set_blend(blend, opacity);
            gfx.rect(0, 0, 320, 180, color);
        });
        assert_eq!(veiled, draw(ramp), "{blend:?}");
    }
}

fn strip(effect: impl FnOnce(&mut Gfx)) -> String {
    let picture = draw(|gfx| {
        let sheet = art(gfx, "rg.bw", None);
        effect(gfx);
        gfx.sprite(sheet, 1, 0, 0, UNFLIPPED).unwrap();
    });
    corner(&picture, 6, 1)
}

#[test]
fn swaps_tints_and_flashes_leave_transparency_alone() {
    assert_eq!(strip(|gfx| gfx.set_swaps(&[(RED, GREEN), (GREEN, RED), (Color::BLACK, WHITE)]).unwrap()), "gr.bw.");
    assert_eq!(strip(|gfx| gfx.set_tint(GREEN)), ".g..g.");
    assert_eq!(strip(|gfx| gfx.set_flash(WHITE, 1.0)), "ww.ww.");
}

#[test]
fn a_pattern_is_fixed_to_the_target() {
    let picture = draw(|gfx| {
        gfx.set_pattern(0b1000_0100_0011_0000);
        gfx.rect(1, 0, 11, 5, RED);
    });
    assert_eq!(corner(&picture, 13, 5), "....r...r.... .r...r...r... ..rr..rr..rr. ............. ....r...r....");
}

#[test]
fn partly_transparent_pixels_and_fades_blend() {
    let cart = cart(&[("a.png", &png_of(2, &[[255, 255, 255, 128], [255, 255, 255, 255]]))]);
    let picture = draw(|gfx| {
        let sheet = gfx.load_sheet(&cart, "a.png", None, None).unwrap();
        gfx.sprite(sheet, 1, 0, 0, UNFLIPPED).unwrap();
        gfx.set_clip(Some([2, 0, 1, 1]));
        gfx.set_tint(RED);
        gfx.fade(WHITE, 0.5);
    });
    assert_eq!([0, 1, 2, 3].map(|x| picture.get(x, 0).to_rgb()), [0x848284, 0xFFFFFF, 0x848284, 0]);
}

#[test]
fn each_frame_starts_black_with_the_default_state() {
    let mut gfx = Gfx::default();
    frame(&mut gfx, |gfx| {
        gfx.clear(Some(BLUE));
        gfx.set_camera(9, 9);
        gfx.set_clip(Some([50, 50, 1, 1]));
        gfx.set_flash(GREEN, 1.0);
    });
    assert_eq!(corner(&frame(&mut gfx, |gfx| gfx.rect(0, 0, 1, 1, RED)), 2, 1), "r.");
}

#[test]
fn colours_widen_by_repeating_bits_and_named_ones_survive() {
    assert_eq!(Color::from_rgb(0x102030).to_rgb(), 0x102031);
    assert!(PALETTE.iter().all(|&(_, rgb)| Color::from_rgb(rgb).to_rgb() == rgb));
    assert_eq!(mix(0x000010, 0xFF8030, 0.5), 0x804020);
}
