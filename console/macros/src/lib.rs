//! Declares native functions for the PVM.

#![forbid(unsafe_code)]
