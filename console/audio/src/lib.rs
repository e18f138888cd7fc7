//! The audio peripheral of the PROMETEU console.

#![forbid(unsafe_code)]
