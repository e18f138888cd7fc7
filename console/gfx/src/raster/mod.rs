//! The rasteriser. Shapes and copies are written once, against a [`Sink`]; the sink decides how pixels land.

mod copy;
mod shader;
mod shapes;
mod sink;
mod text;

use crate::Color;
use crate::bitmap::Bitmap;
use crate::geometry::Rect;
use crate::list::{Command, DisplayList, Run, Source};
use crate::plane::Plane;
use shader::Shader;
use sink::{Plain, Sink, WithAlpha};

/// The screen, or an image with its transparency.
pub(crate) struct Target<'a> {
    pub color: &'a mut Plane,
    pub alpha: Option<&'a mut Plane>,
}

impl Target<'_> {
    fn clear(&mut self, color: Option<Color>) {
        self.color.fill(color.unwrap_or_default().0);
        if let Some(alpha) = &mut self.alpha {
            alpha.fill(if color.is_some() { 0xFFFF } else { 0 });
        }
    }
}

pub(crate) fn run(list: &DisplayList, mut target: Target<'_>) {
    for (run, commands) in list.ordered_runs() {
        let plain = run.effects.is_plain();
        for command in commands {
            if let Command::Clear(color) = *command {
                target.clear(color);
            } else if plain && target.alpha.is_none() && !is_translucent(list, command) {
                draw(Plain::new(target.color), list, &run.clip, command);
            } else {
                draw_otherwise(&mut target, list, run, command);
            }
        }
    }
}

#[inline(never)]
fn draw_otherwise(target: &mut Target<'_>, list: &DisplayList, run: &Run, command: &Command) {
    let Run { clip, effects, .. } = run;
    match &mut target.alpha {
        Some(alpha) if effects.is_plain() && !is_translucent(list, command) => {
            draw(WithAlpha { color: Plain::new(target.color), alpha: Plain::new(alpha) }, list, clip, command);
        }
        None if effects.is_only_opacity() => draw(Shader::<true>::new(target, effects), list, clip, command),
        _ => draw(Shader::<false>::new(target, effects), list, clip, command),
    }
}

#[inline]
fn bitmap(list: &DisplayList, source: Source) -> &Bitmap {
    &list.sheets[source.sheet as usize].frames[usize::from(source.frame)].bitmap
}

#[inline]
fn is_translucent(list: &DisplayList, command: &Command) -> bool {
    match *command {
        Command::Blit(blit) => blit.source.translucent,
        Command::Warp(index) => list.warps[index as usize].source.translucent,
        _ => false,
    }
}

/// Sinks travel by value, so that the compiler keeps their slices in registers across the row loops.
#[inline(always)]
fn draw(mut sink: impl Sink, list: &DisplayList, clip: &Rect, command: &Command) {
    match command {
        Command::Clear(_) => {}
        Command::Fill(area, color) => shapes::fill(sink, *area, *color),
        Command::Line(line) => shapes::line(sink, clip, line),
        Command::Ellipse(index, color) => shapes::ellipse(sink, clip, &list.ellipses[*index as usize], *color),
        Command::Polygon { sides, rows, color } => {
            shapes::polygon(sink, clip, &list.sides[sides.0 as usize..sides.1 as usize], rows.0..rows.1, *color);
        }
        Command::Stencil(stencil) => text::stencil(sink, &list.columns[stencil.columns as usize..], stencil),
        Command::Blit(blit) => copy::blit(&mut sink, bitmap(list, blit.source), blit),
        Command::Strip { sheet, tiles, y } => {
            let frames = &list.sheets[*sheet as usize].frames;
            copy::strip(sink, clip, frames, &list.tiles[tiles.0 as usize..tiles.1 as usize], (*y).into());
        }
        Command::Warp(index) => {
            let warp = &list.warps[*index as usize];
            copy::warp(sink, bitmap(list, warp.source), warp);
        }
    }
}
