//! Contacts and refusals in plain words.

use alloc::{format, string::String, vec::Vec};

use crate::{Contact, Library, Obstacle, Outcome, Refusal, Tags, Window};

impl Contact {
    /// Why it came out as it did, given the names of the two actors.
    pub fn explain(&self, library: &Library, attacker: &str, defender: &str) -> String {
        let attack = format!("{attacker}'s {} at phase {}", library[self.attack.action].name, self.attack.phase);
        let guard = self.guard.map(|id| &library[id]);
        let was_in = |window: &Window| format!("{defender} was in {} {}", window.property().name(), window.phases);
        let damage = self.damage;
        match (self.outcome, guard) {
            (Outcome::Void, Some(guard)) => format!("{attack} whiffed: {}", was_in(guard)),
            (Outcome::Counter, Some(guard)) => format!("{attack} was countered for {damage}: {}", was_in(guard)),
            (Outcome::Mitigate, Some(guard)) => match (self.blocked, damage) {
                (false, 0) => format!("{attack} was absorbed: {}", was_in(guard)),
                (false, _) => format!("{attack} was cut to {damage}: {}", was_in(guard)),
                (true, 0) => format!("{attack} was blocked: {}", was_in(guard)),
                (true, _) => format!("{attack} was blocked, with {damage} chip: {}", was_in(guard)),
            },
            (_, Some(guard)) => {
                let (doing, why) = (self.exposure(library), self.failure(library, guard));
                format!(
                    "{attack} hit for {damage}: {defender} {doing}; its {} {} {why}",
                    guard.property().name(),
                    guard.phases
                )
            }
            (_, None) => format!("{attack} hit for {damage}: {defender} {}", self.exposure(library)),
        }
    }

    /// Why a window in force did not stop the attack.
    fn failure(&self, library: &Library, guard: &Window) -> String {
        let written = library[self.window].impact().into_iter().flat_map(|impact| &impact.tags.names);
        let tags: Vec<&str> = written.map(String::as_str).chain(self.behind.then_some(Tags::BEHIND)).collect();
        let filter = guard.filter().cloned().unwrap_or_default();
        let carried = |name: &&String| tags.contains(&name.as_str());
        if let Some(tag) = filter.except.names.iter().find(carried) {
            format!("does not stop \"{tag}\"")
        } else if !filter.against.names.is_empty() && !filter.against.names.iter().any(|name| carried(&name)) {
            format!("stops only \"{}\"", filter.against.names.join("\", \""))
        } else {
            "had no hits left".into()
        }
    }

    /// What the defender was doing, and the nearest defence that it missed.
    fn exposure(&self, library: &Library) -> String {
        let Some(pose) = self.defence else { return "had no action".into() };
        let action = &library[pose.action];
        let doing = format!("was in {} at phase {}", action.name, pose.phase);
        let distance = |w: &&Window| pose.phase.abs_diff(w.phases.first()).min(pose.phase.abs_diff(w.phases.last()));
        match action
            .windows
            .iter()
            .filter(|w| w.filter().is_some() && !w.phases.contains(pose.phase))
            .min_by_key(distance)
        {
            Some(missed) => {
                let side = if pose.phase < missed.phases.first() { "before" } else { "after" };
                format!("{doing}, {side} {} {}", missed.property().name(), missed.phases)
            }
            None => doing,
        }
    }
}

impl Refusal {
    /// Why the request never started.
    pub fn reason(&self, library: &Library) -> String {
        let doing = format!("{} at phase {}", library[self.during.action].name, self.during.phase);
        match self.obstacle {
            Obstacle::NoCancel => format!("{doing} has no cancel into it"),
            Obstacle::TooLate(phases) => format!("{doing} was past its cancel window, {phases}"),
            Obstacle::TooEarly(phases) => format!("{doing} had not reached its cancel window, {phases}"),
            Obstacle::Needs(conditions) => format!("{doing} cancels into it only on {conditions}"),
        }
    }

    /// The request and the reason, given the actor's name.
    pub fn explain(&self, library: &Library, actor: &str) -> String {
        format!("{actor}'s {} was refused: {}", library[self.action].name, self.reason(library))
    }
}
