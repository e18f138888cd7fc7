//! Carts and memory cards on disk.
