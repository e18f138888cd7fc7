//! The PCAM-24 tools.

use super::{Hotkey, Link, Panel, Watcher};
use crate::session::Session;

/// The PCAM-24 tools.
#[derive(Default)]
pub struct PcamPanel;

/// Their half on the emulation thread.
#[derive(Default)]
pub struct PcamWatcher;

impl Watcher for PcamWatcher {
    type View = ();

    fn view(&mut self, _: &mut Session) {}
}

impl Panel for PcamPanel {
    type Watcher = PcamWatcher;

    const HOTKEYS: &'static [Hotkey] = &[];

    fn hotkey(&mut self, _: egui::Key, _: &mut Link<PcamWatcher>) {}

    fn dock(&mut self, _: &mut egui::Ui, _: &mut Link<PcamWatcher>) {}
}
