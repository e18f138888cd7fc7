//! The worst cases of `gfx`.

mod assets;

use crate::{Case, case};
use assets::*;

/// Lua that scatters positions and frames, so that the host can predict neither branches nor addresses.
const SCATTER: &str = "local r = i * 2654435761 >> 7 ";
const SMALL: &str = r#"local s = gfx.sheet("small.png", 8, 8)"#;
const WHOLE: &str = r#"local s = gfx.sheet("small.png")"#;
const LEVEL: &str = r#"local m = gfx.tilemap("level.tmx")"#;
const EVERY_EFFECT: &str = r#"local swaps = {} for k = 1, 32 do swaps[k << 3] = k << 10 end
    gfx.swap(swaps) gfx.tint(0x808080) gfx.flash(0xFF0000, 0.5) gfx.pattern(0x5A5A) gfx.blend("screen", 0.5)"#;

pub fn cases() -> Vec<Case> {
    let drawing = [shapes, sprites, text, maps];
    // Each drawing call runs on each kind of target, with and without effects.
    let settings = [
        ("", "", ""),
        (", translucent", "", r#"gfx.blend("normal", 0.5)"#),
        (", screen blend", "", r#"gfx.blend("screen", 0.5)"#),
        (", every effect", "", EVERY_EFFECT),
        (", to an image", "local image = gfx.image(512, 256)", "gfx.target(image)"),
        (", blended to an image", "local image = gfx.image(512, 256)", r#"gfx.target(image) gfx.blend("multiply")"#),
        (", to the largest image", "local image = gfx.image(2048, 2048)", "gfx.target(image)"),
    ];
    let variants = settings.into_iter().flat_map(|(name, setup, before)| {
        let vary = move |case: Case| {
            Case { what: case.what.clone() + name, before: format!("{before} {}", case.before), ..case }.setup(setup)
        };
        drawing.into_iter().flat_map(|cases| cases()).map(vary)
    });
    variants.chain(state()).chain(loading()).chain(queries()).chain(mistakes()).collect()
}

fn scattered(calls: &'static str, what: &str, body: &str) -> Case {
    case(calls, what, format!("{SCATTER}{body}"))
}

fn shapes() -> Vec<Case> {
    let zigzag = |x: &str, y: &str| format!("local p = {{}} for k = 1, 1024 do p[2 * k - 1], p[2 * k] = {x}, {y} end");
    vec![
        case("gfx.clear", "whole", "gfx.clear(0x102030)"),
        case("gfx.fade", "whole", "gfx.fade(0x102030, 0.5)"),
        scattered("gfx.pixel", "scattered", "gfx.pixel(r & 255, r >> 8 & 127, 255)"),
        case("gfx.rect", "whole", "gfx.rect(0, 0, 4000, 4000, 255)"),
        case("gfx.rect", "thin", "gfx.rect(i & 255, 0, 1, 4000, 255)"),
        case("gfx.rect", "33 wide", "gfx.rect(i & 255, 0, 33, 4000, 255)"),
        case("gfx.rect_outline", "tall", "gfx.rect_outline(i & 255, 0, 9, 180, 255)"),
        case("gfx.rect_outline", "tiny", "gfx.rect_outline(i & 255, 0, 3, 3, 255)"),
        case("gfx.line", "steep", "gfx.line(i & 255, 0, 9, 4000, 255)"),
        case("gfx.line", "shallow", "gfx.line(0, i & 127, 4000, 9, 255)"),
        case("gfx.line", "from far away", "gfx.line(-1e15, -1e15, 1e15, 1e15, 255)").before("gfx.clip(0, 0, 2, 2)"),
        case("gfx.line", "thick", "gfx.line(i & 255, 0, 9, 4000, 255, 2)"),
        case("gfx.line", "thick and short", "gfx.line(1, 1, 2, 2, 255, 2)"),
        scattered("gfx.disc", "small", "gfx.disc(99, 90, r & 15, 255)"),
        case("gfx.disc", "large", "gfx.disc(160, 90, 90, 255)"),
        case("gfx.ellipse", "thin", "gfx.ellipse(160, 90, 3, 4000, 255)"),
        case("gfx.circle", "large", "gfx.circle(160, 90, 90, 255)"),
        case("gfx.circle", "thick", "gfx.circle(160, 90, 90, 255, 9)"),
        case("gfx.ellipse_outline", "flat", "gfx.ellipse_outline(160, 90, 160, 2, 255)"),
        case("gfx.ellipse_outline", "thin", "gfx.ellipse_outline(160, 90, 5, 4000, 255, 2)"),
        case("gfx.triangle", "thin", "gfx.triangle(0, 0, 20, 9, 9, 4000, 255)"),
        case("gfx.triangle", "tiny", "gfx.triangle(0, 0, 2, 1, 1, 2, 255)"),
        case("gfx.triangle_outline", "tiny", "gfx.triangle_outline(0, 0, 2, 1, 1, 2, 255)"),
        case("gfx.polygon", "tangled", "gfx.polygon(p, 255)").setup(zigzag("math.random(320)", "k % 2 * 180")),
        case("gfx.polygon", "scribbled", "gfx.polygon(p, 255)").setup(zigzag("math.random(320)", "math.random(180)")),
        case("gfx.polygon", "many short sides", "gfx.polygon(p, 255)").setup(zigzag("k % 9", "k / 3")),
        case("gfx.polygon_outline", "short sides", "gfx.polygon_outline(p, 255)").setup(zigzag("k % 9", "k % 5")),
    ]
}

fn sprites() -> Vec<Case> {
    let small = [
        scattered("gfx.sprite", "8×8", "gfx.sprite(s, 1 + r % 999, r & 255, r >> 8 & 127, r & 1 == 0)").setup(SMALL),
        case("gfx.sprite", "whole", "gfx.sprite(s, 1, 0, 0, true, true)").setup(WHOLE),
        case("gfx.region", "thin", "gfx.region(s, 1, i & 255, 0, 1, 256, 9, 0)").setup(WHOLE),
        case("gfx.sprite_ex", "turned", "gfx.sprite_ex(s, 1, 160, 90, i, 1.5)").setup(WHOLE),
        case("gfx.sprite_ex", "tiny", "gfx.sprite_ex(s, 1, 160, 90, i * 1e5, 0.1)").setup(SMALL),
    ];
    let (tiles, whole) = (r#"local s = gfx.sheet("large.png", 16, 16)"#, r#"local s = gfx.sheet("large.png")"#);
    let large = [
        scattered("gfx.sprite", "from the largest sheet", "gfx.sprite(s, 1 + r % 65000, 9, 9)").setup(tiles),
        scattered("gfx.region", "thin, of the largest frame", "gfx.region(s, 1, r & 4095, r % 3899, 1, 180, 9, 0)")
            .setup(whole),
        scattered("gfx.region", "wide, of the largest frame", "gfx.region(s, 1, r % 3777, r % 3899, 320, 180, 0, 0)")
            .setup(whole),
        case("gfx.sprite_ex", "the largest frame, shrunk", "gfx.sprite_ex(s, 1, 160, 90, i, 0.07)").setup(whole),
        scattered(
            "gfx.sprite_ex",
            "the largest frame, turned",
            "gfx.sprite_ex(s, 1, 0, 0, 1.57, 0.51, 0.51, r % 3777, r % 3899)",
        )
        .setup(whole),
    ];
    let small = small.into_iter().map(|case| case.assets(&[SMALL_PNG]));
    small.chain(large.into_iter().map(|case| case.assets(&[LARGE_PNG]))).collect()
}

fn text() -> Vec<Case> {
    let of = |what: &str, text: &str, rest: &str| {
        case("gfx.text", what, format!("gfx.text(t, 0, 0, 0xFFFFFF{rest})")).setup(format!("local t = {text}"))
    };
    let own_font =
        |case: Case| case.assets(&[SMALL_PNG]).setup(SMALL).setup(r#"gfx.font(gfx.bitmap_font(s, "aé♥", 0))"#);
    vec![
        of("a line", r#"("Éi.g"):rep(16)"#, ""),
        of("a letter a line", r#"("Ç\n"):rep(16)"#, ""),
        of("wrapped", r#"("a few words "):rep(5000)"#, r#", 1, "center", 60"#),
        of("wrapped at each letter", r#"("m"):rep(60000)"#, r#", 1, "left", 1"#),
        of("symbols", r#"("♥→漢★"):rep(5000)"#, ""),
        of("combining accents", r#"("e\u{301}\u{323}"):rep(9000)"#, ""),
        of("not UTF-8", r#"("\xFF"):rep(20000)"#, ""),
        of("doubled", r#"("i."):rep(80)"#, ", 2"),
        of("huge", r#""WW""#, ", 64"),
        of("a float", "math.pi * 1e-300", ""),
        own_font(of("a bitmap font", r#"("aé♥x"):rep(20)"#, "")),
        own_font(of("a bitmap font, unseen", r#"("a"):rep(60000)"#, ", 2")),
    ]
}

fn maps() -> Vec<Case> {
    let filled = |sheet: &str, tiles: u32, flips: &str| {
        format!(
            "local m = gfx.new_map({sheet}, 256, 256)
             for k = 0, 65535 do gfx.set_tile(m, 1, k & 255, k >> 8, math.random(0, {tiles}), {flips}) end"
        )
    };
    let scrolled = |what: &str| scattered("gfx.map", what, "gfx.map(m, 1, r % 999, r % 997, true, true)");
    let random_flip = "math.random(2) == 1";
    vec![
        scrolled("8×8").assets(&[SMALL_PNG]).setup(filled(r#"gfx.sheet("small.png", 8, 8)"#, 999, "false")),
        scrolled("8×8 flipped").assets(&[SMALL_PNG]).setup(filled(r#"gfx.sheet("small.png", 8, 8)"#, 999, random_flip)),
        scrolled("2×2 turned")
            .assets(&[SMALL_PNG])
            .setup(filled(r#"gfx.sheet("small.png", 2, 2)"#, 999, "true, true, true"))
            .before("gfx.clip(0, 0, 320, 180)"),
        scrolled("1×1")
            .assets(&[SMALL_PNG])
            .setup(filled(r#"gfx.art("x", {x = 255})"#, 1, "false"))
            .before("gfx.clip(0, 0, 320, 180)"),
        scrolled("half empty").assets(&[SMALL_PNG]).setup(filled(r#"gfx.sheet("small.png", 8, 8)"#, 1, "false")),
        scrolled("the largest sheet").assets(&[LARGE_PNG]).setup(filled(
            r#"gfx.sheet("large.png", 16, 16)"#,
            65000,
            "false",
        )),
        scrolled("the largest plain-priced sheet").assets(&[MEDIUM_PNG]).setup(filled(
            r#"gfx.sheet("medium.png", 16, 16)"#,
            6400,
            "false",
        )),
        scrolled("animated").assets(&[SMALL_PNG, LEVEL_TMX]).setup(LEVEL),
        case("gfx.map", "objects", "gfx.map(m, 2, 0, 0)").assets(&[SMALL_PNG, LEVEL_TMX]).setup(LEVEL),
        case("gfx.draw_tile", "animated", "gfx.draw_tile(m, 1, 9, 9)").assets(&[SMALL_PNG, LEVEL_TMX]).setup(LEVEL),
    ]
}

fn state() -> Vec<Case> {
    let between_pixels =
        |call, arguments: &str| scattered(call, "between pixels", &format!("{call}({arguments}) gfx.pixel(9, 9, 255)"));
    let image = |width: u32, height: u32| format!("local image = gfx.image({width}, {height})");
    let redraw = "gfx.target(image) gfx.pixel(0, 0, 255) gfx.target() gfx.region(image, 1, 0, 0, 1, 1, 0, 0)";
    vec![
        between_pixels("gfx.camera", "-1.5, i & 1"),
        between_pixels("gfx.clip", "0, 0, 99, 99"),
        between_pixels("gfx.layer", "r & 65535"),
        between_pixels("gfx.blend", r#""erase", 0.5"#),
        between_pixels("gfx.tint", "255"),
        between_pixels("gfx.flash", "255, 0.5"),
        between_pixels("gfx.pattern", "255"),
        between_pixels("gfx.reset", ""),
        between_pixels("gfx.font", r#""small""#),
        between_pixels("gfx.swap", "t").setup("local t = {[0] = 255}"),
        between_pixels("gfx.swap", "t").setup("local t = {} for k = 1, 32 do t[k << 8] = k end"),
        case("gfx.target", "a tiny image, shown and redrawn", redraw).setup(image(1, 1)),
        case("gfx.target", "a screenful, shown and redrawn", redraw).setup(image(320, 180)),
        case("gfx.target", "the largest image, shown and redrawn", redraw).setup(image(2048, 2048)),
        case("gfx.target", "an image onto itself", "gfx.sprite(image, 1, 1, 1)")
            .setup(image(2, 2))
            .before("gfx.target(image)"),
        case("gfx.read", "between pixels", "gfx.pixel(0, 0, 255) gfx.read(image, 0, 0)")
            .setup(image(9, 9))
            .before("gfx.target(image)"),
        case("gfx.image gfx.free", "tiny", "local k = gfx.image(1, 1) gfx.sprite(k, 1, 0, 0) gfx.free(k)"),
        case(
            "gfx.image gfx.free",
            "a screenful",
            "local k = gfx.image(320, 180) gfx.target(k) gfx.clear() gfx.target() gfx.sprite(k, 1, 0, 0) gfx.free(k)",
        ),
    ]
}

fn loading() -> Vec<Case> {
    let dot = r#"local s = gfx.art("x", {x = 255})"#;
    vec![
        case("gfx.sheet", "noise, first time", r#"gfx.sheet("noise.png", 1024, 1025 - i)"#).assets(&[NOISE_PNG]),
        case("gfx.sheet", "blank, first time", r#"gfx.sheet("large.png")"#).assets(&[LARGE_PNG]),
        case("gfx.sheet", "tiny frames, first time", r#"gfx.sheet("small.png", 2, 1 + i)"#).assets(&[SMALL_PNG]),
        case("gfx.sheet", "again", r#"gfx.sheet("./SMALL.png")"#).assets(&[SMALL_PNG]).setup(WHOLE),
        case("gfx.sheet_layer", "first time", r#"gfx.sheet_layer("hero.ase", "body")"#).assets(&[HERO_ASE]),
        case("gfx.tilemap", "first time", r#"gfx.tilemap("level.tmx")"#).assets(&[SMALL_PNG, LEVEL_TMX]),
        case("gfx.art", "first time", "gfx.art(t, {x = i})").setup(r#"local t = (("x"):rep(64) .. "\n"):rep(64)"#),
        case("gfx.art", "again", "gfx.art('x', t)")
            .setup("local t = {x = 1} for k = 1, 999 do t[utf8.char(255 + k)] = k end"),
        case("gfx.bitmap_font", "first time", "gfx.bitmap_font(s, t, i)")
            .assets(&[SMALL_PNG])
            .setup(SMALL)
            .setup("local t = '' for k = 1, 999 do t = t .. utf8.char(255 + k) end"),
        case("gfx.new_map gfx.free", "tiny", "gfx.free(gfx.new_map(s, 1, 1))").setup(dot),
        case("gfx.new_map gfx.free", "many layers", "gfx.free(gfx.new_map(s, 1, 1, 1024))").setup(dot),
        scattered("gfx.set_tile", "all over the largest map", "gfx.set_tile(m, 1, r & 4095, r >> 12 & 2047, 1)")
            .setup(dot)
            .setup("local m = gfx.new_map(s, 4096, 2048)"),
    ]
}

fn queries() -> Vec<Case> {
    let of_map = [
        ("gfx.parallax", r#"m, "ground", 0.5"#),
        ("gfx.map_size", "m"),
        ("gfx.tile", r#"m, "ground", r & 255, r >> 8 & 255"#),
        ("gfx.tile_property", r#"m, 1, "note""#),
        ("gfx.map_property", r#"m, "note""#),
        ("gfx.layers", "m"),
        ("gfx.objects", "m, 2"),
    ];
    let of_sheet = [
        ("gfx.size", "s"),
        ("gfx.frames", "s"),
        ("gfx.read", "s, r & 255, r >> 8 & 255, 1 + r % 16"),
        ("gfx.tag", r#"s, "run""#),
        ("gfx.animate", r#"s, "run", r"#),
        ("gfx.slice", r#"s, "fist""#),
        ("gfx.rgb", "1.5, 2.5, 3.5"),
        ("gfx.mix", "1, 2, 0.5"),
        ("gfx.measure", r#""a few words to wrap", 1, 20"#),
    ];
    let query = |(call, arguments)| scattered(call, "over and over", &format!("{call}({arguments}) ").repeat(4));
    let of_map = of_map.map(|call| query(call).assets(&[SMALL_PNG, LEVEL_TMX]).setup(LEVEL));
    let of_sheet = of_sheet.map(|call| query(call).assets(&[HERO_ASE]).setup(r#"local s = gfx.sheet("hero.ase")"#));
    of_map.into_iter().chain(of_sheet).collect()
}

fn mistakes() -> Vec<Case> {
    vec![
        case("gfx.clear", "a colour's name", r#"pcall(gfx.clear, "purpel")"#),
        case("gfx.animate", "an unknown tag", r#"pcall(gfx.animate, s, ("n"):rep(255), 0)"#)
            .assets(&[HERO_ASE])
            .setup(r#"local s = gfx.sheet("hero.ase")"#),
        case("gfx.blend", "an unknown mode", r#"pcall(gfx.blend, "lighten")"#),
        case("gfx.sheet", "a missing file", r#"pcall(gfx.sheet, "smal.png")"#).assets(&[SMALL_PNG]),
        case("gfx.map", "an unknown layer", r#"pcall(gfx.map, m, "groudn", 0, 0)"#)
            .assets(&[SMALL_PNG, LEVEL_TMX])
            .setup(LEVEL),
        case("gfx.sprite", "an unknown frame", "pcall(gfx.sprite, s, 0, 0, 0)").assets(&[SMALL_PNG]).setup(SMALL),
    ]
}
