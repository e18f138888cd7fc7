//! The figures that fighting-game players know as frame data.

use core::fmt;

use super::{ActionId, Library, Stalls, Wrap};

/// An action's timing in ticks, as it runs with no stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameData {
    /// Ticks before the ACTIVE stage.
    pub startup: u32,
    /// Ticks in it. At least 1, because a window that is only crossed counts for a tick.
    pub active: u32,
    /// Ticks after it, nested children included. `None` if the action never ends by itself.
    pub recovery: Option<u32>,
    /// How many ticks sooner than the defender the attacker is free, when the last IMPACT window hits on its first
    /// tick. `None` with no such window, or where a side is never free by itself.
    pub on_hit: Option<i32>,
    /// The same for a block. `None` also without a `block_stun`, as the length is then the blocker's own.
    pub on_block: Option<i32>,
}

/// As in "startup 10, active 4, recovery 10, on hit -17". Figures that it does not have are left out.
impl fmt::Display for FrameData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "startup {}, active {}", self.startup, self.active)?;
        self.recovery.iter().try_for_each(|ticks| write!(f, ", recovery {ticks}"))?;
        self.on_hit.iter().try_for_each(|ticks| write!(f, ", on hit {ticks:+}"))?;
        self.on_block.iter().try_for_each(|ticks| write!(f, ", on block {ticks:+}"))
    }
}

impl Library {
    /// The ticks from the start of an action to its end, nested children included. `None` if it loops or clamps.
    pub fn duration(&self, action: ActionId) -> Option<u32> {
        let ends = |id: ActionId| !matches!(self[id].wrap, Wrap::Loop | Wrap::Clamp);
        self.nest(action).map(|id| ends(id).then(|| u32::from(self[id].timing.ticks()))).sum()
    }

    /// An action's frame data.
    pub fn frame_data(&self, id: ActionId) -> FrameData {
        let action = &self[id];
        let start = |phase| u32::from(action.timing.start(phase));
        let stage = action.active_phases();
        let startup = start(stage.first());
        let active = (start(stage.last() + 1) - startup).max(1);
        let recovery = self.duration(id).map(|total| total.saturating_sub(startup + active));
        let mut data = FrameData { startup, active, recovery, on_hit: None, on_block: None };

        let impacts = action.windows.iter().filter_map(|window| Some((window.phases.first(), window.impact()?)));
        if let Some((first, impact)) = impacts.max_by_key(|&(first, _)| first) {
            let rest = self.duration(id).map(|total| total - start(first));
            let hit_stun = impact.reaction.as_ref().map_or(Some(0), |reaction| {
                let own = self[reaction.id].timing.ticks();
                Some(self.duration(reaction.id)? - u32::from(own) + u32::from(impact.hit_stun.unwrap_or(own)))
            });
            let after_hit = impact.follow_up.as_ref().map_or(rest, |follow_up| self.duration(follow_up.id));
            data.on_hit = advantage(after_hit, hit_stun, impact.on_hit);
            data.on_block = advantage(rest, impact.block_stun.map(u32::from), impact.on_block);
        }
        data
    }
}

fn advantage(attacker: Option<u32>, defender: Option<u32>, stalls: Stalls) -> Option<i32> {
    // Nobody can start anything before the next step.
    let free_after = |busy: u32, stall: u16| busy.max(1) as i32 + i32::from(stall);
    Some(free_after(defender?, stalls.defender) - free_after(attacker?, stalls.attacker))
}
