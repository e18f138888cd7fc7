use std::collections::HashSet;

use prometeu_gfx::{Align, FontId, Gfx, Picture, TextStyle};

use crate::support::*;

const PLAIN: TextStyle = TextStyle { scale: 1, align: Align::Left, width: None };

fn written(font: FontId, text: &str, x: i64, style: TextStyle) -> Picture {
    draw(|gfx| {
        gfx.set_font(font);
        gfx.text(text, x, 0, WHITE, style).unwrap();
    })
}

fn regular(text: &str, style: TextStyle) -> Picture {
    written(FontId::Regular, text, 0, style)
}

#[test]
fn both_fonts_tell_apart_ascii_and_the_accented_letters() {
    let accented = "áàâãäçéèêëíìîïñóòôõöúùûüýßæœøåčřšžłąężőğşÁÀÂÃÄÇÉÈÊËÍÎÑÓÔÕÖÚÜČŠŽŁ←↑→↓↖↗↘↙♥★●▶◀✓漢";
    for font in [FontId::Regular, FontId::Small] {
        let mut seen = HashSet::new();
        for character in (' '..='~').chain(accented.chars()) {
            assert!(seen.insert(lit(&written(font, &character.to_string(), 0, PLAIN))), "{character} in {font:?}");
        }
    }
}

#[test]
fn a_combining_accent_joins_its_letter() {
    assert_eq!(regular("c\u{327}a\u{303}o", PLAIN), regular("ção", PLAIN));
}

#[test]
fn measuring_gives_the_box_that_is_drawn() {
    for scale in [1, 3] {
        let (text, style) = ("Éa\nHello, joy", TextStyle { scale, ..PLAIN });
        let pixels = lit(&regular(text, style));
        let far = pixels.iter().fold((0, 0), |far, &(x, y)| (far.0.max(x + 1), far.1.max(y + 1)));
        assert_eq!(Gfx::default().measure(text, style), Ok(far));
    }
}

#[test]
fn a_scale_repeats_each_pixel_even_when_cut_by_the_edge() {
    let small = lit(&regular("Wig", PLAIN));
    let expected: Points = screen().filter(|(x, y)| small.contains(&((x + 7) / 3, y / 3))).collect();
    assert_eq!(lit(&written(FontId::Regular, "Wig", -7, TextStyle { scale: 3, ..PLAIN })), expected);
}

#[test]
fn alignment_moves_each_line() {
    let aligned = |x, align| written(FontId::Regular, "HH", x, TextStyle { align, ..PLAIN });
    assert_eq!(aligned(100, Align::Right), aligned(89, Align::Left));
    assert_eq!(aligned(100, Align::Center), aligned(95, Align::Left));
}

#[test]
fn lines_wrap_between_words_and_split_only_longer_words() {
    let wrapped = |text, width| regular(text, TextStyle { width: Some(width), ..PLAIN });
    assert_eq!(wrapped("HH HH HH", 27), regular("HH HH\nHH", PLAIN));
    assert_eq!(wrapped("HH HH   HH", 26), regular("HH\nHH\nHH", PLAIN));
    assert_eq!(wrapped("H HHHHH", 17), regular("H\nHHH\nHH", PLAIN));
    assert_eq!(wrapped("HH \r\nH", 11), regular("HH\nH", PLAIN));
    assert_eq!(wrapped("HH", 0), regular("H\nH", PLAIN));
}

#[test]
fn a_bitmap_font_is_monospaced_or_proportional_and_takes_the_colour() {
    let line = |spacing, color, scale| {
        let picture = draw(|gfx| {
            let sheet = art(gfx, ".w..rgw.", Some((4, 1)));
            let font = gfx.bitmap_font(sheet, "IÉ", spacing).unwrap();
            gfx.set_font(font);
            gfx.text("iéI", 0, 0, color, TextStyle { scale, ..PLAIN }).unwrap();
        });
        corner(&picture, 12, 1)
    };
    assert_eq!(line(None, WHITE, 1), ".w..rgw..w..");
    assert_eq!(line(Some(1), WHITE, 1), "w.rgw.w.....");
    assert_eq!(line(Some(1), RED, 1), "r.r.r.r.....");
    assert_eq!(line(Some(0), WHITE, 2), "wwrrggwwww..");
}

#[test]
fn a_long_line_is_its_letters_side_by_side_wherever_it_is_cut() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let letters = if rng.bool() { "Wig j.\t" } else { "Çé♥m i" }.chars().collect::<Vec<_>>();
        let text: String = (0..rng.usize(..100)).map(|_| letters[rng.usize(..letters.len())]).collect();
        let (x, y, clip) = (rng.i64(-200..200), rng.i64(-9..9), [rng.i64(0..99), 2, rng.i64(0..320), 9]);
        let (scale, opacity) = (rng.i64(1..3), [1.0, 0.5][rng.usize(..2)]);
        let write = |pieces: Vec<&str>| {
            draw(|gfx| {
                let (style, mut pen) = (TextStyle { scale, ..PLAIN }, x);
                gfx.set_clip(Some(clip));
                gfx.set_blend(Default::default(), opacity);
                for piece in pieces {
                    gfx.text(piece, pen, y, GREEN, style).unwrap();
                    pen += gfx.measure(piece, style).unwrap().0 + scale;
                }
            })
        };
        assert_eq!(write(vec![&text]), write(text.split_inclusive(|_| true).collect()), "{text:?} at {x}, {y}");
    }
}
