//! The developer's panels: time above the picture; state, code, sheets, voices, the log and the prompt beside it.

mod assets;
mod banner;
mod code;
mod log;
mod source;
mod toolbar;
mod tree;
mod watcher;

use std::sync::Arc;

use egui::{Key, Ui};
use prometeu_machine::reload::DebugStep;

use self::watcher::{DevView, DevWatcher, Query, Tab};
use super::{Hotkey, Link, Panel, PictureRect, theme};
use crate::session::Session;

/// The width that the panels take from the window, in points.
pub const SIDEBAR_WIDTH: f32 = 420.0;
/// The height that they take.
pub const TOOLBAR_HEIGHT: f32 = 64.0;

const TABS: [(Tab, &str); 4] =
    [(Tab::State, "State"), (Tab::Code, "Code"), (Tab::Sheets, "Sheets"), (Tab::Voices, "Voices")];

type DevLink<'a> = Link<'a, DevWatcher>;

/// The developer's panels.
#[derive(Default)]
pub struct DevPanel {
    is_hidden: bool,
    query: Query,
    editor: tree::Editor,
    code: code::Code,
    sheets: assets::Sheets,
    prompt: log::Prompt,
}

impl Panel for DevPanel {
    type Watcher = DevWatcher;

    const HOTKEYS: &'static [Hotkey] = &[
        Hotkey { key: Key::Backtick, help: "Developer's panels" },
        Hotkey { key: Key::Comma, help: "Step one frame back" },
        Hotkey { key: Key::M, help: "Slow motion" },
        Hotkey { key: Key::Num0, help: "Restart and replay to here" },
        Hotkey { key: Key::OpenBracket, help: "Start the loop" },
        Hotkey { key: Key::CloseBracket, help: "End the loop, or leave it" },
        Hotkey { key: Key::Num1, help: "Step over a line" },
        Hotkey { key: Key::Num2, help: "Step into a call" },
        Hotkey { key: Key::Num3, help: "Step out of a call" },
    ];

    fn hotkey(&mut self, key: Key, link: &mut DevLink) {
        match key {
            _ if link.view.is_none() => {}
            Key::Backtick => self.is_hidden = !self.is_hidden,
            Key::Comma => step_back(link),
            Key::M => act(link, |session| session.set_slowness(session.slowness() * 2 % 15)),
            Key::Num0 => act(link, Session::replay),
            Key::OpenBracket => act(link, Session::start_loop),
            Key::CloseBracket => act(link, Session::end_loop),
            Key::Num1 => step_line(link, DebugStep::Over),
            Key::Num2 => step_line(link, DebugStep::Into),
            _ => step_line(link, DebugStep::Out),
        }
    }

    fn dock(&mut self, ui: &mut Ui, link: &mut DevLink) {
        let Some(view) = link.view else { return };
        if self.code.follow(view) {
            (self.query.tab, self.query.call, self.is_hidden) = (Tab::Code, 0, false);
        }
        if !self.is_hidden {
            let width = SIDEBAR_WIDTH.min(ui.available_width() / 2.0);
            let sidebar = egui::Panel::left("dev").frame(theme::panel_frame()).default_size(width).min_size(240.0);
            sidebar.show(ui, |ui| self.sidebar(ui, view, link));
            let top = egui::Panel::top("dev time").frame(theme::panel_frame()).resizable(false);
            top.exact_size(TOOLBAR_HEIGHT).show(ui, |ui| toolbar::show(ui, view, link));
        }
        self.query.is_hidden = self.is_hidden;
        if *view.query != self.query {
            let query = Arc::new(self.query.clone());
            link.send(move |watcher, _| watcher.query = query);
        }
    }

    fn overlay(&mut self, ui: &mut Ui, picture: PictureRect, link: &mut DevLink) {
        if let Some(view) = link.view {
            banner::show(ui, picture, view);
        }
    }
}

impl DevPanel {
    fn sidebar(&mut self, ui: &mut Ui, view: &DevView, link: &mut DevLink) {
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
        let log = egui::Panel::bottom("dev log").frame(frame).resizable(true).min_size(80.0);
        log.default_size(ui.available_height() / 4.0).show(ui, |ui| self.prompt.show(ui, view, self.query.call, link));
        ui.horizontal(|ui| {
            for (tab, name) in TABS {
                ui.selectable_value(&mut self.query.tab, tab, name);
            }
        });
        ui.separator();
        match self.query.tab {
            tab if tab != view.query.tab => {}
            Tab::State => self.editor.show(ui, &view.rows, &mut self.query, link),
            Tab::Code => self.code.show(ui, view, &mut self.editor, &mut self.query, link),
            Tab::Sheets => self.sheets.show(ui, &view.sheets),
            Tab::Voices => assets::voices(ui, &view.voices),
        }
    }
}

fn act(link: &mut DevLink, action: impl FnOnce(&mut Session) + Send + 'static) {
    link.send(|_, session| action(session));
}

fn step_back(link: &mut DevLink) {
    link.set_paused(true);
    act(link, Session::step_back);
}

fn step_line(link: &mut DevLink, step: DebugStep) {
    if link.view.as_ref().is_some_and(|view| view.fault.is_none()) {
        act(link, move |session| session.step(step));
        link.set_paused(false);
    }
}
