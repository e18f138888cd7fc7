//! Answers winit's events.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use prometeu_machine::input::PointerButton;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, WindowId};

use super::console::Console;
use super::display::{self, Display};
use super::emulation::Command;
use super::shading;
use crate::input::Event;
use crate::session::Setup;
use crate::video::Shader;

/// The shortest pause between two redraws that no new picture asks for.
const RETRY: Duration = Duration::from_millis(16);
/// A touchpad's scrolling that counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

pub struct App {
    console: Console,
    is_developing: bool,
    display: Option<Display>,
    error: Option<anyhow::Error>,
    status: anyhow::Result<ExitCode>,
    modifiers: ModifiersState,
    wheel: f32,
    redraw_at: Option<Instant>,
    /// When the mail came that has not been drawn yet.
    mail_came: Option<Instant>,
    title: String,
    fullscreen: bool,
}

impl App {
    pub fn new(mut console: Console, first: Option<Setup>) -> Self {
        let is_developing = first.as_ref().is_some_and(Setup::is_developing);
        // The sound device and the Hub's shelves get ready while the graphics driver starts.
        match first {
            Some(setup) => console.play(setup),
            None => console.open_hub(),
        }
        Self {
            title: console.window_title(),
            console,
            is_developing,
            display: None,
            error: None,
            status: Ok(ExitCode::SUCCESS),
            modifiers: ModifiersState::empty(),
            wheel: 0.0,
            redraw_at: None,
            mail_came: None,
            fullscreen: false,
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
        let window = display::open_window(event_loop, &self.title, self.is_developing)?;
        self.display.insert(Display::new(window, event_loop)?).window.request_redraw();
        self.console.become_visible();
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        let queued = self.mail_came.take().map(|came| came.elapsed());
        self.console.read_mail();
        let Some(display) = &mut self.display else { return };
        let drawn = display.draw(&mut self.console, event_loop);
        if let Some((queued, wait)) = queued.zip(drawn.wait) {
            self.console.send(Command::DisplayWaited(queued + wait));
        }
        self.console.forward_panel_output();
        // A running game brings a picture every tick. One more for egui would only make that one late.
        let soonest = if self.console.is_running() { 3 * RETRY } else { RETRY };
        self.redraw_at = Instant::now().checked_add(drawn.again_in.max(soonest));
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
            WindowEvent::Focused(focused) => self.console.set_focused(*focused),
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
        let Some(display) = &mut self.display else { return };
        let is_due = self.redraw_at.take_if(|at| *at <= Instant::now()).is_some();
        if is_due | (watching && display.update_shader(&mut self.console)) {
            display.window.request_redraw();
        }
        let window = &display.window;
        let title = self.console.window_title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if self.fullscreen != self.console.settings.fullscreen {
            self.fullscreen = !self.fullscreen;
            window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let wake = self.redraw_at.into_iter().chain(watching.then(|| Instant::now() + shading::POLL)).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
