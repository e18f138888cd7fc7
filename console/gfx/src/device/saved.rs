//! The state between two frames, in a form that another process can take up. What came from files is named, not copied.

use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::Cart;
use serde::{Deserialize, Serialize};

use super::maps::{Entry, Load};
use super::sheets::Recipe;
use super::slots::Slots;
use super::{FontId, Gfx, MapId, SheetId, text};
use crate::cells::{Cell, Cells};
use crate::decode::{self, Files, Sources};
use crate::font::BitmapFont;
use crate::list::DisplayList;
use crate::sheet::Frame;
use crate::{Map, Picture, Result, Scene, Sheet};

/// What [`Gfx::save`] gives. It is only good for the same cart, and is trusted when loaded.
#[derive(Debug, Serialize, Deserialize)]
pub struct Saved {
    picture: Box<[u16]>,
    frames: u64,
    font: FontId,
    sheets: Slots<SavedSheet>,
    maps: Slots<SavedMap>,
    fonts: Slots<Option<text::Recipe>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum SavedSheet {
    File(Recipe),
    Art(u128, Vec<Frame>),
    Image(Frame),
    /// The tiles of a loaded map, which come back with it.
    Tiles,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedMap {
    /// None if the cart made it.
    path: Option<String>,
    tiles: SheetId,
    size: (i64, i64),
    tile_size: (i64, i64),
    /// Each layer's parallax and cells.
    layers: Vec<((f64, f64), Vec<Cell>)>,
}

impl Gfx {
    /// The state after [`end_frame`](Self::end_frame), with the finished picture.
    pub fn save(&self) -> Saved {
        let mut picture = Picture::default();
        self.render(&mut picture);
        let files = self.sheets.loaded.iter().map(|(recipe, (id, _))| (id.0, SavedSheet::File(recipe.clone())));
        let art = self
            .sheets
            .drawn
            .iter()
            .filter_map(|(&key, &id)| Some((id.0, SavedSheet::Art(key, self.sheets.get(id).ok()?.frames.clone()))));
        let mut named: BTreeMap<_, _> = art.chain(files).collect();
        let sheets = self.sheets.slots.map(|id, sheet| match named.remove(&id) {
            Some(saved) => saved,
            None if sheet.is_image => SavedSheet::Image(sheet.frames[0].clone()),
            None => SavedSheet::Tiles,
        });
        let mut paths: BTreeMap<_, _> = self.maps.loaded.iter().map(|(path, id)| (id.0, path.clone())).collect();
        let maps = self.maps.slots.map(|id, Entry { map, tiles, .. }| SavedMap {
            path: paths.remove(&id),
            tiles: *tiles,
            size: map.size(),
            tile_size: map.tile_size(),
            layers: map.layers.iter().map(|layer| (layer.parallax, layer.cells.to_vec())).collect(),
        });
        let fonts = self.fonts.slots.map(|id, _| self.fonts.recipe(FontId::Bitmap(id)).cloned());
        Saved { picture: picture.0.data, frames: self.frames, font: self.font, sheets, maps, fonts }
    }

    /// Takes up a saved state, with each handle as it was. The files of `cart` are decoded unless `running` has them.
    pub fn load(saved: Saved, cart: &Cart, running: &Self) -> Result<Self> {
        let mut picture = Picture::default();
        picture.0.data = saved.picture;
        let front = Scene(Arc::new(DisplayList { backdrop: Some(picture.into()), ..DisplayList::default() }));
        let mut gfx = Self { front, frames: saved.frames, font: saved.font, ..Self::default() };

        let sheets = &mut gfx.sheets;
        sheets.slots = saved.sheets.map(|_, _| Arc::default());
        for (id, sheet) in saved.sheets.iter() {
            let place = Some(SheetId(id));
            match sheet.clone() {
                SavedSheet::File(recipe) => match running.sheets.loaded.get(&recipe) {
                    Some((known, sources)) if sources.are_in(cart) => {
                        sheets.keep_loaded(running.sheets.get(*known)?.clone(), recipe, sources.clone(), place)?
                    }
                    _ => sheets.load(Files::new(cart, &mut 0), recipe, place)?,
                },
                SavedSheet::Image(frame) => sheets.keep(Sheet::image(frame), place)?,
                SavedSheet::Art(key, frames) => {
                    Arc::make_mut(&mut sheets.drawn).insert(key, SheetId(id));
                    sheets.keep(Sheet::new(frames), place)?
                }
                SavedSheet::Tiles => continue,
            };
        }

        gfx.maps.slots = saved.maps.try_map(|id, saved| -> Result<Entry> {
            let (mut map, mut loaded) = (Map::blank(saved.size, saved.tile_size, saved.layers.len()), None);
            if let Some(path) = &saved.path {
                let (unedited, tiles, sources) = running.unedited_map(cart, path)?;
                map = Map::clone(&unedited);
                sheets.keep(tiles, Some(saved.tiles))?;
                loaded = Some((sources, unedited));
                Arc::make_mut(&mut gfx.maps.loaded).insert(path.clone(), MapId(id));
            }
            for (layer, (parallax, cells)) in map.layers.iter_mut().zip(&saved.layers) {
                (layer.parallax, layer.cells) = (*parallax, Cells::from_slice(cells));
            }
            Ok(Entry { map: map.into(), tiles: saved.tiles, loaded })
        })?;
        gfx.maps.load =
            gfx.maps.slots.iter().fold(Load::default(), |load, (_, entry)| load.with(entry, std::ops::Add::add));

        // Fonts are never freed, so making them again in order gives the same handles.
        for (sheet, characters, spacing) in saved.fonts.iter().filter_map(|(_, recipe)| recipe.as_ref()) {
            // One whose image has been freed has nothing left to be measured from.
            let font = gfx.sheets.get(*sheet).map_or_else(
                |_| BitmapFont::new(&Sheet::default(), "", None),
                |frames| BitmapFont::new(frames, characters, *spacing),
            )?;
            gfx.fonts.keep((*sheet, characters.clone(), *spacing), font)?;
        }
        Ok(gfx)
    }

    /// A map as its files have it, with its tiles: this peripheral's own if they are current, or else decoded.
    fn unedited_map(&self, cart: &Cart, path: &str) -> Result<(Arc<Map>, Arc<Sheet>, Sources)> {
        if let Some(&id) = self.maps.loaded.get(path)
            && let Entry { tiles, loaded: Some((sources, map)), .. } = self.maps.get(id)?
            && sources.are_in(cart)
        {
            return Ok((map.clone(), self.sheets.get(*tiles)?.clone(), sources.clone()));
        }
        let mut unpaid = 0;
        let mut files = Files::new(cart, &mut unpaid);
        let (map, tiles) = decode::tilemap(&mut files, path)?;
        Ok((map.into(), tiles.into(), files.into_sources()))
    }
}
