//! Rebuilds the binary when a bundled cart changes, which `include_dir!` cannot ask for itself.

fn main() {
    println!("cargo::rerun-if-changed=carts");
}
