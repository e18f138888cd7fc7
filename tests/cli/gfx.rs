//! The `gfx` module, through carts.

use std::fs;

use crate::sandbox::{Image, Outcome, Sandbox, repo_path};

/// Runs a cart for one frame, beside the gallery's map.
fn run(main: &str) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::with(&[("cart/main.lua", main)]);
    for file in ["level.tmx", "tiles.png"] {
        sandbox.write(&format!("cart/{file}"), fs::read(repo_path("tests/cli/gfx/gallery").join(file)).unwrap());
    }
    let outcome = sandbox.run(&["run", "cart", "--headless", "--frames", "1", "--screenshot", "shot.png"]);
    (sandbox, outcome)
}

/// `UPDATE_GOLDENS=1` writes the pictures anew.
#[test]
fn the_gallery_matches_its_golden_pictures() {
    let (sandbox, gallery) = (Sandbox::default(), repo_path("tests/cli/gfx/gallery"));
    for (frame, page) in [("1", "shapes"), ("2", "effects"), ("3", "text"), ("4", "maps")] {
        let arguments = ["run", gallery.to_str().unwrap(), "--headless", "--frames", frame, "--screenshot", "shot.png"];
        sandbox.run(&arguments).success();
        let golden = repo_path(&format!("tests/cli/gfx/golden/{page}.png"));
        if std::env::var_os("UPDATE_GOLDENS").is_some() {
            fs::copy(sandbox.path("shot.png"), &golden).unwrap();
        }
        assert!(Image::open(&sandbox.path("shot.png")) == Image::open(&golden), "the {page} page has changed");
    }
}

#[test]
fn coordinates_are_floored_and_huge_ones_are_clipped() {
    let (sandbox, outcome) = run("function draw()
        gfx.rect(-1e9, -1e9, 2e9, 2e9, 0x0000FF)
        gfx.rect(math.maxinteger, 10, math.maxinteger, -5, 0xFF0000)
        gfx.line(math.mininteger, -1e15, math.maxinteger, 1e15, 0x0000FF)
        gfx.pixel(1e300, -math.huge, 0xFFFFFF)
        gfx.text('far away', 2147483647, 2147483647)
        gfx.rect(-0.5, 1.9, 2, 1, 0x00FF00)
    end");
    outcome.success();
    let shot = Image::open(&sandbox.path("shot.png"));
    assert_eq!(shot.at(0, 1), 0x00FF00);
    assert_eq!(shot.pixels.iter().filter(|&&pixel| pixel == 0x0000FF).count(), 320 * 180 - 1);
}

#[test]
fn queries_return_what_the_manual_says() {
    let (_, outcome) = run("local map, sheet = gfx.tilemap('level.tmx'), gfx.sheet('tiles.png', 8, 8)
        print(gfx.size())
        print(gfx.frames(sheet), gfx.animate(sheet, nil, 13), sheet == gfx.sheet('TILES.png', 8, 8), gfx.size(sheet))
        print(gfx.map_size(map))
        print(gfx.tile(map, 'floor', 1, 0))
        print(gfx.tile_property(map, 2, 'solid'), gfx.tile_property(map, 0, 'solid'), gfx.map_property(map, 'music'))
        local door = gfx.objects(map, 2)[1]
        print(gfx.layers(map)[2].kind, door.name, door.shape, door.x, door.h, door.tile)
        local image = gfx.image(2, 1)
        gfx.target(image)
        gfx.pixel(0, 0, gfx.colors.pink)
        print(gfx.read(image, 0, 0) == gfx.colors.pink, gfx.read(image, 1, 0), gfx.measure(100))");
    let expected = "320 180\n16 3 true 8 8\n4 3 8 8\n2 true false false\ntrue nil cave\n\
                    objects door rect 100 32 nil\ntrue nil 17 11\n";
    assert_eq!(outcome.success().replace('\t', " "), expected);
}

#[test]
fn a_call_costs_eight_cycles_and_its_visible_pixels() {
    let (_, outcome) = run("local sheet = gfx.sheet('tiles.png', 64, 8)
        local function cost(call, ...)
          local before = sys.cycles()
          call(...)
          return sys.cycles() - before
        end
        function draw()
          print(cost(gfx.rect, 0, 0, 64, 64, 0) - cost(gfx.rect, 999, 0, 64, 64, 0))
          print(cost(gfx.sprite, sheet, 1, 0, 0) - cost(gfx.sprite, sheet, 1, 999, 0))
          print(cost(gfx.pixel, 0, 0, 0) - cost(gfx.rgb, 0, 0, 0) + 4)
        end");
    assert_eq!(outcome.success(), "16\n8\n8\n");
}

#[test]
fn mistakes_name_their_line_and_cause() {
    let mistakes = [
        ("gfx.rect(10, 10, 20, 20, 'red')", "gfx.colors.red"),
        ("gfx.clear(0xFF00FF00)", "from 0 to 0xFFFFFF"),
        ("gfx.pixel(0 / 0, 0, 0)", "NaN"),
        ("gfx.sprite('tiles.png', 1, 0, 0)", "Sheet expected"),
        ("gfx.sprite(gfx.sheet('tiles.png'), 0, 0, 0)", "its frames are 1 to 1"),
        ("gfx.sheet('tile.png')", "did you mean \"tiles.png\"?"),
        ("gfx.sheet('tiles.png', 8)", "a width and a height"),
        ("gfx.map(gfx.tilemap('level.tmx'), 'flor', 0, 0)", "did you mean \"floor\"?"),
        ("gfx.polygon({0, 0, 5}, 0)", "got 3 values"),
        ("gfx.blend('lighter')", "\"screen\""),
        ("gfx.target(gfx.sheet('tiles.png'))", "gfx.image"),
        ("while true do gfx.image(320, 180) end", "gfx.free"),
    ];
    for (call, cause) in mistakes {
        let message = run(&format!("function draw()\n{call}\nend")).1.failure();
        assert!(message.contains("main.lua:2") && message.contains(cause), "{call}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_frame_that_never_ends_takes_bounded_memory() {
    let loops = [
        "gfx.pixel(1, 1, 255)",
        "gfx.target(image) gfx.pixel(1, 1, 255) gfx.target() gfx.sprite(image, 1, 0, 0)",
        "gfx.target(image) local k = gfx.image(999, 999) gfx.target(k) gfx.clear(1)
         gfx.target() gfx.sprite(k, 1, 0, 0) gfx.target(image) gfx.free(k)",
    ];
    for body in loops {
        let main = format!("local image = gfx.image(320, 180) function draw() while true do {body} end end");
        let sandbox = Sandbox::with(&[("main.lua", &main)]);
        let timed = ["-f", "%M", crate::sandbox::PROMETEU, "run", "main.lua", "--headless", "--max-ticks", "100"];
        let report = Outcome::of(sandbox.command("/usr/bin/time").args(timed)).failure();
        let kilobytes: u64 = report.lines().last().unwrap().parse().unwrap();
        assert!(report.contains("did not finish") && kilobytes < 120_000, "{body}: {report}");
    }
}
