//! What the tests need of a Markdown page.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::sandbox::{Sandbox, repo_path};

#[derive(Default)]
pub struct Page {
    /// From the top of the repository.
    pub path: String,
    pub text: String,
    pub examples: Vec<Example>,
    /// Where its links and pictures lead.
    pub links: Vec<String>,
    pub anchors: Vec<String>,
    /// Its inline code.
    pub spans: Vec<String>,
}

/// A block of code, or a picture that has a comment. A picture's language is `png`, and its code is its link.
pub struct Example {
    /// The page and line.
    pub place: String,
    /// The HTML comment right above it.
    pub comment: Option<String>,
    pub language: String,
    pub code: String,
}

impl Page {
    /// The README and all of docs/.
    pub fn all() -> Vec<Self> {
        let names = repo_path("docs").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let paths = names.map(|name| format!("docs/{}", name.display())).filter(|path| path.ends_with(".md"));
        paths.chain(["README.md".into()]).map(|path| Self::open(&path)).collect()
    }

    pub fn open(path: &str) -> Self {
        Self::parse(path, &fs::read_to_string(repo_path(path)).unwrap())
    }

    pub fn parse(path: &str, text: &str) -> Self {
        let mut page = Self { path: path.into(), text: text.into(), ..Self::default() };
        // The text since a heading or a block began.
        let mut words = String::new();
        for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
            let example = |language: &str, code: &str| {
                let above = text[..range.start].lines();
                let comment = above.clone().last().and_then(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->"));
                let place = format!("{path}:{}", above.count() + 1);
                Example { place, comment: comment.map(Into::into), language: language.into(), code: code.into() }
            };
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    words.clear();
                    page.examples.push(example(if let CodeBlockKind::Fenced(info) = &kind { info } else { "" }, ""));
                }
                Event::End(TagEnd::CodeBlock) => page.examples.last_mut().unwrap().code.clone_from(&words),
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&words)),
                Event::Start(Tag::Link { dest_url, .. }) => page.links.push(dest_url.to_string()),
                Event::Start(Tag::Image { dest_url, .. }) => {
                    page.examples.extend(Some(example("png", &dest_url)).filter(|picture| picture.comment.is_some()));
                    page.links.push(dest_url.to_string());
                }
                Event::Text(text) => words += &text,
                Event::Code(code) => {
                    words += &code;
                    page.spans.push(code.to_string());
                }
                _ => {}
            }
        }
        page
    }
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}

impl Example {
    /// What follows `verb` in its comment.
    pub fn marked(&self, verb: &str) -> Option<&str> {
        self.comment.as_ref()?.strip_prefix(verb)?.strip_prefix(' ')
    }

    /// Makes the edit that it stands for, if it is one, and gives the file's path.
    pub fn save(&self, sandbox: &Sandbox) -> Option<&str> {
        let (path, text) = if let Some(path) = self.marked("append to") {
            (path, sandbox.read(path) + &self.code)
        } else if let Some(path) = self.marked("change") {
            let (text, old) = (sandbox.read(path), self.diff_without('+'));
            assert!(text.contains(&old), "{}: {path} has no\n{old}", self.place);
            (path, text.replacen(&old, &self.diff_without('-'), 1))
        } else {
            (self.marked("save as")?, self.code.clone())
        };
        sandbox.write(path, text);
        Some(path)
    }

    fn diff_without(&self, sign: char) -> String {
        self.code.lines().filter(|line| !line.starts_with(sign)).map(|line| format!("{}\n", &line[1..])).collect()
    }
}
