//! Packing carts, and the memory card on disk.

mod card_files;
mod forms;
mod saving;
mod sound;
