//! A cart's action files as they are being edited: their text, its history, and saving it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use prometeu_cart::{Cart, File};
use prometeu_machine::api::pcam::action_files;
use prometeu_pcam::Library;
use prometeu_pcam::yaml::{self, Edit};

use crate::storage::{on_disk, replace_file};

const MAX_UNDO: usize = 1_000;

/// The text of every file, exactly as it would be on disk, and what it means.
#[derive(Clone)]
struct Version {
    texts: Vec<Arc<str>>,
    library: Library,
}

pub struct Draft {
    paths: Vec<String>,
    folder: Option<PathBuf>,
    /// What each file held when it was read or last saved.
    saved: Vec<Arc<str>>,
    current: Version,
    past: Vec<Version>,
    future: Vec<Version>,
    /// Whether the last edit is part of a drag that goes on.
    in_gesture: bool,
}

fn version(paths: &[String], texts: Vec<Arc<str>>) -> anyhow::Result<Version> {
    let files = paths.iter().map(String::as_str).zip(texts.iter().map(AsRef::as_ref));
    Ok(Version { library: yaml::load(files).map_err(|mut errors| errors.swap_remove(0))?, texts })
}

impl Draft {
    /// Reads the action files: from the cart's folder if it has one, as they may be newer than the running game's.
    pub fn open(cart: &Cart, folder: Option<&Path>) -> anyhow::Result<Self> {
        let read = |file: &File| -> anyhow::Result<Arc<str>> {
            Ok(match folder {
                Some(folder) => fs::read_to_string(on_disk(folder, file.path()))
                    .with_context(|| format!("cannot read {}", file.path()))?
                    .into(),
                None => file.text()?.into(),
            })
        };
        let paths: Vec<_> = action_files(cart).map(|file| file.path().to_owned()).collect();
        let saved: Vec<_> = action_files(cart).map(read).collect::<Result<_, _>>()?;
        let current = version(&paths, saved.clone())?;
        let folder = folder.map(Path::to_owned);
        Ok(Self { paths, folder, saved, current, past: Vec::new(), future: Vec::new(), in_gesture: false })
    }

    pub fn library(&self) -> &Library {
        &self.current.library
    }

    pub fn is_unsaved(&self) -> bool {
        self.current.texts != self.saved
    }

    /// Whether the cart's action files are those that this was read from or last saved.
    pub fn is_of(&self, cart: &Cart) -> bool {
        action_files(cart).map(|file| &file.bytes()[..]).eq(self.saved.iter().map(|text| text.as_bytes()))
    }

    /// Writes each unsaved file beside its original, under a name that no cart loads. Returns those paths.
    pub fn rescue(&self) -> Vec<PathBuf> {
        let files = self.paths.iter().zip(&self.current.texts).zip(&self.saved);
        let rescued = files.filter(|((_, text), saved)| text != saved).filter_map(|((path, text), _)| {
            let target = on_disk(self.folder.as_ref()?, path).with_added_extension("unsaved");
            replace_file(&target, text.as_bytes()).ok().map(|()| target)
        });
        rescued.collect()
    }

    pub fn can_save(&self) -> bool {
        self.folder.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The path and text of the file that has this action.
    pub fn file_of(&self, action: &str) -> Option<(&str, &str)> {
        let index = self.current.texts.iter().position(|text| yaml::defines(text, action))?;
        Some((&self.paths[index], &self.current.texts[index]))
    }

    /// Makes an edit. Until [`Draft::end_gesture`], each takes the place of the one before, so a drag is one undo.
    /// Returns the other actions that it changed, by way of an anchor.
    pub fn edit(&mut self, action: &str, edit: &Edit) -> anyhow::Result<Vec<String>> {
        let base = self.past.last().filter(|_| self.in_gesture).unwrap_or(&self.current);
        let mut texts = base.texts.clone();
        let index = texts.iter().position(|text| yaml::defines(text, action)).context("the action is in no file")?;
        texts[index] = yaml::edit(&self.paths[index], &texts[index], action, edit)?.into();
        let edited = version(&self.paths, texts)?;
        let pairs = edited.library.iter().zip(base.library.iter());
        let others =
            pairs.filter(|(new, old)| new != old && new.1.name != action).map(|(new, _)| new.1.name.clone()).collect();
        let before = std::mem::replace(&mut self.current, edited);
        if !std::mem::replace(&mut self.in_gesture, true) {
            self.past.drain(..self.past.len().saturating_sub(MAX_UNDO));
            self.past.push(before);
        }
        self.future.clear();
        Ok(others)
    }

    /// A drag that ends where it began leaves the text as it was, and nothing to undo.
    pub fn end_gesture(&mut self) {
        if std::mem::take(&mut self.in_gesture)
            && let Some(before) = self.past.pop_if(|before| before.library == self.current.library)
        {
            self.current = before;
        }
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        self.future.extend(self.past.pop().map(|version| std::mem::replace(&mut self.current, version)));
    }

    pub fn redo(&mut self) {
        self.past.extend(self.future.pop().map(|version| std::mem::replace(&mut self.current, version)));
    }

    /// Replaces each changed file, atomically. If any of them was changed by something else, none is written.
    /// Returns the paths written.
    pub fn save(&mut self) -> anyhow::Result<Vec<&str>> {
        let folder = self.folder.as_ref().context("only a cart that is a folder can be saved; use Copy YAML")?;
        let changed: Vec<_> =
            (0..self.paths.len()).filter(|&index| self.current.texts[index] != self.saved[index]).collect();
        let mut targets = Vec::new();
        for &index in &changed {
            let path = &self.paths[index];
            // A link stays a link.
            let target = fs::canonicalize(on_disk(folder, path)).with_context(|| format!("cannot find {path}"))?;
            if fs::read(&target).with_context(|| format!("cannot read {path}"))? != self.saved[index].as_bytes() {
                bail!(
                    "{path} was changed by something else, so it was not saved; Copy YAML keeps your edits, Reload drops them"
                );
            }
            let permissions = fs::metadata(&target)?.permissions();
            if permissions.readonly() {
                bail!("{path} is read-only");
            }
            targets.push((index, target, permissions));
        }
        for (index, target, permissions) in targets {
            let text = &self.current.texts[index];
            replace_file(&target, text.as_bytes()).with_context(|| format!("cannot save {}", self.paths[index]))?;
            self.saved[index] = text.clone();
            fs::set_permissions(&target, permissions)?;
        }
        Ok(changed.into_iter().map(|index| self.paths[index].as_str()).collect())
    }
}
