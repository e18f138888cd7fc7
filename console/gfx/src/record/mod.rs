//! The recorder: it holds the drawing state, and turns calls into clipped, priced commands.

mod maps;
mod shapes;
mod sprites;
mod text;

use prometeu_cart::Diagnostic;

use crate::cost::{self, Rates, Work};
use crate::effects::Effects;
use crate::geometry::{Rect, near};
use crate::list::{Command, DisplayList, Run};
use crate::{HEIGHT, Result, WIDTH};

pub(crate) use maps::Tiles;
pub(crate) use sprites::Pinned;

/// What a cart can set, and a frame's end resets.
#[derive(Clone, Debug)]
pub(crate) struct Pen {
    pub camera: (i64, i64),
    /// Always inside the target; all zeros when nothing may be drawn.
    pub clip: Rect,
    pub layer: i64,
    pub effects: Effects,
    /// The size of the target, if it is an image.
    pub image: Option<(usize, usize)>,
}

impl Pen {
    pub fn bounds(&self) -> Rect {
        let (width, height) = self.image.unwrap_or((WIDTH, HEIGHT));
        Rect::of_size(width, height)
    }

    fn rates(&self) -> Rates {
        Rates::new(&self.effects, self.image.map(|(width, height)| width * height))
    }
}

impl Default for Pen {
    fn default() -> Self {
        Self { camera: (0, 0), clip: Rect::of_size(WIDTH, HEIGHT), layer: 0, effects: Effects::NONE, image: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    /// The list of the current target.
    pub list: DisplayList,
    /// Work not yet charged to the cart.
    pub owed: Work,
    /// How many points have been placed through the camera, ever.
    pub placed: u64,
    pen: Pen,
    rates: Rates,
    /// Whether the list's last run has the pen's layer, clip and effects.
    run_is_current: bool,
}

impl Default for Recorder {
    fn default() -> Self {
        let pen = Pen::default();
        Self { list: DisplayList::default(), owed: 0, placed: 0, rates: pen.rates(), pen, run_is_current: false }
    }
}

impl Recorder {
    #[inline]
    pub fn pen(&self) -> &Pen {
        &self.pen
    }

    pub fn adjust(&mut self, change: impl FnOnce(&mut Pen)) {
        change(&mut self.pen);
        self.rates = self.pen.rates();
        self.run_is_current = false;
    }

    pub fn move_camera(&mut self, x: i64, y: i64) {
        self.pen.camera = (near(x), near(y));
    }

    /// Draws under changed effects, then puts the old ones back.
    pub fn with_effects<T>(&mut self, change: impl FnOnce(&mut Effects), draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut effects = self.pen.effects.clone();
        change(&mut effects);
        if effects == self.pen.effects {
            return draw(self);
        }
        self.adjust(|pen| std::mem::swap(&mut pen.effects, &mut effects));
        let result = draw(self);
        self.adjust(|pen| pen.effects = effects);
        result
    }

    /// Moves a point from the world to the target.
    #[inline]
    pub fn place(&mut self, x: i64, y: i64) -> (i64, i64) {
        self.placed += 1;
        (near(x) - self.pen.camera.0, near(y) - self.pen.camera.1)
    }

    /// Charges for memory that the list may end up holding, and so counts it towards the list's bound.
    pub fn charge_memory(&mut self, work: Work) {
        self.list.work += work;
        self.owed += work;
    }

    /// One call cannot be paused, so one that draws many sprites stops when it has done several ticks' work.
    #[inline]
    pub fn check_work(&self) -> Result<()> {
        if self.owed > 4 * cost::TICK {
            return Err(Diagnostic::new("this one call takes over 4,000,000 cycles: its pictures overlap too much"));
        }
        Ok(())
    }

    #[inline(always)]
    fn ensure_run(&mut self) {
        if !self.run_is_current || self.list.runs.is_empty() {
            self.start_run();
        }
    }

    #[inline(always)]
    fn emit(&mut self, command: Command, work: Work) {
        self.ensure_run();
        self.list.commands.push(command);
        self.list.work += work.max(cost::CYCLE);
        self.owed += work;
    }

    #[cold]
    fn start_run(&mut self) {
        let Pen { clip, layer, image, .. } = self.pen;
        let layer = if image.is_some() { 0 } else { layer };
        // The first run of a list is part of its upkeep.
        let work = if self.list.runs.is_empty() { 0 } else { cost::RUN };
        self.list.runs.push(Run {
            start: self.list.commands.len() as u32,
            layer,
            clip,
            effects: self.pen.effects.clone(),
        });
        self.charge_memory(work);
        self.run_is_current = true;
    }
}
