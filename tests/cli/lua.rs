//! `prometeu lua` and `prometeu disasm`.
