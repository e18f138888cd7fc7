//! Objects that the host keeps an eye on for hot reload and debugging. They are held weakly, so no program can tell.

use super::Heap;
use crate::proto::{Chunk, FileLocal};
use crate::reload::Graph;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Each address is 0 once its object has been collected.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Watched {
    /// The file-level locals that closures share, each with its place in `cells`.
    names: Arc<HashMap<(String, FileLocal), usize>>,
    cells: Arc<Vec<u32>>,
    /// What the top level of the code made.
    #[serde(skip)]
    pub base: Option<Arc<Graph>>,
    /// The object that each node of `base` has since become.
    #[serde(skip)]
    pub origins: Arc<Vec<u32>>,
}

impl Watched {
    /// The same, after each object has moved to where `moved` says.
    pub fn after_moving(&self, moved: impl Fn(usize) -> Option<u32>) -> Self {
        let update = |addresses: &[u32]| {
            Arc::new(addresses.iter().map(|&old| if old == 0 { 0 } else { moved(old as usize).unwrap_or(0) }).collect())
        };
        Self { cells: update(&self.cells), origins: update(&self.origins), ..self.clone() }
    }
}

impl Heap {
    pub(crate) fn watch_file_local(&mut self, file: &str, local: &FileLocal, cell: usize) {
        let Watched { names, cells, .. } = &mut self.state.watched;
        let (name, cells) = ((file.to_owned(), local.clone()), Arc::make_mut(cells));
        let place = names.get(&name).copied().unwrap_or(cells.len());
        if place == cells.len() {
            Arc::make_mut(names).insert(name, place);
            cells.push(0);
        }
        cells[place] = cell as u32;
    }

    /// The box of a file-level local of any version of `chunk`'s file.
    pub(crate) fn file_local(&self, chunk: &Chunk, local: &FileLocal) -> Option<usize> {
        let Watched { names, cells, .. } = &self.state.watched;
        Some(cells[*names.get(&(chunk.file.clone(), local.clone()))?] as usize).filter(|&cell| cell != 0)
    }

    /// Each file-level local that is alive, with its file and its box, oldest first.
    pub(crate) fn file_locals(&self) -> Vec<(&str, &FileLocal, usize)> {
        let Watched { names, cells, .. } = &self.state.watched;
        let mut locals: Vec<_> = names.iter().filter(|&(_, &place)| cells[place] != 0).collect();
        locals.sort_unstable_by_key(|&(_, &place)| place);
        locals.into_iter().map(|((file, local), &place)| (file.as_str(), local, cells[place] as usize)).collect()
    }
}
