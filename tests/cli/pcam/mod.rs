//! PCAM-24 from Lua, the example cart, and the commands `actions` and `check`.

mod actions;
mod api;
mod check;
mod example;

use crate::sandbox::{Outcome, Sandbox};

const REFERENCE: &str = include_str!("../../../console/pcam/examples/reference.yaml");

/// Boots a cart with the reference actions and `more`.
fn boot(more: &str, code: &str) -> Outcome {
    let files = [("cart/actions/reference.yaml", REFERENCE), ("cart/actions/more.yml", more), ("cart/main.lua", code)];
    Sandbox::with(&files).run(&["run", "cart", "--headless", "--frames", "1"])
}
