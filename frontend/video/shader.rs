//! The choice of display shader.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::session::read_text;

/// What the picture is shown through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shader {
    /// The console's exact colours.
    #[default]
    Plain,
    /// Scan lines and an aperture grille.
    Crt,
    /// A handheld's grid.
    Lcd,
    /// The user's own WGSL file.
    Custom,
}

/// The WGSL of [`Shader::Plain`].
pub const PLAIN: &str = include_str!("../../shaders/plain.wgsl");

/// A display shader's text.
#[derive(Clone, PartialEq, Eq)]
pub struct ShaderSource {
    /// What errors call it.
    pub name: String,
    /// WGSL that defines `display`.
    pub text: String,
}

impl Shader {
    /// Its text. Only [`Shader::Custom`] reads `file`.
    pub fn source(self, file: &Path) -> anyhow::Result<ShaderSource> {
        let (name, text) = match self {
            Self::Plain => (PathBuf::from("plain.wgsl"), PLAIN.into()),
            Self::Crt => ("crt.wgsl".into(), include_str!("../../shaders/crt.wgsl").into()),
            Self::Lcd => ("lcd.wgsl".into(), include_str!("../../shaders/lcd.wgsl").into()),
            Self::Custom => (file.into(), read_text(file)?),
        };
        Ok(ShaderSource { name: name.display().to_string(), text })
    }
}
