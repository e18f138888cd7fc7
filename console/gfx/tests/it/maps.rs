use prometeu_gfx::{Flip, Gfx, LayerRef, MapId};

use crate::support::*;

const FIRST: LayerRef<'_> = LayerRef::Number(1);

/// Red, nothing and green in a row, in tiles of 2×1.
fn stripes(gfx: &mut Gfx) -> MapId {
    let sheet = art(gfx, "rrgg", Some((2, 1)));
    let map = gfx.new_map(sheet, 3, 1, 1).unwrap();
    gfx.set_tile(map, FIRST, (0, 0), 1, UNFLIPPED).unwrap();
    gfx.set_tile(map, FIRST, (2, 0), 2, UNFLIPPED).unwrap();
    map
}

#[test]
fn a_layer_scrolls_and_wraps_on_each_axis() {
    let view = |at, wrap| {
        let picture = draw(|gfx| {
            let map = stripes(gfx);
            gfx.draw_layer(map, FIRST, at, wrap).unwrap();
        });
        corner(&picture, 9, 2)
    };
    assert_eq!(view((1, 1), (false, false)), "......... .rr..gg..");
    assert_eq!(view((-1, 0), (false, false)), "r..gg.... .........");
    assert_eq!(view((601, 0), (true, false)), "grr..ggrr .........");
    assert_eq!(view((-599, 77), (true, true)), "grr..ggrr grr..ggrr");
}

#[test]
fn parallax_scales_the_camera() {
    let picture = draw(|gfx| {
        let map = stripes(gfx);
        gfx.set_parallax(map, FIRST, (0.5, 0.0)).unwrap();
        gfx.set_camera(-6, 100);
        gfx.draw_layer(map, FIRST, (0, 0), (false, false)).unwrap();
    });
    assert_eq!(corner(&picture, 9, 1), "...rr..gg");
}

#[test]
fn an_edit_reaches_neither_a_snapshot_nor_what_is_already_drawn() {
    let mut gfx = Gfx::default();
    let map = stripes(&mut gfx);
    let (snapshot, flip) = (gfx.clone(), Flip { x: true, y: false, diagonal: true });
    let picture = frame(&mut gfx, |gfx| {
        gfx.draw_layer(map, FIRST, (0, 0), (false, false)).unwrap();
        gfx.set_tile(map, FIRST, (0, 0), 2, flip).unwrap();
    });
    assert_eq!(corner(&picture, 2, 1), "rr");
    assert_eq!(gfx.map(map).unwrap().tile(FIRST, 0, 0), Ok((2, flip)));
    assert_eq!(snapshot.map(map).unwrap().tile(FIRST, 0, 0), Ok((1, UNFLIPPED)));
}

#[test]
fn outside_the_map_reads_as_empty_and_cannot_be_written() {
    let mut gfx = Gfx::default();
    let map = stripes(&mut gfx);
    assert_eq!(gfx.map(map).unwrap().tile(FIRST, -1, 0), Ok((0, UNFLIPPED)));
    let mut cause = |layer, at, tile| gfx.set_tile(map, layer, at, tile, UNFLIPPED).unwrap_err().cause;
    assert_eq!(cause(FIRST, (3, 0), 1), "the cell 3, 0 is outside the map, which runs from 0, 0 to 2, 0");
    assert_eq!(cause(FIRST, (0, 0), 3), "the map has no tile 3: its tiles are 1 to 2");
    assert_eq!(cause(LayerRef::Number(0), (0, 0), 1), "the map has no layer 0: its layers are 1 to 1");
}

#[test]
fn made_maps_are_limited_and_freeing_makes_room() {
    let mut gfx = Gfx::default();
    let sheet = art(&mut gfx, "r", None);
    let first = gfx.new_map(sheet, 2048, 2048, 2).unwrap();
    assert!(gfx.new_map(sheet, 1, 1, 1).is_err());
    gfx.free_map(first).unwrap();
    assert!(gfx.new_map(sheet, 1, 1, 1).is_ok());
    assert_eq!(gfx.map(first).unwrap_err().cause, "the map has been freed");
}

#[test]
fn a_layer_is_its_tiles_drawn_one_by_one() {
    let mut rng = fastrand::Rng::with_seed(5);
    for side in [5, 8, 16].repeat(20) {
        let mut gfx = Gfx::default();
        let rows = Vec::from_iter((0..side).map(|_| {
            String::from_iter((0..3 * side).map(|_| rng.choice("rgb.".chars().collect::<Vec<_>>()).unwrap()))
        }));
        let sheet = art(&mut gfx, &rows.join(" "), Some((side, side)));
        let map = gfx.new_map(sheet, 6, 6, 1).unwrap();
        let cells = Vec::from_iter((0..36).map(|cell| ((cell % 6, cell / 6), rng.i64(0..=3))));
        cells.iter().for_each(|&(at, tile)| gfx.set_tile(map, FIRST, at, tile, UNFLIPPED).unwrap());
        let (x, y, opacity) = (rng.i64(-20..20), rng.i64(-20..20), [1.0, 0.5][rng.usize(..2)]);
        let prepare = |gfx: &mut Gfx| {
            gfx.clear(Some(WHITE));
            gfx.set_clip(Some([3, 3, 50, 40]));
            gfx.set_blend(Default::default(), opacity);
        };
        let whole = frame(&mut gfx, |gfx| {
            prepare(gfx);
            gfx.draw_layer(map, FIRST, (x, y), (false, false)).unwrap();
        });
        let piecemeal = frame(&mut gfx, |gfx| {
            prepare(gfx);
            for &((column, row), tile) in &cells {
                gfx.draw_tile(map, tile, x + column * side, y + row * side, UNFLIPPED).unwrap();
            }
        });
        assert_eq!(whole, piecemeal, "tiles of {side} at {x}, {y}");
    }
}
