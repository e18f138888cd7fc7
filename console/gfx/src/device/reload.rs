//! Hot reload: refreshing assets from changed files, and taking over what an edited cart's top level has made.
//!
//! The new top level runs against a scratch peripheral. Each handle that it leaves is then adopted by the live one.

use std::collections::BTreeMap;
use std::sync::Arc;

use prometeu_cart::Cart;

use super::{FontId, Gfx, MapId, SheetId};
use crate::{Map, Result, Sheet};

/// Images and made maps as the top level left them. One that is still the same allocation has not been changed.
#[derive(Clone, Debug, Default)]
pub(super) struct Base {
    images: BTreeMap<u32, Arc<Sheet>>,
    maps: BTreeMap<u32, Arc<Map>>,
}

impl Gfx {
    /// Decodes again each sheet and map whose files differ in `cart`; those whose files are gone stay as they are.
    /// Handles stay valid. On an error, nothing changes.
    pub fn reload(&mut self, cart: &Cart) -> Result<()> {
        let mut next = self.clone();
        next.sheets.reload(cart)?;
        next.maps.reload(cart, &mut next.sheets)?;
        next.fonts.reload(&next.sheets);
        *self = next;
        Ok(())
    }

    /// A fresh peripheral that already holds what this one has decoded from files.
    pub fn for_reload(&self) -> Self {
        let mut scratch = Self { sheets: self.sheets.clone(), maps: self.maps.clone(), ..Self::default() };
        scratch.sheets.keep_only_files();
        scratch.maps.keep_only_files();
        scratch
    }

    /// Notes how the top level has left the images and the made maps.
    pub fn keep_base(&mut self) {
        self.flush_image();
        let images = self.sheets.slots.iter().filter(|(_, sheet)| sheet.is_image);
        let maps = self.maps.slots.iter().filter(|(_, entry)| entry.loaded.is_none());
        self.base = Arc::new(Base {
            images: images.map(|(id, image)| (id, image.clone())).collect(),
            maps: maps.map(|(id, entry)| (id, entry.map.clone())).collect(),
        });
    }

    /// Every sheet and image, with a name for tools to show.
    pub fn sheets(&self) -> impl Iterator<Item = (SheetId, String, Arc<Sheet>)> {
        let mut names: BTreeMap<SheetId, &str> =
            self.sheets.loaded.iter().map(|(how, (id, _))| (*id, &*how.path)).collect();
        names.extend(self.maps.loaded.iter().filter_map(|(path, &id)| Some((self.maps.get(id).ok()?.tiles, &**path))));
        self.sheets.slots.iter().map(move |(id, sheet)| {
            let made = || format!("{} {}", if sheet.is_image { "image" } else { "art" }, super::slots::slot_of(id) + 1);
            (SheetId(id), names.get(&SheetId(id)).map_or_else(made, ToString::to_string), sheet.clone())
        })
    }

    /// This peripheral's handle for the sheet `new` of `scratch`. `previous` is the one that it takes the place of:
    /// edited art replaces it, and an image replaces it unless the game has drawn to it.
    pub fn adopt_sheet(&mut self, scratch: &Self, new: SheetId, previous: Option<SheetId>) -> Result<SheetId> {
        let sheet = scratch.sheets.get(new)?.clone();
        if sheet.is_image {
            let mut finished = scratch.clone();
            finished.flush_image();
            return self.adopt_image(finished.sheets.get(new)?.clone(), previous);
        }
        // The scratch peripheral starts with this one's files under the same handles.
        if self.sheets.get(new).is_ok_and(|own| Arc::ptr_eq(own, &sheet)) {
            return Ok(new);
        }
        if let Some((recipe, (_, sources))) = scratch.sheets.loaded.iter().find(|(_, (id, _))| *id == new) {
            if let Some(&(id, _)) = self.sheets.loaded.get(recipe) {
                return Ok(id);
            }
            return self.sheets.keep_loaded(sheet, recipe.clone(), sources.clone(), None);
        }
        let key = scratch.sheets.art_key(new).unwrap_or_default();
        if let Some(&id) = self.sheets.drawn.get(&key) {
            return Ok(id);
        }
        let outdated =
            previous.and_then(|id| self.sheets.art_key(id)).filter(|key| !scratch.sheets.drawn.contains_key(key));
        let id = self.sheets.keep(sheet, outdated.and(previous))?;
        let drawn = Arc::make_mut(&mut self.sheets.drawn);
        drawn.retain(|&old, _| Some(old) != outdated);
        drawn.insert(key, id);
        self.fonts.reload(&self.sheets);
        Ok(id)
    }

    fn adopt_image(&mut self, image: Arc<Sheet>, previous: Option<SheetId>) -> Result<SheetId> {
        self.target_screen();
        let old = previous.and_then(|id| Some((id, self.sheets.get(id).ok().filter(|old| old.is_image)?)));
        if let Some((id, old)) = old
            && old.size() == image.size()
            && !self.base.images.get(&id.0).is_some_and(|base| Arc::ptr_eq(base, old))
        {
            return Ok(id);
        }
        let id = self.sheets.keep(image.clone(), old.map(|(id, _)| id))?;
        Arc::make_mut(&mut self.base).images.insert(id.0, image);
        Ok(id)
    }

    /// The same for a map. A made map replaces `previous` unless the game has edited that one.
    pub fn adopt_map(&mut self, scratch: &Self, new: MapId, previous: Option<MapId>) -> Result<MapId> {
        let mut entry = scratch.maps.get(new)?.clone();
        if let Some((path, _)) = scratch.maps.loaded.iter().find(|(_, id)| **id == new) {
            if let Some(&id) = self.maps.loaded.get(path) {
                return Ok(id);
            }
            entry.tiles = self.sheets.keep(scratch.sheets.get(entry.tiles)?.clone(), None)?;
            let id = self.maps.keep(entry, None)?;
            Arc::make_mut(&mut self.maps.loaded).insert(path.clone(), id);
            return Ok(id);
        }
        let old =
            previous.and_then(|id| Some((id, self.maps.get(id).ok().filter(|old| old.loaded.is_none())?.clone())));
        entry.tiles = self.adopt_sheet(scratch, entry.tiles, old.as_ref().map(|(_, old)| old.tiles))?;
        let shape = |map: &Map| (map.size(), map.tile_size(), map.layers().len());
        if let Some((id, old)) = &old
            && shape(&old.map) == shape(&entry.map)
            && !self.base.maps.get(&id.0).is_some_and(|base| Arc::ptr_eq(base, &old.map))
        {
            entry.map = old.map.clone();
            return self.maps.keep(entry, Some(*id));
        }
        let map = entry.map.clone();
        let id = self.maps.keep(entry, old.map(|(id, _)| id))?;
        Arc::make_mut(&mut self.base).maps.insert(id.0, map);
        Ok(id)
    }

    /// The same for a font.
    pub fn adopt_font(&mut self, scratch: &Self, new: FontId, previous: Option<FontId>) -> Result<FontId> {
        let Some((sheet, characters, spacing)) = scratch.fonts.recipe(new) else { return Ok(new) };
        let old_sheet = previous.and_then(|font| self.fonts.recipe(font)).map(|recipe| recipe.0);
        let (sheet, owed) = (self.adopt_sheet(scratch, *sheet, old_sheet)?, self.recorder.owed);
        let font = self.bitmap_font(sheet, characters, *spacing);
        self.recorder.owed = owed;
        font
    }
}
