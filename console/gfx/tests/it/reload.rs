use prometeu_gfx::{Color, Gfx, LayerRef, SheetId};

use crate::support::*;

fn painted(gfx: &mut Gfx, color: Color) -> SheetId {
    let image = gfx.new_image(1, 1).unwrap();
    gfx.set_target(Some(image)).unwrap();
    gfx.clear(Some(color));
    image
}

#[test]
fn a_sheet_whose_file_is_gone_stays_and_a_new_file_is_adopted_once() {
    let mut live = Gfx::default();
    let old = live.load_sheet(&cart(&[("a.png", &png("r"))]), "a.png", None, None).unwrap();
    let renamed = cart(&[("b.png", &png("g"))]);
    live.reload(&renamed).unwrap();
    let mut scratch = live.for_reload();
    let new = scratch.load_sheet(&renamed, "b.png", None, None).unwrap();
    let adopted = live.adopt_sheet(&scratch, new, Some(old)).unwrap();
    assert_eq!((live.read(old, 1, 0, 0), live.read(adopted, 1, 0, 0)), (Ok(Some(RED)), Ok(Some(GREEN))));
    assert_eq!(live.load_sheet(&renamed, "b.png", None, None), Ok(adopted));
    assert_eq!(live.sheets().map(|(_, name, _)| name).collect::<Vec<_>>(), ["a.png", "b.png"]);
}

#[test]
fn edited_art_changes_in_place_with_its_font_and_nothing_piles_up() {
    let mut live = Gfx::default();
    let sheet = art(&mut live, "r", None);
    let font = live.bitmap_font(sheet, "a", None).unwrap();
    for width in 2..50 {
        let mut scratch = live.for_reload();
        let new = art(&mut scratch, &"g".repeat(width), None);
        let new_font = scratch.bitmap_font(new, "a", None).unwrap();
        assert_eq!(live.adopt_font(&scratch, new_font, Some(font)), Ok(font));
        assert_eq!(live.adopt_sheet(&scratch, new, Some(sheet)), Ok(sheet));
    }
    live.set_font(font);
    assert_eq!((live.sheets().count(), live.measure("a", Default::default())), (1, Ok((49, 1))));
}

#[test]
fn an_image_follows_the_edit_until_the_game_draws_to_it() {
    let mut live = Gfx::default();
    let image = painted(&mut live, RED);
    live.keep_base();
    let edit = |live: &mut Gfx, color| {
        let mut scratch = live.for_reload();
        let new = painted(&mut scratch, color);
        assert_eq!(live.adopt_sheet(&scratch, new, Some(image)), Ok(image));
        live.read(image, 1, 0, 0).unwrap()
    };
    assert_eq!([edit(&mut live, GREEN), edit(&mut live, BLUE)], [Some(GREEN), Some(BLUE)]);
    live.set_target(Some(image)).unwrap();
    live.clear(Some(WHITE));
    assert_eq!((edit(&mut live, RED), live.memory()), (Some(WHITE), 2));
}

#[test]
fn a_made_map_follows_the_edit_until_the_game_changes_it() {
    let first = LayerRef::Number(1);
    let made = |gfx: &mut Gfx, tile| {
        let sheet = art(gfx, "rgb", Some((1, 1)));
        let map = gfx.new_map(sheet, 1, 1, 1).unwrap();
        gfx.set_tile(map, first, (0, 0), tile, UNFLIPPED).unwrap();
        map
    };
    let mut live = Gfx::default();
    let map = made(&mut live, 1);
    live.keep_base();
    let edit = |live: &mut Gfx, tile| {
        let mut scratch = live.for_reload();
        let new = made(&mut scratch, tile);
        assert_eq!(live.adopt_map(&scratch, new, Some(map)), Ok(map));
        live.map(map).unwrap().tile(first, 0, 0).unwrap().0
    };
    assert_eq!(edit(&mut live, 2), 2);
    live.set_tile(map, first, (0, 0), 3, UNFLIPPED).unwrap();
    assert_eq!(edit(&mut live, 1), 3);
}
