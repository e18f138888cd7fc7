//! The host side of the PROMETEU console.
