//! Packing carts, and the memory card on disk.
