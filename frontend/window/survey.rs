//! What `prometeu doctor` says of the display and of the user's files.

use std::path::PathBuf;

use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::settings::{self, Settings};
use super::{connect, folders};

/// The kind of display and a handle on it, or why there is none.
pub fn describe_display() -> (String, Option<OwnedDisplayHandle>) {
    let handle = match connect() {
        Ok(event_loop) => event_loop.owned_display_handle(),
        Err(error) => return (error.to_string(), None),
    };
    let kind = match handle.display_handle().map(|handle| handle.as_raw()) {
        Ok(RawDisplayHandle::Wayland(_)) => "Wayland",
        Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => "X11",
        _ => std::env::consts::OS,
    };
    (kind.into(), Some(handle))
}

/// Each place where the console keeps something, with any mistake in the settings.
pub fn describe_files() -> [(&'static str, String); 3] {
    let settings = folders::config().map(|folder| folder.join(settings::FILE_NAME));
    let settings = settings.and_then(|path| Settings::load(&path).map(|_| path));
    let describe = |place: anyhow::Result<PathBuf>| match place {
        Ok(path) => format!("{}{}", path.display(), if path.exists() { "" } else { " (not made yet)" }),
        Err(error) => format!("{error:#}"),
    };
    [("Settings", describe(settings)), ("Data", describe(folders::data())), ("Captures", describe(folders::captures()))]
}
