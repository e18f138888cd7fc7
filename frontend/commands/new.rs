//! `prometeu new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use include_dir::{Dir, include_dir};
use prometeu_cart::{CartId, MANIFEST_FILE};
use prometeu_machine::{api, trial};
use prometeu_vm::stubs;

use crate::bundled::files_in;
use crate::cli::say;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Makes a small working game, with a test and completion for editors. It never overwrites a file.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make it in. Its name is the game's title
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to start from
    #[arg(short, long, value_enum, default_value_t = Template::Blank)]
    template: Template,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Template {
    /// A hero who collects coins
    Blank,
    /// Two fighters, with their moves in actions/moves.yaml
    Fighter,
    /// Only the files for editors, to add to a cart that exists
    Editor,
}

type Files = Vec<(PathBuf, Vec<u8>)>;

/// Runs the command.
pub fn run(Args { folder, template }: Args) -> anyhow::Result<ExitCode> {
    let shown = folder.display().to_string();
    let mut files = editor_files();
    match template {
        Template::Blank => files.extend(game_files("blank", &folder)?),
        Template::Fighter => files.extend(game_files("fighter", &folder)?),
        Template::Editor => {}
    }
    if let Some(taken) = files.iter().map(|(path, _)| folder.join(path)).find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} exists already, so nothing was written", taken.display());
    }
    for (path, contents) in &files {
        let path = folder.join(path);
        write_new(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if template == Template::Editor {
        say(&format!("Added .luarc.json and .prometeu to {shown}."));
        return Ok(ExitCode::SUCCESS);
    }
    let cart = if shown.contains(char::is_whitespace) { format!("\"{shown}\"") } else { shown.clone() };
    say(&format!("Made {shown}. Next:\n  prometeu dev {cart}\n  prometeu test {cart}"));
    Ok(ExitCode::SUCCESS)
}

fn write_new(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create_new(path)?.write_all(contents)
}

fn game_files(template: &str, folder: &Path) -> anyhow::Result<Files> {
    let embedded = TEMPLATES.get_dir(template).into_iter().flat_map(files_in);
    let mut files: Files = embedded.map(|(path, contents)| (path.into(), contents.into())).collect();
    let location = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let title = location.file_name().unwrap_or_default().to_string_lossy();
    // Two games of one name must not share a memory card.
    let id = CartId::derive(&title, &fastrand::u128(..).to_le_bytes());
    let naming = format!("id = \"{id}\"\ntitle = {}\n", toml::Value::from(&*title));
    for (_, manifest) in files.iter_mut().filter(|(path, _)| path == Path::new(MANIFEST_FILE)) {
        manifest.splice(..0, naming.bytes());
    }
    files.sort();
    Ok(files)
}

/// What lua-language-server reads. The files are hidden, so they are no part of the cart.
fn editor_files() -> Files {
    let files = [
        (".luarc.json", include_str!("../../templates/editor/luarc.json").to_owned()),
        (".prometeu/api.lua", stubs::lua_ls(&api::libraries()) + include_str!("../../templates/editor/callbacks.lua")),
        (".prometeu/test.lua", format!("---@meta _\n{}", trial::LIBRARY)),
    ];
    files.into_iter().map(|(path, text)| (path.into(), text.into_bytes())).collect()
}
