//! The graphics peripheral, through its public interface.

mod aseprite;
mod costs;
mod effects;
mod images;
mod maps;
mod png;
mod reload;
mod saved;
mod shapes;
mod sprites;
mod support;
mod text;
mod tiled;
