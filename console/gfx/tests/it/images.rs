use prometeu_gfx::{Blend, Color, Gfx, SheetId};

use crate::support::*;

fn paint(gfx: &mut Gfx, image: SheetId, color: Color) {
    gfx.set_target(Some(image)).unwrap();
    gfx.clear(Some(color));
    gfx.reset();
}

#[test]
fn an_image_can_be_read_while_it_is_drawn_to_and_erased() {
    let mut gfx = Gfx::default();
    let image = gfx.new_image(4, 1).unwrap();
    gfx.set_target(Some(image)).unwrap();
    gfx.rect(0, 0, 3, 1, Color::BLACK);
    assert_eq!(gfx.read(image, 1, 1, 0), Ok(Some(Color::BLACK)));
    gfx.set_blend(Blend::Erase, 1.0);
    gfx.rect(1, 0, 1, 1, RED);
    let row = [-1, 0, 1, 2, 3].map(|x| gfx.read(image, 1, x, 0).unwrap());
    assert_eq!(row, [None, Some(Color::BLACK), None, Some(Color::BLACK), None]);
}

#[test]
fn a_frame_shows_each_image_as_it_was_when_drawn() {
    let mut gfx = Gfx::default();
    let image = gfx.new_image(1, 1).unwrap();
    frame(&mut gfx, |gfx| {
        for (x, color) in (0..).zip([RED, GREEN]) {
            paint(gfx, image, color);
            gfx.sprite(image, 1, x, 0, UNFLIPPED).unwrap();
        }
    });
    paint(&mut gfx, image, BLUE);
    gfx.free_image(image).unwrap();
    assert_eq!(corner(&shown(&gfx), 3, 1), "rg.");
}

#[test]
fn a_snapshot_keeps_its_own_images() {
    let mut gfx = Gfx::default();
    let image = gfx.new_image(1, 1).unwrap();
    paint(&mut gfx, image, RED);
    let mut snapshot = gfx.clone();
    paint(&mut gfx, image, GREEN);
    assert_eq!((snapshot.read(image, 1, 0, 0), gfx.read(image, 1, 0, 0)), (Ok(Some(RED)), Ok(Some(GREEN))));
}

#[test]
fn an_image_drawn_onto_itself_is_read_as_it_was() {
    let picture = draw(|gfx| {
        let image = gfx.new_image(1, 4).unwrap();
        gfx.set_target(Some(image)).unwrap();
        gfx.rect(0, 0, 1, 1, RED);
        gfx.rect(0, 1, 1, 1, GREEN);
        gfx.sprite(image, 1, 0, 1, UNFLIPPED).unwrap();
        gfx.reset();
        gfx.sprite(image, 1, 0, 0, UNFLIPPED).unwrap();
    });
    assert_eq!(corner(&picture, 1, 4), "r r g .");
}

#[test]
fn images_are_limited_and_freeing_makes_room() {
    let mut gfx = Gfx::default();
    let first = gfx.new_image(2048, 2048).unwrap();
    assert_eq!(gfx.memory(), 8 << 20);
    assert!(gfx.new_image(1, 1).unwrap_err().help.unwrap().contains("gfx.free"));
    gfx.free_image(first).unwrap();
    assert_eq!(gfx.memory(), 0);
    assert_ne!(gfx.new_image(1, 1).unwrap(), first);
    assert_eq!(gfx.sprite(first, 1, 0, 0, UNFLIPPED).unwrap_err().cause, "the image has been freed");
}

#[test]
fn a_frame_of_several_ticks_keeps_all_that_it_drew() {
    let picture = draw(|gfx| {
        gfx.rect(0, 0, 1, 1, RED);
        let mut cycles = 0;
        while cycles < 2_500_000 {
            gfx.rect(1, 0, 319, 180, GREEN);
            cycles += gfx.settle();
        }
        gfx.rect(2, 0, 1, 1, BLUE);
    });
    assert_eq!(corner(&picture, 4, 1), "rgbg");
}
