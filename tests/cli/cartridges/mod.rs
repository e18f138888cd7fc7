//! Packing carts, and the memory card on disk.

mod as_saved;
mod card_files;
mod forms;
mod saving;
mod sound;
