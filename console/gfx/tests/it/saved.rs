use prometeu_gfx::{Gfx, LayerRef, TextStyle};

use crate::support::*;

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="a.png"/></tileset>
 <layer width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;

#[test]
fn a_loaded_state_has_the_same_picture_handles_and_prices() {
    let (cart, first) = (cart(&[("a.png", &png("rgb")), ("a.tmx", MAP.as_bytes())]), LayerRef::Number(1));
    let mut gfx = Gfx::default();
    let [freed, image] = [(); 2].map(|()| gfx.new_image(2, 1).unwrap());
    let (sheet, drawn) = (gfx.load_sheet(&cart, "a.png", Some((1, 1)), None).unwrap(), art(&mut gfx, "wb", None));
    let maps = [gfx.load_map(&cart, "a.tmx").unwrap(), gfx.new_map(sheet, 2, 1, 1).unwrap()];
    let font = gfx.bitmap_font(drawn, "a", None).unwrap();
    frame(&mut gfx, |gfx| {
        gfx.free_image(freed).unwrap();
        gfx.set_font(font);
        gfx.rect(5, 5, 9, 9, BLUE);
        gfx.set_target(Some(image)).unwrap();
        gfx.rect(1, 0, 1, 1, GREEN);
        maps.iter().for_each(|&map| gfx.set_tile(map, first, (1, 0), 3, UNFLIPPED).unwrap());
    });
    gfx.settle();

    let mut outdated = Gfx::default();
    let earlier = crate::support::cart(&[("a.png", &png("www")), ("a.tmx", MAP.as_bytes())]);
    outdated.load_sheet(&earlier, "a.png", Some((1, 1)), None).and(outdated.load_map(&earlier, "a.tmx")).unwrap();
    let loaded = [&Gfx::default(), &gfx, &outdated].map(|running| Gfx::load(gfx.save(), &cart, running).unwrap());
    assert!(loaded.iter().all(|loaded| (shown(loaded), loaded.memory()) == (shown(&gfx), gfx.memory())));
    assert!(std::ptr::eq(loaded[1].sheet(sheet).unwrap(), gfx.sheet(sheet).unwrap()), "it is not decoded again");
    let go_on = |gfx: &mut Gfx| {
        let handles = (gfx.new_image(1, 1), gfx.load_map(&cart, "a.tmx"), art(gfx, "wb", None));
        let picture = frame(gfx, |gfx| {
            gfx.sprite(image, 1, 0, 0, UNFLIPPED).unwrap();
            gfx.text("a", 0, 1, WHITE, TextStyle::default()).unwrap();
            (2..).zip(maps).for_each(|(y, map)| gfx.draw_layer(map, first, (0, y), (false, false)).unwrap());
        });
        (corner(&picture, 2, 4), handles, gfx.settle())
    };
    let expected = go_on(&mut gfx);
    assert_eq!(expected.0, ".g wb rb .b");
    loaded.into_iter().for_each(|mut loaded| assert_eq!(go_on(&mut loaded), expected));
}
