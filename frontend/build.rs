//! Rebuilds the binary when a bundled cart or a template changes, which `include_dir!` cannot ask for itself.

fn main() {
    println!("cargo::rerun-if-changed=carts");
    println!("cargo::rerun-if-changed=templates");
}
