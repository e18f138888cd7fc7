//! How much host memory a clone of the peripheral keeps alive, for those who hold many.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Gfx;
use super::maps::Entry;
use crate::Sheet;
use crate::cells::Cells;

/// A colour and an alpha.
const PIXEL_BYTES: usize = 2 * size_of::<u16>();

impl Gfx {
    /// About the host memory of the frame on show, which no clone from another frame shares.
    pub fn host_bytes(&self) -> u64 {
        self.front.0.bytes() as u64
    }

    /// About the host memory of the images and maps that were made or edited since the clone `earlier`.
    pub fn bytes_edited_since(&self, earlier: &Self) -> u64 {
        let known = earlier.images();
        let images = self.images().into_iter().filter(|(address, _)| !known.contains_key(address));
        let maps = self.maps.slots.iter().map(|(id, entry)| map_bytes(entry, earlier.maps.slots.get(id)));
        let tables =
            self.sheets.slots.bytes_beside(&earlier.sheets.slots) + self.maps.slots.bytes_beside(&earlier.maps.slots);
        (images.map(|(_, pixels)| PIXEL_BYTES * pixels).chain(maps).sum::<usize>() + tables) as u64
    }

    /// The pixels of each image, and of each older version of one that the frame shows, by address.
    fn images(&self) -> BTreeMap<*const Sheet, usize> {
        let sheets = self.sheets.slots.iter().map(|(_, sheet)| sheet).chain(&self.front.0.sheets);
        sheets.filter(|sheet| sheet.is_image).map(|image| (Arc::as_ptr(image), image.weight)).collect()
    }
}

/// A map that has been loaded since is compared with its file, which all later clones share.
fn map_bytes(entry: &Entry, earlier: Option<&Entry>) -> usize {
    let earlier = earlier.map(|earlier| &earlier.map).or(entry.loaded.as_ref().map(|(_, unedited)| unedited));
    if earlier.is_some_and(|earlier| Arc::ptr_eq(earlier, &entry.map)) {
        return 0;
    }
    let (layers, none) = (&entry.map.layers[..], Cells::default());
    let earlier_cells = |index: usize| earlier.and_then(|map| map.layers.get(index)).map_or(&none, |it| &it.cells);
    let cells = layers.iter().enumerate().map(|(index, layer)| layer.cells.bytes_beside(earlier_cells(index)));
    size_of_val(layers) + cells.sum::<usize>()
}
