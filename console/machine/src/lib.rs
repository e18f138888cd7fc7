//! The PROMETEU machine: a deterministic 60 Hz console that counts every cycle.

#![forbid(unsafe_code)]
