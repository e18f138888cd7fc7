//! Editor stubs, made from the declarations of libraries.

use std::collections::BTreeSet;

use crate::{Library, Native, Param, Role};

/// A definition file for lua-language-server.
pub fn lua_ls(libraries: &[&Library]) -> String {
    let shown = |library: &&Library| library.natives.iter().filter(|native| !native.hidden);
    // A capitalised type is a handle with no members.
    let types = libraries
        .iter()
        .flat_map(shown)
        .flat_map(|native| native.params.iter().map(|param| param.kind).chain(native.returns.iter().copied()));
    let words = types.flat_map(|kind| kind.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '"'));
    let handles: BTreeSet<_> = words.filter(|word| word.starts_with(char::is_uppercase)).collect();

    let mut text = String::from("---@meta _\n");
    text.extend(handles.iter().map(|handle| format!("\n---@class {handle}\n")));
    for parts in crate::reference::by_name(libraries) {
        let (Library { name, help, class, .. }, members) = (parts[0], || parts.iter().flat_map(shown));
        text += &format!("\n{}---@class {name}\n", comment(help));
        for field in members().filter(|native| matches!(native.role, Role::Constant | Role::Getter)) {
            let help = field.help.split_whitespace().collect::<Vec<_>>().join(" ");
            text += &format!("---@field {} {} # {help}\n", field.name, field.returns.join("|"));
        }
        text += &format!("{}{name} = {{}}\n", if class.is_some() { "local " } else { "" });
        text.extend(
            members().filter(|native| native.role == Role::Function).map(|native| function(native, class.is_some())),
        );
    }
    text
}

fn function(native: &Native, is_method: bool) -> String {
    let params = &native.params[is_method.into()..];
    let name = |param: &Param| if param.kind == "..." { "..." } else { param.name };
    let mut text = format!("\n{}---\n--- Cycles: {}\n", comment(native.help), native.cost);
    text.extend(params.iter().map(|param| match param {
        Param { kind: "...", .. } => "---@param ... any\n".into(),
        Param { name, kind, optional } => format!("---@param {name}{} {kind}\n", if *optional { "?" } else { "" }),
    }));
    text.extend(native.returns.iter().map(|kind| format!("---@return {}\n", kind.replace("...", "any ..."))));
    let (separator, names) =
        (if is_method { ':' } else { '.' }, params.iter().map(name).collect::<Vec<_>>().join(", "));
    text + &format!("function {}{separator}{}({names}) end\n", native.library, native.name)
}

fn comment(help: &str) -> String {
    help.lines().map(|line| format!("--- {}\n", line.trim())).collect()
}
