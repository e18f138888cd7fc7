//! What happens to a colour on its way to the target.

use std::sync::Arc;

use crate::Color;

/// An opacity or an amount of 1.
pub(crate) const WHOLE: u16 = 256;

/// How a drawn colour combines with the one beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Adds light.
    Add,
    /// Takes light away.
    Subtract,
    /// Darkens: white changes nothing.
    Multiply,
    /// Lightens: black changes nothing.
    Screen,
    /// Makes an image transparent, and the screen black.
    Erase,
}

impl Blend {
    /// Each mode with its name.
    pub const NAMES: [(&str, Self); 6] = [
        ("normal", Self::Normal),
        ("add", Self::Add),
        ("subtract", Self::Subtract),
        ("multiply", Self::Multiply),
        ("screen", Self::Screen),
        ("erase", Self::Erase),
    ];
}

/// The effects in force, in the order that they apply.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effects {
    pub swaps: Option<Arc<[(Color, Color)]>>,
    pub tint: Color,
    pub flash: Color,
    pub flash_amount: u16,
    pub pattern: u16,
    pub blend: Blend,
    pub opacity: u16,
}

impl Effects {
    pub const NONE: Self = Self {
        swaps: None,
        tint: Color::WHITE,
        flash: Color::BLACK,
        flash_amount: 0,
        pattern: 0xFFFF,
        blend: Blend::Normal,
        opacity: WHOLE,
    };

    pub fn swaps(&self) -> &[(Color, Color)] {
        self.swaps.as_deref().unwrap_or_default()
    }

    pub fn scale_opacity(&mut self, amount: f64) {
        self.opacity = (u32::from(self.opacity) * u32::from(share(amount)) / u32::from(WHOLE)) as u16;
    }

    /// Whether drawing is a plain copy or fill.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.is_only_opacity() && self.opacity == WHOLE
    }

    #[inline]
    pub fn is_only_opacity(&self) -> bool {
        self.swaps.is_none()
            && self.tint == Color::WHITE
            && self.flash_amount == 0
            && self.pattern == 0xFFFF
            && self.blend == Blend::Normal
    }
}

/// A share from 0 to 1, in 256ths.
pub(crate) fn share(amount: f64) -> u16 {
    (amount.clamp(0.0, 1.0) * f64::from(WHOLE) + 0.5) as u16
}
