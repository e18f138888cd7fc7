//! The tools that sit around the picture. To add one, implement [`Panel`] and list it in `with_usual`.

pub mod cap;
pub mod dev;
mod host;
pub mod online;
mod panel;
pub mod pcam;
pub mod theme;

pub use host::{PanelJob, Panels, Views, Watchers};
pub use panel::{Hotkey, Link, Panel, PictureRect, Request, Watcher};

impl Default for Panels {
    fn default() -> Self {
        Self::empty().with_usual()
    }
}

impl Panels {
    /// The usual panels, and the developer's.
    pub fn developing() -> Self {
        Self::empty().with::<dev::DevPanel>().with_usual()
    }

    /// The first to dock gets the window's full width.
    fn with_usual(self) -> Self {
        self.with::<cap::CapPanel>().with::<pcam::PcamPanel>().with::<online::OnlinePanel>()
    }
}
