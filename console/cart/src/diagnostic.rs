//! The one shape of every complaint about a user's file.

use std::fmt;

/// What is wrong, where, and what to do about it. Shown as `file:line: cause`, then the help on its own line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file at fault; for a cart's file, its path inside the cart.
    pub file: Option<String>,
    /// The line at fault, from 1.
    pub line: Option<u32>,
    /// What is wrong: lower case, with no full stop.
    pub cause: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A diagnostic with no place yet.
    #[cold]
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, line: None, cause: cause.into(), help: None }
    }

    /// Names the file.
    #[must_use]
    pub fn in_file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Names the line.
    #[must_use]
    pub fn at_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Adds advice.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Advises on a cause that cannot be seen in an editor, if the line at fault in `text` has it.
    #[must_use]
    pub fn looking_at(self, text: &str) -> Self {
        match self.line.and_then(|line| text.lines().nth((line as usize).wrapping_sub(1))) {
            Some(line) if line.contains('\u{a0}') => {
                self.with_help("this line has a no-break space, as text from web pages does; type a plain one")
            }
            _ => self,
        }
    }

    /// Advises the known name nearest to `wrong`, if any is near; otherwise keeps the advice that it has.
    #[must_use]
    pub fn suggesting<'a>(self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wrong, known) {
            Some(name) => self.with_help(format!("did you mean \"{name}\"?")),
            None => self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Diagnostic {}

/// The known name that `wrong` is most likely a misspelling of, whatever the letter case. The first wins a tie.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 256;
    if wrong.len() > LONGEST_NAME {
        return None;
    }
    let wrong = wrong.to_lowercase();
    let tolerance = wrong.chars().count().div_ceil(3).min(6);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(wrong.len()) <= tolerance)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
