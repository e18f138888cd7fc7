//! Follows a page from top to bottom, in an empty folder.

use std::fs;

use prometeu::bundled;
use prometeu_machine::api::pcam::Ruling;
use prometeu_machine::{Machine, Options};

use super::exceptions;
use super::page::{Example, Page};
use super::terminal::Terminal;
use crate::sandbox::{Image, Sandbox, repo_path};
use crate::window::rig::{Rig, SETTINGS};

/// Every button of two pads, and the pointer, so that a cart's branches are taken.
const MASHING: &str = "
    2 p1 up+left+a+b+x+y+l+r+start+select\n 4 p1 down+right\n 6 p1 -
    2 p2 up+left+a+b+x+y+l+r+start+select\n 4 p2 down+right\n 6 p2 -
    8 pointer 160 90 left";

pub struct Reader<'a> {
    page: &'a Page,
    sandbox: &'a Sandbox,
    terminal: Terminal<'a>,
    /// The files that have been saved, and whose cart no command has named since.
    unused: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn follow(page: &Page) {
        let sandbox = Sandbox::default();
        let mut reader = Reader { page, sandbox: &sandbox, terminal: Terminal::new(&sandbox), unused: Vec::new() };
        for example in &page.examples {
            println!("{}", example.place);
            reader.run(example);
        }
        assert!(reader.unused.is_empty(), "{}: no command uses {:?}", page.path, reader.unused);
        for span in &page.spans {
            // A command within a sentence is whole if it names a bundled cart.
            if matches!(span.split(' ').collect::<Vec<_>>()[..], ["prometeu", _, cart, ..] if bundled::names().contains(&cart))
            {
                reader.terminal.enter(span, None);
            }
        }
        reader.terminal.close();
    }

    fn run(&mut self, example: &'a Example) {
        if let Some(path) = example.save(self.sandbox) {
            return self.unused.push(path);
        }
        let Example { place, code, language, .. } = example;
        match language.as_str() {
            "sh" => {
                self.terminal.folder = example.marked("in").map(repo_path);
                code.lines().for_each(|line| self.enter(line, None));
            }
            "console" => {
                self.terminal.folder = None;
                let entries = code.strip_prefix("$ ").expect("a console block starts with a command").split("\n$ ");
                for (line, shown) in entries.map(|entry| entry.split_once('\n').unwrap_or((entry, ""))) {
                    self.enter(line, Some(shown));
                }
            }
            "lua" => play_cart(code),
            "wgsl" => show_shader(code),
            "toml" if self.page.path == "docs/playing.md" => open_with_settings(code),
            "rust" => assert!(is_in_source(code), "{place}: this is not in the source:\n{code}"),
            "png" => self.compare_picture(example.marked("same as").expect(place), code),
            _ => match example.marked("the log of") {
                Some(cart) => compare_adjudication_log(cart, code),
                None => assert!(exceptions::check_block(example), "{place}: no test runs this block"),
            },
        }
    }

    fn enter(&mut self, line: &str, shown: Option<&str>) {
        self.unused.retain(|path| !line.split(' ').any(|word| Some(word) == path.split('/').next()));
        self.terminal.enter(line, shown);
    }

    fn compare_picture(&self, made: &str, link: &str) {
        let (made, shown) = (self.sandbox.path(made), repo_path(&self.page.path).with_file_name(link));
        if std::env::var_os("UPDATE_GOLDENS").is_some() {
            fs::copy(&made, &shown).unwrap();
        }
        assert!(Image::open(&made) == Image::open(&shown), "{link} is out of date: UPDATE_GOLDENS=1");
    }
}

fn play_cart(code: &str) {
    let sandbox = Sandbox::with(&[("main.lua", code), ("empty.lua", ""), ("input.txt", MASHING)]);
    sandbox.run(&["check", "main.lua"]).success();
    let digest = |cart| {
        let flags = ["--cap", "lite", "--strict", "--input", "input.txt", "--frames", "30", "--digest"];
        sandbox.run(&[&["certify", cart][..], &flags].concat()).success().lines().last().map(String::from)
    };
    assert!(digest("main.lua") != digest("empty.lua"), "this cart does nothing:\n{code}");
}

fn show_shader(code: &str) {
    let (cart, file) = ("function draw() gfx.clear(0xFF00FF) end", SETTINGS.replace("settings.toml", "shader.wgsl"));
    let mut rig = Rig::new(&[("main.lua", cart), (SETTINGS, "shader = 'custom'"), (&file, code)]);
    rig.start(&["run", "main.lua"], &[]);
    rig.wait_for_screen("shaded picture", |screen| (![0, 0xFF00FF].contains(&screen.at(480, 270))).then_some(()));
    assert!(!rig.stderr().contains("shader.wgsl"), "{}", rig.stderr());
}

fn open_with_settings(code: &str) {
    let mut rig = Rig::new(&[("main.lua", ""), (SETTINGS, code)]);
    rig.start(&["run", "main.lua", "--frames", "5"], &[]);
    let outcome = rig.wait_for_exit();
    assert!(outcome.status == Some(0) && !outcome.stderr.contains("settings.toml"), "{outcome:?}");
}

fn is_in_source(code: &str) -> bool {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let files = ["console", "frontend"].into_iter().flat_map(|folder| walkdir::WalkDir::new(repo_path(folder)));
    let mut sources = files.filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    sources.any(|source| unindented(&source).contains(&unindented(code)))
}

/// The log is only drawn, so its words are taken from the machine that the window would run.
fn compare_adjudication_log(cart: &str, shown: &str) {
    let mut machine = Machine::new(bundled::named(cart).unwrap(), Options::default());
    let mut log = Vec::new();
    for _ in 0..1200 {
        let seen = machine.pcam().rulings().count();
        machine.tick(&Default::default());
        let state = machine.pcam();
        for ruling in state.rulings().since(seen) {
            if let &Ruling::Contact(attacker, defender, contact) = ruling {
                log.push(contact.explain(state.library(), &state.name(attacker), &state.name(defender)));
            }
        }
    }
    assert!(shown.lines().all(|line| log.iter().any(|entry| entry == line)), "{shown}is not in {log:#?}");
}
