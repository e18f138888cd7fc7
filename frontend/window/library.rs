//! The carts that the Hub offers: which there are, and their titles and covers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use egui::ColorImage;
use prometeu_cart::{Cart, MAIN_FILE};
use prometeu_machine::{HEIGHT, Machine, WIDTH};

use super::folders;
use crate::bundled;
use crate::storage::{cart_folder, replace_file};

const RECENT_FILE: &str = "recent.txt";
const MAX_RECENT: usize = 6;
const COVER_FILE: &str = "cover.png";
/// A cart with no cover shows its picture after this many ticks.
const PREVIEW_TICKS: usize = 180;
/// Shows a cover through the console itself, which already reads every kind of PNG safely.
const COVER_VIEWER: &str = r#"
local cover = gfx.sheet("cover.png")
function draw() gfx.sprite(cover, 1, 0, 0) end
"#;

/// A heading, and at least one cart.
pub struct Shelf {
    pub name: String,
    pub carts: Vec<PathBuf>,
}

pub struct Label {
    pub title: String,
    /// A second line, or why the cart cannot be read.
    pub detail: String,
    pub cover: Option<Arc<ColorImage>>,
}

/// The bundled carts, the recent ones, and those in the console's own folder and in `folders`.
pub fn shelves(folders: impl Iterator<Item = PathBuf>) -> Vec<Shelf> {
    let bundled = Shelf { name: "Bundled".into(), carts: bundled::names().into_iter().map(PathBuf::from).collect() };
    let recent = Shelf { name: "Recent".into(), carts: recent().into_iter().filter(|cart| cart.exists()).collect() };
    let own = folders::data().map(|data| data.join("carts"));
    let folders = own.into_iter().chain(folders).map(|at| Shelf { name: short_name(&at), carts: carts_in(&at) });
    [bundled, recent].into_iter().chain(folders).filter(|shelf| !shelf.carts.is_empty()).collect()
}

fn short_name(folder: &Path) -> String {
    let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let in_home = env::home_dir().and_then(|home| Some(Path::new("~").join(folder.strip_prefix(home).ok()?)));
    in_home.unwrap_or(folder).display().to_string()
}

fn carts_in(folder: &Path) -> Vec<PathBuf> {
    let is_cart = |path: &PathBuf| {
        let has_extension = |wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        if path.is_file() { has_extension("pmc") || has_extension("lua") } else { cart_folder(path).is_some() }
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut carts: Vec<_> = entries.map(|entry| entry.path()).filter(is_cart).collect();
    carts.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    carts
}

fn recent() -> Vec<PathBuf> {
    let text = folders::data().ok().and_then(|data| fs::read_to_string(data.join(RECENT_FILE)).ok());
    text.unwrap_or_default().lines().map(PathBuf::from).collect()
}

/// Puts a cart at the front of the recent ones, unless it is bundled.
pub fn remember(cart: &Path) -> anyhow::Result<()> {
    let (Ok(cart), old) = (fs::canonicalize(cart), recent()) else { return Ok(()) };
    if old.first() == Some(&cart) {
        return Ok(());
    }
    let carts = [&cart].into_iter().chain(old.iter().filter(|&other| *other != cart)).take(MAX_RECENT);
    let text: String = carts.map(|path| format!("{}\n", path.display())).collect();
    let data = folders::data()?;
    fs::create_dir_all(&data)?;
    Ok(replace_file(&data.join(RECENT_FILE), text.as_bytes())?)
}

/// Reads a cart's title and makes its cover. This can take a second.
pub fn label(path: &Path) -> Label {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let cart = match bundled::open(path) {
        Ok(cart) => cart,
        Err(error) => return Label { title: file_name, detail: error.cause, cover: None },
    };
    let manifest = cart.manifest();
    let players = manifest.players.map(|count| if count == 1 { "1 player".into() } else { format!("{count} players") });
    let version = manifest.version.as_ref().map(|version| format!("version {version}"));
    let file = (!file_name.eq_ignore_ascii_case(cart.title()) && path.is_absolute()).then_some(file_name);
    let detail = [players, version, file].into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
    let own = cart.find(COVER_FILE).and_then(|file| decode_picture(file.bytes().clone()));
    Label { title: cart.title().into(), detail, cover: own.or_else(|| picture_after(cart.clone(), PREVIEW_TICKS)) }
}

/// The top left 320×180 pixels of a PNG.
pub fn decode_picture(png: Arc<[u8]>) -> Option<Arc<ColorImage>> {
    picture_after(Cart::new("cover", [(MAIN_FILE, COVER_VIEWER.as_bytes().into()), (COVER_FILE, png)]).ok()?, 2)
}

/// Plays with no input, no sound and an empty card. What the cart prints or saves is dropped.
fn picture_after(cart: Cart, ticks: usize) -> Option<Arc<ColorImage>> {
    let mut machine = Machine::new(cart, Default::default());
    for _ in 0..ticks {
        machine.tick(&Default::default());
    }
    (machine.frame() > 0).then(|| Arc::new(ColorImage::from_rgb([WIDTH, HEIGHT], &machine.picture().to_rgb8())))
}
