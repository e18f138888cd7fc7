//! Gathers, on the emulation thread, just what the open tab shows.

use std::collections::HashSet;
use std::sync::Arc;

use prometeu_audio::VoiceView;
use prometeu_cart::Cart;
use prometeu_gfx::{Sheet, SheetId};
use prometeu_machine::reload::Key;
use prometeu_machine::{Fault, Place, TraceEntry};

use crate::panels::Watcher;
use crate::session::{Journal, Session, Stretch};

/// The most rows under one table, and in all.
const MAX_CHILDREN: usize = 500;
const MAX_ROWS: usize = 3000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    State,
    Code,
    Sheets,
    Voices,
}

/// What the window wants to see.
#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pub is_hidden: bool,
    pub tab: Tab,
    /// The rows of the tree that were opened, or closed if they start open.
    pub toggled: HashSet<Vec<Key>>,
    /// The call whose locals are shown.
    pub call: usize,
}

/// A row of the tree of state.
pub struct Row {
    /// Empty for the remark that a table has more.
    pub path: Vec<Key>,
    pub depth: usize,
    pub label: String,
    pub value: String,
    /// `None` if there is nothing under it.
    pub is_open: Option<bool>,
}

/// The developer's panels' half on the emulation thread.
#[derive(Default)]
pub struct DevWatcher {
    pub(super) query: Arc<Query>,
}

/// A session under development, at one moment.
pub struct DevView {
    pub(super) query: Arc<Query>,
    pub(super) cart: Cart,
    pub(super) frame: u64,
    pub(super) stretch: Stretch,
    pub(super) slowness: usize,
    pub(super) fault: Option<Arc<Fault>>,
    pub(super) refusal: Option<Arc<Fault>>,
    pub(super) init_is_stale: bool,
    pub(super) is_stopped: bool,
    pub(super) calls: Vec<TraceEntry>,
    pub(super) breakpoints: Vec<Place>,
    pub(super) journal: Journal,
    pub(super) rows: Vec<Row>,
    pub(super) sheets: Vec<(SheetId, String, Arc<Sheet>)>,
    pub(super) voices: Vec<VoiceView>,
}

impl Watcher for DevWatcher {
    type View = Option<DevView>;

    fn view(&mut self, session: &mut Session) -> Self::View {
        session.dev()?;
        let calls = session.calls();
        let (dev, machine) = (session.dev()?, session.machine());
        let mut view = DevView {
            query: self.query.clone(),
            cart: machine.cart().clone(),
            frame: machine.frame(),
            stretch: session.stretch(),
            slowness: session.slowness(),
            fault: machine.fault().cloned(),
            refusal: dev.refusal.clone(),
            init_is_stale: dev.init_is_stale,
            is_stopped: machine.is_stopped(),
            calls,
            breakpoints: dev.breakpoints.clone(),
            journal: session.journal().clone(),
            rows: Vec::new(),
            sheets: Vec::new(),
            voices: Vec::new(),
        };
        match self.query.tab {
            _ if self.query.is_hidden => {}
            Tab::State => self.add_rows(session, &[], 0, &mut view.rows),
            Tab::Code if self.query.call < view.calls.len() => {
                self.add_rows(session, &[Key::Call(self.query.call)], 0, &mut view.rows);
            }
            Tab::Code => {}
            Tab::Sheets => view.sheets = machine.gfx().sheets().collect(),
            Tab::Voices => view.voices = machine.voices(),
        }
        Some(view)
    }
}

impl DevWatcher {
    fn add_rows(&self, session: &mut Session, parent: &[Key], depth: usize, rows: &mut Vec<Row>) {
        let room = MAX_CHILDREN.min(MAX_ROWS.saturating_sub(rows.len()));
        let mut children = session.children(parent, room + 1);
        let has_more = children.len() > room;
        children.truncate(room);
        if let [Key::Call(_)] = parent {
            // The newest locals are the likeliest to matter, and upvalues the least.
            children.reverse();
        }
        // Code is not state, so it comes last.
        children.sort_by_key(|child| child.value.starts_with("function"));
        for child in children {
            let starts_open =
                parent.is_empty() && (child.key == Key::Globals || child.label == session.cart().main().path());
            let path = [parent, &[child.key]].concat();
            let is_open = child.expandable.then(|| starts_open != self.query.toggled.contains(&path));
            rows.push(Row { path: path.clone(), depth, label: child.label, value: child.value, is_open });
            if is_open == Some(true) {
                self.add_rows(session, &path, depth + 1, rows);
            }
        }
        if has_more {
            let label = "… and more, which the prompt can reach".into();
            rows.push(Row { path: Vec::new(), depth, label, value: String::new(), is_open: None });
        }
    }
}
