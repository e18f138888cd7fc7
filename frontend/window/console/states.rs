//! Save states, as the menu shows them.

use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use egui::ColorImage;

use super::{Console, Page, Screen};
use crate::session::StateInfo;
use crate::window::emulation::GameCommand;
use crate::window::library::decode_picture;

pub struct SavedState {
    slot: u8,
    saved: SystemTime,
    pub thumbnail: Option<Arc<ColorImage>>,
}

impl SavedState {
    pub fn age(&self) -> String {
        match self.saved.elapsed().unwrap_or_default().as_secs() / 60 {
            0 => "Just now".into(),
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }
    }
}

impl Console {
    pub fn state(&self, slot: u8) -> Option<&SavedState> {
        let Screen::Game(game) = &self.screen else { return None };
        game.states.iter().find(|state| state.slot == slot)
    }

    pub(super) fn open_states(&mut self, page: Page) {
        self.command(GameCommand::ListStates);
        self.menu.open(page);
        let slot = self.game().map_or(1, |game| game.slot);
        self.menu.select(usize::from(slot) - 1);
    }

    pub(super) fn receive_states(&mut self, states: Vec<StateInfo>) {
        let show = |StateInfo { slot, saved, thumbnail, .. }| SavedState {
            slot,
            saved,
            thumbnail: fs::read(thumbnail).ok().and_then(|png| decode_picture(png.into())),
        };
        if let Some(game) = self.game() {
            game.states = states.into_iter().map(show).collect();
        }
    }

    /// Saves or loads with `slot`, or with the one last used.
    pub(super) fn use_slot(&mut self, slot: Option<u8>, command: fn(u8) -> GameCommand) {
        let Some(game) = self.game() else { return };
        game.slot = slot.unwrap_or(game.slot);
        let command = command(game.slot);
        self.command(command);
    }
}
