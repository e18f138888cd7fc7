//! The third part of a step: every contact, judged against one frozen view.

use alloc::vec::Vec;
use core::{cmp::Reverse, ops::Range};

use super::{
    Crowded, Slot,
    actor::Run,
    grid::{Grid, Hurtbox},
    memory::{Deed, Mark, Memory, Occasion},
    progress::Trail,
    work,
};
use crate::{Actor, Contact, Effect, Impact, Library, Outcome, Pose, Property, Tags, WindowId};

/// A window that counts in this step.
#[derive(Clone, Copy)]
struct Live {
    occasion: Occasion,
    slot: u16,
    phase: u8,
    /// For limited armour: attacks absorbed earlier in this step.
    absorbed: u32,
}

impl Live {
    fn pose(&self) -> Pose {
        Pose { action: self.occasion.window.action, phase: self.phase }
    }

    /// What its contacts are remembered under: the windows of a group share one.
    fn shared(&self, library: &Library) -> Occasion {
        let window = WindowId { index: library[self.occasion.window].leader, ..self.occasion.window };
        Occasion { window, ..self.occasion }
    }
}

/// An attack's box on a hurtbox. The order of the fields puts first the one that stands for all of a group's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Touch {
    defender: u16,
    shared: Occasion,
    weight: (Reverse<u32>, WindowId),
    boxes: (u32, u32),
    attack: u32,
    point: (i32, i32),
}

/// A contact, and the performance and cycle that it is to the credit of.
pub(super) struct Verdict {
    pub contact: Contact,
    pub occasion: Occasion,
}

/// The frozen view, and what is found in it. None of it outlives a step; it is kept only for its allocations.
#[derive(Default)]
pub(super) struct Court {
    attacks: Vec<Live>,
    /// Defences and hurtbox windows, in order of slot.
    guards: Vec<Live>,
    /// Where each slot's `guards` end.
    guard_ends: Vec<u32>,
    grid: Grid,
    touches: Vec<Touch>,
    /// The guards that took the current group of tied attacks.
    used: Vec<usize>,
    pub verdicts: Vec<Verdict>,
    pub marks: Vec<Mark>,
    pub work: u64,
}

impl Clone for Court {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Court {
    pub fn open(&mut self) {
        self.attacks.clear();
        self.guards.clear();
        self.guard_ends.clear();
        self.verdicts.clear();
        self.marks.clear();
        self.work = 0;
    }

    /// Takes in the windows that count for an actor. Slots must come in order.
    pub fn admit(&mut self, library: &Library, slot: u16, actor: &Actor, trail: &Trail) {
        self.guard_ends.resize(slot.into(), self.guards.len() as u32);
        for run in [&trail.wrapped, &trail.replaced].into_iter().flatten() {
            self.admit_level(library, slot, run, Pose { action: run.action, phase: run.phase }, false);
        }
        if let Some(run) = &actor.run {
            run.levels(library).for_each(|level| self.admit_level(library, slot, run, level, true));
        }
        self.guard_ends.push(self.guards.len() as u32);
    }

    fn admit_level(&mut self, library: &Library, slot: u16, run: &Run, level: Pose, running: bool) {
        let innermost = level.action == run.action;
        // A parent never loops, so it is in its first cycle.
        let cycle = if innermost { run.cycle } else { 0 };
        self.work += library[level.action].windows.len() as u64 * work::WINDOW;
        for (id, window) in library.windows(level.action) {
            if (running && window.phases.contains(level.phase)) || (innermost && run.passed(window.phases)) {
                let occasion = Occasion { serial: run.serial, cycle, window: id };
                let live = Live { occasion, slot, phase: level.phase.min(window.phases.last()), absorbed: 0 };
                match window.property() {
                    Property::Impact => self.attacks.push(live),
                    Property::Marker => {}
                    _ => self.guards.push(live),
                }
            }
        }
    }

    /// Fills `verdicts`, in order of tier, damage, action name and window, and `marks`.
    pub fn judge(&mut self, library: &Library, slots: &[Slot], memory: &Memory, limit: u64) -> Result<(), Crowded> {
        self.attacks.retain(|attack| {
            let once = library[attack.occasion.window].impact().is_some_and(|impact| impact.once);
            !(once && memory.has(Occasion { cycle: 0, ..attack.shared(library) }, Deed::Spent))
        });
        if self.attacks.is_empty() {
            return Ok(());
        }
        self.gather_hurtboxes(library, slots, limit)?;
        self.find_touches(library, slots, memory, limit)?;
        self.touches.sort_unstable();
        self.touches.dedup_by_key(|touch| (touch.defender, touch.shared));
        self.touches.sort_unstable_by_key(|touch| (touch.defender, touch.weight, touch.attack));
        for index in 0..self.touches.len() {
            let touch = self.touches[index];
            self.decide(library, slots, memory, touch);
            // Exact ties all see the armour as it was before any of them.
            if self
                .touches
                .get(index + 1)
                .is_none_or(|next| (next.defender, next.weight) != (touch.defender, touch.weight))
            {
                self.used.drain(..).for_each(|guard| self.guards[guard].absorbed += 1);
            }
        }
        self.verdicts.sort_by_key(|Verdict { contact, .. }| (contact.outcome, Reverse(contact.damage), contact.window));
        Ok(())
    }

    fn within(&self, limit: u64) -> Result<(), Crowded> {
        if self.work <= limit { Ok(()) } else { Err(Crowded) }
    }

    fn gather_hurtboxes(&mut self, library: &Library, slots: &[Slot], limit: u64) -> Result<(), Crowded> {
        self.grid.boxes.clear();
        for Slot { id, actor, .. } in slots.iter().filter(|slot| slot.present) {
            let windows =
                self.guards[span(&self.guard_ends, id.slot)].iter().map(|guard| &library[guard.occasion.window]);
            actor.hurtboxes_under(windows, |bounds| {
                self.grid.boxes.push(Hurtbox { bounds, slot: id.slot });
                self.work += work::BOX;
            });
            self.within(limit)?;
        }
        self.grid.build(self.attacks.len());
        Ok(())
    }

    fn find_touches(&mut self, library: &Library, slots: &[Slot], memory: &Memory, limit: u64) -> Result<(), Crowded> {
        self.touches.clear();
        for (index, attack) in self.attacks.iter().enumerate() {
            let window = &library[attack.occasion.window];
            let attacker = &slots[usize::from(attack.slot)].actor;
            let shared = attack.shared(library);
            for (nth, &rect) in window.boxes().iter().enumerate() {
                let mut effort = work::BOX;
                let looked = self.grid.search(attacker.place(rect), |hurtbox, overlap| {
                    let Slot { id, actor, .. } = &slots[usize::from(self.grid.boxes[hurtbox].slot)];
                    if id.slot == attack.slot || (actor.team.is_some() && actor.team == attacker.team) {
                        return;
                    }
                    effort += work::RECALL;
                    if memory.has(shared, Deed::Connected(*id)) {
                        return;
                    }
                    effort += work::TOUCH + span(&self.guard_ends, id.slot).len() as u64 * work::RECALL;
                    self.touches.push(Touch {
                        defender: id.slot,
                        shared,
                        weight: (Reverse(window.damage()), attack.occasion.window),
                        boxes: (nth as u32, hurtbox as u32),
                        attack: index as u32,
                        point: overlap.centre(),
                    });
                });
                self.work += effort + looked as u64 * work::TEST;
                self.within(limit)?;
            }
        }
        Ok(())
    }

    /// The defender's window with the highest tier among those that apply, and else one that might have.
    fn best_guard(&self, library: &Library, memory: &Memory, slot: u16, tags: u64) -> (Outcome, Option<usize>) {
        let ranked = span(&self.guard_ends, slot).filter_map(|index| {
            let Live { occasion, absorbed, .. } = self.guards[index];
            let window = &library[occasion.window];
            let worn_out = |hits: u8| memory.absorbed(occasion) + absorbed as usize >= hits.into();
            let outcome = match &window.effect {
                _ if !window.filter()?.admits(tags) => Outcome::Impact,
                Effect::Void(_) => Outcome::Void,
                Effect::Counter(_) => Outcome::Counter,
                Effect::Mitigate(mitigate) if !mitigate.hits.is_some_and(worn_out) => Outcome::Mitigate,
                _ => Outcome::Impact,
            };
            let beside_the_point = outcome == Outcome::Impact && window.is_selective();
            Some((outcome, beside_the_point, Reverse(window.damage()), occasion.window, index))
        });
        ranked.min().map_or((Outcome::Impact, None), |(outcome, .., index)| (outcome, Some(index)))
    }

    fn decide(&mut self, library: &Library, slots: &[Slot], memory: &Memory, touch: Touch) {
        let attack = self.attacks[touch.attack as usize];
        let Some(impact) = library[attack.occasion.window].impact() else { return };
        let (attacker, defender) = (&slots[usize::from(attack.slot)], &slots[usize::from(touch.defender)]);
        let behind = defender.actor.has_back_to(&attacker.actor);
        let tags = impact.tags.bits | if behind { Tags::BEHIND_BIT } else { 0 };
        let (outcome, guard_index) = self.best_guard(library, memory, touch.defender, tags);
        let guard = guard_index.map(|index| self.guards[index]);

        let deed = if outcome == Outcome::Void { Deed::Whiffed(defender.id) } else { Deed::Connected(defender.id) };
        if outcome == Outcome::Void && memory.has(touch.shared, deed) {
            return;
        }
        self.marks.push(Mark { occasion: touch.shared, deed, owner: attack.slot });
        if impact.once && outcome != Outcome::Void {
            self.marks.push(Mark {
                occasion: Occasion { cycle: 0, ..touch.shared },
                deed: Deed::Spent,
                owner: attack.slot,
            });
        }
        let deciding = guard.filter(|_| outcome != Outcome::Impact);
        let effect = deciding.map(|guard| &library[guard.occasion.window].effect);
        if let (Some(Effect::Mitigate(mitigate)), Some(guard)) = (effect, guard)
            && mitigate.hits.is_some()
        {
            self.marks.push(Mark { occasion: guard.occasion, deed: Deed::Absorbed, owner: guard.slot });
            self.used.extend(guard_index);
        }
        let contact = Contact {
            attacker: attacker.id,
            defender: defender.id,
            attack: attack.pose(),
            defence: guard.map(|guard| guard.pose()).or(defender.actor.pose()),
            window: attack.occasion.window,
            guard: guard.map(|guard| guard.occasion.window),
            outcome,
            damage: damage(impact, effect),
            blocked: matches!(effect, Some(Effect::Mitigate(mitigate)) if mitigate.reaction.is_some()),
            behind,
            point: touch.point,
        };
        self.verdicts.push(Verdict { contact, occasion: attack.occasion });
    }
}

/// A slot's part of a list, given where each slot's part ends.
fn span(ends: &[u32], slot: u16) -> Range<usize> {
    let slot = usize::from(slot);
    slot.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[slot] as usize
}

fn damage(impact: &Impact, guard: Option<&Effect>) -> u32 {
    match guard {
        None => impact.damage,
        Some(Effect::Counter(counter)) => counter.damage,
        Some(Effect::Mitigate(mitigate)) => {
            let through = u64::from(impact.damage) * u64::from(100u8.saturating_sub(mitigate.reduce)) / 100;
            (through as u32).max(if mitigate.reaction.is_some() { impact.chip } else { 0 })
        }
        Some(_) => 0,
    }
}
