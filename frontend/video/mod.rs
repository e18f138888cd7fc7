//! Puts the console's picture and the panels in a window, through wgpu.

mod gpu;
mod layout;
mod picture;
mod shader;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::epaint::textures::TexturesDelta;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use self::gpu::Gpu;
pub use self::gpu::{Unavailable, adapters};
pub use self::layout::{Placement, Scaling};
pub use self::picture::PicturePass;
pub use self::shader::{PLAIN, Shader, ShaderSource};
use crate::panels::theme;

/// The console's part of what a window shows.
pub struct Picture<'a> {
    /// RGB565, row by row.
    pub pixels: &'a [u16],
    /// Where it goes.
    pub placement: Placement,
    /// The cart's time in seconds, for shaders.
    pub time: f32,
}

/// Everything that lives on the graphics device.
pub struct Renderer {
    picture: PicturePass,
    panels: egui_wgpu::Renderer,
    gpu: Gpu,
}

impl Renderer {
    /// Opens a device that can draw in `window`.
    pub fn open(window: &Arc<Window>, display: &OwnedDisplayHandle) -> anyhow::Result<Self> {
        let gpu = Gpu::open(window, display)?;
        let mut picture = PicturePass::new(&gpu.device, gpu.config.format);
        picture.set_shader(&gpu.device, "plain.wgsl", PLAIN)?;
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let panels = egui_wgpu::Renderer::new(&gpu.device, gpu.config.format, options);
        Ok(Self { picture, panels, gpu })
    }

    /// Switches the display shader. After an error the old one stays.
    pub fn set_shader(&mut self, shader: &ShaderSource) -> anyhow::Result<()> {
        self.picture.set_shader(&self.gpu.device, &shader.name, &shader.text)
    }

    /// Whether the processor does the drawing, in which case a wait says nothing about the display.
    pub fn is_software(&self) -> bool {
        self.gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Draws the picture, then egui's meshes over it. Gives the time spent waiting for the display.
    pub fn draw(
        &mut self,
        window: &Window,
        picture: Option<Picture>,
        meshes: &[egui::ClippedPrimitive],
        textures: &mut TexturesDelta,
        pixels_per_point: f32,
    ) -> Result<Duration, Unavailable> {
        for (id, deltas) in textures.set.drain() {
            for delta in deltas {
                self.panels.update_texture(&self.gpu.device, &self.gpu.queue, id, &delta);
            }
        }
        let drawn = self.present(window, picture, meshes, pixels_per_point);
        for id in textures.free.drain() {
            self.panels.free_texture(&id);
        }
        drawn
    }

    fn present(
        &mut self,
        window: &Window,
        picture: Option<Picture>,
        meshes: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
    ) -> Result<Duration, Unavailable> {
        let asked = Instant::now();
        // Uploads are held in memory until something is submitted, also while the window is hidden.
        let image = self.gpu.acquire(window.inner_size().into()).inspect_err(|_| _ = self.gpu.queue.submit([]))?;
        let waited = asked.elapsed();

        let Gpu { device, queue, config, .. } = &self.gpu;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: [config.width, config.height], pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.panels.update_buffers(device, queue, &mut encoder, meshes, &screen);
        let target = image.texture.create_view(&Default::default());
        let [r, g, b, a] = if config.format.is_srgb() {
            egui::Rgba::from(theme::BACKDROP).to_array().map(f64::from)
        } else {
            theme::BACKDROP.to_normalized_gamma_f32().map(f64::from)
        };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                store: wgpu::StoreOp::Store,
            },
        };
        let mut pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            })
            .forget_lifetime();
        if let Some(Picture { pixels, placement, time }) = picture {
            self.picture.draw(queue, &mut pass, pixels, placement, time);
        }
        self.panels.render(&mut pass, meshes, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));

        // Some drivers wait for the display here, and not when they hand out the image.
        let submitted = Instant::now();
        // On Wayland this holds back the next redraw, which would otherwise block for as long as the window is hidden.
        window.pre_present_notify();
        let texture = image.texture.clone();
        queue.present(image);
        // wgpu 30 keeps an image that a lost device did not present, and then panics when the surface is dropped.
        texture.destroy();
        Ok(waited + submitted.elapsed())
    }
}
