//! Sheets: frames, and what Aseprite says about them.

use std::collections::BTreeMap;

use prometeu_cart::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::bitmap::{Bitmap, Rgba};
use crate::geometry::Rect;
use crate::{Color, Result};

/// How long a frame lasts when its file does not say.
const DEFAULT_MILLISECONDS: u32 = 100;
/// What a frame's bookkeeping takes, in pixels' worth of memory.
const FRAME_OVERHEAD: usize = 64;

/// One picture of a sheet. Its transparent margins are not stored, drawn or charged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub width: u16,
    pub height: u16,
    /// Where `bitmap` starts inside the frame.
    pub left: u16,
    pub top: u16,
    pub bitmap: Bitmap,
}

impl Frame {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width: width as u16, height: height as u16, left: 0, top: 0, bitmap: Bitmap::transparent(0, 0) }
    }

    /// Unlike a blank frame, this one has pixels to draw to.
    pub fn transparent(width: usize, height: usize) -> Self {
        Self { bitmap: Bitmap::transparent(width, height), ..Self::blank(width, height) }
    }

    pub fn cut(picture: &Rgba, rect: Rect) -> Self {
        let blank = Self::blank(rect.width() as usize, rect.height() as usize);
        let Some(visible) = picture.trim(rect) else { return blank };
        let (left, top) = ((visible.left - rect.left) as u16, (visible.top - rect.top) as u16);
        Self { left, top, bitmap: picture.cut(visible), ..blank }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.width.into(), self.height.into())
    }

    /// The part of the frame that `bitmap` covers.
    #[inline]
    pub fn ink(&self) -> Rect {
        Rect::new(self.left.into(), self.top.into(), self.bitmap.width() as i64, self.bitmap.height() as i64)
    }
}

/// Frames in playing order, each with the millisecond at which it ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline(Vec<(u64, usize)>);

impl Timeline {
    /// Takes each frame with its length in milliseconds.
    pub fn new(steps: impl IntoIterator<Item = (usize, u32)>) -> Self {
        let mut end = 0;
        let steps = steps.into_iter().map(|(frame, milliseconds)| {
            end += u64::from(milliseconds.max(1));
            (end, frame)
        });
        Self(steps.collect())
    }

    pub fn milliseconds(&self) -> u64 {
        self.0.last().map_or(1, |&(end, _)| end)
    }

    /// The frame at a time, looping without end.
    pub fn at(&self, milliseconds: u64) -> Option<usize> {
        let time = milliseconds % self.milliseconds();
        self.0.get(self.0.partition_point(|&(end, _)| end <= time)).map(|&(_, frame)| frame)
    }
}

pub(crate) fn ticks_to_milliseconds(ticks: u64) -> u64 {
    ticks.saturating_mul(1000) / 60
}

/// A named animation. Its frames count from 0.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub first: usize,
    pub last: usize,
    pub timeline: Timeline,
    /// For a tag with a repeat count: when it stops, and on which frame.
    pub stop: Option<(u64, usize)>,
}

/// A named rectangle of an Aseprite frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The top left, inside the frame.
    pub position: (i32, i32),
    /// The width and height.
    pub size: (u32, u32),
    /// The pivot, from the slice's top left.
    pub pivot: (i32, i32),
}

/// A picture cut into frames, which count from 1.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub(crate) frames: Vec<Frame>,
    pub(crate) timeline: Timeline,
    pub(crate) tags: BTreeMap<String, Tag>,
    /// Each slice's keys, by the first frame that they hold for.
    pub(crate) slices: BTreeMap<String, BTreeMap<usize, Slice>>,
    /// Whether this is an off-screen image, which can be drawn to.
    pub(crate) is_image: bool,
    /// The memory taken, in pixels.
    pub(crate) weight: usize,
}

impl Sheet {
    pub(crate) fn new(frames: Vec<Frame>) -> Self {
        let timeline = Timeline::new((0..frames.len()).map(|frame| (frame, DEFAULT_MILLISECONDS)));
        let weight = frames.iter().map(|frame| frame.bitmap.pixels() + FRAME_OVERHEAD).sum();
        Self { frames, timeline, weight, ..Self::default() }
    }

    pub(crate) fn image(frame: Frame) -> Self {
        Self { is_image: true, weight: frame.bitmap.pixels(), ..Self::new(vec![frame]) }
    }

    /// The width and height of a frame.
    pub fn size(&self) -> (i64, i64) {
        self.frames.first().map_or((0, 0), |frame| (frame.width.into(), frame.height.into()))
    }

    /// The number of frames.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// The first and last frame of a tag.
    pub fn tag(&self, name: &str) -> Result<(usize, usize)> {
        named("tag", &self.tags, name).map(|tag| (tag.first + 1, tag.last + 1))
    }

    /// The frame to show `ticks` into a tag, or into all the frames.
    pub fn animate(&self, tag: Option<&str>, ticks: u64) -> Result<usize> {
        let time = ticks_to_milliseconds(ticks);
        let frame = match tag.map(|name| named("tag", &self.tags, name)).transpose()? {
            Some(&Tag { stop: Some((end, frame)), .. }) if time >= end => Some(frame),
            Some(tag) => tag.timeline.at(time),
            None => self.timeline.at(time),
        };
        Ok(frame.unwrap_or(0) + 1)
    }

    /// A slice as it is on a frame; `None` on the frames before it appears.
    pub fn slice(&self, name: &str, frame: i64) -> Result<Option<Slice>> {
        let index = self.index_of(frame)?;
        Ok(named("slice", &self.slices, name)?.range(..=index).next_back().map(|(_, &slice)| slice))
    }

    /// A pixel of a frame; `None` if it is transparent or outside.
    pub fn read(&self, frame: i64, x: i64, y: i64) -> Result<Option<Color>> {
        let frame = &self.frames[self.index_of(frame)?];
        let ink = frame.ink();
        let place = ink.contains(x, y).then(|| ((x - ink.left) as usize, (y - ink.top) as usize));
        let visible = place.filter(|&(x, y)| frame.bitmap.alpha.get(x, y) != 0);
        Ok(visible.map(|(x, y)| Color(frame.bitmap.color.get(x, y))))
    }

    #[inline]
    pub(crate) fn index_of(&self, frame: i64) -> Result<usize> {
        let count = self.frames.len();
        if (1..=count as i64).contains(&frame) { Ok(frame as usize - 1) } else { Err(no_frame(frame, count)) }
    }
}

#[cold]
fn no_frame(frame: i64, count: usize) -> Diagnostic {
    Diagnostic::new(format!("the sheet has no frame {frame}: its frames are 1 to {count}"))
}

fn named<'a, T>(what: &str, items: &'a BTreeMap<String, T>, name: &str) -> Result<&'a T> {
    items.get(name).ok_or_else(|| unknown_name("the sheet", what, name, items.keys().map(String::as_str)))
}

/// Says that `owner` has no `what` of this name, and suggests the nearest or else lists the first few.
#[cold]
pub(crate) fn unknown_name<'a>(
    owner: &str,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    const CONSIDERED: usize = 64;
    const LISTED: usize = 8;
    let known: Vec<&str> = known.take(CONSIDERED).collect();
    let error = Diagnostic::new(format!("{owner} has no {what} \"{name}\""));
    match known.len() {
        0 => error.with_help(format!("it has no {what}s at all")),
        count => error.with_help(format!("its {what}s include {:?}", &known[..count.min(LISTED)])),
    }
    .suggesting(name, known)
}
