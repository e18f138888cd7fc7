//! Native functions: how they are declared, and what they tell the VM to do next.

mod argument;
mod context;
mod flow;
mod install;
mod results;

pub use argument::{Argument, Mismatch, Rest};
pub use context::Context;
pub(crate) use flow::Action;
pub use flow::Flow;
pub(crate) use install::{Natives, install};
pub use results::{IntoValue, Results};

use crate::{Error, Result};
use std::any::Any;
use std::sync::Arc;

/// A set of native functions, made by [`library`](crate::library).
pub struct Library {
    /// The global that holds it, or the name of its class; empty for plain globals.
    pub name: &'static str,
    /// What it is for.
    pub help: &'static str,
    /// The class of the handles whose members these are.
    pub class: Option<u16>,
    /// Its functions.
    pub natives: &'static [Native],
}

/// One native function, as it was declared.
pub struct Native {
    /// The name of its library.
    pub library: &'static str,
    /// Its name there.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// How Lua code uses it.
    pub role: Role,
    /// Whether only other natives can get at it.
    pub hidden: bool,
    /// What it needs beside the VM.
    pub reach: Reach,
    /// Its Lua parameters.
    pub params: &'static [Param],
    /// The types of its results.
    pub returns: &'static [&'static str],
    /// Its cost in words.
    pub cost: &'static str,
    #[doc(hidden)]
    pub call: fn(Context, &mut dyn Host) -> Flow,
    #[doc(hidden)]
    pub resume: Option<fn(&mut Context, u32) -> Result<Flow>>,
}

impl Native {
    /// Runs its first step.
    #[inline]
    pub(crate) fn start(&self, cx: &mut Context, host: &mut dyn Host) -> Flow {
        (self.call)(Context { core: cx.core, env: cx.env }, host)
    }

    /// `gfx.rect`, or `print`.
    pub fn qualified_name(&self) -> String {
        if self.library.is_empty() { self.name.into() } else { format!("{}.{}", self.library, self.name) }
    }
}

/// How Lua code uses a native.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It calls it.
    Function,
    /// It reads a member of a handle.
    Getter,
    /// It writes a member of a handle.
    Setter,
    /// It reads the value that the native gave at start-up.
    Constant,
}

/// What a native needs beside the VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Nothing.
    Vm,
    /// The methods of [`Host`].
    Services,
    /// The host's own type. Such calls go through [`Host::before_call`] and show in profiles.
    Peripheral,
}

/// A Lua parameter of a native.
pub struct Param {
    /// Its name.
    pub name: &'static str,
    /// Its type, as LuaLS spells it; `...` for any number of arguments.
    pub kind: &'static str,
    /// Whether it may be left out.
    pub optional: bool,
}

/// A source file for `require`.
pub struct Source {
    /// The name that messages give it.
    pub path: String,
    /// Its bytes.
    pub text: Arc<[u8]>,
}

/// The world outside the VM.
pub trait Host: Any {
    /// Shows a line from `print`.
    fn print(&mut self, line: &[u8]);

    /// The source of module `name`, or why there is none.
    fn module(&mut self, name: &str) -> Result<Source, String>;

    /// Called before each native that takes the host's own type.
    fn before_call(&mut self, _native: &'static Native, _cx: &Context) {}
}

impl dyn Host {
    /// The host as its own type.
    #[inline]
    pub fn downcast<T: Host>(&mut self) -> Result<&mut T> {
        (self as &mut dyn Any).downcast_mut().ok_or_else(|| Error::new("this function is not available here"))
    }
}

/// A host that drops what is printed and has no modules.
impl Host for () {
    fn print(&mut self, _: &[u8]) {}

    fn module(&mut self, _: &str) -> Result<Source, String> {
        Err("there are no modules here".into())
    }
}
