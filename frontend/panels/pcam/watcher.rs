//! Follows the fight on the emulation thread, and keeps its recent history.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prometeu_cart::Cart;
use prometeu_machine::api::pcam::{ActorHandle, Ruling, State};
use prometeu_pcam::{Actor, Library, Pose};

use super::meter::Meter;
use crate::panels::Watcher;
use crate::session::Session;

const LOG_LENGTH: usize = 200;

/// An actor as it is now.
pub struct Seen {
    pub handle: ActorHandle,
    pub name: Arc<str>,
    pub actor: Actor,
}

/// A line of the adjudication log. It keeps the definitions that it was judged by.
pub struct Entry {
    pub frame: u64,
    /// Counts the rulings of this run.
    pub number: u64,
    pub ruling: Ruling,
    pub library: Library,
    /// Those involved, and what they were doing.
    pub sides: Vec<(Arc<str>, Option<Pose>)>,
}

impl Entry {
    pub fn words(&self) -> String {
        match self.ruling {
            Ruling::Contact(.., contact) => contact.explain(&self.library, &self.sides[0].0, &self.sides[1].0),
            Ruling::Refusal(_, refusal) => refusal.explain(&self.library, &self.sides[0].0),
        }
    }
}

/// All that the tools draw.
pub struct View {
    /// Whether `actors` and `meter` were filled in.
    pub detailed: bool,
    pub library: Library,
    pub actors: Vec<Seen>,
    pub camera: (i64, i64),
    pub meter: Meter,
    /// Oldest first.
    pub log: Arc<VecDeque<Arc<Entry>>>,
    pub cart: Cart,
    /// Where the cart's files can be saved.
    pub folder: Option<PathBuf>,
}

/// It watches even while the tools are closed, so that they can explain what has just happened.
#[derive(Default)]
pub struct PcamWatcher {
    /// Whether any tool is open.
    pub(super) detailed: bool,
    steps: u64,
    rulings: u64,
    meter: Meter,
    log: Arc<VecDeque<Arc<Entry>>>,
}

impl PcamWatcher {
    fn log_rulings(&mut self, state: &State, frame: u64) {
        let fresh: Vec<_> = state.rulings().since(self.rulings).copied().collect();
        for (number, ruling) in (state.rulings().count() - fresh.len() as u64..).zip(fresh) {
            let sides = match ruling {
                Ruling::Contact(attacker, defender, contact) => {
                    self.meter.note_contact(state, attacker, defender, &contact);
                    vec![(state.name(attacker), Some(contact.attack)), (state.name(defender), contact.defence)]
                }
                Ruling::Refusal(actor, refusal) => vec![(state.name(actor), Some(refusal.during))],
            };
            let log = Arc::make_mut(&mut self.log);
            if log.len() == LOG_LENGTH {
                log.pop_front();
            }
            log.push_back(Arc::new(Entry { frame, number, ruling, library: state.library().clone(), sides }));
        }
    }
}

impl Watcher for PcamWatcher {
    type View = View;

    fn after_tick(&mut self, session: &mut Session) {
        let state = session.machine().pcam();
        if state.steps() < self.steps {
            // Time went back.
            self.meter = Meter::default();
            Arc::make_mut(&mut self.log).retain(|entry| entry.number < state.rulings().count());
        } else if state.steps() > self.steps {
            self.log_rulings(state, session.machine().frame());
            self.meter.record(state);
        }
        (self.steps, self.rulings) = (state.steps(), state.rulings().count());
    }

    fn view(&mut self, session: &mut Session) -> View {
        let state = session.machine().pcam();
        let seen = |(handle, &actor)| Seen { handle, name: state.name(handle), actor };
        View {
            detailed: self.detailed,
            library: state.library().clone(),
            actors: if self.detailed { state.actors().map(seen).collect() } else { Vec::new() },
            camera: session.machine().gfx().world_camera(),
            meter: if self.detailed { self.meter.clone() } else { Meter::default() },
            log: self.log.clone(),
            cart: session.cart().clone(),
            folder: session.cart_dir().map(Path::to_owned),
        }
    }
}
