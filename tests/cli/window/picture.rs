//! What the GPU draws, read back from the X server.

use std::fs;

use super::rig::{Rig, SETTINGS, bounds, gpu, wayland};
use crate::sandbox::{Image, Sandbox};

const BORDER: u32 = 0xFF00FF;
/// Every level of red, green and blue, and no two neighbours alike, inside a border.
const TEST_CARD: &str = "
function draw()
  gfx.clear(0xFF00FF)
  for y = 1, 178, 3 do
    for x = 1, 318 do
      gfx.pixel(x, y, (x % 32) << 19 | ((x + y) % 64) << 10 | (y * 7 + x // 32) % 32 << 3)
    end
  end
end";
const GREY: &str = "function draw() gfx.clear(0x808080) end";

fn assert_exact_picture(environment: &[(&str, &str)], scale: usize) {
    let mut rig = Rig::new(&[("main.lua", TEST_CARD)]);
    let _compositor = (environment == wayland::ENVIRONMENT).then(|| rig.start_wayland());
    rig.sandbox.run(&["run", "main.lua", "--headless", "--frames", "1", "--screenshot", "expected.png"]).success();
    let expected = Image::open(&rig.sandbox.path("expected.png"));
    assert_eq!((expected.at(0, 0), expected.at(31, 1)), (BORDER, 0xFF8239));

    rig.start(&["run", "main.lua"], environment);
    rig.wait_for_screen("exact picture", |screen| {
        let [left, top, width, height] = bounds(screen, BORDER)?;
        let matches = |(x, y)| screen.at(left + x, top + y) == expected.at(x / scale, y / scale);
        let mut points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        ([width, height] == [320 * scale, 180 * scale] && points.all(matches)).then_some(())
    });
}

#[test]
fn vulkan_shows_the_carts_pixels_exactly_and_the_overlay_hides_none() {
    assert_exact_picture(&[("WGPU_BACKEND", "vulkan")], 3);
}

#[test]
fn opengl_shows_the_carts_pixels_exactly() {
    assert_exact_picture(&[("WGPU_BACKEND", "gl")], 3);
}

#[test]
fn wayland_shows_the_carts_pixels_exactly() {
    assert_exact_picture(&wayland::ENVIRONMENT, 3);
}

#[test]
fn pixels_are_even_at_a_fractional_display_scale() {
    assert_exact_picture(&[("WINIT_X11_SCALE_FACTOR", "1.5")], 2);
}

#[test]
fn sharp_scaling_fills_the_window_and_blends_only_at_edges() {
    let cart = "function draw() gfx.clear(0xFF00FF) gfx.rect(101, 10, 1, 20, 0) end";
    let mut rig = Rig::new(&[("main.lua", cart), (SETTINGS, "scaling = 'sharp'")]);
    rig.start(&["run", "main.lua"], &[]);
    rig.xdotool(&format!("windowsize {} 800 760", rig.window("PROMETEU")));
    let (screen, [left, top, ..]) = rig.wait_for("picture at 2.5 times", || {
        let screen = rig.screen();
        bounds(&screen, BORDER).filter(|bounds| bounds[2..] == [800, 450]).map(|bounds| (screen, bounds))
    });
    // The black column covers the window's pixels from 252.5 to 255.
    let reds = [251, 252, 253, 254, 255].map(|x| screen.at(left + x, top + 50) >> 16);
    std::assert_matches!(reds, [255, 127 | 128, 0, 0, 255], "{reds:?}");
}

#[test]
fn the_crt_and_lcd_shaders_are_chosen_in_the_menu_and_repeat_with_the_pixels() {
    let rig = Rig::playing(GREY);
    let [left, top, ..] = rig.wait_for_screen("grey", |screen| bounds(screen, 0x848284).filter(|at| at[2] == 960));
    let cell = |screen: &Image, x: usize| (0..9).map(|i| screen.at(left + 3 * x + i % 3, top + 30 + i / 3)).collect();
    let mut seen: Vec<Vec<u32>> = vec![vec![0x848284; 9]];
    rig.xdotool("key Escape Down Down Down Down Return Down");
    for name in ["crt", "lcd"] {
        rig.xdotool("key Right");
        let pattern = rig.wait_for_screen(name, |screen| {
            let pattern: Vec<u32> = cell(screen, 159);
            let green = pattern.iter().map(|pixel| pixel >> 8 & 0xFF).sum::<u32>() / 9;
            let is_new_pattern = !seen.contains(&pattern) && pattern[4] != pattern[7];
            (is_new_pattern && (100..140).contains(&green) && pattern == cell(screen, 160)).then_some(pattern)
        });
        seen.push(pattern);
        assert!(rig.sandbox.read(SETTINGS).contains(&format!("shader = \"{name}\"")));
    }
}

#[test]
fn a_users_shader_is_reloaded_on_save_and_an_error_keeps_the_old_one() {
    let file = "home/.config/prometeu/shader.wgsl";
    let shader =
        |color| format!("\u{feff}// Mine.\r\nfn display(position: vec2f) -> vec3f {{\r\n  return {color};\r\n}}");
    let red = shader("vec3f(pixel(position).r, 0.0, 0.0)");
    let mut rig = Rig::new(&[("main.lua", GREY), (SETTINGS, "shader = 'custom'"), (file, &red)]);
    rig.start(&["run", "main.lua"], &[]);
    rig.wait_for_screen("red", |screen| bounds(screen, 0x840000));

    for (broken, message) in [(shader("oops"), "shader.wgsl:3: "), ("// Nothing.".into(), "must define `fn display")] {
        rig.sandbox.write(file, broken);
        rig.wait_for_notice(message);
        assert!(bounds(&rig.screen(), 0x840000).is_some());
    }
    rig.sandbox.write(file, shader("vec3f(0.0, 1.0, 0.0)"));
    rig.wait_for_screen("green", |screen| bounds(screen, 0x00FF00).filter(|at| at[2] == 960));
}

#[test]
fn the_game_goes_on_while_the_surface_or_the_device_is_lost_and_is_then_shown_again() {
    let cart = "local color = 0xFF0000
        function update() if input.pressed('a') then color = color >> 8 | color << 16 & 0xFFFFFF print(color) end end
        function draw() gfx.clear(color) end";
    let mut rig = Rig::new(&[("main.lua", cart)]);
    gpu::plug_in(&rig.sandbox);
    rig.start(&["run", "main.lua"], &gpu::ENVIRONMENT);
    rig.focus();
    for (function, error, color) in [
        ("vkAcquireNextImageKHR", gpu::SURFACE_LOST, 0x00FF00),
        ("vkAcquireNextImageKHR", gpu::DEVICE_LOST, 0x0000FF),
        ("vkQueueSubmit", gpu::DEVICE_LOST, 0xFF0000),
    ] {
        let losses = || rig.stderr().matches("device was lost").count();
        let before = losses();
        // The driver is then slow to come back.
        rig.sandbox.write("vkCreateDevice", gpu::DEVICE_LOST);
        rig.sandbox.write(function, error);
        rig.wait_for("notice of the loss", || (losses() > before).then_some(()));
        rig.xdotool("key z");
        rig.wait_for_print(&format!("{color}\n"));
        assert_eq!(bounds(&rig.screen(), color), None);
        [function, "vkCreateDevice"].iter().for_each(|name| fs::remove_file(rig.sandbox.path(name)).unwrap());
        rig.wait_for_screen("picture", |screen| bounds(screen, color).filter(|at| at[2] == 960));
    }
}

#[test]
fn a_shader_that_may_have_hung_the_device_is_not_given_to_the_next() {
    let file = "home/.config/prometeu/shader.wgsl";
    let shader = |color| format!("fn display(position: vec2f) -> vec3f {{ return vec3f({color}); }}");
    let mut rig = Rig::new(&[("main.lua", GREY), (SETTINGS, "shader = 'custom'"), (file, &shader("1, 0, 0"))]);
    gpu::plug_in(&rig.sandbox);
    rig.sandbox.write("vkAcquireNextImageKHR", gpu::DEVICE_LOST);
    rig.start(&["run", "main.lua"], &gpu::ENVIRONMENT);
    rig.wait_for_notice("Your shader is off");
    fs::remove_file(rig.sandbox.path("vkAcquireNextImageKHR")).unwrap();
    rig.wait_for_screen("grey", |screen| bounds(screen, 0x848284).filter(|at| at[2] == 960));
    rig.sandbox.write(file, shader("0, 1, 0"));
    rig.wait_for_screen("green", |screen| bounds(screen, 0x00FF00).filter(|at| at[2] == 960));
}

#[test]
fn without_a_display_the_error_names_headless() {
    let error = Sandbox::with(&[("main.lua", "")]).run(&["run", "main.lua"]).failure();
    assert!(error.contains("no display") && error.contains("--headless") && !error.contains(".rs"), "{error}");
}
