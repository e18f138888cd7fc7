//! Golden screenshots: the pictures that a cart's tests expect.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use prometeu_cart::Cart;
use prometeu_machine::cap::counted;
use prometeu_machine::trial::Examiner;
use prometeu_machine::{HEIGHT, Picture, WIDTH};

use crate::cli::say;
use crate::session::{png, printable};
use crate::storage;

/// Where a picture that differs is left. It is hidden, so it is neither packed nor reloaded.
const ACTUAL: &str = "tests/.actual";

/// Compares pictures with those in a cart, or replaces them.
pub struct Goldens<'a> {
    cart: &'a Cart,
    folder: Option<&'a Path>,
    update: bool,
}

impl<'a> Goldens<'a> {
    /// The goldens of `cart`. Files are written only if it has a `folder`, which is canonical.
    pub fn new(cart: &'a Cart, folder: Option<&'a Path>, update: bool) -> Self {
        Self { cart, folder, update }
    }

    fn examine(&self, name: &str, picture: &Picture) -> anyhow::Result<()> {
        let name = name.trim_suffix(".png");
        let is_plain = |letter: char| letter.is_alphanumeric() || " _-".contains(letter);
        ensure!(!name.is_empty() && name.chars().all(is_plain), "a screenshot's name is letters, digits, _ and -");
        let path = format!("tests/{name}.png");
        let golden = self.cart.find(&path);
        let difference = match golden.map(|golden| difference(golden.bytes(), picture)) {
            Some(Ok(None)) => return Ok(()),
            Some(Ok(Some(difference))) => format!("the picture differs from {path} {difference}"),
            Some(Err(error)) => format!("{path} cannot be read: {error}"),
            None => format!("there is no {path} yet"),
        };
        let Some(folder) = self.folder else { bail!(difference) };
        if self.update {
            let written = write(folder, golden.map_or(&path, |golden| golden.path()), picture)?;
            say(&format!("notice: wrote {written}"));
            return Ok(());
        }
        let written = write(folder, &format!("{ACTUAL}/{name}.png"), picture)?;
        bail!("{difference}; look at {written}, and if it is right, run again with --update")
    }
}

impl Examiner for Goldens<'_> {
    fn print(&mut self, line: &str) {
        // A closed output shows when the test's own line is written.
        let _ = writeln!(io::stdout(), "{}", printable(line));
    }

    fn screenshot(&mut self, name: &str, picture: &Picture) -> Result<(), String> {
        self.examine(name, picture).map_err(|error| format!("{error:#}"))
    }
}

/// Writes a picture inside the cart's folder, and gives its path for a message.
fn write(folder: &Path, path: &str, picture: &Picture) -> anyhow::Result<String> {
    let target = storage::on_disk(folder, path);
    let (shown, parent) = (target.display().to_string(), target.parent().unwrap_or(folder));
    fs::create_dir_all(parent).with_context(|| format!("cannot write {shown}"))?;
    // A cart is untrusted, and its folders may be links.
    let is_inside = parent.canonicalize()?.starts_with(folder);
    ensure!(is_inside, "cannot write {shown}: its folder leads out of the cart");
    storage::replace_file(&target, &png(picture)?).with_context(|| format!("cannot write {shown}"))?;
    Ok(shown)
}

/// How a picture differs from a PNG file, which any tool may have saved again.
fn difference(file: &[u8], picture: &Picture) -> anyhow::Result<Option<String>> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    ensure!(reader.info().size() == (WIDTH as u32, HEIGHT as u32), "it is not {WIDTH}×{HEIGHT}");
    let mut golden = vec![0; 4 * WIDTH * HEIGHT];
    let samples = reader.next_frame(&mut golden)?.color_type.samples();
    let golden =
        golden.chunks(samples).map(|pixel| if samples < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] });
    let actual = picture.to_rgb8();
    let mut differing = actual.chunks(3).zip(golden).enumerate().filter(|(_, (actual, golden))| actual != golden);
    let Some((first, _)) = differing.next() else { return Ok(None) };
    let pixels = counted(1 + differing.count() as u64, "pixel");
    Ok(Some(format!("in {pixels}, first at {}, {}", first % WIDTH, first / WIDTH)))
}
