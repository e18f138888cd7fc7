//! The last part of a step: all outcomes take effect together.

use core::cmp::Reverse;

use super::{World, judge::Verdict};
use crate::{ActionId, ActorId, Contact, Effect, Ending, Event, Library, Link, Outcome, Stalls, WindowId, Wrap};

/// Why an actor changes action. When it has several reasons, the first in this order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Punished,
    Hit,
    Blocked,
    FollowsCounter,
    FollowsHit,
}

/// Sorted, these put each actor's winning change first, by nothing that depends on who the other actor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    actor: ActorId,
    cause: Cause,
    weight: (Reverse<u32>, WindowId),
    into: Option<ActionId>,
    stretch: Option<u16>,
}

/// The changes of action that a contact calls for, and its stalls.
fn consequences(library: &Library, contact: &Contact) -> ([Option<Change>; 2], Stalls) {
    let change = |actor, cause, window: WindowId, into: &Option<Link>, stretch| {
        let weight = (Reverse(library[window].damage()), window);
        Some(Change { actor, cause, weight, into: into.as_ref().map(Link::id), stretch })
    };
    let Contact { attacker, defender, window, outcome, .. } = *contact;
    let guard = contact.guard.map(|id| (id, &library[id].effect));
    match (outcome, library[window].impact(), guard) {
        (Outcome::Impact, Some(impact), _) => {
            let hit = change(defender, Cause::Hit, window, &impact.reaction, impact.hit_stun);
            ([hit, change(attacker, Cause::FollowsHit, window, &impact.follow_up, None)], impact.on_hit)
        }
        (Outcome::Counter, _, Some((id, Effect::Counter(counter)))) => {
            let punished = change(attacker, Cause::Punished, id, &counter.punish, None);
            ([punished, change(defender, Cause::FollowsCounter, id, &counter.follow_up, None)], counter.stalls)
        }
        (Outcome::Mitigate, Some(impact), Some((_, Effect::Mitigate(block)))) if contact.blocked => {
            let stalls = Stalls {
                attacker: block.stalls.attacker.max(impact.on_block.attacker),
                defender: block.stalls.defender.max(impact.on_block.defender),
            };
            ([change(defender, Cause::Blocked, window, &block.reaction, impact.block_stun), None], stalls)
        }
        (Outcome::Mitigate, _, Some((_, Effect::Mitigate(armour)))) => ([None, None], armour.stalls),
        _ => ([None, None], Stalls::default()),
    }
}

impl World {
    pub(super) fn apply_verdicts(&mut self) {
        self.memory.add(&self.court.marks);
        for &Verdict { contact, occasion } in &self.court.verdicts {
            self.pending.push(Event::Contact(contact));
            let run = self.slots[contact.attacker.slot()].actor.run.as_mut();
            if let Some(run) = run.filter(|run| occasion.is_current(run)) {
                run.hit |= contact.outcome == Outcome::Impact;
                run.blocked |= contact.outcome == Outcome::Mitigate;
            }
            let changes = consequences(&self.library, &contact).0.into_iter().flatten();
            self.changes.extend(changes.filter(|change| change.cause <= Cause::Blocked || change.into.is_some()));
        }
        self.changes.sort_unstable();
        self.changes.dedup_by_key(|change| change.actor);
        for index in 0..self.changes.len() {
            self.change_action(self.changes[index]);
        }
        self.changes.clear();
        for Verdict { contact, .. } in &self.court.verdicts {
            let stalls = consequences(&self.library, contact).1;
            for (id, ticks) in [(contact.attacker, stalls.attacker), (contact.defender, stalls.defender)] {
                let stall = &mut self.slots[id.slot()].actor.stall;
                *stall = ticks.max(*stall);
            }
        }
    }

    fn change_action(&mut self, Change { actor, cause, mut into, mut stretch, .. }: Change) {
        let Some(mut driver) = self.driver(actor) else { return };
        if cause <= Cause::Blocked {
            let library = driver.library;
            let swaps = driver.actor.levels(library).flat_map(|level| &library[level.action].reactions);
            if let Some((_, instead)) = swaps.filter(|(from, _)| Some(from.id) == into).last() {
                into = Some(instead.id);
                // A stun is a time until the actor is free, which only an action that terminates can keep.
                stretch = stretch.filter(|_| library[instead.id].wrap == Wrap::Terminate);
            }
            driver.actor.stall = 0;
            driver.end(Ending::Interrupted);
        } else {
            driver.end(Ending::Cancelled);
        }
        if let Some(action) = into {
            driver.begin(action, stretch);
        }
    }
}
