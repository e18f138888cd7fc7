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
