//! The CAP overlay.

use super::{Hotkey, Link, Panel, Watcher};
use crate::session::Session;

/// The CAP overlay.
#[derive(Default)]
pub struct CapPanel;

/// Their half on the emulation thread.
#[derive(Default)]
pub struct CapWatcher;

impl Watcher for CapWatcher {
    type View = ();

    fn view(&mut self, _: &mut Session) {}
}

impl Panel for CapPanel {
    type Watcher = CapWatcher;

    const HOTKEYS: &'static [Hotkey] = &[];

    fn hotkey(&mut self, _: egui::Key, _: &mut Link<CapWatcher>) {}

    fn dock(&mut self, _: &mut egui::Ui, _: &mut Link<CapWatcher>) {}
}
