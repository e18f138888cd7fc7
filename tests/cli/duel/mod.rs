//! The bundled duel: its balance, its screens and its cost. Its rules are tested in carts/duel/tests.

mod balance;
mod screens;

use crate::sandbox::{Sandbox, repo_path};
use std::fs;

/// A copy of the duel in the folder `cart`, started by `driver`. Its own main.lua is the module `game`.
fn duel_driven_by(driver: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    let source = repo_path("carts/duel");
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(&source).unwrap();
            sandbox.write(&format!("cart/{}", path.display()), fs::read(entry.path()).unwrap());
        }
    }
    sandbox.write("cart/game.lua", sandbox.read("cart/main.lua"));
    sandbox.write("cart/main.lua", driver);
    sandbox
}

/// Runs the sandbox's cart without a window, and gives what it printed.
fn play(sandbox: &Sandbox, frames: u32, input: &str) -> String {
    sandbox.write("input.txt", input);
    sandbox.run(&["run", "cart", "--headless", "--input", "input.txt", "--frames", &frames.to_string()]).success()
}
