//! Windows: what holds during a range of phases.

use alloc::{string::String, vec::Vec};

use super::{ActionId, Data, Link, Phases};
use crate::Rect;

/// A window's place in a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WindowId {
    /// The action that has it.
    pub action: ActionId,
    /// Its place among that action's windows.
    pub index: u8,
}

/// The kinds of window, the four tiers first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    /// Tier 1: attacks whiff.
    Void,
    /// Tier 2: attacks are punished.
    Counter,
    /// Tier 3: attacks are absorbed or blocked.
    Mitigate,
    /// Tier 4: an attack.
    Impact,
    /// Only raises events.
    Marker,
    /// Changes where the actor can be hit.
    Hurtbox,
}

impl Property {
    /// Every property, in order of tier.
    pub const ALL: [Self; 6] = [Self::Void, Self::Counter, Self::Mitigate, Self::Impact, Self::Marker, Self::Hurtbox];

    /// The name in capitals.
    pub fn name(self) -> &'static str {
        match self {
            Self::Void => "VOID",
            Self::Counter => "COUNTER",
            Self::Mitigate => "MITIGATE",
            Self::Impact => "IMPACT",
            Self::Marker => "MARKER",
            Self::Hurtbox => "HURTBOX",
        }
    }

    /// The property with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|property| property.name().eq_ignore_ascii_case(name))
    }
}

/// A set of words that describe an attack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    /// The words.
    pub names: Vec<String>,
    /// One bit for each, given by the library.
    pub(crate) bits: u64,
}

impl Tags {
    /// The tag that the engine adds to an attack from behind the defender.
    pub const BEHIND: &str = "behind";
    pub(crate) const BEHIND_BIT: u64 = 1;
}

impl<S: Into<String>> FromIterator<S> for Tags {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), bits: 0 }
    }
}

/// Which attacks a defensive window applies to. The default is all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// If not empty, the attack needs one of these.
    pub against: Tags,
    /// The attack must have none of these.
    pub except: Tags,
}

impl Filter {
    pub(crate) fn admits(&self, tags: u64) -> bool {
        (self.against.bits == 0 || self.against.bits & tags != 0) && self.except.bits & tags == 0
    }
}

/// How long each side of a contact is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stalls {
    /// In ticks.
    pub attacker: u16,
    /// In ticks.
    pub defender: u16,
}

/// An attack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Impact {
    /// They land once between them.
    pub boxes: Vec<Rect>,
    /// What a hit does.
    pub damage: u32,
    /// The least that a block lets through.
    pub chip: u32,
    /// What defensive windows filter on.
    pub tags: Tags,
    /// The action that a hit puts the defender in.
    pub reaction: Option<Link>,
    /// The length of `reaction`, if not its own.
    pub hit_stun: Option<u16>,
    /// The length of the blocker's reaction, if not its own.
    pub block_stun: Option<u16>,
    /// The stalls on a hit.
    pub on_hit: Stalls,
    /// The stalls on a block.
    pub on_block: Stalls,
    /// The action that the attacker enters on a hit.
    pub follow_up: Option<Link>,
    /// Whether it is spent after the first step on which it connects, in later cycles too.
    pub once: bool,
    /// Windows of one action with the same group land once between them.
    pub group: Option<String>,
}

/// A parry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    /// What it applies to.
    pub filter: Filter,
    /// What the attacker takes.
    pub damage: u32,
    /// The action that the attacker is interrupted into.
    pub punish: Option<Link>,
    /// The action that the defender enters.
    pub follow_up: Option<Link>,
    /// The stalls when it works.
    pub stalls: Stalls,
}

/// Armour, or with a reaction a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mitigate {
    /// What it applies to.
    pub filter: Filter,
    /// The percentage of damage taken away.
    pub reduce: u8,
    /// How many attacks it takes in a cycle.
    pub hits: Option<u8>,
    /// The action that the defender enters.
    pub reaction: Option<Link>,
    /// The stalls when it works.
    pub stalls: Stalls,
}

impl Default for Mitigate {
    fn default() -> Self {
        Self { filter: Filter::default(), reduce: 100, hits: None, reaction: None, stalls: Stalls::default() }
    }
}

/// A window's property, with its particulars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Attacks whiff.
    Void(Filter),
    /// Attacks are punished.
    Counter(Counter),
    /// Attacks are absorbed or blocked.
    Mitigate(Mitigate),
    /// An attack.
    Impact(Impact),
    /// Only raises events.
    Marker,
    /// Changes where the actor can be hit.
    Hurtbox {
        /// Where.
        boxes: Vec<Rect>,
        /// Whether they add to the actor's own hurtbox instead of replacing it.
        extra: bool,
    },
}

/// Something that holds during a range of phases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// When.
    pub phases: Phases,
    /// What.
    pub effect: Effect,
    /// A name of the designer's choice.
    pub name: Option<String>,
    /// Free fields.
    pub data: Data,
    /// The index of the first window in its group, under which its contacts are remembered.
    pub(crate) leader: u8,
}

impl Window {
    /// A window with no name or free fields.
    pub fn new(phases: Phases, effect: Effect) -> Self {
        Self { phases, effect, name: None, data: Data::new(), leader: 0 }
    }

    /// Its kind.
    pub fn property(&self) -> Property {
        match self.effect {
            Effect::Void(_) => Property::Void,
            Effect::Counter(_) => Property::Counter,
            Effect::Mitigate(_) => Property::Mitigate,
            Effect::Impact(_) => Property::Impact,
            Effect::Marker => Property::Marker,
            Effect::Hurtbox { .. } => Property::Hurtbox,
        }
    }

    /// The attack, if it is one.
    pub fn impact(&self) -> Option<&Impact> {
        if let Effect::Impact(impact) = &self.effect { Some(impact) } else { None }
    }

    /// The attacks that it applies to, if it is a defence.
    pub fn filter(&self) -> Option<&Filter> {
        match &self.effect {
            Effect::Void(filter)
            | Effect::Counter(Counter { filter, .. })
            | Effect::Mitigate(Mitigate { filter, .. }) => Some(filter),
            _ => None,
        }
    }

    /// Whether it is a defence against only some kinds of attack, such as throws.
    pub fn is_selective(&self) -> bool {
        self.filter().is_some_and(|filter| !filter.against.names.is_empty())
    }

    /// Its hitboxes or hurtboxes.
    pub fn boxes(&self) -> &[Rect] {
        match &self.effect {
            Effect::Impact(Impact { boxes, .. }) | Effect::Hurtbox { boxes, .. } => boxes,
            _ => &[],
        }
    }

    /// The damage of an attack or a parry; otherwise 0.
    pub fn damage(&self) -> u32 {
        match self.effect {
            Effect::Impact(Impact { damage, .. }) | Effect::Counter(Counter { damage, .. }) => damage,
            _ => 0,
        }
    }

    pub(crate) fn tags_mut(&mut self) -> impl Iterator<Item = &mut Tags> {
        let sets = match &mut self.effect {
            Effect::Impact(impact) => [Some(&mut impact.tags), None],
            Effect::Void(filter)
            | Effect::Counter(Counter { filter, .. })
            | Effect::Mitigate(Mitigate { filter, .. }) => [Some(&mut filter.against), Some(&mut filter.except)],
            Effect::Marker | Effect::Hurtbox { .. } => [None, None],
        };
        sets.into_iter().flatten()
    }
}
