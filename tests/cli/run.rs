//! `prometeu run` without a window.
