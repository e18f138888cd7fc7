//! A cart carried by an executable: the console, then a `.pmc`, then that `.pmc`'s length and a mark.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use prometeu_cart::{Cart, Diagnostic};

use super::{archive, io_error, replace_file_with};

const MARK: &[u8; 16] = b"PROMETEU cart 1\n";
const TRAILER_BYTES: u64 = 8 + MARK.len() as u64;

/// The cart that the running executable carries, if `pack --standalone` wrote it.
pub fn embedded_cart() -> Result<Option<Cart>, Diagnostic> {
    match std::env::current_exe() {
        Ok(executable) if holds_cart(&executable) => read(&executable),
        _ => Ok(None),
    }
}

/// Writes a copy of the running console that carries the `.pmc` in `packed`.
pub fn write_standalone(path: &Path, packed: &[u8]) -> io::Result<()> {
    let mut console = File::open(std::env::current_exe()?)?;
    let metadata = console.metadata()?;
    let length = locate(&mut console)?.map_or(metadata.len(), |cart| cart.start);
    console.rewind()?;
    replace_file_with(path, |file| {
        io::copy(&mut console.take(length), file)?;
        file.write_all(packed)?;
        file.write_all(&(packed.len() as u64).to_le_bytes())?;
        file.write_all(MARK)?;
        file.set_permissions(metadata.permissions())
    })
}

pub(super) fn holds_cart(path: &Path) -> bool {
    matches!(File::open(path).and_then(|mut file| locate(&mut file)), Ok(Some(_)))
}

pub(super) fn read(path: &Path) -> Result<Option<Cart>, Diagnostic> {
    let packed = read_packed(path).map_err(|error| io_error(path, "read the cart", &error))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    packed.map(|packed| archive::read(Cursor::new(packed), &name)).transpose()
}

fn read_packed(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(path)?;
    let Some(range) = locate(&mut file)? else { return Ok(None) };
    let mut packed = vec![0; (range.end - range.start) as usize];
    file.seek(SeekFrom::Start(range.start))?;
    file.read_exact(&mut packed)?;
    Ok(Some(packed))
}

/// Where in `file` its `.pmc` lies.
fn locate(file: &mut File) -> io::Result<Option<Range<u64>>> {
    let Some(end) = file.metadata()?.len().checked_sub(TRAILER_BYTES) else { return Ok(None) };
    let (mut length, mut mark) = ([0; 8], [0; MARK.len()]);
    file.seek(SeekFrom::Start(end))?;
    file.read_exact(&mut length)?;
    file.read_exact(&mut mark)?;
    let length = u64::from_le_bytes(length);
    let is_cart = &mark == MARK && length <= end.min(2 * prometeu_cart::MAX_CART_BYTES);
    Ok(is_cart.then(|| end - length..end))
}
