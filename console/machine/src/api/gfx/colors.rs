//! Making colours. These do not reach the peripheral, so they are not calls in a CAP's count.

use prometeu_gfx::PALETTE;
use prometeu_vm::{Context, Result, Table, library};

use super::arguments::{Color, Coord, Real};

/// Colours.
#[library("gfx")]
pub mod calls {
    use super::*;

    /// The named colours: black, night, slate, gray, silver, white, maroon, red, orange, yellow, cream, peach, tan,
    /// brown, forest, green, lime, teal, cyan, sky, blue, navy, purple and pink.
    #[constant]
    #[returns("table<string, integer>")]
    fn colors(cx: &mut Context) -> Result<Table> {
        let table = cx.new_table(0, PALETTE.len())?;
        for (name, rgb) in PALETTE {
            cx.set_field(table, name, rgb)?;
        }
        Ok(table)
    }

    /// Makes a colour from red, green and blue, each clamped to 0 to 255.
    #[cost(4)]
    fn rgb(r: Coord, g: Coord, b: Coord) -> u32 {
        [r, g, b].into_iter().fold(0, |rgb, channel| rgb << 8 | channel.0.clamp(0, 255) as u32)
    }

    /// Returns the colour that lies an amount, from 0 to 1, of the way from one to another.
    #[cost(4)]
    fn mix(from: Color, to: Color, amount: Real) -> u32 {
        prometeu_gfx::mix(from.0, to.0, amount.0)
    }
}
