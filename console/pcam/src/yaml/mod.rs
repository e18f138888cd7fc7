//! Action files: loading them with errors that say what to do, and editing their text in place.
//!
//! ```
//! let text = "DODGE: {wrap: terminate, windows: [{property: VOID, phases: 7-12}]}";
//! let library = prometeu_pcam::yaml::load([("dodge.yaml", text)]).unwrap();
//! assert!(library.find("DODGE").is_some());
//! ```

mod action;
mod edit;
mod error;
mod fields;
mod tree;
mod window;

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::{String, ToString},
    vec::Vec,
};

pub use edit::{Edit, defines, edit};
pub use error::Error;
use error::{Problem, suggest};

use crate::{Flaw, FlawKind, Library, Tags};

/// A JSON Schema of action files, for editors.
pub const SCHEMA: &str = include_str!("../../actions.schema.json");

/// More errors than this are not looked for.
const MAX_ERRORS: usize = 50;

/// Where an action is written, and the line of each name and tag that it mentions.
struct Origin<'a> {
    file: &'a str,
    line: u32,
    mentions: action::Mentions,
}

impl Origin<'_> {
    fn line_of(&self, name: &str) -> u32 {
        self.mentions.iter().find(|(mention, _)| mention == name).map_or(self.line, |&(_, line)| line)
    }
}

type Origins<'a> = BTreeMap<String, Origin<'a>>;

/// Loads a library from the name and text of each file, or lists the first error of each action that has one.
pub fn load<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Library, Vec<Error>> {
    read(files).map(|(library, _)| library)
}

/// What loads, but is unlikely to be meant: a tag in a filter that no attack has.
pub fn warnings<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Error> {
    let Ok((library, origins)) = read(files) else { return Vec::new() };
    let windows = || library.iter().flat_map(|(_, action)| action.windows.iter().map(move |window| (action, window)));
    let carried = windows().filter_map(|(_, window)| window.impact()).flat_map(|impact| &impact.tags.names);
    let carried: BTreeSet<&str> = carried.map(|tag| tag.as_str()).chain([Tags::BEHIND]).collect();
    let filters = windows().filter_map(|(action, window)| Some((&origins[&action.name], window.filter()?)));
    let wanted =
        filters.flat_map(|(origin, f)| f.against.names.iter().chain(&f.except.names).map(move |tag| (origin, tag)));
    let unused = wanted.filter(|(_, tag)| !carried.contains(tag.as_str())).take(MAX_ERRORS).map(|(origin, tag)| {
        let help = suggest(tag, carried.iter().copied()).unwrap_or("add it to the `tags` of an IMPACT window".into());
        Problem::new(origin.line_of(tag), format!("no attack has the tag `{tag}`"), help).in_file(origin.file)
    });
    unused.collect()
}

fn read<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<(Library, Origins<'a>), Vec<Error>> {
    let (mut actions, mut origins, mut errors) = (Vec::new(), Origins::new(), Vec::new());
    let mut budget = tree::BUDGET;
    for (file, text) in files {
        let entries = tree::parse(text, &mut budget).unwrap_or_else(|problem| {
            errors.push(problem.in_file(file));
            Vec::new()
        });
        for entry in entries.iter().filter(|entry| !entry.key.starts_with('.')) {
            if errors.len() >= MAX_ERRORS {
                return Err(errors);
            }
            if let Some(first) = origins.get(&entry.key) {
                let help = format!("rename or remove one; the other is at {}:{}", first.file, first.line);
                errors.push(Problem::new(entry.line, format!("{} is defined twice", entry.key), help).in_file(file));
                continue;
            }
            let mut origin = Origin { file, line: entry.line, mentions: Vec::new() };
            match action::read(entry, &mut origin.mentions) {
                Ok(action) => actions.push(action),
                Err(problem) => errors.push(problem.in_file(file)),
            }
            origins.insert(entry.key.clone(), origin);
        }
    }
    // What a broken file defines is not known, so nothing can be called unknown yet.
    if errors.is_empty() {
        match Library::new(actions) {
            Ok(library) => return Ok((library, origins)),
            Err(flaws) => errors.extend(flaws.iter().take(MAX_ERRORS).map(|flaw| locate(flaw, &origins))),
        }
    }
    errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    errors.dedup();
    Err(errors)
}

fn locate(flaw: &Flaw, origins: &Origins) -> Error {
    let origin = &origins[&flaw.action];
    let (line, help) = match &flaw.kind {
        FlawKind::UnknownAction(name) => {
            let help = suggest(name, origins.keys().map(|name| name.as_str()));
            (origin.line_of(name), help.unwrap_or("define it in an action file, or remove the mention".into()))
        }
        FlawKind::NestCircle(path) => {
            (origin.line_of(&path[1 % path.len()]), "give one of them another wrap; `loop` repeats an action".into())
        }
        FlawKind::Duplicate | FlawKind::TooMany(..) => (origin.line, "use fewer".into()),
    };
    Problem::new(line, flaw.to_string(), help).in_file(origin.file)
}
