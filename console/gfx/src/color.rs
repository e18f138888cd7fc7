//! Colours as the hardware keeps them.

/// An RGB565 colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub u16);

impl Color {
    /// The colour that the screen starts with.
    pub const BLACK: Self = Self(0);
    /// The colour that a tint leaves unchanged.
    pub const WHITE: Self = Self(0xFFFF);

    /// Keeps the top 5, 6 and 5 bits of `0xRRGGBB`.
    #[inline]
    pub const fn from_rgb(rgb: u32) -> Self {
        Self(((rgb >> 8 & 0xF800) | (rgb >> 5 & 0x07E0) | (rgb >> 3 & 0x001F)) as u16)
    }

    /// Widens to `0xRRGGBB` by repeating bits, so that white is `0xFFFFFF`.
    #[inline]
    pub const fn to_rgb(self) -> u32 {
        let [r, g, b] = self.channels();
        u32::from_be_bytes([0, (r << 3 | r >> 2) as u8, (g << 2 | g >> 4) as u8, (b << 3 | b >> 2) as u8])
    }

    #[inline]
    pub(crate) const fn from_bytes(r: u8, g: u8, b: u8) -> Self {
        Self::from_rgb(u32::from_be_bytes([0, r, g, b]))
    }

    #[inline]
    pub(crate) const fn channels(self) -> [u16; 3] {
        [self.0 >> 11, self.0 >> 5 & 63, self.0 & 31]
    }

    pub(crate) fn times(self, other: Self) -> Self {
        let ([r, g, b], [by_r, by_g, by_b]) = (self.channels(), other.channels());
        Self((r * by_r / 31) << 11 | (g * by_g / 63) << 5 | (b * by_b / 31))
    }
}

/// The `0xRRGGBB` colour that lies `amount` (0 to 1) of the way from `from` to `to`.
pub fn mix(from: u32, to: u32, amount: f64) -> u32 {
    let (from, to, amount) = (from.to_be_bytes(), to.to_be_bytes(), amount.clamp(0.0, 1.0));
    let channel = |i: usize| (f64::from(from[i]) * (1.0 - amount) + f64::from(to[i]) * amount + 0.5) as u8;
    u32::from_be_bytes([0, channel(1), channel(2), channel(3)])
}

/// The named colours. Each survives RGB565 unchanged, so a pixel read back equals the colour that drew it.
pub const PALETTE: [(&str, u32); 24] = {
    const fn exact(name: &str, rgb: u32) -> (&str, u32) {
        (name, Color::from_rgb(rgb).to_rgb())
    }
    [
        exact("black", 0x000000),
        exact("night", 0x181830),
        exact("slate", 0x384060),
        exact("gray", 0x707890),
        exact("silver", 0xB8C0D0),
        exact("white", 0xFFFFFF),
        exact("maroon", 0x781C38),
        exact("red", 0xE03840),
        exact("orange", 0xF88428),
        exact("yellow", 0xF8D040),
        exact("cream", 0xF8F0C0),
        exact("peach", 0xF8B890),
        exact("tan", 0xB87C50),
        exact("brown", 0x684030),
        exact("forest", 0x185038),
        exact("green", 0x38A048),
        exact("lime", 0xA0E050),
        exact("teal", 0x188888),
        exact("cyan", 0x60E8E0),
        exact("sky", 0x60B0F8),
        exact("blue", 0x3060D8),
        exact("navy", 0x202C80),
        exact("purple", 0x8040B0),
        exact("pink", 0xF878B0),
    ]
};
