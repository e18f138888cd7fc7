//! The manual, followed as a reader would. docs/architecture.md says how a page marks its examples.

mod exceptions;
pub mod page;
mod reader;
mod references;
mod terminal;

use std::thread;

use self::page::Page;
use self::reader::Reader;
use self::terminal::Terminal;
use crate::sandbox::Sandbox;
use crate::shell::{commands, help};

#[test]
fn every_example_of_every_page_works() {
    let pages = Page::all();
    thread::scope(|scope| {
        for page in &pages {
            thread::Builder::new().name(page.path.clone()).spawn_scoped(scope, || Reader::follow(page)).unwrap();
        }
    });
}

#[test]
fn every_example_of_every_help_works() {
    let sandbox = Sandbox::with(&[("script.lua", "print(...)")]);
    let mut terminal = Terminal::new(&sandbox);
    let mut commands = commands();
    // The others need the carts that `new` makes.
    commands.sort_by_key(|command| command != "new");
    commands.iter().for_each(|command| enter_examples(&mut terminal, command));
    terminal.close();
    enter_examples(&mut Terminal::new(&Sandbox::default()), "");
}

fn enter_examples(terminal: &mut Terminal, command: &str) {
    let help = help(command);
    let (_, examples) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("no examples in {help}"));
    assert!(examples.starts_with(&format!("  prometeu {command}")), "{help}");
    for example in examples.lines() {
        terminal.enter(example.trim().split("  ").next().unwrap(), None);
    }
}

#[test]
fn an_example_that_is_wrong_or_is_not_run_fails() {
    for (markdown, complaint) in [
        ("```text\nwords\n```", "no test runs"),
        ("    indented code", "no test runs"),
        ("<!-- save as a.yaml -->\n```yaml\n```", "no command uses"),
        ("```lua\nfunction draw() gfx.rectt() end\n```", "rectt"),
        ("```lua\nfunction update() end\n```", "does nothing"),
        ("```sh\nprometeu run duel --fast\n```", "--fast"),
        ("```sh\nprometeu check duel\n# fine\n```", "console block"),
        ("```sh\nscripts/bench --bench sped\n```", "sped"),
        ("```console\n$ prometeu --version\nprometeu … and more\n```", "the page shows"),
        ("```toml\nvolume = 'loud'\n```", "settings.toml:1"),
        ("```rust\nfn never_written() {}\n```", "not in the source"),
    ] {
        let page = Page::parse("docs/playing.md", markdown);
        let panic = std::panic::catch_unwind(|| Reader::follow(&page)).expect_err(markdown);
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.contains(complaint), "{markdown}: {message}");
    }
}
