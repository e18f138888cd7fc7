//! Replacing a file so that a crash leaves the old contents or the new, never a mixture.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// How the names of unfinished files begin. The dot keeps them out of carts.
pub(super) const UNFINISHED_PREFIX: &str = ".prometeu-";

/// Replaces or creates the file at `path`. When this returns, `contents` are on the disk.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_file_with(path, |file| file.write_all(contents))
}

/// [`replace_file`] with the contents that `write` gives. If it fails, `path` is left as it was.
pub fn replace_file_with(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any other file is, so that it gets the user's usual permissions.
    let mut unfinished =
        tempfile::Builder::new().prefix(UNFINISHED_PREFIX).make_in(folder, |path| File::create_new(path))?;
    write(unfinished.as_file_mut())?;
    unfinished.as_file().sync_all()?;
    unfinished.persist(path)?;
    // The rename lasts through a power cut once the folder is synced. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
