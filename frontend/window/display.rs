//! The window and its renderer, which is made again whenever the graphics device is lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window};

use super::console::Console;
use super::emulation::is_near_60_hz;
use super::shading::Shading;
use super::ui;
use crate::panels::{dev, theme};
use crate::video::{Picture, Placement, Renderer, Unavailable};
use prometeu_machine::{HEIGHT, TICKS_PER_SECOND, WIDTH};

/// Room under the picture for the compact CAP overlay, in points.
const OVERLAY_HEIGHT: f64 = 112.0;
/// The least time between two tries at opening a lost device.
const REOPEN_EVERY: Duration = Duration::from_millis(500);

pub struct Display {
    /// `None` while the device is lost.
    renderer: Option<Renderer>,
    shading: Option<Shading>,
    reopen_at: Instant,
    pub egui: egui_winit::State,
    pub window: Arc<Window>,
    /// Where the picture was last drawn.
    pub placement: Option<Placement>,
    /// Whether waits for this window's monitor should steer the pacer.
    steers_pacer: bool,
}

/// What came of drawing.
pub struct Drawn {
    /// How long the picture waited for the display, if the pacer should know.
    pub wait: Option<Duration>,
    /// When to draw again.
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
        let renderer = Some(Renderer::open(&window, &event_loop.owned_display_handle())?);
        let egui = new_egui(&window);
        let mut display = Self {
            renderer,
            shading: None,
            reopen_at: Instant::now(),
            egui,
            window,
            placement: None,
            steers_pacer: false,
        };
        display.check_monitor();
        Ok(display)
    }

    /// To be called when the window may be on another monitor.
    pub fn check_monitor(&mut self) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let is_hardware = self.renderer.as_ref().is_some_and(|renderer| !renderer.is_software());
        self.steers_pacer = rate.is_some_and(is_near_60_hz) && is_hardware;
    }

    /// Follows the choice of shader, and says whether the picture has changed.
    pub fn update_shader(&mut self, console: &mut Console) -> bool {
        self.renderer.as_mut().is_some_and(|renderer| Shading::update(&mut self.shading, console, renderer))
    }

    /// A driver can take seconds to reset, so this goes on trying for as long as the window is open.
    fn reopen(&mut self, event_loop: &ActiveEventLoop) {
        self.renderer = Renderer::open(&self.window, &event_loop.owned_display_handle()).ok();
        self.reopen_at = Instant::now() + REOPEN_EVERY;
        // egui sends each texture only once, and the new device has none.
        self.egui = new_egui(&self.window);
        self.check_monitor();
    }

    fn lose_device(&mut self, console: &mut Console) {
        self.renderer = None;
        self.shading.take_if(|shading| !shading.is_suspect());
        console.notice(match self.shading {
            Some(_) => "The graphics device was lost. Your shader is off until you change it.".into(),
            None => "The graphics device was lost, and is being opened again.".into(),
        });
    }

    pub fn draw(&mut self, console: &mut Console, event_loop: &ActiveEventLoop) -> Drawn {
        if self.renderer.is_none() && Instant::now() >= self.reopen_at {
            self.reopen(event_loop);
        }
        self.update_shader(console);
        let again_in = match self.present(console) {
            Some(Ok(drawn)) => return drawn,
            Some(Err(Unavailable::Hidden)) => Duration::MAX,
            Some(Err(Unavailable::Retry)) => Duration::ZERO,
            Some(Err(Unavailable::Lost)) => {
                self.lose_device(console);
                Duration::ZERO
            }
            None => self.reopen_at.saturating_duration_since(Instant::now()),
        };
        Drawn { wait: None, again_in }
    }

    fn present(&mut self, console: &mut Console) -> Option<Result<Drawn, Unavailable>> {
        let renderer = self.renderer.as_mut()?;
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
        let waited = renderer.draw(&self.window, picture, &meshes, &mut output.textures_delta, output.pixels_per_point);
        let again_in = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        let again_in = again_in.unwrap_or(Duration::MAX);
        Some(waited.map(|wait| Drawn { wait: self.steers_pacer.then_some(wait), again_in }))
    }
}

fn new_egui(window: &Window) -> egui_winit::State {
    let context = egui::Context::default();
    theme::install(&context);
    egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(window.scale_factor() as f32), None, None)
}
