use prometeu_gfx::{Gfx, LayerRef};

use crate::support::*;

fn cycles(gfx: &mut Gfx, call: impl FnOnce(&mut Gfx)) -> u64 {
    gfx.begin_frame();
    gfx.settle();
    call(gfx);
    gfx.settle()
}

#[test]
fn plain_fills_and_copies_cost_what_the_machine_promises() {
    let gfx = &mut Gfx::default();
    let sheet = art(gfx, &vec!["r".repeat(16); 16].join(" "), None);
    let map = gfx.new_map(sheet, 4, 4, 1).unwrap();
    gfx.set_tile(map, LayerRef::Number(1), (1, 1), 1, UNFLIPPED).unwrap();
    assert_eq!(cycles(gfx, |gfx| gfx.clear(None)), 320 * 180 / 256);
    assert_eq!(cycles(gfx, |gfx| gfx.rect(-500, 0, 564, 64, RED)), 64 * 64 / 256);
    assert_eq!(cycles(gfx, |gfx| gfx.rect(400, 0, 64, 64, RED)), 0);
    assert_eq!(cycles(gfx, |gfx| gfx.sprite(sheet, 1, 3, 3, UNFLIPPED).unwrap()), 16 * 16 / 64);
    assert_eq!(cycles(gfx, |gfx| gfx.sprite(sheet, 1, 3, -8, UNFLIPPED).unwrap()), 16 * 8 / 64);
    let layer = |gfx: &mut Gfx| gfx.draw_layer(map, LayerRef::Number(1), (0, 0), (false, false)).unwrap();
    assert_eq!(cycles(gfx, layer), 16 * 16 / 64 + 16 / 2 + 1);
}

#[test]
fn an_image_too_large_for_the_hosts_caches_is_dearer_to_draw_to() {
    for (height, times) in [(1024, 2), (1025, 6)] {
        let gfx = &mut Gfx::default();
        let image = gfx.new_image(1024, height).unwrap();
        gfx.set_target(Some(image)).unwrap();
        gfx.rect(0, 0, 256, 64, RED);
        gfx.settle();
        gfx.rect(0, 0, 256, 64, RED);
        assert_eq!(gfx.settle(), times * 64 + 64);
    }
}

#[test]
fn snapshots_and_rendering_change_no_price() {
    let prices = |disturb: bool| {
        let (mut gfx, mut kept, mut prices) = (Gfx::default(), Vec::new(), Vec::new());
        let image = gfx.new_image(64, 64).unwrap();
        for step in 0..40 {
            match step % 8 {
                0 => gfx.begin_frame(),
                1 | 4 => gfx.set_target(Some(image)).unwrap(),
                2 | 5 => gfx.rect(0, 0, step, step, RED),
                3 | 6 => gfx.set_target(None).and(gfx.sprite(image, 1, 0, 0, UNFLIPPED)).unwrap(),
                _ => gfx.end_frame(),
            }
            prices.push(gfx.settle());
            if disturb {
                kept.push((shown(&gfx), gfx.clone()));
            }
        }
        prices
    };
    assert_eq!(prices(true), prices(false));
}

#[test]
fn a_failed_load_pays_for_its_work_and_a_repeated_one_does_not_pay_again() {
    let whole = png_of(200, &[[1, 2, 3, 255]; 200 * 200]);
    let cart = cart(&[("a.png", &whole), ("cut.png", &whole[..whole.len() - 20])]);
    let gfx = &mut Gfx::default();
    assert!(cycles(gfx, |gfx| assert!(gfx.load_sheet(&cart, "cut.png", None, None).is_err())) > 200 * 200);
    assert!(cycles(gfx, |gfx| assert!(gfx.load_sheet(&cart, "a.png", None, None).is_ok())) > 200 * 200);
    assert_eq!(cycles(gfx, |gfx| assert!(gfx.load_sheet(&cart, "a.png", None, None).is_ok())), 10);
}

#[test]
fn a_snapshot_counts_the_commands_of_the_frame_on_show() {
    let mut gfx = Gfx::default();
    frame(&mut gfx, |gfx| (0..100_000).for_each(|_| gfx.rect(1, 1, 1, 1, RED)));
    assert!((1_000_000..10_000_000).contains(&gfx.host_bytes()), "{}", gfx.host_bytes());
}
