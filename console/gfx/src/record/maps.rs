//! Recording map layers. The visible tiles are copied into the list, so it never needs the map again.

use std::ops::Range;

use super::sprites::blit_work;
use super::{Pinned, Recorder};
use crate::cells::Cell;
use crate::cost::{self, Work};
use crate::effects::Effects;
use crate::geometry::{Rect, floor, near};
use crate::list::{Blit, Command};
use crate::map::Layer;
use crate::{Blend, Flip, LayerKind, Map, Object, Pose, Result};

/// A map, with the sheet of its tiles and the time that animates them.
#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a> {
    pub map: &'a Map,
    pub sheet: Pinned<'a>,
    pub milliseconds: u64,
}

/// One axis of a grid of repeated things.
struct Axis {
    /// The steps, counted from the grid's origin, that can touch the clip.
    steps: Range<i64>,
    origin: i64,
    step: i64,
}

impl Axis {
    /// A thing covers `reach` from the start of its step. Things exist at the steps `extent`, or at all if they wrap.
    fn new(origin: i64, step: i64, reach: Range<i64>, extent: Range<i64>, wraps: bool, clip: Range<i64>) -> Self {
        let first = (clip.start - origin - reach.end).div_euclid(step) + 1;
        let end = (clip.end - 1 - origin - reach.start).div_euclid(step) + 1;
        Self { steps: if wraps { first..end } else { first.max(extent.start)..end.min(extent.end) }, origin, step }
    }

    fn positions(&self) -> impl Iterator<Item = i64> + use<> {
        let (origin, step) = (self.origin, self.step);
        self.steps.clone().map(move |index| origin + index * step)
    }

    fn count(&self) -> usize {
        (self.steps.end - self.steps.start).max(0) as usize
    }

    fn first_index(&self, extent: Range<i64>) -> usize {
        (self.steps.start - extent.start).rem_euclid(extent.end - extent.start) as usize
    }
}

impl Recorder {
    /// Draws a layer whose top left is at `x, y` in the world.
    pub fn layer(&mut self, tiles: Tiles<'_>, layer: &Layer, (x, y): (i64, i64), wrap: (bool, bool)) -> Result<()> {
        let (info, camera) = (&*layer.info, self.pen.camera);
        let x = near(near(x) + floor(info.offset.0 - camera.0 as f64 * layer.parallax.0));
        let y = near(near(y) + floor(info.offset.1 - camera.1 as f64 * layer.parallax.1));
        let style = |effects: &mut Effects| {
            effects.scale_opacity(info.opacity);
            effects.tint = effects.tint.times(info.tint);
            if effects.blend == Blend::Normal {
                effects.blend = info.blend;
            }
        };
        self.with_effects(style, |recorder| match info.kind {
            LayerKind::Tiles => recorder.grid(tiles, layer, (x, y), wrap),
            LayerKind::Objects { ref objects, ref shown } => shown.iter().try_for_each(|&index| {
                let object = &objects[index];
                let faded = |effects: &mut Effects| effects.scale_opacity(object.opacity);
                recorder.with_effects(faded, |recorder| recorder.object(tiles, object, (x, y)));
                recorder.check_work()
            }),
            LayerKind::Image { frame: Some(frame), repeat } => {
                recorder.backdrop(tiles.sheet, frame, (x, y), (wrap.0 | repeat.0, wrap.1 | repeat.1))
            }
            LayerKind::Image { frame: None, .. } => Ok(()),
        })
    }

    fn axes(&self, (x, y): (i64, i64), step: (i64, i64), reach: Rect, extent: Rect, wrap: (bool, bool)) -> [Axis; 2] {
        let clip = self.pen.clip;
        [
            Axis::new(x, step.0, reach.left..reach.right, extent.left..extent.right, wrap.0, clip.left..clip.right),
            Axis::new(y, step.1, reach.top..reach.bottom, extent.top..extent.bottom, wrap.1, clip.top..clip.bottom),
        ]
    }

    fn grid(&mut self, tiles: Tiles<'_>, layer: &Layer, origin: (i64, i64), wrap: (bool, bool)) -> Result<()> {
        let Map { bounds, tile_size, ref info, .. } = *tiles.map;
        let [across, down] = self.axes(origin, tile_size, info.reach, bounds, wrap);
        let (width, first_column) = (bounds.width() as usize, across.first_index(bounds.left..bounds.right));
        for (y, row) in down.positions().zip(down.first_index(bounds.top..bounds.bottom)..) {
            let row_start = row % bounds.height() as usize * width;
            let mut x = across.origin + across.steps.start * across.step;
            for mut cells in layer.cells.stretches(row_start..row_start + width, first_column, across.count()) {
                while !cells.is_empty() {
                    let ordinary = self.strip(tiles, cells, x, y);
                    x += ordinary as i64 * across.step;
                    let Some((&unusual, rest)) = cells[ordinary..].split_first() else { break };
                    self.cell(tiles, unusual, x, y + tile_size.1);
                    (cells, x) = (rest, x + across.step);
                }
            }
            self.owed += across.count().max(1) as Work * cost::MAP_CELL;
            self.check_work()?;
        }
        Ok(())
    }

    /// Records the empty and ordinary cells at the start of `cells` as one command, and returns how many there were.
    #[inline]
    fn strip(&mut self, tiles: Tiles<'_>, cells: &[Cell], left: i64, y: i64) -> usize {
        let (frames, remarks, step) = (&tiles.sheet.sheet.frames, &tiles.map.info.tiles, tiles.map.tile_size.0);
        let (clip, rates, first) = (self.pen.clip, self.rates, self.list.tiles.len());
        let (mut work, mut count) = (0, 0);
        // The size and the work of the last tile that was priced, as most of a row's are alike.
        let mut priced = ((0, 0, 0), 0);
        for &Cell(tile) in cells {
            if let Some(index) = (tile as usize).checked_sub(1) {
                // A flip puts the number out of range.
                let Some(frame) = frames.get(index) else { break };
                let (source, x) = (tiles.sheet.source(index), left + count as i64 * step);
                if source.translucent || remarks.get(index).is_some_and(|tile| !tile.is_ordinary) {
                    break;
                }
                if let Some(blit) = Blit::clipped(&clip, frame, source, None, (x, y), Flip::default()) {
                    self.list.tiles.push((source.frame, x as i16));
                    let size = (blit.area.width, blit.area.height, frame.bitmap.pixels());
                    if size != priced.0 {
                        priced = (size, blit_work(rates, tiles.sheet, &blit));
                    }
                    work += priced.1;
                }
            }
            count += 1;
        }
        if work > 0 {
            let range = (first as u32, self.list.tiles.len() as u32);
            self.emit(Command::Strip { sheet: tiles.sheet.index, tiles: range, y: y as i32 }, work + cost::CYCLE);
        }
        count
    }

    /// The frame that a tile shows now.
    #[inline(always)]
    pub fn frame_of(&mut self, tiles: Tiles<'_>, tile: u32) -> Option<usize> {
        let mut frame = (tile as usize).wrapping_sub(1);
        if let Some(animation) = tiles.map.info.tiles.get(frame).and_then(|tile| tile.animation.as_ref()) {
            self.owed += cost::ANIMATED_TILE;
            frame = animation.at(tiles.milliseconds)?;
        }
        (frame < tiles.sheet.sheet.frames.len()).then_some(frame)
    }

    /// As in Tiled, a tile stands on the bottom left of its cell.
    #[inline(never)]
    fn cell(&mut self, tiles: Tiles<'_>, cell: Cell, left: i64, bottom: i64) {
        self.owed += cost::UNUSUAL_TILE;
        let Some(index) = self.frame_of(tiles, cell.tile()) else { return };
        let shift = tiles.map.info.tiles.get(index).map_or((0, 0), |tile| tile.shift);
        let (frame, flip) = (&tiles.sheet.sheet.frames[index], cell.flip());
        let height = if flip.diagonal { frame.width } else { frame.height };
        self.sprite(
            tiles.sheet,
            index,
            left + i64::from(shift.0),
            bottom - i64::from(height) + i64::from(shift.1),
            flip,
        );
    }

    fn object(&mut self, tiles: Tiles<'_>, object: &Object, (x, y): (i64, i64)) {
        self.owed += cost::MAP_OBJECT;
        let Some((tile, flip)) = object.tile else { return };
        let Some(index) = self.frame_of(tiles, tile) else { return };
        let frame = &tiles.sheet.sheet.frames[index];
        let size = (f64::from(frame.width), f64::from(frame.height));
        let Object { position, pivot, .. } = *object;
        if object.rotation == 0.0 && object.size == size {
            return self.sprite(tiles.sheet, index, x + floor(position.0), y + floor(position.1), flip);
        }
        let axis = |scale: f64, offset: f64, length: f64, flipped: bool| match flipped {
            false => (scale, Some(offset / scale)),
            true => (-scale, Some(length - offset / scale)),
        };
        let across = axis(object.size.0 / size.0, pivot.0 - position.0, size.0, flip.x);
        let down = axis(object.size.1 / size.1, pivot.1 - position.1, size.1, flip.y);
        let pose = Pose { angle: object.rotation.to_radians(), scale: (across.0, down.0), origin: (across.1, down.1) };
        self.posed(tiles.sheet, index, x + floor(pivot.0), y + floor(pivot.1), pose);
    }

    fn backdrop(&mut self, sheet: Pinned<'_>, frame: usize, origin: (i64, i64), wrap: (bool, bool)) -> Result<()> {
        let size = sheet.sheet.frames[frame].bounds();
        let [across, down] = self.axes(origin, (size.right, size.bottom), size, Rect::of_size(1, 1), wrap);
        down.positions().try_for_each(|y| {
            for x in across.positions() {
                self.owed += cost::MAP_CELL;
                self.sprite(sheet, frame, x, y, Flip::default());
            }
            self.check_work()
        })
    }
}
