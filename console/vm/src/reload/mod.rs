//! Hot reload: brings an edit into a running program and keeps its state.
//!
//! Three versions meet. The *base* is what the old top level made, the *new* one is what the edited top level makes
//! in a scratch VM, and the *live* one is what the program has made of the base since. What differs between the first
//! two is applied to the third, wherever that still equals the base.

mod graph;
mod import;
mod matching;
mod merge;
mod pairing;
mod swap;

pub(crate) use graph::Graph;

use crate::{Handle, Heap, Result};
use std::sync::Arc;

/// A handle of the scratch VM, for the host to find or make in the live one.
#[derive(Clone, Copy, Debug)]
pub struct Carried {
    /// The handle in the scratch VM.
    pub new: Handle,
    /// The live handle of the same class that the old top level put in the same place.
    pub previous: Option<Handle>,
}

/// Gives the live handle for one of the scratch VM, or says why there is none.
pub type Carry<'a> = &'a mut dyn FnMut(Carried) -> Result<Handle, String>;

/// What a reload did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// The functions whose source changed.
    pub functions: Vec<String>,
    /// The variables and fields that got a new value.
    pub values: Vec<String>,
    /// Sentences about values that both the edit and the program changed. They keep the program's.
    pub conflicts: Vec<String>,
    /// Sentences about what could not be brought up to date.
    pub stale: Vec<String>,
}

impl Heap {
    /// Makes the present state the base.
    pub(crate) fn keep_base(&mut self) {
        let (graph, origins) = Graph::capture(self);
        self.set_base(graph, origins);
    }

    fn set_base(&mut self, graph: Graph, origins: Vec<u32>) {
        (self.state.watched.base, self.state.watched.origins) = (Some(Arc::new(graph)), Arc::new(origins));
    }

    /// Applies the difference between the base and `scratch`. No call may be in progress.
    pub(crate) fn patch(&mut self, scratch: &Heap, carry: Carry) -> Result<Patch> {
        let base = self.state.watched.base.clone().ok_or_else(|| crate::Error::new("no base was kept for a reload"))?;
        self.collect(&[])?;
        let objects: Vec<_> = self.objects().collect();
        let (mut new, _) = Graph::capture(scratch);
        base.check_modules(&new)?;
        new.late_modules.clone_from(&base.late_modules);

        let mut versions = matching::Versions::new(scratch);
        let pairs = pairing::pair(&base, &new, &mut versions);
        new.carry_handles(|handle| carry(Carried { new: handle, previous: pairs.handles.get(&handle).copied() }));
        let old_origins = self.state.watched.origins.clone();
        let mut importer = import::Importer::new(self, &new, pairs.live_objects(&old_origins));
        merge::merge(&mut importer, &base, &old_origins, &pairs)?;
        let outdated = swap::swap_bodies(&mut importer, &objects, &mut versions)?;
        let (origins, mut patch) = importer.finish();
        self.set_base(new, origins);

        self.collect(&[])?;
        patch.stale.extend(outdated.still_in(self));
        patch.functions = versions.changed_functions();
        Ok(patch)
    }
}
