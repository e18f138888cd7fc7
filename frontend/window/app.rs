//! Answers winit's events.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use prometeu_machine::input::PointerButton;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, WindowId};

use super::console::Console;
use super::display::{self, Display};
use super::emulation::Command;
use crate::input::Event;
use crate::session::Setup;
use crate::video::{Shader, ShaderSource, Unavailable};

/// How often the user's own shader is read again.
const SHADER_POLL: Duration = Duration::from_millis(200);
/// The pause before another try at drawing, and the shortest between two redraws that egui asks for.
const RETRY: Duration = Duration::from_millis(16);
/// After losing the device this often in a row, the window gives up.
const MAX_LOSSES: u32 = 10;
/// A touchpad's scrolling that counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

pub struct App {
    console: Console,
    /// The cart to start once there is a window to see it in.
    first: Option<Setup>,
    display: Option<Display>,
    error: Option<anyhow::Error>,
    status: anyhow::Result<ExitCode>,
    modifiers: ModifiersState,
    wheel: f32,
    losses: u32,
    redraw_at: Option<Instant>,
    /// When the mail came that has not been drawn yet.
    mail_came: Option<Instant>,
    title: String,
    fullscreen: bool,
    /// The shader last tried, when, and its text or the reason why it has none.
    shader: Option<(Shader, Instant, Result<ShaderSource, String>)>,
}

impl App {
    pub fn new(console: Console, first: Option<Setup>) -> Self {
        Self {
            title: console.window_title(),
            console,
            first,
            display: None,
            error: None,
            status: Ok(ExitCode::SUCCESS),
            modifiers: ModifiersState::empty(),
            wheel: 0.0,
            losses: 0,
            redraw_at: None,
            mail_came: None,
            fullscreen: false,
            shader: None,
        }
    }

    pub fn finish(mut self) -> anyhow::Result<ExitCode> {
        self.shut_down();
        self.error.map_or(self.status, Err)
    }

    fn shut_down(&mut self) {
        self.display = None;
        if let Some(status) = self.console.finish() {
            self.status = status;
        }
    }

    fn open_display(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        // A window takes one surface at a time, so the old one goes first.
        let developing = self.first.as_ref().is_some_and(Setup::is_developing);
        let old = self.display.take().map(|display| display.window);
        let window = old.map_or_else(|| display::open_window(event_loop, &self.title, developing), Ok)?;
        self.display.insert(Display::new(window, event_loop)?).window.request_redraw();
        self.shader = None;
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        let queued = self.mail_came.take().map(|came| came.elapsed());
        self.console.read_mail();
        self.update_shader();
        let Some(display) = &mut self.display else { return };
        let again_in = match display.draw(&mut self.console) {
            Ok(drawn) => {
                self.losses = 0;
                if let Some((queued, wait)) = queued.zip(drawn.wait) {
                    self.console.send(Command::DisplayWaited(queued + wait));
                }
                drawn.again_in
            }
            Err(Unavailable::Hidden) => Duration::MAX,
            Err(Unavailable::Retry) => RETRY,
            Err(Unavailable::Lost) => {
                self.losses += 1;
                self.error = match self.losses {
                    MAX_LOSSES => Some(anyhow!("the graphics device keeps getting lost")),
                    _ => self.open_display(event_loop).err(),
                };
                RETRY
            }
        };
        self.console.forward_panel_output();
        // A running game brings a picture every tick. One more for egui would only make that one late.
        let soonest = if self.console.is_running() { 3 * RETRY } else { RETRY };
        self.redraw_at = Instant::now().checked_add(again_in.max(soonest));
    }

    /// Loads the chosen shader if its text is not the one last tried. Says whether it was not.
    fn update_shader(&mut self) -> bool {
        let (choice, Some(display)) = (self.console.settings.shader, &mut self.display) else { return false };
        if self.shader.as_ref().is_some_and(|(tried, at, _)| *tried == choice && at.elapsed() < SHADER_POLL) {
            return false;
        }
        let file = self.console.config_path(&self.console.settings.shader_file);
        let source = choice.source(&file).map_err(|error| format!("{error:#}"));
        let is_new = self.shader.as_ref().is_none_or(|(_, _, tried)| *tried != source);
        if is_new
            && let Err(error) =
                source.clone().and_then(|source| display.renderer.set_shader(&source).map_err(|e| e.to_string()))
        {
            self.console.notice(format!("The shader is unchanged: {error}"));
        }
        self.shader = Some((choice, Instant::now(), source));
        is_new
    }

    fn key(&mut self, key: &KeyEvent, typing: bool) {
        let PhysicalKey::Code(code) = key.physical_key else { return };
        if !key.state.is_pressed() {
            self.console.key_up(code);
        } else if !typing {
            self.console.key_down(code, self.modifiers, key.repeat);
        }
    }

    fn pointer(&mut self, event: &WindowEvent, for_panel: bool) {
        let Some(placement) = self.display.as_ref().and_then(|display| display.placement) else { return };
        self.console.send(Command::Input(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let (x, y) = placement.pixel_at(egui::pos2(position.x as f32, position.y as f32));
                Event::PointerMoved(x, y)
            }
            WindowEvent::MouseInput { button, state, .. } if !(for_panel && state.is_pressed()) => {
                let button = match button {
                    MouseButton::Left => PointerButton::Left,
                    MouseButton::Right => PointerButton::Right,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                Event::PointerButton(button, state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } if !for_panel => {
                let turned = self.wheel
                    + match delta {
                        MouseScrollDelta::LineDelta(_, lines) => lines,
                        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                    };
                self.wheel = turned.fract();
                Event::Wheel(turned as i16)
            }
            _ => return,
        }));
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            self.error = self.open_display(event_loop).err();
            match self.first.take() {
                _ if self.error.is_some() => {}
                Some(setup) => self.console.play(setup),
                None => self.console.open_hub(),
            }
        }
    }

    /// On macOS, Quit ends the process right after this, so the card and a recording must be written now.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shut_down();
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if self.console.read_mail()
            && let Some(display) = &self.display
        {
            self.mail_came.get_or_insert_with(Instant::now);
            display.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        if event == WindowEvent::RedrawRequested {
            return self.redraw(event_loop);
        }
        let typing = display.egui.egui_ctx().text_edit_focused();
        // Tab would give a widget the focus, and the game's keys would then work the panel.
        let is_tab = matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.physical_key == KeyCode::Tab);
        let for_panel = (typing || !is_tab) && display.egui.on_window_event(&display.window, &event).consumed;
        match &event {
            WindowEvent::CloseRequested => self.console.quit(),
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => display.check_monitor(),
            WindowEvent::Focused(false) => self.console.lose_focus(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::DroppedFile(path) => self.console.open_cart(path),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(event, typing),
            event => self.pointer(event, for_panel),
        }
        if let Some(display) = self.display.as_ref().filter(|_| !self.console.is_running()) {
            display.window.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.error.is_some() || self.console.has_quit() {
            return event_loop.exit();
        }
        let watching = self.console.settings.shader == Shader::Custom;
        let due = self.redraw_at.take_if(|at| *at <= Instant::now()).is_some() | (watching && self.update_shader());
        let Some(Display { window, .. }) = &self.display else { return };
        if due {
            window.request_redraw();
        }
        let title = self.console.window_title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if self.fullscreen != self.console.settings.fullscreen {
            self.fullscreen = !self.fullscreen;
            window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let wake = self.redraw_at.into_iter().chain(watching.then(|| Instant::now() + SHADER_POLL)).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
