//! Aseprite files. The library parses them and blends most modes; which cels show, and in what order, is decided here.

mod blend;
mod document;
mod pixels;
mod screen;

use aseprite_loader::binary::chunks::slice::SliceKey;
use aseprite_loader::binary::chunks::tags;
use aseprite_loader::binary::file::File;
use prometeu_cart::Diagnostic;

use crate::bitmap::Rgba;
use crate::cost::{self, Work};
use crate::sheet::{Tag, Timeline};
use crate::{Result, Sheet, Slice, limits};
use document::Document;
use screen::screened;

fn damaged() -> Diagnostic {
    Diagnostic::new("the Aseprite file is damaged")
}

fn unsupported(feature: &str, help: &str) -> Diagnostic {
    Diagnostic::new(format!("{feature} are not supported")).with_help(help)
}

pub(super) fn sheet(bytes: &[u8], size: Option<(i64, i64)>, layer: Option<&str>, owed: &mut Work) -> Result<Sheet> {
    let bytes = screened(bytes, owed)?;
    let document = Document::open(&bytes, layer, owed)?;
    let mut frames = Vec::new();
    for index in 0..document.file.frames.len() {
        frames.append(&mut super::grid(&document.render(index, owed)?, size, owed)?);
        limits::check("frames", frames.len(), limits::FRAMES)?;
    }
    let (mut sheet, file) = (Sheet::new(frames), &document.file);
    // Tags, durations and slices speak of the file's own frames, which a finer grid replaces.
    if sheet.frames.len() == file.frames.len() {
        sheet.timeline = timeline(file, 0..file.frames.len());
        let steps = file.tags.iter().map(|tag| tag.frames.len()).sum();
        limits::check("frames in all tags", steps, limits::FRAMES)?;
        *owed += steps as Work * cost::CYCLE;
        sheet.tags = file.tags.iter().rev().map(|tag| (tag.name.into(), read_tag(file, tag))).collect();
        let slices = file.slices.iter().rev();
        sheet.slices =
            slices.map(|slice| (slice.name.into(), slice.slice_keys.iter().map(read_key).collect())).collect();
        sheet.weight += 8 * steps + bytes.len();
    }
    Ok(sheet)
}

pub(super) fn first_frame(bytes: &[u8], owed: &mut Work) -> Result<Rgba> {
    Document::open(&screened(bytes, owed)?, None, owed)?.render(0, owed)
}

fn timeline(file: &File<'_>, frames: impl IntoIterator<Item = usize>) -> Timeline {
    Timeline::new(frames.into_iter().map(|frame| (frame, file.frames[frame].duration.into())))
}

fn read_tag(file: &File<'_>, tag: &tags::Tag<'_>) -> Tag {
    use tags::AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let [first, last] =
        [tag.frames.start(), tag.frames.end()].map(|&frame| usize::from(frame).min(file.frames.len() - 1));
    let mut pass: Vec<usize> = (first..=last).collect();
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let (start, end) = (pass[0], pass[pass.len() - 1]);
    let bounces = matches!(tag.animation_direction, PingPong | PingPongReverse) && first < last;
    let way_back = pass.iter().rev().skip(1).take(if bounces { pass.len() - 2 } else { 0 });
    let round = timeline(file, pass.iter().chain(way_back).copied());
    // Each way of a ping-pong counts as one repeat.
    let stop =
        Some(u64::from(tag.animation_repeat)).filter(|&count| count > 0).map(|count| match (bounces, count % 2) {
            (false, _) => (round.milliseconds() * count, end),
            (true, 0) => (round.milliseconds() * (count / 2), start),
            (true, _) => (round.milliseconds() * (count / 2) + timeline(file, first..=last).milliseconds(), end),
        });
    Tag { first, last, timeline: round, stop }
}

fn read_key(key: &SliceKey) -> (usize, Slice) {
    let pivot = key.pivot.map_or((0, 0), |pivot| (pivot.x, pivot.y));
    (key.frame_number as usize, Slice { position: (key.x, key.y), size: (key.width, key.height), pivot })
}
