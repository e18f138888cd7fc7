//! Reference tables in Markdown, made from the declarations of instructions and libraries.

use crate::opcode::INSTRUCTIONS;
use crate::{Library, Native, Param, Role};

/// A table of every instruction, with its cost.
pub fn instructions() -> String {
    let rows = INSTRUCTIONS.iter().map(|instruction| {
        row(&format!("`{} {}`", instruction.name, instruction.fields.join(", ")), instruction.cost, instruction.help)
    });
    format!("| Instruction | Cycles | Does |\n|---|---|---|\n{}", rows.collect::<String>())
}

/// A section for each library name, with a table of its members and their costs.
pub fn markdown(libraries: &[&Library]) -> String {
    let sections = by_name(libraries).into_iter().map(|parts| {
        let Library { name, help, .. } = parts[0];
        let rows = parts.iter().flat_map(|library| {
            let shown = library.natives.iter().filter(|native| !native.hidden);
            shown.map(|native| row(&usage(library, native), cost(native), native.help))
        });
        let title = if name.is_empty() { "Globals" } else { name };
        format!("## {title}\n\n{help}\n\n| Use | Cycles | Does |\n|---|---|---|\n{}", rows.collect::<String>())
    });
    sections.collect::<Vec<_>>().join("\n")
}

/// The libraries that share each name, in the order in which the names first appear.
pub(crate) fn by_name<'a>(libraries: &[&'a Library]) -> Vec<Vec<&'a Library>> {
    let mut groups: Vec<Vec<&Library>> = Vec::new();
    for library in libraries {
        match groups.iter_mut().find(|group| group[0].name == library.name) {
            Some(group) => group.push(library),
            None => groups.push(vec![library]),
        }
    }
    groups
}

fn cost(native: &Native) -> &'static str {
    if matches!(native.role, Role::Constant) { "" } else { native.cost }
}

/// How Lua code uses a member, with its types.
fn usage(library: &Library, native: &Native) -> String {
    // A member of a class takes its object first.
    let params = native.params.iter().skip(library.class.is_some().into());
    let is_method = library.class.is_some() && matches!(native.role, Role::Function);
    let name = match library.name {
        "" => native.name.to_owned(),
        owner => format!("{owner}{}{}", if is_method { ':' } else { '.' }, native.name),
    };
    let returns = native.returns.join(", ");
    match native.role {
        Role::Constant | Role::Getter => format!("`{name}: {returns}`"),
        Role::Setter => format!("`{name} = {}`", params.map(|param| param.kind).collect::<String>()),
        Role::Function => {
            let arrow = if returns.is_empty() { "" } else { " → " };
            format!("`{name}({}){arrow}{returns}`", params.map(parameter).collect::<Vec<_>>().join(", "))
        }
    }
}

fn parameter(param: &Param) -> String {
    match param {
        Param { kind: "...", .. } => "...".into(),
        Param { name, kind, optional } => format!("{name}{}: {kind}", if *optional { "?" } else { "" }),
    }
}

fn row(usage: &str, cost: &str, help: &str) -> String {
    let cell = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    format!("| {} | {} | {} |\n", cell(usage), cell(cost), cell(help))
}
