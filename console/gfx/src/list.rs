//! Display lists: commands that are already clipped, with all that they need to run later.

use std::ops::Range;
use std::sync::Arc;

use crate::cost::Work;
use crate::effects::Effects;
use crate::geometry::{Area, Rect};
use crate::raster::{self, Target};
use crate::sheet::Frame;
use crate::{Color, Flip, Picture, Sheet};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Command {
    /// Fills the whole target, whatever the clip and effects; `None` makes an image transparent.
    Clear(Option<Color>),
    Fill(Area, Color),
    Line(Line),
    /// Holds an index into [`DisplayList::ellipses`].
    Ellipse(u32, Color),
    /// Holds a range of [`DisplayList::sides`], and the rows that they span.
    Polygon {
        sides: (u32, u32),
        rows: (u16, u16),
        color: Color,
    },
    Stencil(Stencil),
    Blit(Blit),
    /// Unflipped, masked tiles along one row, as a range of [`DisplayList::tiles`].
    Strip {
        sheet: u32,
        tiles: (u32, u32),
        y: i32,
    },
    /// Holds an index into [`DisplayList::warps`].
    Warp(u32),
}

/// One pixel for each step along the major axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub steep: bool,
    pub major: u16,
    pub length: u16,
    /// The position on the other axis and its change with each step, with 32 bits of fraction.
    pub minor: i64,
    pub slope: i64,
    pub color: Color,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ellipse {
    pub center: (i64, i64),
    pub radii: (i64, i64),
    /// The thickness of an outline; `None` fills.
    pub border: Option<i64>,
    pub rows: (u16, u16),
}

/// A side of a polygon, with the visible rows that it crosses.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub rows: Range<u16>,
    pub top: (f64, f64),
    pub slope: f64,
}

/// A line of built-in text: one word of [`DisplayList::columns`] for each column, one bit for each `scale` rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stencil {
    pub area: Area,
    pub columns: u32,
    /// The rows above the area that bit 0 starts at.
    pub skipped_rows: u16,
    pub scale: u16,
    pub color: Color,
}

/// A frame of one of [`DisplayList::sheets`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Source {
    pub sheet: u32,
    pub frame: u16,
    pub translucent: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blit {
    pub source: Source,
    pub area: Area,
    /// The pixel of the bitmap that lands on the area's top left.
    pub from: (u16, u16),
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Blit {
    /// The visible part of a frame, or of a `window` of it, whose top left is at `x, y`.
    #[inline(always)]
    pub fn clipped(
        clip: &Rect,
        frame: &Frame,
        source: Source,
        window: Option<Rect>,
        (x, y): (i64, i64),
        flip: Flip,
    ) -> Option<Self> {
        let (window, ink) = match window {
            Some(window) => (window, frame.ink().overlap(window)?),
            None => (frame.bounds(), frame.ink()),
        };
        let left = x + if flip.x { window.right - ink.right } else { ink.left - window.left };
        let top = y + if flip.y { window.bottom - ink.bottom } else { ink.top - window.top };
        let visible = Rect { left, top, right: left + ink.width(), bottom: top + ink.height() }.overlap(*clip)?;

        let (cut_left, cut_top) = (visible.left - left, visible.top - top);
        let from_x = if flip.x { ink.right - 1 - cut_left } else { ink.left + cut_left };
        let from_y = if flip.y { ink.bottom - 1 - cut_top } else { ink.top + cut_top };
        let from = (from_x as u16 - frame.left, from_y as u16 - frame.top);
        Some(Self { source, area: visible.into(), from, flip_x: flip.x, flip_y: flip.y })
    }
}

/// A turned or scaled copy. Bitmap coordinates have 32 bits of fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Warp {
    pub source: Source,
    pub area: Area,
    /// The point of the bitmap under the area's top left, and how it moves with each column and each row.
    pub from: (i64, i64),
    pub across: (i64, i64),
    pub down: (i64, i64),
}

/// Consecutive commands that share a layer, a clip and effects.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub start: u32,
    pub layer: i64,
    pub clip: Rect,
    pub effects: Effects,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DisplayList {
    /// What the commands draw over, where an overlong frame has been rasterised in part.
    pub backdrop: Option<Arc<Picture>>,
    pub runs: Vec<Run>,
    pub commands: Vec<Command>,
    pub ellipses: Vec<Ellipse>,
    pub sides: Vec<Side>,
    pub columns: Vec<u16>,
    pub warps: Vec<Warp>,
    /// Each tile's frame and x.
    pub tiles: Vec<(u16, i16)>,
    /// Sheets as they were when drawn: a later change to an image makes a copy.
    pub sheets: Vec<Arc<Sheet>>,
    /// The work recorded, which bounds the list's memory and the time to run it.
    pub work: Work,
}

impl DisplayList {
    /// Empties the list and keeps its buffers.
    pub fn clear(&mut self) {
        let Self { backdrop, runs, commands, ellipses, sides, columns, warps, tiles, sheets, work } = self;
        (*backdrop, *work) = (None, 0);
        runs.clear();
        commands.clear();
        ellipses.clear();
        sides.clear();
        columns.clear();
        warps.clear();
        tiles.clear();
        sheets.clear();
    }

    /// The host memory that it holds, apart from the sheets, which are shared.
    pub fn bytes(&self) -> usize {
        fn held<T>(items: &Vec<T>) -> usize {
            items.capacity() * size_of::<T>()
        }
        let Self { backdrop, runs, commands, ellipses, sides, columns, warps, tiles, sheets, work: _ } = self;
        let lists = [held(runs), held(commands), held(ellipses), held(sides), held(columns), held(warps), held(tiles)];
        lists.iter().sum::<usize>()
            + held(sheets)
            + backdrop.as_ref().map_or(0, |picture| size_of_val(picture.pixels()))
    }

    /// Holds on to a sheet, and returns its index.
    #[inline]
    pub fn pin(&mut self, sheet: &Arc<Sheet>) -> u32 {
        const RECENT: usize = 8;
        let age = self.sheets.iter().rev().take(RECENT).position(|pinned| Arc::ptr_eq(pinned, sheet));
        if age.is_none() {
            self.sheets.push(sheet.clone());
        }
        (self.sheets.len() - 1 - age.unwrap_or(0)) as u32
    }

    /// Each run with its commands, in drawing order.
    pub fn ordered_runs(&self) -> impl Iterator<Item = (&Run, &[Command])> {
        let mut order: Vec<_> = self.runs.iter().map(|run| run.layer).zip(0..).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, index): (i64, usize)| {
            let end = self.runs.get(index + 1).map_or(self.commands.len(), |next| next.start as usize);
            let run = &self.runs[index];
            (run, &self.commands[run.start as usize..end])
        })
    }

    pub fn render(&self, picture: &mut Picture) {
        match (&self.backdrop, self.commands.first()) {
            (_, Some(Command::Clear(_))) => {}
            (Some(backdrop), _) => picture.0.data.copy_from_slice(&backdrop.0.data),
            (None, _) => picture.0.data.fill(0),
        }
        raster::run(self, Target { color: &mut picture.0, alpha: None });
    }
}

/// A finished frame, not yet rasterised. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Scene(pub(crate) Arc<DisplayList>);

impl Scene {
    /// Rasterises the frame over whatever `picture` held.
    pub fn render(&self, picture: &mut Picture) {
        self.0.render(picture);
    }
}
