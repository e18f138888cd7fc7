//! `prometeu actions`.

mod svg;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use prometeu_cart::Diagnostic;
use prometeu_machine::api::pcam::load_library;

use crate::cli::say;

/// Prints each action's 24-step grid and frame data.
#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .pmc file or the name of a bundled cart
    #[arg(required_unless_present = "schema")]
    cart: Option<PathBuf>,
    /// The actions to show; all of them by default
    #[arg(value_name = "ACTION")]
    names: Vec<String>,
    /// Also draw their Phase Wheels: all in one picture if PATH ends in .svg, or else a file each in that folder
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Print the JSON Schema of action files, for an editor
    #[arg(long, exclusive = true)]
    schema: bool,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Some(path) = &args.cart else {
        std::io::stdout().write_all(prometeu_pcam::yaml::SCHEMA.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    };
    let cart = crate::bundled::open(path)?;
    let library = load_library(&cart)
        .map_err(|errors| anyhow!(errors.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\nerror: ")))?;
    let find = |name: &String| {
        let known = library.iter().map(|(_, action)| action.name.as_str());
        library
            .find(name)
            .ok_or_else(|| Diagnostic::new(format!("there is no action \"{name}\"")).suggesting(name, known))
    };
    let mut chosen = args.names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    if chosen.is_empty() {
        chosen.extend(library.iter().map(|(id, _)| id));
    }
    if chosen.is_empty() {
        say(&format!("{} has no actions; they are defined in actions/*.yaml", path.display()));
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(path) = &args.svg {
        svg::write(path, &library, &chosen).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let grids: Vec<_> = chosen.iter().map(|&id| text::describe(&library, id)).collect();
    std::io::stdout().write_all(grids.join("\n").as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
