//! The rasteriser. Shapes and copies are written once, against a [`Sink`]; the sink decides how pixels land.

mod copy;
mod shader;
mod shapes;
mod sink;

use crate::Color;
use crate::bitmap::{Bitmap, Coverage};
use crate::geometry::Rect;
use crate::list::{Command, DisplayList, Source};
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
        self.color.values_mut().fill(color.unwrap_or_default().0);
        if let Some(alpha) = &mut self.alpha {
            alpha.values_mut().fill(if color.is_some() { 0xFFFF } else { 0 });
        }
    }
}

pub(crate) fn run(list: &DisplayList, mut target: Target<'_>) {
    for (run, commands) in list.ordered_runs() {
        let plain = run.effects.is_plain();
        for command in commands {
            if let Command::Clear(color) = *command {
                target.clear(color);
            } else if !plain || is_translucent(list, command) {
                draw(Shader::new(&mut target, &run.effects), list, &run.clip, command);
            } else if let Some(alpha) = &mut target.alpha {
                draw(WithAlpha { color: Plain::new(target.color), alpha: Plain::new(alpha) }, list, &run.clip, command);
            } else {
                draw(Plain::new(target.color), list, &run.clip, command);
            }
        }
    }
}

#[inline]
fn bitmap(list: &DisplayList, source: Source) -> &Bitmap {
    &list.sheets[source.sheet as usize].frames[usize::from(source.frame)].bitmap
}

#[inline]
fn is_translucent(list: &DisplayList, command: &Command) -> bool {
    let source = match *command {
        Command::Blit(blit) => blit.source,
        Command::Warp(index) => list.warps[index as usize].source,
        _ => return false,
    };
    bitmap(list, source).coverage == Coverage::Translucent
}

/// Sinks travel by value, so that the compiler keeps their slices in registers across the row loops.
#[inline(always)]
fn draw(sink: impl Sink, list: &DisplayList, clip: &Rect, command: &Command) {
    match command {
        Command::Clear(_) => {}
        Command::Fill(area, color) => shapes::fill(sink, *area, *color),
        Command::Line(line) => shapes::line(sink, clip, line),
        Command::Ellipse(index, color) => shapes::ellipse(sink, clip, &list.ellipses[*index as usize], *color),
        Command::Polygon { sides, rows, color } => {
            shapes::polygon(sink, clip, &list.sides[sides.0 as usize..sides.1 as usize], rows.0..rows.1, *color);
        }
        Command::Stencil(stencil) => copy::stencil(sink, &list.columns[stencil.columns as usize..], stencil),
        Command::Blit(blit) => copy::blit(sink, bitmap(list, blit.source), blit),
        Command::Warp(index) => {
            let warp = &list.warps[*index as usize];
            copy::warp(sink, bitmap(list, warp.source), warp);
        }
    }
}
