//! A first pass over a Tiled file. It finds faults while their lines are known, enforces the limits that the library
//! lacks, and takes out the cells, which the library would inflate without bound.

use std::borrow::Cow;
use std::fmt::Display;

use prometeu_cart::Diagnostic;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::cells::{Encoding, Patch};
use crate::cells::Cell;
use crate::cost::{self, Work};
use crate::geometry::Rect;
use crate::{Result, limits};

const DEEPEST: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Map,
    /// A tileset or a template.
    Part,
}

#[derive(Default)]
pub(super) struct Extracted {
    /// The cells of each tile layer, in the file's order.
    pub grids: Vec<Vec<Patch>>,
    /// The number of each tileset's first tile.
    pub first_tiles: Vec<u32>,
    /// The files named, each with its line.
    pub references: Vec<(String, u32)>,
}

struct Screen<'a> {
    role: Role,
    owed: &'a mut Work,
    found: Extracted,
    /// The names of the open elements.
    path: Vec<String>,
    line: u32,
    layer_bounds: Rect,
    encoding: Encoding,
    patch: Option<Patch>,
    cells: usize,
    tiles: usize,
}

/// Returns the text without its cells but with all its lines, and what was found in it.
pub(super) fn screen(text: &str, role: Role, owed: &mut Work) -> Result<(String, Extracted)> {
    if text.trim_start().starts_with('{') {
        let help = "save it as XML: .tmx for a map, .tsx for a tileset";
        return Err(Diagnostic::new("Tiled's JSON format is not supported").with_help(help));
    }
    let (found, path, layer_bounds, encoding) = Default::default();
    let mut screen =
        Screen { role, owed, found, path, line: 1, layer_bounds, encoding, patch: None, cells: 0, tiles: 0 };
    let (mut reader, mut kept) = (Reader::from_str(text), String::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let (start, was_left_out) = (reader.buffer_position() as usize, screen.is_left_out());
        let event = reader.read_event().map_err(malformed);
        if event == Ok(Event::Eof) && screen.path.is_empty() {
            return Ok((kept, screen.found));
        }
        let source = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        let mended = if let Ok(Event::Start(element)) = &event { mended(element, source) } else { source.into() };
        event.and_then(|event| screen.visit(event)).map_err(|error| error.at_line(screen.line))?;
        let lines = source.matches('\n').count();
        screen.line += lines as u32;
        if was_left_out || screen.is_left_out() {
            kept.extend(std::iter::repeat_n('\n', lines));
        } else {
            kept.push_str(&mended);
        }
    }
}

/// A start tag's `source` as the library needs it.
fn mended<'a>(element: &BytesStart<'_>, source: &'a str) -> Cow<'a, str> {
    let (tag, figures, path): (_, &[_], _) = match element.name().0 {
        "tileset" => ("<tileset", &["tilecount", "columns"], "source"),
        "image" => ("<image", &["width", "height"], "source"),
        "object" => ("<object", &[], "template"),
        _ => return source.into(),
    };
    // Older files leave out figures that the library demands. They become 0, which means "as the picture has it".
    let missing = figures.iter().filter(|name| attribute(element, name) == Ok(None));
    let source = source.replacen(tag, &missing.fold(tag.to_owned(), |start, name| format!("{start} {name}=\"0\"")), 1);
    // The library follows the host's rules for paths, and only Windows takes a backslash between folders.
    match element.try_get_attribute(path) {
        Ok(Some(path)) if path.value.contains('\\') => {
            source.replace(&*path.value, &path.value.replace('\\', "/")).into()
        }
        _ => source.into(),
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>> {
    let Some(found) = element.try_get_attribute(name).map_err(malformed)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?.into()))
}

fn malformed(error: impl Display) -> Diagnostic {
    Diagnostic::new(format!("the XML is malformed: {error}"))
}

fn integer(element: &BytesStart<'_>, name: &str) -> Result<i64> {
    let Some(text) = attribute(element, name)? else { return Ok(0) };
    let number = text.trim().parse().ok().filter(|number: &i64| number.unsigned_abs() <= u32::MAX.into());
    number.ok_or_else(|| Diagnostic::new(format!("{name} is \"{text}\", which is not a whole number in range")))
}

fn size(element: &BytesStart<'_>, x: i64, y: i64) -> Result<Rect> {
    let (width, height) = (integer(element, "width")?, integer(element, "height")?);
    limits::check_size("the layer", width, height, limits::MAP_SIDE)?;
    Ok(Rect::new(x, y, width, height))
}

impl Screen<'_> {
    /// Cells are read here; terrain sets and the collision shapes of tiles are not used.
    fn is_left_out(&self) -> bool {
        self.path
            .windows(2)
            .any(|pair| matches!((&*pair[0], &*pair[1]), (_, "data" | "wangsets") | ("tile", "objectgroup")))
    }

    fn visit(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Start(element) => {
                limits::check("nested elements", self.path.len(), DEEPEST)?;
                *self.owed += cost::DECODED_FRAME;
                self.open(&element)?;
                self.path.push(element.name().0.into());
            }
            Event::Text(text) => self.read_cells(&text)?,
            Event::CData(text) => self.read_cells(&text)?,
            // The reader cuts the text in two at a reference, and each half would pass for the whole layer.
            Event::GeneralRef(name) if self.patch.is_some() => {
                return Err(Diagnostic::new(format!("the layer's cells hold the XML reference &{};", &*name)));
            }
            Event::End(element) => {
                self.path.pop();
                if matches!(element.name().0, "data" | "chunk") {
                    self.close_patch()?;
                }
            }
            Event::Eof => return Err(Diagnostic::new("the file ends too soon")),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, element: &BytesStart<'_>) -> Result<()> {
        match (self.path.last().map(String::as_str), element.name().0) {
            (None, name) if (name == "map") != (self.role == Role::Map) => {
                let wanted = if self.role == Role::Map { "a Tiled map" } else { "a tileset or a template" };
                return Err(Diagnostic::new(format!("this is not {wanted}")));
            }
            (parent, "tileset") => {
                if parent == Some("map") {
                    self.found.first_tiles.push(integer(element, "firstgid")? as u32);
                }
                self.tileset(element)?;
            }
            (_, "image") => self.refer(element, "source")?,
            (Some("image"), "data") => {
                return Err(Diagnostic::new("embedded images are not supported").with_help("save it as a PNG file"));
            }
            (_, "object") if !self.is_left_out() => self.object(element)?,
            (Some("map" | "group"), "layer") => {
                self.layer_bounds = size(element, 0, 0)?;
                self.found.grids.push(Vec::new());
            }
            (Some("layer"), "data") => {
                self.encoding = Encoding::named(attribute(element, "encoding")?, attribute(element, "compression")?)?;
                self.patch = Some(Patch { bounds: self.layer_bounds, cells: Vec::new() });
            }
            (Some("data"), "chunk") => {
                let bounds = size(element, integer(element, "x")?, integer(element, "y")?)?;
                self.patch = Some(Patch { bounds, cells: Vec::new() });
            }
            (Some("data" | "chunk"), "tile") => {
                let cell = Cell(integer(element, "gid")? as u32);
                self.patch.iter_mut().for_each(|patch| patch.cells.push(cell));
            }
            _ => {}
        }
        Ok(())
    }

    fn refer(&mut self, element: &BytesStart<'_>, name: &str) -> Result<()> {
        let source = attribute(element, name)?.filter(|source| !source.is_empty());
        self.found.references.extend(source.map(|source| (source, self.line)));
        Ok(())
    }

    fn tileset(&mut self, element: &BytesStart<'_>) -> Result<()> {
        let count = integer(element, "tilecount")?.unsigned_abs() as usize;
        self.tiles += count;
        limits::check("tiles", self.tiles, limits::FRAMES)?;
        *self.owed += count as Work * cost::DECODED_FRAME;
        self.refer(element, "source")
    }

    fn object(&mut self, element: &BytesStart<'_>) -> Result<()> {
        if self.role == Role::Part && attribute(element, "template")?.is_some() {
            return Err(Diagnostic::new("a template cannot itself use a template"));
        }
        self.refer(element, "template")
    }

    fn read_cells(&mut self, text: &str) -> Result<()> {
        let Some(patch) = self.patch.as_mut().filter(|_| !text.trim_ascii().is_empty()) else { return Ok(()) };
        self.cells += patch.count();
        limits::check("cells", self.cells, limits::MAP_CELLS)?;
        *self.owed += patch.count() as Work * cost::DECODED_PIXEL + self.encoding.setup_work();
        patch.cells = self.encoding.decode(text.trim_ascii().as_bytes(), patch.count())?;
        Ok(())
    }

    fn close_patch(&mut self) -> Result<()> {
        let Some(patch) = self.patch.take().filter(|patch| !patch.cells.is_empty()) else { return Ok(()) };
        if patch.cells.len() != patch.count() {
            let (width, height) = (patch.bounds.width(), patch.bounds.height());
            let amount = if patch.cells.len() < patch.count() { "fewer" } else { "more" };
            return Err(Diagnostic::new(format!("the layer has {amount} cells than its size of {width}×{height}")));
        }
        self.found.grids.last_mut().into_iter().zip([patch]).for_each(|(grid, patch)| grid.push(patch));
        Ok(())
    }
}
