//! `require`, and the `package` table.

use super::load::compile_cost;
use crate::exec::Return;
use crate::heap::Root;
use crate::{Context, Error, Flow, Host, Result, Results, Str, Table, Value, compile, library};

/// Modules.
#[library("package")]
pub mod natives {
    use super::*;

    /// What each module that has been required returned, by name.
    #[constant]
    fn loaded(cx: &mut Context) -> Table {
        cx.root_table(Root::Loaded)
    }

    /// Functions that `require` calls in place of a file, by module name.
    #[constant]
    fn preload(cx: &mut Context) -> Result<Table> {
        cx.new_dict()
    }

    /// There for libraries that read it; changing it has no effect.
    #[constant]
    fn path() -> &'static str {
        "?.lua;?/init.lua"
    }

    /// The separators of paths, which are the same on every host.
    #[constant]
    fn config() -> &'static str {
        "/\n;\n?\n!\n-\n"
    }
}

/// Lua's basic functions.
#[library("")]
pub mod globals {
    use super::*;

    /// Runs the module `name` once, and returns what it returned. `require("a.b")` is the file `a/b.lua`.
    #[cost(4, "4; the first time + 400 + 8 for each byte of the file")]
    #[returns("any")]
    #[resume(required)]
    fn require(cx: &mut Context, host: &mut dyn Host, name: Str) -> Result<Flow> {
        cx.prepare_key(name.into());
        let known = cx.get(cx.root_table(Root::Loaded), name.into());
        if known.is_truthy() {
            return known.deliver(cx);
        }
        let preload = cx.get_field(cx.root_table(Root::Package), "preload").as_table();
        let (loader, origin) =
            match preload.map(|preload| cx.get(preload, name.into())).filter(|loader| loader.is_function()) {
                Some(loader) => (loader, ":preload:".into()),
                None => load_module(cx, host, name)?,
            };
        let origin = cx.new_string(origin.as_bytes())?.into();
        cx.set_count(1);
        cx.push(origin);
        Ok(cx.push_call(loader, [name.into(), origin], Return::NativeOne, 0))
    }

    fn required(cx: &mut Context, _: u32) -> Result<Flow> {
        let (result, name, loaded) = (cx.pop(), cx.slot(0), cx.root_table(Root::Loaded));
        let module = [result, cx.get(loaded, name)].into_iter().find(|value| !value.is_nil()).unwrap_or(true.into());
        cx.set(loaded, name, module)?;
        if let Some((name, file)) = name.as_str().zip(cx.slot(1).as_str()) {
            cx.extend_base(name, file);
        }
        (module, cx.slot(1)).deliver(cx)
    }
}

/// The main function of a module's file, and that file's name.
fn load_module(cx: &mut Context, host: &mut dyn Host, name: Str) -> Result<(Value, String)> {
    let name = cx.excerpt(name);
    let source = host.module(&name);
    // Looking for the nearest name is the dear part of a miss.
    cx.charge(source.as_ref().map_or(20_000, |source| compile_cost(source.text.len())));
    let source = source.map_err(|cause| Error::new(format!("module '{name}' not found: {cause}")))?;
    if is_circular(cx, &name) {
        return Err(Error::new(format!("module '{name}' requires itself, directly or through other modules")));
    }
    match compile(&source.path, &source.text) {
        Ok(chunk) => {
            let globals = cx.globals().into();
            Ok((cx.load(&chunk, globals)?, source.path))
        }
        Err(error) => {
            let hint = error.hint.as_ref().map_or(String::new(), |hint| format!("{}{hint}", crate::error::HINT_MARK));
            Err(Error::value(cx.new_string(format!("{error}{hint}").as_bytes())?.into()))
        }
    }
}

/// Whether an outer `require` of `name` has not returned yet.
fn is_circular(cx: &Context, name: &str) -> bool {
    let require = cx.native("require");
    let mut outer = cx.frames().skip(1).take(1000).filter(|frame| cx.raw_equal(frame.function, require));
    outer.any(|frame| {
        cx.env.stack.get(frame.origin + 2).as_str().is_some_and(|outer| cx.bytes(outer) == name.as_bytes())
    })
}
