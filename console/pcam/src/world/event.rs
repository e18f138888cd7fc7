//! What a step reports.

use crate::{ActionId, ActorId, Conditions, Phases, Pose, Property, WindowId};

/// Something that happened to an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    /// An action began. The child of a nest has its own.
    Started(ActorId, ActionId),
    /// An action is over. Each level of a nest has its own.
    Ended(ActorId, ActionId, Ending),
    /// A window came into force.
    Entered(ActorId, WindowId),
    /// A window went out of force.
    Left(ActorId, WindowId),
    /// An attack touched a hurtbox.
    Contact(Contact),
    /// A request ran out of buffer.
    Refused(Refusal),
}

impl Event {
    /// The contact, if it is one.
    pub fn contact(&self) -> Option<&Contact> {
        if let Self::Contact(contact) = self { Some(contact) } else { None }
    }
}

/// Why an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Ending {
    /// It ran to its end.
    Finished,
    /// It gave way to a request, a follow-up or another idle action.
    Cancelled,
    /// The actor was hit, punished, forced or made to block.
    Interrupted,
    /// It was told to stop.
    Stopped,
}

impl Ending {
    /// The word, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
            Self::Interrupted => "interrupted",
            Self::Stopped => "stopped",
        }
    }
}

/// The tier that decided a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// The attack whiffed.
    Void,
    /// The attacker was punished.
    Counter,
    /// The attack was absorbed or blocked.
    Mitigate,
    /// The attack hit.
    Impact,
}

impl Outcome {
    /// The property of the same name.
    pub fn property(self) -> Property {
        match self {
            Self::Void => Property::Void,
            Self::Counter => Property::Counter,
            Self::Mitigate => Property::Mitigate,
            Self::Impact => Property::Impact,
        }
    }
}

/// An attack that touched a hurtbox, and how it was judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Contact {
    /// Who attacked.
    pub attacker: ActorId,
    /// Who was touched.
    pub defender: ActorId,
    /// The action that has the IMPACT window, and its phase.
    pub attack: Pose,
    /// What the defender was doing. With a `guard`, the action that has that window.
    pub defence: Option<Pose>,
    /// The IMPACT window.
    pub window: WindowId,
    /// The defender's window that decided. On a hit, one that was in force but did not apply, if there was any.
    pub guard: Option<WindowId>,
    /// The tier that decided.
    pub outcome: Outcome,
    /// What [`Contact::victim`] takes.
    pub damage: u32,
    /// Whether a MITIGATE outcome was a block, and not armour.
    pub blocked: bool,
    /// Whether the attacker was behind the defender.
    pub behind: bool,
    /// The middle of the overlap.
    pub point: (i32, i32),
}

impl Contact {
    /// Who takes the damage: the attacker on a COUNTER, otherwise the defender.
    pub fn victim(&self) -> ActorId {
        if self.outcome == Outcome::Counter { self.attacker } else { self.defender }
    }
}

/// A request that never started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Refusal {
    /// Who asked.
    pub actor: ActorId,
    /// For what.
    pub action: ActionId,
    /// What it was doing at the last try.
    pub during: Pose,
    /// What was in the way then.
    pub obstacle: Obstacle,
}

/// Why a busy actor cannot start an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Obstacle {
    /// No cancel window leads to it.
    NoCancel,
    /// This cancel window has closed.
    TooLate(Phases),
    /// This cancel window has not opened.
    TooEarly(Phases),
    /// A cancel window is open, but needs this.
    Needs(Conditions),
}
