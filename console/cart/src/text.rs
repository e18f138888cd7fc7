//! Text, however an editor saved it.

use std::borrow::Cow;

use crate::Diagnostic;

const RESAVE: &str = "save the file again with the UTF-8 encoding";

/// UTF-8 `bytes` as text, without a byte order mark and with LF at the end of each line.
pub fn plain_text(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    refuse_utf16(bytes)?;
    let text = str::from_utf8(bytes).map_err(|error| {
        Diagnostic::new("the text is not UTF-8").at_line(line_at(bytes, error.valid_up_to())).with_help(RESAVE)
    })?;
    let text = text.trim_prefix('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() })
}

/// Names the cause for what Notepad saves as "Unicode", and Windows PowerShell writes for `>`.
pub fn refuse_utf16(bytes: &[u8]) -> Result<(), Diagnostic> {
    match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=0x7F, 0, ..] | [0, 1..=0x7F, ..] => {
            Err(Diagnostic::new("the text is UTF-16, not UTF-8").at_line(1).with_help(RESAVE))
        }
        _ => Ok(()),
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> u32 {
    text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count() as u32 + 1
}
