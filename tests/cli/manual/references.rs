//! What the pages point to: each other, the repository's files, and the binary's commands and flags.

use std::path::PathBuf;

use super::page::Page;
use crate::sandbox::repo_path;
use crate::shell::{commands, help};

/// The file and the anchor of each link that stays in the repository.
fn targets(page: &Page) -> impl Iterator<Item = (PathBuf, Option<&str>)> {
    page.links.iter().filter(|link| !link.starts_with("https://")).map(|link| {
        let (file, anchor) = link.split_once('#').map_or((&**link, None), |(file, anchor)| (file, Some(anchor)));
        let own = repo_path(&page.path);
        let path = if file.is_empty() { own } else { own.with_file_name(file) };
        (path.canonicalize().unwrap_or_else(|error| panic!("{}: {link}: {error}", page.path)), anchor)
    })
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| word.len() > 2 && word.starts_with("--"))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = Page::all();
    for page in &pages {
        for (path, anchor) in targets(page).filter_map(|(path, anchor)| Some((path, anchor?))) {
            let target = pages.iter().find(|page| path.ends_with(&page.path));
            let found = target.is_some_and(|target| target.anchors.iter().any(|own| own == anchor));
            assert!(found, "{}: {} has no #{anchor}", page.path, path.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page_and_every_picture_is_shown() {
    let (pages, readme) = (Page::all(), Page::open("README.md"));
    for page in pages.iter().filter(|page| page.path != readme.path) {
        assert!(targets(&readme).any(|(path, _)| path.ends_with(&page.path)), "the README lacks {}", page.path);
    }
    let linked: Vec<_> = pages.iter().flat_map(targets).map(|(path, _)| path).collect();
    for picture in repo_path("docs/images").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        assert!(linked.contains(&picture.canonicalize().unwrap()), "no page shows {picture:?}");
    }
}

#[test]
fn the_paths_commands_and_flags_in_the_text_exist() {
    const FOLDERS: [&str; 7] = ["carts/", "console/", "frontend/", "scripts/", "shaders/", "tests/cli", "tools/"];
    let (commands, pages) = (commands(), Page::all());
    let every_help: String = commands.iter().map(|command| help(command)).chain([help("")]).collect();
    for (page, span) in pages.iter().flat_map(|page| page.spans.iter().map(move |span| (&page.path, span))) {
        let known = match span.split(' ').collect::<Vec<_>>()[..] {
            ["prometeu", "COMMAND", ..] | ["--bench", ..] => continue,
            ["prometeu", command, ..] if !command.starts_with('-') => help(command),
            [first, ..] if FOLDERS.iter().any(|folder| first.starts_with(folder)) => {
                assert!(repo_path(first).exists(), "{page}: there is no {first}");
                continue;
            }
            [first, ..] if first.starts_with("--") || commands.iter().any(|name| name == first) => every_help.clone(),
            _ => continue,
        };
        for flag in flags(span) {
            assert!(flags(&known).any(|own| own == flag), "{page}: `{span}`: there is no {flag}");
        }
    }
}

#[test]
fn every_command_and_flag_is_in_the_manual() {
    let (overview, manual) =
        (Page::open("docs/cli.md").text, String::from_iter(Page::all().into_iter().map(|it| it.text)));
    for command in commands() {
        assert!(overview.contains(&format!("`prometeu {command}")), "cli.md lacks {command}");
        for flag in flags(&help(&command)) {
            assert!(flags(&manual).any(|own| own == flag), "the manual lacks {command} {flag}");
        }
    }
}
