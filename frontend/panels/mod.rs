//! The tools that sit around the picture. To add one, implement [`Panel`] and list it in [`Panels::default`].

pub mod cap;
mod host;
pub mod online;
mod panel;
pub mod pcam;
pub mod theme;

pub use host::{PanelJob, Panels, Views, Watchers};
pub use panel::{Hotkey, Link, Panel, PictureRect, Request, Watcher};

impl Default for Panels {
    /// The first to dock gets the window's full width.
    fn default() -> Self {
        Self::empty().with::<cap::CapPanel>().with::<pcam::PcamPanel>().with::<online::OnlinePanel>()
    }
}
