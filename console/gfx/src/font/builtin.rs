//! The two built-in fonts, read from the drawings in `fonts/`. Accented letters are put together from their parts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;
use wide::u16x8;

use super::Metrics;
use crate::plane::LANES;

pub(crate) static REGULAR: LazyLock<BuiltinFont> =
    LazyLock::new(|| BuiltinFont::new(include_str!("../../fonts/regular.txt"), 11, 3));
pub(crate) static SMALL: LazyLock<BuiltinFont> =
    LazyLock::new(|| BuiltinFont::new(include_str!("../../fonts/small.txt"), 8, 2));

/// Characters below this are looked up by index: ASCII, Latin-1, Latin Extended-A and the Romanian letters.
const INDEXED: usize = 0x220;
/// The row where capitals start. Their accents take the rows above.
const CAPITAL_TOP: u32 = 2;
/// A capital is not shortened below this many rows, where it would pass for a small letter.
const SHORTEST_CAPITAL: u32 = 5;
/// Characters that are drawn as another.
const ALIASES: [(char, char); 14] = [
    ('\u{A0}', ' '),
    ('‘', '\''),
    ('’', '\''),
    ('´', '\''),
    ('“', '"'),
    ('”', '"'),
    ('‚', ','),
    ('–', '-'),
    ('−', '-'),
    ('•', '·'),
    ('Đ', 'Ð'),
    ('►', '▶'),
    ('◄', '◀'),
    ('\u{326}', '\u{327}'),
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glyph {
    /// From the left; bit 0 is the top row.
    pub columns: u16x8,
    /// The rows that have any ink.
    pub rows: u16,
    pub advance: u8,
}

/// The columns of a glyph as drawn.
type Drawing = Vec<u16>;

impl From<&Drawing> for Glyph {
    fn from(drawing: &Drawing) -> Self {
        let mut columns = [0; LANES];
        columns[..drawing.len()].copy_from_slice(drawing);
        Self { columns: u16x8::from_array(columns), rows: ink(drawing), advance: drawing.len() as u8 + 1 }
    }
}

pub(crate) struct BuiltinFont {
    indexed: [Glyph; INDEXED],
    others: Vec<(char, Glyph)>,
    missing: Glyph,
    line_height: i64,
}

impl BuiltinFont {
    fn new(source: &str, line_height: i64, space_width: usize) -> Self {
        let mut drawings = read_drawings(source);
        drawings.insert(' ', vec![0; space_width]);
        for (alias, original) in ALIASES {
            drawings.insert(alias, drawings[&original].clone());
        }
        let missing = Glyph::from(&drawings[&'\u{FFFD}']);
        let glyph = |character: char| match character {
            '\t' => Glyph { advance: 4 * (space_width as u8 + 1), ..Glyph::default() },
            '\r' | '\u{AD}' => Glyph::default(),
            _ => drawings
                .get(&character)
                .cloned()
                .or_else(|| compose(&drawings, character))
                .map_or(missing, |d| (&d).into()),
        };
        let indexed = std::array::from_fn(|code| char::from_u32(code as u32).map_or(missing, glyph));
        let others = drawings.keys().filter(|&&c| c as usize >= INDEXED).map(|&c| (c, glyph(c))).collect();
        Self { indexed, others, missing, line_height }
    }

    #[inline]
    pub fn glyph(&self, character: char) -> &Glyph {
        self.indexed.get(character as usize).unwrap_or_else(|| {
            let place = self.others.binary_search_by_key(&character, |&(other, _)| other);
            place.map_or(&self.missing, |index| &self.others[index].1)
        })
    }
}

impl Metrics for BuiltinFont {
    #[inline]
    fn advance(&self, character: char) -> i64 {
        self.glyph(character).advance.into()
    }

    fn gap(&self) -> i64 {
        1
    }

    fn line_height(&self) -> i64 {
        self.line_height
    }
}

/// Each paragraph is a line that names its glyphs, then their rows side by side, starting at the top of the capitals.
/// A combining accent is named on a dotted circle.
fn read_drawings(source: &str) -> BTreeMap<char, Drawing> {
    let mut drawings = BTreeMap::<char, Drawing>::new();
    let lines: Vec<&str> = source.lines().collect();
    for (names, rows) in lines.split(|line| line.is_empty()).filter_map(<[_]>::split_first) {
        for (row, bit) in rows.iter().zip(CAPITAL_TOP..) {
            let names = names.split_whitespace().filter_map(|name| name.chars().last());
            for (name, pixels) in names.zip(row.split_whitespace()) {
                let drawing = drawings.entry(name).or_insert_with(|| vec![0; pixels.len()]);
                for (column, pixel) in drawing.iter_mut().zip(pixels.bytes()) {
                    *column |= u16::from(pixel == b'#') << bit;
                }
            }
        }
    }
    drawings
}

fn ink(drawing: &Drawing) -> u16 {
    drawing.iter().fold(0, |rows, column| rows | column)
}

fn compose(drawings: &BTreeMap<char, Drawing>, character: char) -> Option<Drawing> {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let [base, accent] = parts[..] else { return None };
    let above = !matches!(accent, '\u{326}'..='\u{328}');
    let mut letter = drawings.get(if base == 'i' && above { &'ı' } else { &base })?.clone();
    let mut accent = drawings.get(&accent)?.clone();
    if above {
        if ink(&letter).trailing_zeros() == CAPITAL_TOP && ink(&letter).ilog2() >= CAPITAL_TOP + SHORTEST_CAPITAL {
            shorten(&mut letter);
        }
        // One empty row parts the accent from the letter, where there is room.
        let bottom = ink(&letter).trailing_zeros().saturating_sub(2).max(1);
        let drawn_bottom = ink(&accent).ilog2();
        accent.iter_mut().for_each(|column| *column = (*column << bottom) >> drawn_bottom);
    }
    let width = letter.len().max(accent.len());
    let mut whole = vec![0; width];
    for part in [letter, accent] {
        whole[(width - part.len()).div_ceil(2)..].iter_mut().zip(part).for_each(|(column, bits)| *column |= bits);
    }
    Some(whole)
}

/// Makes a tall letter one row shorter, if it has two equal rows to merge.
fn shorten(letter: &mut Drawing) {
    let repeated = |&row: &u32| letter.iter().all(|column| column >> row & 1 == column >> (row + 1) & 1);
    if let Some(row) = (CAPITAL_TOP..ink(letter).ilog2()).find(repeated) {
        let upper = (1 << row) - 1;
        letter.iter_mut().for_each(|column| *column = (*column & upper) << 1 | *column & !(upper << 1 | 1));
    }
}
