//! Loading a cart's action files.

use std::borrow::Cow;

use prometeu_cart::{Cart, Diagnostic, File};
use prometeu_pcam::{Library, yaml};

/// A cart's action files.
pub fn action_files(cart: &Cart) -> impl Iterator<Item = &File> {
    cart.files_under("actions").filter(|file| file.has_extension(&["yaml", "yml"]))
}

fn diagnostics(errors: Vec<yaml::Error>, files: &[(&str, Cow<'_, str>)]) -> Vec<Diagnostic> {
    let convert = |yaml::Error { file, line, cause, help }| {
        let text = files.iter().find(|(path, _)| *path == file).map_or("", |(_, text)| text);
        Diagnostic::new(cause).in_file(file).at_line(line).with_help(help).looking_at(text)
    };
    errors.into_iter().map(convert).collect()
}

/// A cart's actions, or all that is wrong with them: at least one diagnostic.
pub fn load_library(cart: &Cart) -> Result<Library, Vec<Diagnostic>> {
    let files = action_files(cart).map(|file| Ok((file.path(), file.text()?)));
    let files: Vec<_> = files.collect::<Result<_, Diagnostic>>().map_err(|error| vec![error])?;
    yaml::load(files.iter().map(|(path, text)| (*path, text.as_ref()))).map_err(|errors| diagnostics(errors, &files))
}

/// What loads from a cart's action files, but is unlikely to be meant.
pub fn warnings(cart: &Cart) -> Vec<Diagnostic> {
    let files: Vec<_> = action_files(cart).filter_map(|file| Some((file.path(), file.text().ok()?))).collect();
    diagnostics(yaml::warnings(files.iter().map(|(path, text)| (*path, text.as_ref()))), &files)
}
