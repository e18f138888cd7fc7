//! A cart that is a zip: the `.pmc` format.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

use prometeu_cart::{Cart, Diagnostic, MAIN_FILE, MANIFEST_FILE, path};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::{Tally, has_extension};

/// The archive's comment is this and the format's version. A zip made by hand has none, and is version 1.
const COMMENT: &str = "PROMETEU cart, format ";
const VERSION: u32 = 1;

/// The cart as a `.pmc`, with its id written in its manifest. The same files and id always give the same bytes.
pub fn pack(cart: &Cart) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    zip.set_comment(format!("{COMMENT}{VERSION}"))?;
    zip.start_file(MANIFEST_FILE, options)?;
    zip.write_all(complete_manifest(cart).map_err(io::Error::other)?.as_bytes())?;
    for file in cart.files().filter(|file| !file.path().eq_ignore_ascii_case(MANIFEST_FILE)) {
        let is_compressed = file.has_extension(&["png", "ogg", "oga"]);
        let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let path = if file.path() == cart.main().path() { MAIN_FILE } else { file.path() };
        zip.start_file(path, options.compression_method(method))?;
        zip.write_all(file.bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The manifest, then the id that it leaves to the cart's location, since a packed cart is moved and renamed.
fn complete_manifest(cart: &Cart) -> Result<String, Diagnostic> {
    let mut text = cart.find(MANIFEST_FILE).map(|file| file.text()).transpose()?.unwrap_or_default().into_owned();
    if cart.manifest().id.is_none() {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text += &format!("id = \"{}\"\n", cart.id());
    }
    Ok(text)
}

pub(super) fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"PK\x03\x04"
}

pub(super) fn read(reader: impl Read + Seek, name: &str) -> Result<Cart, Diagnostic> {
    let mut zip = ZipArchive::new(reader).map_err(unreadable)?;
    let version = str::from_utf8(zip.comment()).ok().and_then(|comment| comment.strip_prefix(COMMENT)?.parse().ok());
    if version.is_some_and(|version: u32| version > VERSION) {
        return Err(Diagnostic::new("the cart was packed by a newer PROMETEU").with_help("update to play it"));
    }
    if zip.has_duplicate_names() {
        return Err(Diagnostic::new("the archive holds two files with the same path"));
    }
    let entries = list(&zip)?;
    let wrapper = wrapping_folder(&entries);
    let mut files = Vec::new();
    for (index, path) in &entries {
        let Some(path) = path.strip_prefix(wrapper) else { continue };
        if str::from_utf8(zip.by_index_data(*index).map_err(unreadable)?.name_raw()).is_err() {
            check_legacy_name(path)?;
        }
        files.push((path, unpack(&mut zip, *index).map_err(|error| unreadable(error).in_file(path))?));
    }
    Cart::new(name, files)
}

/// The index and plain path of each file of the cart, once their stated sizes are known to be within the limits.
fn list(zip: &ZipArchive<impl Read + Seek>) -> Result<Vec<(usize, String)>, Diagnostic> {
    let mut tally = Tally::default();
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(unreadable)?;
        if entry.is_dir() {
            continue;
        }
        // Most zip programs write UTF-8 names without setting the flag that says so.
        let path = match str::from_utf8(entry.name_raw()) {
            Ok(name) => path::normalize(name)?,
            Err(_) => path::normalize(&entry.name().map_err(unreadable)?)?,
        };
        if path.split('/').any(path::is_hidden) {
            continue;
        }
        if entry.is_symlink() {
            return Err(Diagnostic::new("a packed cart cannot hold a link").in_file(path));
        }
        tally.add(entry.size())?;
        entries.push((index, path));
    }
    Ok(entries)
}

/// The folders, with the final slash, that hold main.lua and all other code, as when a cart's folder is zipped by hand.
/// What lies beside them, such as a read-me, is no part of the cart.
fn wrapping_folder(entries: &[(usize, String)]) -> &str {
    let mains = entries.iter().filter(|(_, path)| path::file_name(path).eq_ignore_ascii_case(MAIN_FILE));
    let folder = mains.map(|(_, path)| &path[..path.len() - MAIN_FILE.len()]).min_by_key(|folder| folder.len());
    let mut code = entries.iter().filter(|(_, path)| has_extension(Path::new(path), "lua"));
    folder.filter(|folder| code.all(|(_, path)| path.starts_with(folder))).unwrap_or("")
}

/// A name that is not UTF-8 is read as code page 437. Windows writes the code page of its own language without saying
/// which, and the letters that 437 lacks, such as ã, then come out as lines, blocks and Greek.
fn check_legacy_name(path: &str) -> Result<(), Diagnostic> {
    if path::is_playable(path) && path.contains(|character| character > 'ÿ') {
        let error = Diagnostic::new("the archive does not say which encoding this name is in").in_file(path);
        return Err(error.with_help("pack the cart's folder with `prometeu pack`, or rename the file without accents"));
    }
    Ok(())
}

fn unpack(zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> Result<Vec<u8>, ZipError> {
    let entry = zip.by_index(index)?;
    let size = entry.size();
    let mut bytes = Vec::with_capacity(size as usize);
    // One byte more than stated reaches the checksum at the end, and exposes an entry that understates its size.
    if entry.take(size + 1).read_to_end(&mut bytes)? as u64 != size {
        return Err(ZipError::InvalidArchive("an entry is not the size that it states".into()));
    }
    Ok(bytes)
}

fn unreadable(error: ZipError) -> Diagnostic {
    let is_unsupported = match &error {
        ZipError::Io(error) => error.kind() == io::ErrorKind::Unsupported,
        other => matches!(other, ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_)),
    };
    let help = match is_unsupported {
        true => "zip it with Deflate and no password, or use `prometeu pack`",
        false => "the file is damaged or incomplete; get it again",
    };
    Diagnostic::new(format!("cannot unpack the cart: {error}")).with_help(help)
}
