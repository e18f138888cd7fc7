//! PCAM-24 through its public interface.

mod arena;
mod editing;
mod elasticity;
mod files;
mod properties;
mod reference;
mod swapping;
mod tiers;
mod timing;
