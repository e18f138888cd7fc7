//! The CAP overlay. It is docked beside the picture, never over it.

mod details;
mod export;
mod flame;
mod graph;
mod sidebar;
mod strip;
mod style;
mod subject;

use std::sync::Arc;

use egui::{Key, Ui};
use prometeu_cart::Cart;
use prometeu_machine::cap::{Cadence, CallTree, Cap, Ledger, Summary};

use self::export::Exporter;
use self::subject::Subject;
use super::{Hotkey, Link, Panel, Watcher, theme};
use crate::session::{Command, Session};

const STRIP_HEIGHT: f32 = 112.0;
const SIDEBAR_WIDTH: f32 = 320.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Size {
    #[default]
    Compact,
    Full,
    Off,
}

/// The CAP overlay.
#[derive(Default)]
pub struct CapPanel {
    size: Size,
    /// The frame that was clicked, until play goes on.
    picked: Option<Arc<Ledger>>,
    was_paused: bool,
    subject: Option<Subject>,
    exporter: Exporter,
}

/// Its half on the emulation thread.
#[derive(Default)]
pub struct CapWatcher {
    /// The CAP that the session began with, so that one from a file can be chosen again.
    first_cap: Option<Cap>,
}

/// The CAP's evidence at one moment.
pub struct CapView {
    cap: Cap,
    choices: Vec<Cap>,
    cart: Cart,
    tree: Arc<CallTree>,
    summary: Summary,
    cadences: Vec<Cadence>,
    history: Vec<Arc<Ledger>>,
    problems: Vec<Arc<Ledger>>,
    /// The frame that is paused for being over capacity.
    unfinished: Option<Ledger>,
}

impl CapView {
    /// Whether a ledger is still part of this run, and so refers to this tree.
    fn holds(&self, ledger: &Arc<Ledger>) -> bool {
        self.history.iter().chain(&self.problems).any(|kept| Arc::ptr_eq(kept, ledger))
    }
}

impl Watcher for CapWatcher {
    type View = CapView;

    fn view(&mut self, session: &mut Session) -> CapView {
        let (evidence, machine) = (session.evidence(), session.machine());
        let cap = evidence.profiler.cap().clone();
        let mut choices: Vec<Cap> = Cap::BUILTIN.into_iter().filter_map(Cap::builtin).collect();
        let first_cap = self.first_cap.get_or_insert_with(|| cap.clone());
        if !choices.contains(first_cap) {
            choices.push(first_cap.clone());
        }
        CapView {
            cap,
            choices,
            cart: session.cart().clone(),
            tree: machine.call_tree().clone(),
            summary: *evidence.profiler.summary(),
            cadences: evidence.profiler.cadences(),
            history: evidence.history.iter().cloned().collect(),
            problems: evidence.problems.iter().cloned().collect(),
            unfinished: machine.unfinished().cloned(),
        }
    }
}

/// What a click on the overlay asks for.
enum Wish {
    Pick(Arc<Ledger>),
    Pause(bool),
    Switch(Cap),
    Export,
}

impl Panel for CapPanel {
    type Watcher = CapWatcher;

    const HOTKEYS: &'static [Hotkey] = &[
        Hotkey { key: Key::F1, help: "CAP overlay: compact, full, off" },
        Hotkey { key: Key::F2, help: "Write the CAP report" },
    ];

    fn hotkey(&mut self, key: Key, link: &mut Link<CapWatcher>) {
        match (key, self.size) {
            (Key::F2, _) => self.exporter.start(link),
            (_, Size::Compact) => self.size = Size::Full,
            (_, Size::Full) => self.size = Size::Off,
            (_, Size::Off) => self.size = Size::Compact,
        }
    }

    fn dock(&mut self, ui: &mut Ui, link: &mut Link<CapWatcher>) {
        self.exporter.poll(ui.ctx(), link);
        let (view, paused) = (link.view, link.paused);
        let resumed = std::mem::replace(&mut self.was_paused, paused) && !paused;
        self.picked = self.picked.take().filter(|picked| !resumed && view.holds(picked));
        let wish = match self.size {
            Size::Off => None,
            Size::Compact => {
                bottom(STRIP_HEIGHT).show(ui, |ui| strip::show(ui, view, self.picked.as_ref(), false)).inner
            }
            Size::Full => self.full(ui, view, paused),
        };
        match wish {
            Some(Wish::Pick(ledger)) => {
                (self.picked, self.size) = (Some(ledger), Size::Full);
                link.set_paused(true);
            }
            Some(Wish::Pause(paused)) => link.set_paused(paused),
            Some(Wish::Switch(cap)) => link.send(|_, session| session.command(Command::SetCap(cap))),
            Some(Wish::Export) => self.exporter.start(link),
            None => return,
        }
        ui.ctx().request_repaint();
    }
}

impl CapPanel {
    fn full(&mut self, ui: &mut Ui, view: &CapView, paused: bool) -> Option<Wish> {
        let chosen = self.picked.as_ref().or(view.history.last().filter(|_| paused));
        let subject = Subject::refresh(self.subject.take(), view, chosen);
        let subject = self.subject.insert(subject);
        let side =
            egui::Panel::right("cap sidebar").frame(theme::panel_frame()).resizable(false).exact_size(SIDEBAR_WIDTH);
        let from_sidebar = side.show(ui, |ui| sidebar::show(ui, view, subject, paused)).inner;

        // The picture keeps three times its size if that leaves room enough, and otherwise twice.
        let spare = |scale: f32| ui.available_height() - scale * prometeu_machine::HEIGHT as f32;
        let height = if spare(3.0) >= 280.0 { spare(3.0) } else { spare(2.0) }.clamp(STRIP_HEIGHT, 360.0);
        let from_bottom = bottom(height).show(ui, |ui| {
            let from_strip = strip::show(ui, view, self.picked.as_ref(), true);
            details::show(ui, view, subject).or(from_strip)
        });
        from_sidebar.or(from_bottom.inner)
    }
}

fn bottom(height: f32) -> egui::Panel {
    egui::Panel::bottom("cap").frame(theme::panel_frame()).resizable(false).exact_size(height)
}
