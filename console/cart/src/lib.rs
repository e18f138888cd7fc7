//! Cartridges of the PROMETEU console.

#![forbid(unsafe_code)]
