//! The graphics device and the window's surface.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub config: wgpu::SurfaceConfiguration,
    surface: wgpu::Surface<'static>,
    configured: bool,
    lost: Arc<AtomicBool>,
}

/// Why there is nothing to draw on.
pub enum Unavailable {
    /// The window is hidden or minimised.
    Hidden,
    /// Another try will do.
    Retry,
    /// The surface or the device must be made again.
    Lost,
}

fn instance(backends: wgpu::Backends, display: Option<OwnedDisplayHandle>) -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags: wgpu::InstanceFlags::empty().with_env(),
        display: display.map(|display| Box::new(display) as _),
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    })
}

/// A line about each graphics adapter.
pub fn adapters(display: Option<OwnedDisplayHandle>) -> Vec<String> {
    let backends = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all());
    let describe = |adapter: wgpu::Adapter| {
        let wgpu::AdapterInfo { name, backend, device_type, driver_info, .. } = adapter.get_info();
        format!("{name}: {backend:?}, {device_type:?}, {driver_info}")
    };
    pollster::block_on(instance(backends, display).enumerate_adapters(backends)).into_iter().map(describe).collect()
}

impl Gpu {
    pub fn open(window: &Arc<Window>, display: &OwnedDisplayHandle) -> anyhow::Result<Self> {
        // Starting GL takes as long as all the rest, so it is left alone where a newer backend has real hardware. It
        // goes before software Vulkan: it may have the hardware, and Mesa 22's lavapipe leaks memory on every frame.
        let open = |backends, software| Self::open_with(backends, software, window, display);
        match wgpu::Backends::from_env() {
            Some(backends) => open(backends, true),
            None => open(wgpu::Backends::PRIMARY, false)
                .or_else(|_| open(wgpu::Backends::GL, true))
                .or_else(|_| open(wgpu::Backends::PRIMARY, true)),
        }
        .context("no graphics driver can draw in the window; install one for Vulkan or OpenGL, or use --headless")
    }

    fn open_with(
        backends: wgpu::Backends,
        accepts_software: bool,
        window: &Arc<Window>,
        display: &OwnedDisplayHandle,
    ) -> anyhow::Result<Self> {
        let instance = instance(backends, Some(display.clone()));
        let surface = instance.create_surface(window.clone())?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower),
            compatible_surface: Some(&surface),
            ..Default::default()
        }))?;
        anyhow::ensure!(accepts_software || adapter.get_info().device_type != wgpu::DeviceType::Cpu, "no hardware");
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;

        let lost = Arc::new(AtomicBool::new(false));
        let (on_loss, on_error) = (lost.clone(), lost.clone());
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        // By default wgpu panics.
        device.on_uncaptured_error(Arc::new(move |error| {
            if !on_error.swap(true, Ordering::Relaxed) {
                _ = writeln!(io::stderr(), "graphics error: {error}");
            }
        }));

        let mut config = surface.get_default_config(&adapter, 1, 1).context("the driver cannot draw to this window")?;
        let exact = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&adapter).formats;
        config.format = offered.into_iter().find(|format| exact.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;
        Ok(Self { device, queue, config, surface, configured: false, lost })
    }

    /// The next image of a window of `size`.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<wgpu::SurfaceTexture, Unavailable> {
        let size = size.map(|side| side.min(self.device.limits().max_texture_dimension_2d));
        if size.contains(&0) {
            return Err(Unavailable::Hidden);
        }
        if !self.configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
            self.configured = true;
        }
        if self.lost.load(Ordering::Relaxed) {
            return Err(Unavailable::Lost);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(image) => Ok(image),
            CurrentSurfaceTexture::Suboptimal(image) => {
                self.configured = false;
                Ok(image)
            }
            CurrentSurfaceTexture::Outdated => {
                self.configured = false;
                Err(Unavailable::Retry)
            }
            CurrentSurfaceTexture::Timeout => Err(Unavailable::Retry),
            CurrentSurfaceTexture::Occluded => Err(Unavailable::Hidden),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Err(Unavailable::Lost),
        }
    }
}
