//! A checked, linked set of actions.

use alloc::{string::String, sync::Arc, vec, vec::Vec};
use core::{fmt, iter, ops::Index};

use super::{Action, ActionId, Tags, Window, WindowId};

/// The most that a library can hold.
pub mod limits {
    /// Actions.
    pub const ACTIONS: usize = 16_384;
    /// Windows in an action.
    pub const WINDOWS: usize = 64;
    /// Cancels in an action.
    pub const CANCELS: usize = 32;
    /// Levels in a nest.
    pub const NEST_DEPTH: usize = 8;
    /// Different tags, `behind` included.
    pub const TAGS: usize = 64;
}

/// Why a set of actions is not a library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The name of the action at fault.
    pub action: String,
    /// What is wrong with it.
    pub kind: FlawKind,
}

/// What can be wrong with an action, given the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// Another has the same name.
    Duplicate,
    /// It mentions this name or pattern, which fits no action.
    UnknownAction(String),
    /// It nests in itself, by way of these actions.
    NestCircle(Vec<String>),
    /// It goes over one of the [`limits`]: what is counted, and the most allowed.
    TooMany(&'static str, usize),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = &self.action;
        match &self.kind {
            FlawKind::Duplicate => write!(f, "{action} is defined twice"),
            FlawKind::UnknownAction(name) => write!(f, "{action} names an unknown action, {name}"),
            FlawKind::NestCircle(path) => write!(f, "a circle of nests: {} → {action}", path.join(" → ")),
            FlawKind::TooMany(what, most) => write!(f, "{action} goes over the limit of {most} {what}"),
        }
    }
}

impl core::error::Error for Flaw {}

/// The actions that a world knows. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    actions: Arc<[Action]>,
}

impl Library {
    /// Sorts the actions by name and links them to each other, or lists all that is wrong.
    pub fn new(mut actions: Vec<Action>) -> Result<Self, Vec<Flaw>> {
        actions.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some(extra) = actions.get(limits::ACTIONS) {
            return Err(vec![Flaw { action: extra.name.clone(), kind: FlawKind::TooMany("actions", limits::ACTIONS) }]);
        }
        let names: Vec<String> = actions.iter().map(|action| action.name.clone()).collect();
        let mut tags = vec![String::from(Tags::BEHIND)];
        let mut flaws = Vec::new();
        for (index, action) in actions.iter_mut().enumerate() {
            let mut report = |kind| flaws.push(Flaw { action: names[index].clone(), kind });
            if names.get(index + 1) == Some(&action.name) {
                report(FlawKind::Duplicate);
            }
            link(action, &names, &mut report);
            prepare_windows(action, &mut tags).unwrap_or_else(report);
        }
        let library = Self { actions: actions.into() };
        if flaws.is_empty() {
            flaws.extend(
                library.iter().filter_map(|(id, action)| {
                    Some(Flaw { kind: library.nest_flaw(id)?, action: action.name.clone() })
                }),
            );
        }
        if flaws.is_empty() { Ok(library) } else { Err(flaws) }
    }

    /// The action with exactly this name.
    pub fn find(&self, name: &str) -> Option<ActionId> {
        let index = self.actions.binary_search_by(|action| action.name.as_str().cmp(name)).ok()?;
        Some(ActionId(index as u16))
    }

    /// Every action, in order of name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ActionId, &Action)> {
        self.actions.iter().enumerate().map(|(index, action)| (ActionId(index as u16), action))
    }

    /// An action's windows, in the order written.
    pub fn windows(&self, action: ActionId) -> impl Iterator<Item = (WindowId, &Window)> {
        let windows = self[action].windows.iter().enumerate();
        windows.map(move |(index, window)| (WindowId { action, index: index as u8 }, window))
    }

    /// `root`, its child, that one's child and so on.
    pub fn nest(&self, root: ActionId) -> impl Iterator<Item = ActionId> {
        iter::successors(Some(root), |&id| self[id].child())
    }

    /// A circle is blamed on its first action alone.
    fn nest_flaw(&self, root: ActionId) -> Option<FlawKind> {
        let levels: Vec<_> = self.nest(root).take(limits::NEST_DEPTH + 1).collect();
        match levels.iter().enumerate().find(|&(depth, id)| levels[..depth].contains(id)) {
            Some((depth, &repeated)) => (repeated == root && levels.iter().all(|&id| id >= root))
                .then(|| FlawKind::NestCircle(levels[..depth].iter().map(|&id| self[id].name.clone()).collect())),
            None => (levels.len() > limits::NEST_DEPTH).then_some(FlawKind::TooMany("nest levels", limits::NEST_DEPTH)),
        }
    }
}

impl Index<ActionId> for Library {
    type Output = Action;

    fn index(&self, id: ActionId) -> &Action {
        &self.actions[id.index()]
    }
}

impl Index<WindowId> for Library {
    type Output = Window;

    fn index(&self, id: WindowId) -> &Window {
        &self[id.action].windows[usize::from(id.index)]
    }
}

fn link(action: &mut Action, names: &[String], report: &mut impl FnMut(FlawKind)) {
    for link in action.links_mut() {
        match names.binary_search(&link.name) {
            Ok(index) => link.id = ActionId(index as u16),
            Err(_) => report(FlawKind::UnknownAction(link.name.clone())),
        }
    }
    for target in action.cancels.iter_mut().flat_map(|cancel| &mut cancel.into) {
        let prefix = target.pattern.strip_suffix('*');
        let first = names.partition_point(|name| name.as_str() < prefix.unwrap_or(&target.pattern));
        let count =
            names[first..].partition_point(|name| prefix.map_or(*name == target.pattern, |p| name.starts_with(p)));
        target.ids = ActionId(first as u16)..ActionId((first + count) as u16);
        if count == 0 {
            report(FlawKind::UnknownAction(target.pattern.clone()));
        }
    }
}

/// Gives each window its group's leader, and each tag its bit.
fn prepare_windows(action: &mut Action, known_tags: &mut Vec<String>) -> Result<(), FlawKind> {
    if action.windows.len() > limits::WINDOWS {
        return Err(FlawKind::TooMany("windows", limits::WINDOWS));
    }
    if action.cancels.len() > limits::CANCELS {
        return Err(FlawKind::TooMany("cancels", limits::CANCELS));
    }
    for index in 0..action.windows.len() {
        let group = |index: usize| action.windows[index].impact().and_then(|impact| impact.group.as_ref());
        let leader = (0..index).find(|&earlier| group(earlier).is_some() && group(earlier) == group(index));
        action.windows[index].leader = leader.unwrap_or(index) as u8;
    }
    for tags in action.windows.iter_mut().flat_map(Window::tags_mut) {
        tags.bits = 0;
        for name in &tags.names {
            let bit = known_tags.iter().position(|known| known == name).unwrap_or(known_tags.len());
            if bit == limits::TAGS {
                return Err(FlawKind::TooMany("different tags", limits::TAGS));
            }
            if bit == known_tags.len() {
                known_tags.push(name.clone());
            }
            tags.bits |= 1 << bit;
        }
    }
    Ok(())
}
