//! cart.toml.

use serde::Deserialize;
use toml::Spanned;

use crate::{CartId, Diagnostic, File, from_toml, line_at};

/// The manifest's name in a cart.
pub const MANIFEST_FILE: &str = "cart.toml";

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
        let Written { id, title, version, players, cap } = from_toml(text)?;
        let id =
            id.map(|id| CartId::parse(id.get_ref()).map_err(|error| error.at_line(line_at(text, id.span().start))));
        Ok(Self {
            id: id.transpose()?,
            title,
            version,
            players: players.map(|Players(count)| count),
            cap_line: cap.as_ref().map(|cap| line_at(text, cap.span().start)),
            cap: cap.map(Spanned::into_inner),
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Option<Spanned<String>>,
    title: Option<String>,
    version: Option<String>,
    players: Option<Players>,
    cap: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct Players(u8);

impl TryFrom<toml::Value> for Players {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::Integer(count @ 1..=4) => Ok(Self(count as u8)),
            _ => Err("must be 1, 2, 3 or 4"),
        }
    }
}
