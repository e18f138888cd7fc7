//! A cartridge as the console sees it: immutable files in memory, a manifest and a hash.
//!
//! ```
//! use prometeu_cart::Cart;
//!
//! let cart = Cart::new("demo", [("main.lua", &b"print(1)"[..]), ("art/Hero.png", &b"..."[..])])?;
//! assert_eq!(cart.file("art\\hero.png")?.path(), "art/Hero.png");
//! assert_eq!(cart.file("art/hreo.png").unwrap_err().help.unwrap(), "did you mean \"art/Hero.png\"?");
//! # Ok::<(), prometeu_cart::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod cart;
mod diagnostic;
mod file;
mod from_toml;
mod id;
mod manifest;
pub mod path;
mod text;

pub use cart::{Cart, CartHash, MAIN_FILE, MAX_CART_BYTES, MAX_FILES};
pub use diagnostic::{Diagnostic, nearest};
pub use file::File;
pub use from_toml::from_toml;
pub use id::CartId;
pub use manifest::{MANIFEST_FILE, Manifest};
pub use text::{line_at, plain_text, refuse_utf16};
