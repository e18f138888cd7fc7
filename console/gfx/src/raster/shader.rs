//! Where pixels land under effects or partial transparency. All arithmetic is in 16-bit integers.

use wide::u16x8;

use super::Target;
use super::sink::{Plain, Sink};
use crate::effects::{Effects, WHOLE};
use crate::{Blend, Color};

/// The red, green and blue of eight pixels, at their own 5, 6 and 5 bits.
#[derive(Clone, Copy)]
struct Channels([u16x8; 3]);

impl Channels {
    #[inline(always)]
    fn split(color: u16x8) -> Self {
        Self([color >> 11, (color >> 5) & u16x8::splat(63), color & u16x8::splat(31)])
    }

    #[inline(always)]
    fn of(color: Color) -> Self {
        Self::split(u16x8::splat(color.0))
    }

    #[inline(always)]
    fn join(self) -> u16x8 {
        (self.0[0] << 11) | (self.0[1] << 5) | self.0[2]
    }

    #[inline(always)]
    fn zip(self, other: Self, f: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        Self([f(self.0[0], other.0[0]), f(self.0[1], other.0[1]), f(self.0[2], other.0[2])])
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        // These factors stretch 31 and 63 to 256.
        let stretch = Self([u16x8::splat(529), u16x8::splat(261), u16x8::splat(529)]);
        self.zip(other.zip(stretch, |channel, factor| (channel * factor) >> 6), scaled)
    }

    #[inline(always)]
    fn toward(self, other: Self, share: u16x8) -> Self {
        // A negative difference wraps, and the sum wraps back.
        self.zip(other, |from, to| ((from << 8) + (to - from) * share + u16x8::splat(WHOLE / 2)) >> 8)
    }
}

/// `share` 256ths of `value`, rounded.
#[inline(always)]
fn scaled(value: u16x8, share: u16x8) -> u16x8 {
    (value * share + u16x8::splat(WHOLE / 2)) >> 8
}

/// `BARE` promises that the target is the screen and opacity the only effect, which takes the tests out of the loops.
pub(super) struct Shader<'a, const BARE: bool> {
    color: Plain<'a>,
    alpha: Option<Plain<'a>>,
    effects: &'a Effects,
}

impl<'a, const BARE: bool> Shader<'a, BARE> {
    #[inline]
    pub fn new(target: &'a mut Target<'_>, effects: &'a Effects) -> Self {
        Self { color: Plain::new(target.color), alpha: target.alpha.as_deref_mut().map(Plain::new), effects }
    }

    #[inline(always)]
    fn recolor(&self, color: u16x8) -> Channels {
        if BARE {
            return Channels::split(color);
        }
        let effects = self.effects;
        let swap = |swapped, &(from, to): &(Color, Color)| {
            color.simd_eq(u16x8::splat(from.0)).bitselect(u16x8::splat(to.0), swapped)
        };
        let mut channels = Channels::split(effects.swaps().iter().fold(color, swap));
        if effects.tint != Color::WHITE {
            channels = channels.times(Channels::of(effects.tint));
        }
        if effects.flash_amount != 0 {
            channels = channels.toward(Channels::of(effects.flash), u16x8::splat(effects.flash_amount));
        }
        channels
    }

    /// How much of each pixel is drawn, in 256ths.
    #[inline(always)]
    fn share(&self, x: usize, y: usize, mut alpha: u16x8) -> u16x8 {
        if !BARE && self.effects.pattern != 0xFFFF {
            let row = self.effects.pattern >> (12 - y % 4 * 4) & 0xF;
            let from_x = u16x8::splat((row * 0x1111) << (x % 4));
            let lane_bits = u16x8::from_array([0x8000, 0x4000, 0x2000, 0x1000, 0x800, 0x400, 0x200, 0x100]);
            alpha &= (from_x & lane_bits).simd_eq(lane_bits);
        }
        let byte = scaled(alpha >> 8, u16x8::splat(self.effects.opacity));
        byte + (byte >> 7)
    }

    #[inline(always)]
    fn blend(&mut self, x: usize, y: usize, over: Channels, alpha: u16x8) {
        let mut share = self.share(x, y, alpha);
        let mostly = !(share >> 7u32).simd_eq(u16x8::ZERO);
        let mode = if BARE { Blend::Normal } else { self.effects.blend };
        // An image's pixels are opaque or transparent, and the transparent ones are black.
        if !BARE && let Some(plane) = &mut self.alpha {
            let opaque = plane.get(x, y);
            let now_opaque = match mode {
                Blend::Normal => {
                    share = opaque.bitselect(share, mostly & u16x8::splat(WHOLE));
                    opaque | mostly
                }
                Blend::Add | Blend::Screen => opaque | !share.simd_eq(u16x8::ZERO),
                Blend::Subtract | Blend::Multiply => opaque,
                Blend::Erase => opaque & !mostly,
            };
            plane.set(x, y, now_opaque);
        }
        let beneath = self.color.get(x, y);
        let under = Channels::split(beneath);
        let blended = match mode {
            Blend::Normal => under.toward(over, share).join(),
            Blend::Add => {
                let sum = under.zip(over, |under, over| under + scaled(over, share));
                sum.zip(Channels::of(Color::WHITE), u16x8::min).join()
            }
            Blend::Subtract => under.zip(over, |under, over| under.saturating_sub(scaled(over, share))).join(),
            Blend::Multiply => under.toward(under.times(over), share).join(),
            Blend::Screen => {
                let inverted = Channels::split(!beneath);
                !inverted.toward(inverted.times(Channels::split(!over.join())), share).join()
            }
            Blend::Erase => beneath & !mostly,
        };
        self.color.set(x, y, blended);
    }
}

impl<const BARE: bool> Sink for Shader<'_, BARE> {
    const IS_LIGHT: bool = false;

    #[inline(always)]
    fn put(&mut self, x: usize, y: usize, color: u16x8, alpha: u16x8) {
        self.blend(x, y, self.recolor(color), alpha);
    }
}
