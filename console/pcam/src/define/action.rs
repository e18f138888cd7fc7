//! An action: its timing, windows, cancels and wrap.

use alloc::{string::String, vec::Vec};
use core::{fmt, ops::Range};

use super::{Effect, Phases, Property, Timing, Window};

/// An action's place in its [`Library`](super::Library). Ids follow the order of names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ActionId(pub(crate) u16);

impl ActionId {
    /// The id as a number, counting from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One action's mention of another, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The other action's name.
    pub name: String,
    pub(crate) id: ActionId,
}

impl Link {
    /// The other action, once this one is in a library.
    pub fn id(&self) -> ActionId {
        self.id
    }
}

impl From<&str> for Link {
    fn from(name: &str) -> Self {
        Self { name: name.into(), id: ActionId::default() }
    }
}

/// What follows phase 23.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The action ends.
    Terminate,
    /// A new cycle starts at phase 0.
    Loop,
    /// Phase 23 is held until the action is cancelled.
    Clamp,
    /// Phase 23 is held, its windows still in force, while the child runs. Both end with the child.
    Nest(Link),
}

impl Wrap {
    /// The word for it in action files.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Terminate => "terminate",
            Self::Loop => "loop",
            Self::Clamp => "clamp",
            Self::Nest(_) => "nest",
        }
    }
}

/// The three parts of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The wind-up.
    Anticipation,
    /// The part that does something.
    Active,
    /// What is left.
    Recovery,
}

impl Stage {
    /// The name in capitals.
    pub fn name(self) -> &'static str {
        match self {
            Self::Anticipation => "ANTICIPATION",
            Self::Active => "ACTIVE",
            Self::Recovery => "RECOVERY",
        }
    }
}

/// A free field's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A whole number.
    Integer(i64),
    /// True or false.
    Boolean(bool),
    /// Text.
    Text(String),
    /// A list of the other kinds.
    List(Vec<Value>),
}

/// Free fields, in the order written. The engine only carries them.
pub type Data = Vec<(String, Value)>;

/// What a cancel needs to have happened in this cycle. With none set, it needs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Conditions {
    /// An IMPACT outcome will do.
    pub hit: bool,
    /// A MITIGATE outcome will do.
    pub block: bool,
    /// Having had neither will do.
    pub whiff: bool,
}

impl Conditions {
    pub(crate) fn allow(self, hit: bool, blocked: bool) -> bool {
        self == Self::default() || (self.hit && hit) || (self.block && blocked) || (self.whiff && !hit && !blocked)
    }
}

/// As in "hit or block".
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = [(self.hit, "hit"), (self.block, "block"), (self.whiff, "whiff")];
        let words: Vec<_> = all.into_iter().filter_map(|(set, word)| set.then_some(word)).collect();
        f.write_str(&words.join(" or "))
    }
}

/// What a cancel leads into: an action's name, or the start of some names followed by `*`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// The name or pattern.
    pub pattern: String,
    /// Ids are sorted by name, so the names that share a start are a range.
    pub(crate) ids: Range<ActionId>,
}

impl From<&str> for Target {
    fn from(pattern: &str) -> Self {
        Self { pattern: pattern.into(), ids: Range::default() }
    }
}

/// A window in which an action may be given up for another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cancel {
    /// When.
    pub phases: Phases,
    /// For what.
    pub into: Vec<Target>,
    /// On what condition.
    pub on: Conditions,
}

impl Cancel {
    /// Whether this cancel can lead into `action`.
    pub fn leads_to(&self, action: ActionId) -> bool {
        self.into.iter().any(|target| target.ids.contains(&action))
    }
}

/// Something that an actor does, over 24 phases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// Unique in its library.
    pub name: String,
    /// What follows phase 23.
    pub wrap: Wrap,
    /// How long each phase lasts.
    pub timing: Timing,
    /// The ACTIVE stage, where it is not to be worked out from the windows.
    pub active: Option<Phases>,
    /// In the order written, which breaks ties.
    pub windows: Vec<Window>,
    /// The ways out of it.
    pub cancels: Vec<Cancel>,
    /// An actor interrupted out of this action into the first of a pair enters the second instead.
    pub reactions: Vec<(Link, Link)>,
    /// How many ticks a request for this action waits.
    pub buffer: u8,
    /// The sheet's frame for each phase.
    pub frames: [u16; 24],
    /// Free fields.
    pub data: Data,
}

impl Action {
    /// An action of 24 ticks with no windows.
    pub fn new(name: &str, wrap: Wrap) -> Self {
        Self {
            name: name.into(),
            wrap,
            timing: Timing::default(),
            active: None,
            windows: Vec::new(),
            cancels: Vec::new(),
            reactions: Vec::new(),
            buffer: 4,
            frames: [1; 24],
            data: Data::new(),
        }
    }

    /// The ACTIVE stage: as written, or else the span of the IMPACT windows, of all windows, or of the action.
    pub fn active_phases(&self) -> Phases {
        let impacts = self.windows.iter().filter(|window| window.property() == Property::Impact);
        self.active
            .or_else(|| impacts.map(|window| window.phases).reduce(Phases::span))
            .or_else(|| self.windows.iter().map(|window| window.phases).reduce(Phases::span))
            .unwrap_or(Phases::ALL)
    }

    /// The stage that `phase` is in.
    pub fn stage(&self, phase: u8) -> Stage {
        match self.active_phases() {
            active if phase < active.first() => Stage::Anticipation,
            active if phase > active.last() => Stage::Recovery,
            _ => Stage::Active,
        }
    }

    /// The action that nests inside this one.
    pub fn child(&self) -> Option<ActionId> {
        if let Wrap::Nest(child) = &self.wrap { Some(child.id) } else { None }
    }

    pub(crate) fn links_mut(&mut self) -> impl Iterator<Item = &mut Link> {
        let child = if let Wrap::Nest(child) = &mut self.wrap { Some(child) } else { None };
        let of_windows = self.windows.iter_mut().flat_map(|window| match &mut window.effect {
            Effect::Impact(impact) => [impact.reaction.as_mut(), impact.follow_up.as_mut()],
            Effect::Counter(counter) => [counter.punish.as_mut(), counter.follow_up.as_mut()],
            Effect::Mitigate(mitigate) => [mitigate.reaction.as_mut(), None],
            Effect::Void(_) | Effect::Marker | Effect::Hurtbox { .. } => [None, None],
        });
        let of_reactions = self.reactions.iter_mut().flat_map(|(from, to)| [from, to]);
        child.into_iter().chain(of_windows.flatten()).chain(of_reactions)
    }
}
