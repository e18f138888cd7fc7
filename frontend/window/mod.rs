//! Playing in a window.
//!
//! | Module | Job |
//! |---|---|
//! | `app`, `display` | winit's events, and the window with its renderer |
//! | `console` | what the console is doing: the Hub, a game or a menu |
//! | `ui` | draws that with egui |
//! | `emulation` | the thread that runs the cart at 60 Hz |

mod app;
mod capture;
mod console;
mod display;
mod emulation;
mod folders;
mod library;
mod settings;
mod shading;
mod survey;
mod ui;
#[cfg(target_os = "linux")]
mod wayland;

use std::process::ExitCode;

use anyhow::anyhow;
use winit::event_loop::EventLoop;

use self::app::App;
pub use self::capture::write_gif;
use self::console::Console;
use self::emulation::Emulation;
pub(crate) use self::emulation::Pacer;
pub use self::survey::{describe_display, describe_files};
use crate::session::Setup;

/// Plays a cart in a window until it is closed or the session is over.
pub fn play(setup: Setup) -> anyhow::Result<ExitCode> {
    open(Some(setup))
}

/// Opens the Hub.
pub fn hub() -> anyhow::Result<ExitCode> {
    open(None)
}

fn open(first: Option<Setup>) -> anyhow::Result<ExitCode> {
    let event_loop = connect()?;
    let emulation = Emulation::start(event_loop.create_proxy())?;
    #[cfg(target_os = "linux")]
    wayland::report_drops(event_loop.owned_display_handle(), emulation.mailbox.clone());
    let mut app = App::new(Console::new(emulation), first);
    let ran = event_loop.run_app(&mut app);
    let status = app.finish();
    ran?;
    status
}

fn connect() -> anyhow::Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        // winit puts a line of its own source before the cause.
        let text = error.to_string();
        let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*text, |cut| cut.1);
        anyhow!(
            "there is no display to open a window on ({})\n\
             To play without a window: prometeu run CART --headless --frames 600",
            cause.trim_end_matches('.')
        )
    })
}
