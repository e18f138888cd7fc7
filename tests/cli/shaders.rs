//! The display shaders, read back from every graphics adapter that the host has. No window is needed.

use std::path::Path;

use egui::Pos2;
use prometeu::video::{PicturePass, Placement, Shader};
use prometeu_machine::{HEIGHT, WIDTH};
use wgpu::TextureFormat;

/// A window takes the second when it is offered nothing else.
const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb];
const PIXELS: usize = WIDTH * HEIGHT;

struct Card {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Card {
    fn all() -> Vec<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let open = |adapter: wgpu::Adapter| {
            let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
            let request = adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
            let (device, queue) = pollster::block_on(request).unwrap();
            let wgpu::AdapterInfo { name, backend, .. } = adapter.get_info();
            println!("{name}, {backend}");
            Self { name: format!("{name}, {backend}"), device, queue }
        };
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        assert!(!adapters.is_empty(), "there is no graphics driver; scripts/test installs one");
        adapters.into_iter().map(open).collect()
    }

    /// The window's pixels, row by row. `scale` must make a row a multiple of 64 of them.
    fn show(&self, shader: Shader, format: TextureFormat, pixels: &[u16], scale: f32) -> Vec<[u8; 3]> {
        let (Self { device, queue, .. }, place) = (self, Placement { origin: Pos2::ZERO, scale });
        let (mut picture, source) = (PicturePass::new(device, format), shader.source(Path::new("")).unwrap());
        picture.set_shader(device, &source.name, &source.text).unwrap();
        let (width, height) = (place.rect().width() as u32, place.rect().height() as u32);
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * width * height).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });

        let (mut encoder, view) =
            (device.create_command_encoder(&Default::default()), target.create_view(&Default::default()));
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        picture.draw(queue, &mut encoder.begin_render_pass(&pass), pixels, place, 0.0);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }
}

/// RGB565 with each channel's top bits repeated below it.
fn widened(word: u16) -> [u8; 3] {
    let [red, green, blue] = [word >> 11, word >> 5 & 63, word & 31].map(|field| field as u8);
    [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
}

#[test]
fn every_adapter_shows_all_colours_exactly_and_the_shaders_patterns() {
    for card in Card::all() {
        for format in FORMATS {
            let on = format!("on {} in {format:?}", card.name);
            all_colours_are_exact(&card, format, &on);
            sharp_scaling_blends_only_the_pixels_on_an_edge(&card, format, &on);
            the_patterns_keep_grey_about_as_bright(&card, format, &on);
        }
    }
}

fn all_colours_are_exact(card: &Card, format: TextureFormat, on: &str) {
    for (first, scale) in [(0, 1), (PIXELS, 3)] {
        let pixels: Vec<_> = (first..first + PIXELS).map(|color| color as u16).collect();
        for (index, shown) in card.show(Shader::Plain, format, &pixels, scale as f32).into_iter().enumerate() {
            let (x, y) = (index % (WIDTH * scale) / scale, index / (WIDTH * scale) / scale);
            assert_eq!(shown, widened(pixels[y * WIDTH + x]), "at {x}, {y} {on}");
        }
    }
}

fn sharp_scaling_blends_only_the_pixels_on_an_edge(card: &Card, format: TextureFormat, on: &str) {
    // The white column covers the window's pixels from 242.4 to 244.8.
    let pixels: Vec<_> = (0..PIXELS).map(|index| if index % WIDTH == 101 { 0xFFFF } else { 0 }).collect();
    let shown = card.show(Shader::Plain, format, &pixels, 2.4);
    let reds: Vec<_> = shown[241..246].iter().map(|pixel| pixel[0]).collect();
    assert_eq!(reds, [0, 153, 255, 204, 0], "{on}");
}

fn the_patterns_keep_grey_about_as_bright(card: &Card, format: TextureFormat, on: &str) {
    let cell = |shader| {
        let shown = card.show(shader, format, &vec![0x8410; PIXELS], 3.0);
        let middle = 3 * (HEIGHT / 2 * 3 * WIDTH + WIDTH / 2);
        [0, 1, 2].map(|row| [0, 1, 2].map(|column| shown[middle + row * 3 * WIDTH + column]))
    };
    let (crt, lcd) = (cell(Shader::Crt), cell(Shader::Lcd));
    for pattern in [crt, lcd] {
        let green = pattern.as_flattened().iter().map(|pixel| u32::from(pixel[1])).sum::<u32>() / 9;
        assert!((100..140).contains(&green), "{pattern:?} {on}");
        // The three columns lean to red, green and blue.
        let strongest = pattern[1].map(|pixel| (0..3).max_by_key(|&channel| pixel[channel]).unwrap());
        assert_eq!(strongest, [0, 1, 2], "{pattern:?} {on}");
    }
    assert!(crt[0] == crt[2] && crt[0][1][1] + 20 < crt[1][1][1], "no scan line in {crt:?} {on}");
    assert!(lcd[0] == lcd[1] && lcd[2][1][1] + 20 < lcd[1][1][1], "no grid in {lcd:?} {on}");
}
