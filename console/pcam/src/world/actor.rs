//! An actor, and what can be asked about it.

use alloc::borrow::Cow;

use crate::{
    ActionId, Bounds, Effect, Facing, LAST_PHASE, Library, PHASES, Phases, Rect, Stage, Timing, Value, Window, WindowId,
};

/// Names an actor in its world. It is never given to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ActorId {
    pub(crate) slot: u16,
    pub(crate) generation: u32,
}

impl ActorId {
    /// A small number that no other present actor has, for keeping one's own data in an array.
    pub fn slot(self) -> usize {
        self.slot.into()
    }
}

/// An action and a phase: all that is needed to show an actor, or to compare it across a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// The action; in a nest, the innermost.
    pub action: ActionId,
    /// From 0 to 23.
    pub phase: u8,
}

impl Pose {
    const NONE: [u8; 3] = [0xff, 0xff, 0];

    /// The three-byte form: the id, low byte first, and the phase. No action is `FF FF 00`.
    pub fn to_bytes(pose: Option<Self>) -> [u8; 3] {
        pose.map_or(Self::NONE, |Self { action, phase }| {
            let [low, high] = action.0.to_le_bytes();
            [low, high, phase]
        })
    }

    /// Reads the three-byte form. The outer `None` is for bytes that no actor with this library can give.
    pub fn from_bytes(bytes @ [low, high, phase]: [u8; 3], library: &Library) -> Option<Option<Self>> {
        let action = ActionId(u16::from_le_bytes([low, high]));
        match bytes {
            Self::NONE => Some(None),
            _ => (action.index() < library.iter().len() && phase < PHASES).then_some(Some(Self { action, phase })),
        }
    }
}

/// One performance of an action.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Run {
    /// Tells this performance from every other in the world.
    pub serial: u32,
    pub cycle: u32,
    /// The outermost action. The levels from it down to `action` are held at phase 23.
    pub root: ActionId,
    pub action: ActionId,
    pub phase: u8,
    pub tick: u16,
    /// A length given to this performance in place of the action's own.
    pub stretch: Option<u16>,
    /// The first phase that no step has judged.
    pub unjudged: u8,
    /// Whether a skip landed on `unjudged`, so that even windows which began earlier may not have been judged.
    pub landed: bool,
    /// Whether it is, or was, the actor's idle action.
    pub idle: bool,
    pub hit: bool,
    pub blocked: bool,
}

impl Run {
    pub fn timing<'a>(&self, library: &'a Library) -> Cow<'a, Timing> {
        self.stretch.map_or(Cow::Borrowed(&library[self.action].timing), |ticks| Cow::Owned(Timing::even(ticks)))
    }

    /// Whether these phases were entered and left again since the last judgement.
    pub fn passed(&self, phases: Phases) -> bool {
        phases.last() < self.phase && self.unjudged <= if self.landed { phases.last() } else { phases.first() }
    }

    /// Each level of the nest with its phase, outermost first.
    pub fn levels<'a>(&self, library: &'a Library) -> impl Iterator<Item = Pose> + use<'a> {
        let Self { root, action: innermost, phase, .. } = *self;
        let parents = library.nest(root).take_while(move |&action| action != innermost);
        parents.map(|action| Pose { action, phase: LAST_PHASE }).chain([Pose { action: innermost, phase }])
    }
}

/// An action waiting in the buffer.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Request {
    pub action: ActionId,
    pub waits: u8,
}

/// Something that performs actions and can be hit. Its public fields may be changed between steps.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Actor {
    /// The position that boxes are relative to.
    pub x: i32,
    /// It grows downwards.
    pub y: i32,
    /// Which way boxes point.
    pub facing: Facing,
    /// Where it can be hit, unless a HURTBOX window says otherwise.
    pub hurtbox: Option<Rect>,
    /// Actors of one team never touch.
    pub team: Option<u32>,
    /// The action to fall back to. The actor is free while in it.
    pub idle: Option<ActionId>,
    pub(crate) run: Option<Run>,
    pub(crate) request: Option<Request>,
    pub(crate) stall: u16,
}

impl Actor {
    /// An actor that faces right, does nothing and cannot be hit.
    pub fn at(x: i32, y: i32) -> Self {
        Self { x, y, ..Self::default() }
    }

    /// The same, with a hurtbox.
    pub fn with_hurtbox(self, hurtbox: Rect) -> Self {
        Self { hurtbox: Some(hurtbox), ..self }
    }

    /// What it is doing.
    pub fn pose(&self) -> Option<Pose> {
        self.run.map(|run| Pose { action: run.action, phase: run.phase })
    }

    /// The outermost action of its nest.
    pub fn root(&self) -> Option<ActionId> {
        self.run.map(|run| run.root)
    }

    /// The stage of what it is doing.
    pub fn stage(&self, library: &Library) -> Option<Stage> {
        self.run.map(|run| library[run.action].stage(run.phase))
    }

    /// Ticks since this cycle began.
    pub fn tick(&self) -> Option<u16> {
        self.run.map(|run| run.tick)
    }

    /// Whether it has no action, or is in its idle action.
    pub fn is_free(&self) -> bool {
        self.run.is_none_or(|run| run.idle || Some(run.root) == self.idle)
    }

    /// For how many more steps its phase is held.
    pub fn stall_left(&self) -> u16 {
        self.stall
    }

    /// The action waiting in the buffer.
    pub fn request(&self) -> Option<ActionId> {
        self.request.map(|request| request.action)
    }

    /// Whether one of this cycle's attacks had an IMPACT outcome.
    pub fn has_hit(&self) -> bool {
        self.run.is_some_and(|run| run.hit)
    }

    /// Whether one of this cycle's attacks had a MITIGATE outcome.
    pub fn was_blocked(&self) -> bool {
        self.run.is_some_and(|run| run.blocked)
    }

    /// Unstalled steps until its action ends, if that ends by itself.
    pub fn ticks_left(&self, library: &Library) -> Option<u32> {
        let run = self.run?;
        let children = library.duration(run.action)? - u32::from(library[run.action].timing.ticks());
        Some(children + u32::from(run.timing(library).ticks() - run.tick).max(1))
    }

    /// Unstalled steps until a wanted window is in force: 0 inside one, `None` if this cycle has none left.
    pub fn ticks_until(&self, library: &Library, wanted: impl Fn(&Window) -> bool) -> Option<u32> {
        if self.windows(library).any(|(_, window)| wanted(window)) {
            return Some(0);
        }
        let run = self.run?;
        let starts = library[run.action].windows.iter().filter(|&window| wanted(window)).map(|w| w.phases.first());
        let next = starts.filter(|&first| first > run.phase).min()?;
        Some(u32::from(run.timing(library).start(next).saturating_sub(run.tick)).max(1))
    }

    /// Each level of its nest with its phase, outermost first.
    pub fn levels<'a>(&self, library: &'a Library) -> impl Iterator<Item = Pose> + use<'a> {
        self.run.into_iter().flat_map(|run| run.levels(library))
    }

    /// The windows in force, those of the outermost level first.
    pub fn windows<'a>(&self, library: &'a Library) -> impl Iterator<Item = (WindowId, &'a Window)> + use<'a> {
        self.levels(library).flat_map(|Pose { action, phase }| {
            library.windows(action).filter(move |(_, window)| window.phases.contains(phase))
        })
    }

    /// A free field: from the last window in force that has it, or else from the innermost action that does.
    pub fn value<'a>(&self, library: &'a Library, key: &str) -> Option<&'a Value> {
        let of_actions = self.levels(library).map(|pose| &library[pose.action].data);
        let of_windows = self.windows(library).map(|(_, window)| &window.data);
        of_actions.chain(of_windows).flatten().filter(|(name, _)| name == key).last().map(|(_, value)| value)
    }

    /// Where a window's box is now.
    pub fn place(&self, rect: Rect) -> Bounds {
        rect.place(self.x, self.y, self.facing)
    }

    /// The boxes of the IMPACT windows in force.
    pub fn hitboxes(&self, library: &Library) -> impl Iterator<Item = Bounds> {
        let impacts = self.windows(library).filter_map(|(_, window)| window.impact());
        impacts.flat_map(|impact| &impact.boxes).map(|&rect| self.place(rect))
    }

    /// Calls `visit` with each box in which it can be hit now.
    pub fn hurtboxes(&self, library: &Library, visit: impl FnMut(Bounds)) {
        self.hurtboxes_under(self.windows(library).map(|(_, window)| window), visit);
    }

    pub(crate) fn hurtboxes_under<'a>(&self, windows: impl Iterator<Item = &'a Window>, mut visit: impl FnMut(Bounds)) {
        let mut own = self.hurtbox;
        for window in windows {
            if let Effect::Hurtbox { boxes, extra } = &window.effect {
                own = own.filter(|_| *extra);
                boxes.iter().for_each(|&rect| visit(self.place(rect)));
            }
        }
        if let Some(own) = own {
            visit(own.place(self.x, self.y, self.facing.upright()));
        }
    }

    pub(crate) fn has_back_to(&self, other: &Self) -> bool {
        let (dx, dy) = self.facing.vector();
        dx * (i64::from(other.x) - i64::from(self.x)) + dy * (i64::from(other.y) - i64::from(self.y)) < 0
    }
}
