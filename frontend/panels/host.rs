//! Holds panels of different types in one list, on each of the two threads.

use std::any::Any;

use egui::{Key, Ui};

use super::panel::Job;
use super::{Hotkey, Link, Panel, PictureRect, Request, Watcher};
use crate::session::Session;

/// The window's half of every panel.
pub struct Panels {
    slots: Vec<Box<dyn AnyPanel>>,
    requests: Vec<Request>,
}

/// The emulation thread's half of every panel, in the same order.
pub struct Watchers(Vec<Box<dyn AnyWatcher>>);

/// One view for each panel, in the same order.
pub struct Views(Vec<Box<dyn Any + Send>>);

/// Work that a panel sent to its watcher.
pub struct PanelJob(Job<Watchers>);

impl Panels {
    pub(super) fn empty() -> Self {
        Self { slots: Vec::new(), requests: Vec::new() }
    }

    pub(super) fn with<P: Panel>(mut self) -> Self {
        self.slots.push(Box::new(Slot::<P> { panel: P::default(), view: None, paused: false, jobs: Vec::new() }));
        self
    }

    /// New watchers, for a cart that is about to start.
    pub fn watchers(&self) -> Watchers {
        Watchers(self.slots.iter().map(|slot| slot.watcher()).collect())
    }

    /// Hands the panels their newest views.
    pub fn receive(&mut self, views: Views, paused: bool) {
        self.slots.iter_mut().zip(views.0).for_each(|(slot, view)| slot.receive(view, paused));
    }

    /// Every panel's keys.
    pub fn hotkeys(&self) -> impl Iterator<Item = Hotkey> {
        self.slots.iter().flat_map(|slot| slot.hotkeys()).copied()
    }

    /// Passes a key to the panel that has it.
    pub fn hotkey(&mut self, key: Key) {
        for slot in &mut self.slots {
            slot.call(Call::Hotkey(key), &mut self.requests);
        }
    }

    /// Lets the panels take their room.
    pub fn dock(&mut self, ui: &mut Ui) {
        for slot in &mut self.slots {
            slot.call(Call::Dock(ui), &mut self.requests);
        }
    }

    /// Lets the panels draw over the picture.
    pub fn overlay(&mut self, ui: &mut Ui, picture: PictureRect) {
        for slot in &mut self.slots {
            slot.call(Call::Overlay(ui, picture), &mut self.requests);
        }
    }

    /// What the panels have asked for since the last call.
    pub fn take_output(&mut self) -> (Vec<PanelJob>, Vec<Request>) {
        let jobs = self.slots.iter_mut().enumerate().flat_map(|(index, slot)| slot.take_jobs(index)).collect();
        (jobs, std::mem::take(&mut self.requests))
    }
}

impl Watchers {
    /// Forgets all that was seen, for a restart.
    pub fn reset(&mut self) {
        self.0.iter_mut().for_each(|watcher| watcher.reset());
    }

    /// Shows every watcher the tick that just ran.
    pub fn after_tick(&mut self, session: &mut Session) {
        self.0.iter_mut().for_each(|watcher| watcher.after_tick(session));
    }

    /// Every watcher's view.
    pub fn views(&mut self, session: &mut Session) -> Views {
        Views(self.0.iter_mut().map(|watcher| watcher.view(session)).collect())
    }

    /// Runs a panel's job with its watcher.
    pub fn run(&mut self, job: PanelJob, session: &mut Session) {
        job.0(self, session);
    }
}

enum Call<'a> {
    Hotkey(Key),
    Dock(&'a mut Ui),
    Overlay(&'a mut Ui, PictureRect),
}

trait AnyPanel {
    fn watcher(&self) -> Box<dyn AnyWatcher>;
    fn hotkeys(&self) -> &'static [Hotkey];
    fn receive(&mut self, view: Box<dyn Any + Send>, paused: bool);
    fn call(&mut self, call: Call, requests: &mut Vec<Request>);
    fn take_jobs(&mut self, index: usize) -> Vec<PanelJob>;
}

struct Slot<P: Panel> {
    panel: P,
    view: Option<Box<<P::Watcher as Watcher>::View>>,
    paused: bool,
    jobs: Vec<Job<P::Watcher>>,
}

impl<P: Panel> AnyPanel for Slot<P> {
    fn watcher(&self) -> Box<dyn AnyWatcher> {
        Box::new(P::Watcher::default())
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        P::HOTKEYS
    }

    fn receive(&mut self, view: Box<dyn Any + Send>, paused: bool) {
        self.view = view.downcast().ok();
        self.paused = paused;
    }

    fn call(&mut self, call: Call, requests: &mut Vec<Request>) {
        let Some(view) = &self.view else { return };
        let link = &mut Link { view: &**view, paused: self.paused, jobs: &mut self.jobs, requests };
        match call {
            Call::Hotkey(key) if P::HOTKEYS.iter().any(|hotkey| hotkey.key == key) => self.panel.hotkey(key, link),
            Call::Hotkey(_) => {}
            Call::Dock(ui) => self.panel.dock(ui, link),
            Call::Overlay(ui, picture) => self.panel.overlay(ui, picture, link),
        }
    }

    fn take_jobs(&mut self, index: usize) -> Vec<PanelJob> {
        let erase = |job: Job<P::Watcher>| {
            PanelJob(Box::new(move |watchers, session| {
                let watcher: &mut dyn Any = &mut *watchers.0[index];
                job(watcher.downcast_mut().expect("watchers are in the panels' order"), session);
            }))
        };
        self.jobs.drain(..).map(erase).collect()
    }
}

trait AnyWatcher: Any + Send {
    fn reset(&mut self);
    fn after_tick(&mut self, session: &mut Session);
    fn view(&mut self, session: &mut Session) -> Box<dyn Any + Send>;
}

impl<W: Watcher> AnyWatcher for W {
    fn reset(&mut self) {
        *self = W::default();
    }

    fn after_tick(&mut self, session: &mut Session) {
        Watcher::after_tick(self, session);
    }

    fn view(&mut self, session: &mut Session) -> Box<dyn Any + Send> {
        Box::new(Watcher::view(self, session))
    }
}
