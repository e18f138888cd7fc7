//! Hands the `tiled` library the cart's files, screened, and gives its errors a file and a line.

use std::cell::RefCell;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use prometeu_cart::{Diagnostic, File, path};
use tiled::{Loader, ResourceReader};

use super::screen::{self, Extracted, Role};
use crate::Result;
use crate::decode::Files;

/// The file and the line that the library has reached.
type Place = Rc<RefCell<Option<(Rc<File>, u32)>>>;

pub(super) fn parse(files: &mut Files<'_>, path: &str) -> Result<(tiled::Map, Extracted)> {
    let mut loader = Loader::with_reader(Reader { files, map: None, place: Place::default() });
    let parsed = loader.load_tmx_map(path);
    let (_, Reader { map, place, .. }) = loader.into_inner();
    match parsed {
        Ok(parsed) => Ok((parsed, map.unwrap_or_default())),
        Err(tiled::Error::ResourceLoadingError { err, .. }) => {
            Err(err.downcast().map_or_else(|other| Diagnostic::new(other.to_string()), |diagnostic| *diagnostic))
        }
        Err(other) => {
            let (file, line) = place.take().map(|(file, line)| (file.path().to_owned(), line)).unzip();
            Err(Diagnostic { file, line, ..Diagnostic::new(format!("Tiled would not have written this: {other}")) })
        }
    }
}

struct Reader<'a, 'b> {
    files: &'a mut Files<'b>,
    /// What was taken out of the map itself, which is the first file read.
    map: Option<Extracted>,
    place: Place,
}

impl ResourceReader for Reader<'_, '_> {
    type Resource = Tags;
    type Error = Diagnostic;

    fn read_from(&mut self, path: &Path) -> Result<Tags> {
        let file = self.files.open(&path.to_string_lossy())?;
        let text = self.files.text(file)?;
        let role = if self.map.is_none() { Role::Map } else { Role::Part };
        let (text, extracted) = screen::screen(&text, role, self.files.owed).map_err(|e| e.in_file(file.path()))?;
        for (source, line) in &extracted.references {
            let found = path::beside(file.path(), source).and_then(|path| self.files.find(&path));
            found.map_err(|error| error.in_file(file.path()).at_line(*line))?;
        }
        self.map.get_or_insert(extracted);
        Ok(Tags { text: Cursor::new(text), file: file.clone().into(), line: 1, place: self.place.clone() })
    }
}

/// A file's text, given out a tag at a time, so that the library never reads ahead of what it has parsed.
struct Tags {
    text: Cursor<String>,
    file: Rc<File>,
    line: u32,
    place: Place,
}

impl Read for Tags {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let tag_end = self.text.fill_buf()?.iter().take(buffer.len()).position(|&byte| byte == b'>');
        let room = tag_end.map_or(buffer.len(), |end| end + 1);
        let length = self.text.read(&mut buffer[..room])?;
        self.line += buffer[..length].iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.place.replace(Some((self.file.clone(), self.line)));
        Ok(length)
    }
}
