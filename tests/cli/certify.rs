//! `prometeu certify`.
