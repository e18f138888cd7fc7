//! The `prometeu` command.

fn main() {}
