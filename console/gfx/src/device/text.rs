//! Text and fonts.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::Diagnostic;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::sheets::Sheets;
use super::slots::Slots;
use super::{Gfx, SheetId};
use crate::cost::{self, Work};
use crate::effects::Effects;
use crate::font::{self, BitmapFont, BuiltinFont, Line, Metrics};
use crate::record::Recorder;
use crate::{Align, Color, Result, limits};

/// A font to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FontId {
    /// Capitals of 7 pixels, on lines of 11.
    #[default]
    Regular,
    /// Capitals of 5 pixels, on lines of 8.
    Small,
    /// One of the cart's own.
    Bitmap(u32),
}

/// How text is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    /// The side of each of the font's pixels.
    pub scale: i64,
    /// Which point of each line lies at the `x` given.
    pub align: Align,
    /// The width at which lines wrap.
    pub width: Option<i64>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { scale: 1, align: Align::Left, width: None }
    }
}

/// A bitmap font's sheet, characters and spacing.
pub(super) type Recipe = (SheetId, String, Option<i64>);

#[derive(Clone, Debug, Default)]
pub(super) struct Fonts {
    pub slots: Slots<(SheetId, Arc<BitmapFont>)>,
    made: Arc<BTreeMap<Recipe, u32>>,
    characters: usize,
}

impl Fonts {
    fn get(&self, handle: u32) -> Result<&(SheetId, Arc<BitmapFont>)> {
        self.slots.get(handle).ok_or_else(|| Diagnostic::new("there is no such font"))
    }

    pub fn keep(&mut self, recipe: Recipe, font: BitmapFont) -> Result<FontId> {
        let total = self.characters + recipe.1.len();
        limits::check("characters in all bitmap fonts", total, 16 * limits::TEXT_BYTES)?;
        let handle = self.slots.insert("bitmap fonts", (recipe.0, font.into()))?;
        self.characters = total;
        Arc::make_mut(&mut self.made).insert(recipe, handle);
        Ok(FontId::Bitmap(handle))
    }

    pub fn recipe(&self, font: FontId) -> Option<&Recipe> {
        self.made.iter().find(|(_, handle)| FontId::Bitmap(**handle) == font).map(|(recipe, _)| recipe)
    }

    /// Measures each font again from its sheet, unless that no longer has the frames for it.
    pub fn reload(&mut self, sheets: &Sheets) {
        for ((sheet, characters, spacing), &handle) in self.made.iter() {
            let font = sheets.get(*sheet).and_then(|sheet| BitmapFont::new(sheet, characters, *spacing));
            if let (Ok(font), Some(slot)) = (font, self.slots.get_mut(handle)) {
                slot.1 = font.into();
            }
        }
    }
}

fn builtin(font: FontId) -> &'static BuiltinFont {
    if font == FontId::Small { &font::SMALL } else { &font::REGULAR }
}

impl Gfx {
    /// Chooses the font for all text from now on.
    pub fn set_font(&mut self, font: FontId) {
        self.font = font;
    }

    /// Makes a font of a sheet's frames; proportional if it has a `spacing`. The same arguments give the same font.
    pub fn bitmap_font(&mut self, sheet: SheetId, characters: &str, spacing: Option<i64>) -> Result<FontId> {
        let recipe = (sheet, self.read_text(characters, 1)?.into_owned(), spacing);
        if let Some(&handle) = self.fonts.made.get(&recipe) {
            return Ok(FontId::Bitmap(handle));
        }
        self.recorder.owed += (characters.len() + 128) as Work * cost::COMPOSED_BYTE;
        let font = BitmapFont::new(self.sheet(sheet)?, &recipe.1, spacing)?;
        self.fonts.keep(recipe, font)
    }

    /// Draws text with the top of its first line at `y`.
    pub fn text(&mut self, text: &str, x: i64, y: i64, color: Color, style: TextStyle) -> Result<()> {
        let text = self.read_text(text, style.scale)?;
        let at = self.recorder.place(x, y);
        let FontId::Bitmap(handle) = self.font else {
            let font = builtin(self.font);
            lay_out(&mut self.recorder, font, &text, at, style, |recorder, line, at| {
                recorder.stencil(font, line, at, style.scale, color);
            });
            return Ok(());
        };
        self.prepare(self.fonts.get(handle)?.0)?;
        let (sheet, font) = self.fonts.get(handle)?;
        let sheet = self.recorder.pin(self.sheets.get(*sheet)?);
        let tinted = |effects: &mut Effects| effects.tint = effects.tint.times(color);
        self.recorder.with_effects(tinted, |recorder| {
            lay_out(recorder, &**font, &text, at, style, |recorder, line, at| {
                recorder.glyphs(font, sheet, line.text, at, style.scale);
            });
            recorder.check_work()
        })
    }

    /// The width and height that [`text`](Self::text) would cover.
    pub fn measure(&mut self, text: &str, style: TextStyle) -> Result<(i64, i64)> {
        let text = self.read_text(text, style.scale)?;
        let mut width = 0;
        let widest = |_: &mut Recorder, line: Line<'_>, _| width = line.width.max(width);
        let height = match self.font {
            FontId::Bitmap(handle) => {
                self.sheets.get(self.fonts.get(handle)?.0)?;
                lay_out(&mut self.recorder, &*self.fonts.get(handle)?.1, &text, (0, 0), style, widest)
            }
            font => lay_out(&mut self.recorder, builtin(font), &text, (0, 0), style, widest),
        };
        Ok((width * style.scale, height))
    }

    /// Checks and charges for a text, and joins letters to any accents that follow them.
    fn read_text<'a>(&mut self, text: &'a str, scale: i64) -> Result<Cow<'a, str>> {
        limits::check("bytes of text", text.len(), limits::TEXT_BYTES)?;
        if !(1..=limits::TEXT_SCALE as i64).contains(&scale) {
            return Err(Diagnostic::new(format!("the scale of text must be 1 to {}, not {scale}", limits::TEXT_SCALE)));
        }
        self.recorder.owed += text.len() as Work * cost::TEXT_BYTE;
        if text.is_ascii() {
            return Ok(text.into());
        }
        let wide_bytes = text.bytes().filter(|byte| !byte.is_ascii()).count();
        self.recorder.owed += wide_bytes as Work * cost::WIDE_BYTE;
        if !text.contains(|character| matches!(character, '\u{300}'..='\u{36F}')) {
            return Ok(text.into());
        }
        self.recorder.owed += text.len() as Work * cost::COMPOSED_BYTE;
        Ok(text.nfc().collect::<String>().into())
    }
}

/// Visits each line with its top left, and returns the height of them all.
fn lay_out(
    recorder: &mut Recorder,
    font: &impl Metrics,
    text: &str,
    (x, y): (i64, i64),
    style: TextStyle,
    mut visit: impl FnMut(&mut Recorder, Line<'_>, (i64, i64)),
) -> i64 {
    let mut height = 0;
    for line in font::lines(font, text, style.width.map_or(i64::MAX, |width| width.max(0) / style.scale)) {
        recorder.owed += cost::TEXT_LINE;
        visit(recorder, line, (style.align.left_of(x, line.width * style.scale), y + height));
        height += font.line_height() * style.scale;
    }
    height
}
