//! The window, and all that is made again when the graphics device is lost.

use std::sync::Arc;
use std::time::Duration;

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window};

use super::console::Console;
use super::emulation::is_near_60_hz;
use super::ui;
use crate::panels::{dev, theme};
use crate::video::{Picture, Placement, Renderer, Unavailable};
use prometeu_machine::{HEIGHT, TICKS_PER_SECOND, WIDTH};

/// Room under the picture for the compact CAP overlay, in points.
const OVERLAY_HEIGHT: f64 = 112.0;

pub struct Display {
    pub renderer: Renderer,
    pub egui: egui_winit::State,
    pub window: Arc<Window>,
    /// Where the picture was last drawn.
    pub placement: Option<Placement>,
    /// Whether waits for this window's monitor should steer the pacer.
    steers_pacer: bool,
}

/// A picture that reached the display.
pub struct Drawn {
    /// How long it waited, if the pacer should know.
    pub wait: Option<Duration>,
    /// When egui wants to draw again.
    pub again_in: Duration,
}

/// Opens a window in which the picture is at a whole scale, up to 4, that the monitor has room for.
pub fn open_window(event_loop: &ActiveEventLoop, title: &str, developing: bool) -> anyhow::Result<Arc<Window>> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let attributes = Window::default_attributes()
        .with_title(title)
        .with_window_icon(icon())
        .with_theme(Some(winit::window::Theme::Dark))
        .with_min_inner_size(LogicalSize::new(WIDTH as f64, HEIGHT as f64));
    // The name by which a desktop finds the entry and its icon. It also sets the class on X11.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "prometeu", "prometeu");
    let (factor, room) = monitor.map_or((1.0, PhysicalSize::new(1920, 1080)), |m| (m.scale_factor(), m.size()));
    let (sidebar, toolbar) = if developing { (dev::SIDEBAR_WIDTH, dev::TOOLBAR_HEIGHT) } else { (0.0, 0.0) };
    let (sidebar, overlay) = (f64::from(sidebar) * factor, (OVERLAY_HEIGHT + f64::from(toolbar)) * factor);
    let fitting = ((f64::from(room.width) - sidebar) / WIDTH as f64)
        .min((f64::from(room.height) * 0.9 - overlay) / HEIGHT as f64);
    let scale = fitting.min(4.0 * factor).floor().max(2.0);
    let size = PhysicalSize::new((WIDTH as f64 * scale + sidebar).ceil(), (HEIGHT as f64 * scale + overlay).ceil());
    // Wayland gives a new window its scale only later, and would take physical pixels for points.
    Ok(Arc::new(event_loop.create_window(attributes.with_inner_size(size.to_logical::<f64>(factor)))?))
}

fn icon() -> Option<Icon> {
    let file = std::io::Cursor::new(include_bytes!("../../packaging/prometeu.png"));
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    let mut rgba = vec![0; reader.output_buffer_size()?];
    let info = reader.next_frame(&mut rgba).ok()?;
    Icon::from_rgba(rgba, info.width, info.height).ok()
}

impl Display {
    pub fn new(window: Arc<Window>, event_loop: &ActiveEventLoop) -> anyhow::Result<Self> {
        let renderer = Renderer::open(&window, &event_loop.owned_display_handle())?;
        let context = egui::Context::default();
        theme::install(&context);
        let scale = Some(window.scale_factor() as f32);
        let egui = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None);
        let mut display = Self { renderer, egui, window, placement: None, steers_pacer: false };
        display.check_monitor();
        Ok(display)
    }

    /// To be called when the window may be on another monitor.
    pub fn check_monitor(&mut self) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.steers_pacer = rate.is_some_and(is_near_60_hz) && !self.renderer.is_software();
    }

    pub fn draw(&mut self, console: &mut Console) -> Result<Drawn, Unavailable> {
        let context = self.egui.egui_ctx().clone();
        let input = self.egui.take_egui_input(&self.window);
        let mut output = context.run_ui(input, |ui| self.placement = ui::show(ui, console));
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let picture = console.view().zip(self.placement).map(|(view, placement)| Picture {
            pixels: &view.picture,
            placement,
            time: view.frame as f32 / TICKS_PER_SECOND as f32,
        });
        let textures = &mut output.textures_delta;
        let wait = self.renderer.draw(&self.window, picture, &meshes, textures, output.pixels_per_point)?;
        let again_in = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        Ok(Drawn { wait: self.steers_pacer.then_some(wait), again_in: again_in.unwrap_or(Duration::MAX) })
    }
}
