//! Fonts made from the frames of a cart's sheet.

use std::collections::BTreeMap;

use prometeu_cart::Diagnostic;

use super::Metrics;
use crate::{Result, Sheet};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glyph {
    pub frame: Option<usize>,
    /// The empty columns at the frame's left, which a proportional font skips.
    pub bearing: i64,
    pub advance: i64,
}

#[derive(Debug)]
pub(crate) struct BitmapFont {
    ascii: [Glyph; 128],
    others: BTreeMap<char, Glyph>,
    space: Glyph,
    gap: i64,
    line_height: i64,
}

impl BitmapFont {
    pub fn new(sheet: &Sheet, characters: &str, spacing: Option<i64>) -> Result<Self> {
        let (wanted, count) = (characters.chars().count(), sheet.frame_count());
        if wanted > count {
            return Err(Diagnostic::new(format!("the font has {wanted} characters, but its sheet has {count} frames")));
        }
        let (width, line_height) = sheet.size();
        let gap = spacing.unwrap_or(0).clamp(-width, 256);
        let space = Glyph { advance: spacing.map_or(width, |_| (width / 2).max(1)), ..Glyph::default() };
        let glyph = |index: usize| {
            let ink = sheet.frames[index].ink();
            match spacing {
                _ if ink.width() == 0 => space,
                Some(_) => Glyph { frame: Some(index), bearing: ink.left, advance: (ink.width() + gap).max(1) },
                None => Glyph { frame: Some(index), bearing: 0, advance: width },
            }
        };
        let others: BTreeMap<_, _> = characters.chars().zip((0..).map(glyph)).collect();
        let mut font = Self { ascii: [space; 128], others, space, gap, line_height };
        font.ascii = std::array::from_fn(|code| font.search(code as u8 as char));
        Ok(font)
    }

    #[inline]
    pub fn glyph(&self, character: char) -> Glyph {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| self.search(character))
    }

    fn search(&self, character: char) -> Glyph {
        let found = self.others.get(&character).or_else(|| self.others.get(&character.to_uppercase().next()?));
        found.copied().unwrap_or(if character == '\r' { Glyph::default() } else { self.space })
    }
}

impl Metrics for BitmapFont {
    #[inline]
    fn advance(&self, character: char) -> i64 {
        self.glyph(character).advance
    }

    fn gap(&self) -> i64 {
        self.gap
    }

    fn line_height(&self) -> i64 {
        self.line_height
    }
}
