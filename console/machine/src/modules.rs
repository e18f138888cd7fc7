//! A cart's Lua files.

use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic, File};
use prometeu_vm::{Chunk, compile};

use crate::Fault;

/// Compiles a file's plain text, so that its line endings change neither cycles nor memory.
pub(crate) fn compile_file(file: &File) -> Result<Arc<Chunk>, Box<Fault>> {
    let text = file.text().map_err(Fault::from)?;
    Ok(compile(file.path(), text.as_bytes()).map_err(Fault::from)?)
}

/// The file that `require(name)` loads.
pub fn find_module<'a>(cart: &'a Cart, name: &str) -> Result<&'a File, Diagnostic> {
    match (module_file(cart, name), name.strip_suffix(".lua")) {
        (Some(file), _) => Ok(file),
        (None, Some(bare)) if cart.find(name).is_some() => {
            Err(Diagnostic::new(format!("leave out \".lua\": require(\"{bare}\")")))
        }
        (None, _) => cart.file(&format!("{}.lua", name.replace('.', "/"))),
    }
}

pub(crate) fn module_file<'a>(cart: &'a Cart, name: &str) -> Option<&'a File> {
    let stem = name.replace('.', "/");
    cart.find(&format!("{stem}.lua")).or_else(|| cart.find(&format!("{stem}/init.lua")))
}
