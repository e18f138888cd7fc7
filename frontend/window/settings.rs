//! The user's settings, and the TOML file that holds them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use prometeu_cart::{Diagnostic, from_toml};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::input::Bindings;
use crate::session::read_text;
use crate::storage::replace_file;
use crate::video::{Scaling, Shader};

const VERSION: u32 = 1;
pub const FILE_NAME: &str = "settings.toml";
pub const MAX_DEAD_ZONE: u8 = 90;

/// Every key is optional in the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    version: u32,
    pub scaling: Scaling,
    pub shader: Shader,
    /// The WGSL of [`Shader::Custom`]. Relative paths start at the file's folder.
    pub shader_file: PathBuf,
    pub fullscreen: bool,
    /// In percent.
    pub volume: u8,
    /// More folders for the Hub to list.
    pub cart_folders: Vec<PathBuf>,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            scaling: Scaling::default(),
            shader: Shader::default(),
            shader_file: "shader.wgsl".into(),
            fullscreen: false,
            volume: 100,
            cart_folders: Vec::new(),
            controls: Bindings::default(),
        }
    }
}

impl Settings {
    /// Reads the file, or gives the defaults if there is none.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        Self::parse(&read(path)?, path)
    }

    /// Writes what differs from `before` into the file as it is now, so that the user's comments and other edits
    /// stay. A file that cannot be understood is left alone.
    pub fn save_changes(&self, before: &Self, path: &Path) -> anyhow::Result<()> {
        let text = read(path)?;
        Self::parse(&text, path)?;
        let mut file: DocumentMut = text.parse()?;
        let document = |settings: &Self| anyhow::Ok(toml::to_string(settings)?.parse::<DocumentMut>()?);
        apply(file.as_table_mut(), Some(document(before)?.as_table()), document(self)?.as_table());
        // Through a symbolic link, as dotfile managers make, the real file is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| replace_file(&path, file.to_string().as_bytes()))
            .with_context(|| path.display().to_string())
    }

    fn parse(text: &str, path: &Path) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            #[serde(default)]
            version: u32,
        }
        let name = path.display();
        let located = |error: Diagnostic| error.in_file(name.to_string());
        let Header { version } = from_toml(text).map_err(located)?;
        ensure!(version <= VERSION, "{name}: version {version} is from a newer PROMETEU");
        let mut settings: Self = from_toml(text).map_err(located)?;
        ensure!(settings.volume <= 100, "{name}: volume goes from 0 to 100");
        ensure!(settings.controls.dead_zone <= MAX_DEAD_ZONE, "{name}: dead_zone goes from 0 to {MAX_DEAD_ZONE}");
        settings.controls.complete();
        Ok(settings)
    }
}

fn read(path: &Path) -> anyhow::Result<String> {
    if path.try_exists().is_ok_and(|exists| !exists) { Ok(String::new()) } else { read_text(path) }
}

/// Copies into `file` each value of `after` that it lacks or that differs from `before`.
fn apply(file: &mut dyn TableLike, before: Option<&dyn TableLike>, after: &dyn TableLike) {
    for (key, new) in after.iter() {
        let old = before.and_then(|before| before.get(key));
        let spelling = file.iter().map(|(own, _)| own.to_owned()).find(|own| own.eq_ignore_ascii_case(key));
        let Some(item) = spelling.and_then(|own| file.get_mut(&own)) else {
            file.insert(key, new.clone());
            continue;
        };
        if let (Some(table), Some(new)) = (item.as_table_like_mut(), new.as_table_like()) {
            apply(table, old.and_then(Item::as_table_like), new);
        } else if old.is_none_or(|old| old.to_string() != new.to_string())
            && let (Some(value), Some(new)) = (item.as_value_mut(), new.as_value())
        {
            let comments = value.decor().clone();
            *value = new.clone();
            *value.decor_mut() = comments;
        }
    }
}

#[cfg(test)]
mod tests {
    use prometeu_machine::input::Button;
    use winit::keyboard::KeyCode;

    use super::*;

    const SAMPLE: &str = include_str!("../../tests/samples/settings-1.toml");

    fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn version_1_opens_however_it_was_saved() {
        let capitals = SAMPLE.to_uppercase().replace("/GAMES/SÃO PAULO", "/games/São Paulo");
        let capitals = capitals.replace("TRUE", "true").replace("FALSE", "false");
        for text in [SAMPLE.into(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")), capitals] {
            let (_folder, path) = file_with(&text);
            let settings = Settings::load(&path).unwrap();
            assert_eq!((settings.scaling, settings.shader, settings.volume), (Scaling::Sharp, Shader::Crt, 70));
            assert_eq!(settings.cart_folders, [Path::new("/games/São Paulo")]);
            assert_eq!(settings.controls.key(0, Button::A), KeyCode::Space);
            assert_eq!(settings.controls.key(0, Button::B), KeyCode::KeyX);
            assert_eq!(settings.controls.gamepad_button(Button::R), gilrs::Button::RightTrigger2);

            let quieter = Settings { volume: 5, ..settings.clone() };
            quieter.save_changes(&settings, &path).unwrap();
            assert_eq!(Settings::load(&path).unwrap(), quieter);
        }
    }

    #[test]
    fn saving_keeps_comments_and_edits_made_meanwhile() {
        let (_folder, path) = file_with(SAMPLE);
        let before = Settings::load(&path).unwrap();
        fs::write(&path, SAMPLE.replace("\"crt\"", "\"lcd\"")).unwrap();
        let mut after = Settings { volume: 20, ..before.clone() };
        after.controls.bind_key(1, Button::Up, KeyCode::Numpad8);
        after.save_changes(&before, &path).unwrap();

        assert_eq!(Settings::load(&path).unwrap(), Settings { shader: Shader::Lcd, ..after });
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.starts_with("# Settings") && text.contains("volume = 20 # the neighbours"), "{text}");
    }

    #[test]
    fn the_first_change_writes_the_whole_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new").join(FILE_NAME);
        let after = Settings { fullscreen: true, ..Settings::default() };
        after.save_changes(&Settings::load(&path).unwrap(), &path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), toml::to_string(&after).unwrap());
    }

    #[test]
    fn a_damaged_file_is_named_and_never_overwritten() {
        for (text, cause) in [
            ("version = 1\nvolume = = 3", "settings.toml:2: "),
            ("\n\nscalling = 'sharp'", "settings.toml:3: unknown key \"scalling\""),
            ("shader = 'ctr'", "did you mean \"crt\"?"),
            ("[controls.keyboard1]\na = 'Z'", "settings.toml:2: unknown name \"Z\""),
            ("volume = 200", "from 0 to 100"),
            ("version = 2\nholograms = true", "newer PROMETEU"),
        ] {
            let (_folder, path) = file_with(text);
            let error = Settings::load(&path).unwrap_err().to_string();
            assert!(error.contains(cause) && error.len() < 300, "{error}");
            let changed = Settings { volume: 10, ..Settings::default() };
            assert!(changed.save_changes(&Settings::default(), &path).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
