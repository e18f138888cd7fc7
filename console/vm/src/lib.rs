//! The PVM: a metered, pausable, snapshottable Lua 5.4.

#![forbid(unsafe_code)]
