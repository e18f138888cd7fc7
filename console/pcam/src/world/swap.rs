//! Changing the definitions of actions under a running world.

use super::{
    World,
    actor::{Request, Run},
    memory::Deed,
};
use crate::{ActionId, Event, Library, WindowId};

/// Finds in one library what an id of another stood for.
struct Translation<'a> {
    old: &'a Library,
    new: &'a Library,
}

impl Translation<'_> {
    fn action(&self, id: ActionId) -> Option<ActionId> {
        self.new.find(&self.old[id].name)
    }

    /// The second IMPACT window is still the second IMPACT window, whatever was added around it.
    fn window(&self, id: WindowId) -> Option<WindowId> {
        let property = self.old[id].property();
        let earlier = self.old.windows(id.action).take(id.index.into());
        let nth = earlier.filter(|(_, window)| window.property() == property).count();
        let mut alike = self.new.windows(self.action(id.action)?).filter(|(_, window)| window.property() == property);
        alike.nth(nth).map(|(id, _)| id)
    }

    fn run(&self, old: Run) -> Option<Run> {
        let action = self.action(old.action)?;
        let root = self.action(old.root)?;
        let still_nested = self.new.nest(root).any(|level| level == action);
        let mut run = Run { action, root: if still_nested { root } else { action }, ..old };
        let timing = run.timing(self.new);
        if timing != old.timing(self.old) {
            let into_phase = old.tick.saturating_sub(old.timing(self.old).start(old.phase));
            run.tick = timing.start(run.phase) + into_phase.min(timing.length(run.phase).saturating_sub(1));
        }
        Some(run)
    }

    /// Only what a jump between steps can raise is ever waiting.
    fn event(&self, event: Event) -> Option<Event> {
        match event {
            Event::Started(actor, action) => Some(Event::Started(actor, self.action(action)?)),
            Event::Ended(actor, action, ending) => Some(Event::Ended(actor, self.action(action)?, ending)),
            Event::Entered(actor, window) => Some(Event::Entered(actor, self.window(window)?)),
            Event::Left(actor, window) => Some(Event::Left(actor, self.window(window)?)),
            Event::Contact(_) | Event::Refused(_) => None,
        }
    }
}

impl World {
    /// Puts new definitions in place of the old, matching actions by name.
    ///
    /// Actors keep their phase, stall, request and memory of who was hit. One whose action is gone has none.
    /// Ids from the old library mean nothing afterwards.
    pub fn swap_library(&mut self, library: Library) {
        let old = core::mem::replace(&mut self.library, library);
        let translation = Translation { old: &old, new: &self.library };
        for actor in self.slots.iter_mut().map(|slot| &mut slot.actor) {
            actor.run = actor.run.and_then(|run| translation.run(run));
            actor.idle = actor.idle.and_then(|idle| translation.action(idle));
            actor.request = actor
                .request
                .and_then(|request| Some(Request { action: translation.action(request.action)?, ..request }));
        }
        self.memory.translate(|mark| {
            let window = translation.window(mark.occasion.window)?;
            let index = if mark.deed == Deed::Absorbed { window.index } else { translation.new[window].leader };
            Some(WindowId { index, ..window })
        });
        self.pending = self.pending.iter().filter_map(|&event| translation.event(event)).collect();
        self.events.clear();
    }
}
