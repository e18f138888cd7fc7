//! Every key, as it is bound now.

use egui::{Grid, RichText, Ui};
use prometeu_machine::input::Button;

use crate::input::{KEYBOARD_PADS, key_name};
use crate::panels::theme;
use crate::window::console::{Console, HOTKEYS};

pub fn show(ui: &mut Ui, console: &Console) {
    let key = |name: &str| RichText::new(name).monospace().color(theme::ACCENT);
    ui.horizontal_top(|ui| {
        Grid::new("pads").spacing([18.0, 3.0]).min_col_width(56.0).show(ui, |ui| {
            ui.label(theme::caption("Button"));
            (1..=KEYBOARD_PADS).for_each(|pad| _ = ui.label(theme::caption(&format!("Pad {pad}"))));
            ui.end_row();
            for button in Button::ALL {
                ui.label(button.name());
                for player in 0..KEYBOARD_PADS {
                    ui.label(key(&key_name(console.settings.controls.key(player, button))));
                }
                ui.end_row();
            }
        });
        ui.add_space(28.0);
        Grid::new("hotkeys").spacing([18.0, 3.0]).show(ui, |ui| {
            ui.label(theme::caption("Console"));
            ui.end_row();
            let own = HOTKEYS.iter().map(|hotkey| (key_name(hotkey.key), hotkey.help));
            let panels = console.panels.hotkeys().map(|hotkey| (hotkey.key.name().to_owned(), hotkey.help));
            let mut all: Vec<_> = own.chain(panels).collect();
            all.sort_by_key(|(name, _)| name.strip_prefix('F').and_then(|number| number.parse::<u8>().ok()));
            for (name, help) in all {
                ui.label(key(&name));
                ui.label(help);
                ui.end_row();
            }
        });
    });
    ui.add_space(6.0);
    ui.weak("On a gamepad, hold Select: Start opens the menu, the left trigger rewinds and the right one hurries.");
}
