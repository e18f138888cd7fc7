//! The PVM: Lua 5.4 that prices every instruction, pauses anywhere, is copied whole in a snapshot and behaves the
//! same on every host. It knows nothing of games.
//!
//! ```
//! use prometeu_vm::{Options, Outcome, Vm, compile};
//!
//! let mut vm = Vm::new(&[], Options::default());
//! let main = vm.load(&compile("sum.lua", b"local sum = 0 for i = 1, 1000 do sum = sum + i end return sum")?)?;
//! vm.start(main, &[]);
//! assert_eq!(vm.run(&mut (), 500), Outcome::Paused);
//! assert_eq!(vm.run(&mut (), u64::MAX), Outcome::Finished);
//! assert_eq!(vm.results()[0].as_int(), Some(500_500));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

// The declarations that `library` generates name this crate from outside and from inside.
extern crate self as prometeu_vm;

pub mod arith;
mod compile;
mod debug;
mod decimal;
mod develop;
mod error;
mod exec;
mod heap;
mod listing;
mod native;
pub mod number;
pub mod opcode;
mod profile;
pub mod proto;
pub mod reference;
mod reload;
mod stdlib;
pub mod stubs;
mod syntax;
mod utf8;
mod value;
mod vm;

pub use compile::{MAX_SOURCE, compile};
pub use debug::{Child, Key, Step};
pub use error::{Error, Failure, Frame, Result, SyntaxError};
pub use heap::{Heap, MAX_STRING, MEMORY_LIMIT, Name, Strings};
pub use listing::Listing;
pub use native::{
    Argument, Context, Flow, Host, IntoValue, Library, Mismatch, Native, Param, Reach, Rest, Results, Role, Source,
};
pub use profile::{FunctionInfo, LineSample, Node, Profile, Sample};
pub use proto::Chunk;
pub use reload::{Carried, Carry, Patch};
pub use stdlib::STANDARD;
pub use syntax::{Mention, Usage, mentions};
pub use value::{Buffer, Function, Handle, Number, Slot, Str, Table, Thread, Value, View};
pub use vm::{Options, Outcome, Snapshot, Vm};

/// Declares a Lua library: an inline module whose functions with a `#[cost]` are its natives. The module gains a
/// `LIBRARY` for [`Vm::new`].
///
/// ```
/// #[prometeu_vm::library("geometry")]
/// mod geometry {
///     /// The area of a rectangle, which is a square if `height` is left out.
///     #[cost(2)]
///     fn area(width: f64, height: Option<f64>) -> f64 {
///         width * height.unwrap_or(width)
///     }
/// }
/// assert_eq!(geometry::LIBRARY.natives[0].qualified_name(), "geometry.area");
/// ```
///
/// A parameter is the [`Context`], a mutable reference to the [`Host`], or a Lua [`Argument`]. The result is any
/// [`Results`]. `#[library("actor", class = ID)]` declares the members of the [`Handle`]s of one class.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[cost(cycles)]`, `#[cost(cycles, "wording")]` | what a call costs; the expression may use the parameters |
/// | `#[name("loop")]` | the Lua name, if it is not the Rust one |
/// | `#[returns("integer", "string")]` | the documented types of the results |
/// | `#[resume(function)]` | where the native goes on after a call or a [`Flow::proceed`] |
/// | `#[getter]`, `#[setter]` | it reads or writes a member of a handle |
/// | `#[constant]` | it runs once, and its result is the member |
/// | `#[hidden]` | only [`Context::native`] and [`Context::bind`] reach it |
pub use prometeu_macros::library;
