//! cart.toml.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use crate::{CartId, Diagnostic, File, line_at};

/// The manifest's name in a cart.
pub const MANIFEST_FILE: &str = "cart.toml";

const KEYS: [&str; 5] = ["id", "title", "version", "players", "cap"];
const MAX_MANIFEST_BYTES: usize = 64 << 10;

/// What cart.toml says. The file and each key are optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// Names the memory card.
    pub id: Option<CartId>,
    /// The name that players see.
    pub title: Option<String>,
    /// The author's own version.
    pub version: Option<String>,
    /// How many can play, 1 to 4.
    pub players: Option<u8>,
    /// The name of a CAP, or the path in the cart of a file of limits.
    pub cap: Option<String>,
    /// The line that sets `cap`, for reporting an unknown one.
    pub cap_line: Option<u32>,
}

impl Manifest {
    pub(crate) fn read(file: &File) -> Result<Self, Diagnostic> {
        Self::parse(&file.text()?).map_err(|error| error.in_file(file.path()))
    }

    fn parse(text: &str) -> Result<Self, Diagnostic> {
        if text.len() > MAX_MANIFEST_BYTES {
            return Err(Diagnostic::new(format!("the manifest is larger than {} KiB", MAX_MANIFEST_BYTES >> 10)));
        }
        let entries: BTreeMap<Spanned<String>, Spanned<Value>> = toml::from_str(text).map_err(|error| {
            Diagnostic::new(error.message().trim_end()).at_line(line_at(text, error.span().unwrap_or(0..0).start))
        })?;
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut manifest = Self::default();
        for (key, value) in entries {
            let line = line_at(text, key.span().start);
            let written = &text[value.span()];
            manifest.set(key.get_ref(), value.into_inner(), written, line).map_err(|error| error.at_line(line))?;
        }
        Ok(manifest)
    }

    fn set(&mut self, key: &str, value: Value, written: &str, line: u32) -> Result<(), Diagnostic> {
        let was_set = match (key.to_ascii_lowercase().as_str(), value) {
            ("id", Value::String(id)) => self.id.replace(CartId::parse(&id)?).is_some(),
            ("title", Value::String(title)) => self.title.replace(title).is_some(),
            ("version", Value::String(version)) => self.version.replace(version).is_some(),
            ("version", Value::Integer(_) | Value::Float(_)) => self.version.replace(written.into()).is_some(),
            ("players", Value::Integer(players @ 1..=4)) => self.players.replace(players as u8).is_some(),
            ("cap", Value::String(cap)) => {
                self.cap_line = Some(line);
                self.cap.replace(cap).is_some()
            }
            ("players", _) => return Err(Diagnostic::new(format!("players must be 1, 2, 3 or 4, not {written}"))),
            (known, _) if KEYS.contains(&known) => {
                return Err(Diagnostic::new(format!("{key} must be text in quotes, not {written}")));
            }
            _ => {
                return Err(Diagnostic::new(format!("unknown key \"{key}\""))
                    .with_help(format!("the keys are {}, with no [section]", KEYS.join(", ")))
                    .suggesting(key, KEYS));
            }
        };
        if was_set { Err(Diagnostic::new(format!("{key} is set twice"))) } else { Ok(()) }
    }
}
