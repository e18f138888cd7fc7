//! Breaking text into lines.

use super::Metrics;

/// A longer text is not measured whole for each of its lines.
const SHORT_TEXT: usize = 80;

/// Which point of each line of text lies at the `x` given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left edge.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right edge.
    Right,
}

impl Align {
    /// Each alignment with its name.
    pub const NAMES: [(&str, Self); 3] = [("left", Self::Left), ("center", Self::Center), ("right", Self::Right)];

    pub(crate) fn left_of(self, x: i64, width: i64) -> i64 {
        match self {
            Self::Left => x,
            Self::Center => x - width / 2,
            Self::Right => x - width,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub width: i64,
}

/// Breaks at each newline, and at the last space that keeps a line within `room`. A longer word is split.
pub(crate) fn lines<'a>(font: &impl Metrics, text: &'a str, room: i64) -> impl Iterator<Item = Line<'a>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let line;
        (line, rest) = first_line(font, rest?, room);
        Some(line)
    })
}

#[inline]
fn first_line<'a>(font: &impl Metrics, text: &'a str, room: i64) -> (Line<'a>, Option<&'a str>) {
    let measured = |text: &'a str, pen: i64| Line { text, width: (pen - font.gap()).max(0) };
    let limit = room.saturating_add(font.gap());
    // Most texts are one line of ASCII with no width to wrap at, which needs no decoding and no test at each letter.
    if room == i64::MAX && text.len() <= SHORT_TEXT && text.is_ascii() && !text.contains('\n') {
        return (measured(text, text.bytes().map(|byte| font.advance(byte.into())).sum()), None);
    }
    let mut pen = 0;
    for (index, character) in text.char_indices() {
        if character == '\n' {
            return (measured(&text[..index], pen), Some(&text[index + 1..]));
        }
        let advance = font.advance(character);
        if pen + advance > limit && index > 0 && advance > 0 {
            let word_start = if character == ' ' { index } else { text[..index].rfind(' ').unwrap_or(0) };
            let words = text[..word_start].trim_end_matches(' ');
            let line = if words.is_empty() { &text[..index] } else { words };
            let dropped: i64 = text[line.len()..index].chars().map(|character| font.advance(character)).sum();
            let rest = text[line.len()..].trim_start_matches([' ', '\r']);
            let rest = (!rest.is_empty()).then(|| rest.trim_prefix('\n'));
            return (measured(line, pen - dropped), rest);
        }
        pen += advance;
    }
    (measured(text, pen), None)
}
